// usage: node serve.js FILE PORT. Serves the one page, to this machine only; port 0 takes any.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const HOST = "127.0.0.1";
const [file, port] = process.argv.slice(2);
const page = readFileSync(file);

const server = createServer((request, response) => {
  const found = ["/", "/index.html"].includes(request.url.split("?")[0]);
  const type = `text/${found ? "html" : "plain"}; charset=utf-8`;
  response.writeHead(found ? 200 : 404, { "Content-Type": type, "Cache-Control": "no-store" });
  response.end(found ? page : "Not found\n");
});

server.on("error", (error) => {
  const reason = error.code === "EADDRINUSE" ? "is in use" : `cannot be used (${error.code})`;
  console.error(`dev: port ${port} ${reason}; name another, as in: ./dev playground PORT`);
  process.exitCode = 1;
});

server.listen(Number(port), HOST, () => {
  console.log(`The playground is at http://${HOST}:${server.address().port}/ (Ctrl-C stops it)`);
});
