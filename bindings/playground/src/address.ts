// Keeps the address bar and the store in step.
import { byId, setText } from "./dom.js";
import { LinkError, readLink, writeLink } from "./link.js";
import type { Store } from "./store.js";

/** Browsers ration calls of replaceState: Safari, to 100 in 30 seconds. */
const LATER_MS = 1000;

export class Address {
  private keepsBadLink = false;
  /** While a button or a key is held, changes come too fast to write each. */
  private isHeld = false;
  private knownHash = "";
  private timer: number | undefined;

  constructor(private readonly store: Store) {
    this.read({ undoable: false });
    addEventListener("hashchange", () => this.read({ undoable: true }));
    const early = { capture: true };
    addEventListener("pointerdown", () => this.hold(true), early);
    addEventListener("keydown", (event) => this.hold(event.repeat), early);
    for (const type of ["pointerup", "pointercancel", "keyup"])
      addEventListener(type, () => this.hold(false), early);
    byId("dismiss", HTMLElement).addEventListener("click", () => setText("notice", ""));
    store.listen((change) => {
      if (change === "edit" || change === "undo") this.setProblem(undefined);
      if (change === "load" || this.keepsBadLink) return;
      if (this.isHeld) this.writeLater();
      else this.write();
    });
  }

  /** A link to the present state, whatever the address bar holds. */
  get link(): string {
    return new URL(`#${writeLink(this.store.state)}`, location.href).href;
  }

  private hold(isHeld: boolean): void {
    this.isHeld = isHeld;
    if (!isHeld && this.timer !== undefined) this.write();
  }

  private writeLater(): void {
    this.timer ??= setTimeout(() => this.write(), LATER_MS);
  }

  private forgetToWrite(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private write(): void {
    const { link } = this;
    this.forgetToWrite();
    // A link has just been followed, and its hashchange is still on the way.
    if (location.hash !== this.knownHash) return;
    try {
      history.replaceState(null, "", link);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
    this.knownHash = location.hash;
    // Past the ration, some browsers throw and others do nothing.
    if (location.href !== link) this.writeLater();
  }

  private read(options: { undoable: boolean }): void {
    this.forgetToWrite();
    this.knownHash = location.hash;
    try {
      this.store.load(readLink(location.hash.slice(1)), options);
      this.setProblem(undefined);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.setProblem(error.message);
    }
  }

  private setProblem(message: string | undefined): void {
    const outcome = "It was not loaded, and stays in the address bar until you edit the board.";
    this.keepsBadLink = message !== undefined;
    setText("notice", message ? `${message} ${outcome}` : "");
  }
}
