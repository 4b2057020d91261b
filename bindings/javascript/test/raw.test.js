import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Reach, Threats, raw } from "tacgrid";
import { inProject, packaged, scene } from "./support.js";

const c = raw.functions();

/** The C compiler's own reading of the headers, which owes nothing to the generator's. */
function clang(flags, source = "") {
  const input = `#include <tacgrid/tacgrid.h>\n${source}`;
  const options = { input, encoding: "utf8", maxBuffer: 1 << 26 };
  return execFileSync(
    "clang",
    ["--target=wasm32-wasi", `-I${inProject("include")}`, ...flags, "-xc", "-"],
    options,
  );
}

const declared = JSON.parse(clang(["-fsyntax-only", "-Xclang", "-ast-dump=json"])).inner;
const ours = (kind) =>
  declared.filter((node) => node.kind === kind && node.name?.startsWith("tac_"));
const names = (nodes) => nodes.map((node) => node.name);
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const structs = ours("RecordDecl").filter((node) => node.completeDefinition);
const sameNames = (one, other) => assert.deepEqual(one.toSorted(), other.toSorted());

test("every function is there, with a type", () => {
  const types = readFileSync(packaged("types/generated/declarations.d.ts"), "utf8");
  sameNames(Object.keys(c), names(ours("FunctionDecl")));
  for (const node of ours("FunctionDecl")) {
    const parameters = names(children(node, "ParmVarDecl")).map((name) => `${name}: \\w+`);
    assert.match(types, new RegExp(`"${node.name}": \\(${parameters.join(", ")}\\)`));
  }
});

test("every constant is there, with the compiler's value", () => {
  const macros = [...clang(["-E", "-dM"]).matchAll(/^#define (TAC_(?!API|\w+_DECLS)\w+)/gm)];
  const enums = declared.flatMap((node) => children(node, "EnumConstantDecl"));
  sameNames(Object.keys(raw.constants), [...macros.map((match) => match[1]), ...names(enums)]);
  const claims = Object.entries(raw.constants).map(([name, value]) => `${name} == ${value}LL`);
  clang(["-fsyntax-only"], claims.map((claim) => `_Static_assert(${claim}, "");`).join("\n"));
});

test("every struct is there, with the compiler's layout", () => {
  sameNames(Object.keys(raw.layouts), names(structs));
  const claims = structs.flatMap((node) => {
    const { size, members } = raw.layouts[node.name];
    assert.deepEqual(Object.keys(members), names(children(node, "FieldDecl")));
    const offsets = Object.entries(members).map(
      ([name, [offset]]) => `__builtin_offsetof(${node.name}, ${name}) == ${offset}`,
    );
    return [`sizeof(${node.name}) == ${size}`, ...offsets];
  });
  clang(["-fsyntax-only"], claims.map((claim) => `_Static_assert(${claim}, "");`).join("\n"));
});

test("every hook is there, and fits the function table", () => {
  const isHook = (node) => node.type.qualType.includes("(*)");
  const inStructs = structs.flatMap((node) =>
    names(children(node, "FieldDecl").filter(isHook)).map((name) => `${node.name}.${name}`),
  );
  sameNames(Object.keys(raw.hookTypes), [
    ...names(ours("TypedefDecl").filter(isHook)),
    ...inStructs,
  ]);
  for (const name of Object.keys(raw.hookTypes)) raw.releaseHook(raw.hook(name, () => 0));
  assert.throws(() => raw.releaseHook(1), /live hook/);
});

test("structs are written and read, and wrong members are refused", () => {
  const members = {
    to: { x: -1, y: 2 },
    value: [-5n, 2n ** 62n],
    once: 2n ** 64n - 1n,
    kind: 2 ** 32 - 1,
  };
  const command = raw.create("tac_command", members);
  assert.deepEqual(raw.read("tac_command", command), {
    ...members,
    flags: 0,
    piece: 0,
    target: 0,
    way: 0,
    group: 0,
  });
  assert.equal(raw.read("tac_piece", raw.create("tac_piece")).size, raw.layouts.tac_piece.size);
  assert.throws(() => raw.write("tac_command", command, { knid: 1 }), /no member "knid"/);
  assert.throws(() => raw.write("tac_command", command, { once: -1n }), RangeError);
});

test("native objects mix with raw calls", () => {
  const { grid, piece } = scene();
  const reach = new Reach(grid);
  const out = raw.allocate(4);
  raw.check(c.tac_context_create(0, out));
  const context = new DataView(raw.memory()).getUint32(out, true);
  raw.withPiece(piece, (address) => raw.check(c.tac_reach_compute(context, reach.handle, address)));
  assert.deepEqual([reach.stops.count, c.tac_set_count(reach.stops.handle)], [13, 13]);
  assert.equal(raw.text(c.tac_status_message(0)), "success");
});

test("a hook is called, and what it throws comes out without harm to C's stack", () => {
  const { grid, piece } = scene();
  const threats = new Threats(grid).add(Object.assign(piece, { id: 2 ** 31 }));
  const [tile, danger] = [raw.create("tac_pos", { x: 4, y: 3 }), raw.create("tac_danger")];
  const forecasts = new Set();
  let fails = true;
  const hook = raw.hook("tac_forecast_hook", (user, id, where, forecast) => {
    forecasts.add(forecast);
    if (fails) throw new Error("no forecast");
    raw.write("tac_forecast", forecast, {
      expected: BigInt(id + user + raw.read("tac_pos", where).y),
    });
  });
  const ask = () => c.tac_threats_danger(threats.handle, tile, hook, 10, danger);
  assert.throws(ask, /no forecast/);
  fails = false;
  assert.deepEqual(
    [ask(), raw.read("tac_danger", danger).expected, forecasts.size],
    [0, 2n ** 31n + 13n, 1],
  );
});
