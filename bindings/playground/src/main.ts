// Joins the parts, and redraws at most once a frame.
import { Address } from "./address.js";
import type { Answers } from "./answers.js";
import { Board } from "./board.js";
import { writeProgram } from "./c_program.js";
import { Controls, onCopy } from "./controls.js";
import { describeAnswers, describeKeys, describeTile, describeTool } from "./describe.js";
import { byId, setText } from "./dom.js";
import { Engine, startLibrary } from "./engine.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { showListing } from "./listing.js";
import { listenToPointer } from "./pointer.js";
import { printout } from "./printout.js";
import { LAYERS } from "./state.js";
import { formatTime, Stopwatch } from "./stopwatch.js";
import { Store } from "./store.js";

class Playground {
  private readonly store = new Store();
  private readonly address = new Address(this.store);
  private readonly hand = new Hand(this.store, () => this.drawSoon());
  private readonly controls = new Controls(this.store, this.hand);
  private readonly board = new Board(byId("picture", SVGSVGElement));
  private readonly stopwatch = new Stopwatch((layer, time) =>
    setText(`time-${layer}`, formatTime(time)),
  );
  private readonly code = byId("code", HTMLElement);
  private engine = new Engine(this.store.scene);
  private frame: number | undefined;

  start(): void {
    const { store, hand } = this;
    listenToPointer(byId("picture", SVGSVGElement), store, hand);
    listenToKeys(byId("board", HTMLElement), store, hand);
    onCopy(
      "copy-code",
      () => this.program(),
      () => getSelection()?.selectAllChildren(this.code),
    );
    onCopy(
      "copy-link",
      () => this.address.link,
      (link) => prompt("The link to this board:", link),
    );
    store.listen(() => this.drawSoon());
    this.draw();
  }

  private program(): string {
    return writeProgram(this.store.scene, this.hand.question);
  }

  private drawSoon(): void {
    this.frame ??= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const { scene, state } = this.store;
    this.frame = undefined;
    if (this.engine.scene !== scene) {
      this.engine.free();
      this.engine = new Engine(scene);
    }
    const { answers, queries } = this.engine.ask(this.hand.question);
    this.stopwatch.time(queries);
    this.board.draw(scene, state, answers, this.hand);
    this.controls.show();
    this.describe(answers);
    showListing(this.code, this.program());
    setText("output", printout(scene, answers));
  }

  private describe(answers: Answers): void {
    const { scene, state } = this.store;
    const { question } = this.hand;
    const sentences = describeAnswers(scene, question, answers);
    const tile = describeTile(scene, this.hand.tile);
    for (const layer of LAYERS) {
      const excuse = state.layers.includes(layer)
        ? "Add a piece of your own to see it."
        : "Switched off.";
      setText(`answer-${layer}`, sentences[layer] ?? excuse);
      if (!sentences[layer]) setText(`time-${layer}`, "");
    }
    for (const [layer, key] of Object.entries(describeKeys(scene))) setText(`key-${layer}`, key);
    const where = question.cursor === state.pin ? "pin" : "cursor";
    setText("asked", `At the ${where}, ${scene.rules.layout.name(question.cursor)}`);
    setText("tile", tile);
    setText("spoken", [tile, ...Object.values(sentences)].filter(Boolean).join(" "));
    setText("hint", describeTool(scene.rules, this.hand));
  }
}

try {
  setText("library", await startLibrary());
  new Playground().start();
} catch (error) {
  setText(
    "notice",
    `The playground could not start. It needs WebAssembly with SIMD. (${String(error)})`,
  );
  throw error;
}
