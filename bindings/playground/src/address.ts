// Keeps the address bar and the store in step.
import { byId } from "./dom.js";
import { LinkError, readLink, writeLink } from "./link.js";
import type { Store } from "./store.js";

/** Safari refuses more than 100 calls of replaceState in 30 seconds. */
const WRITE_EVERY_MS = 320;

export class Address {
  private readonly notice = byId("notice", HTMLElement);
  private keepsBadLink = false;
  private pointerIsDown = false;
  private knownHash = "";
  private timer: number | undefined;

  constructor(private readonly store: Store) {
    this.read({ undoable: false });
    addEventListener("hashchange", () => this.read({ undoable: true }));
    for (const type of ["pointerdown", "pointerup", "pointercancel"])
      addEventListener(type, () => this.notePointer(type === "pointerdown"), { capture: true });
    store.listen((change) => {
      if (change === "edit") this.setProblem(undefined);
      if (change !== "load" && !this.keepsBadLink)
        this.timer ??= setTimeout(() => this.write(), WRITE_EVERY_MS);
    });
  }

  /** A link to the present state, whatever the address bar holds. */
  get link(): string {
    return new URL(`#${writeLink(this.store.state)}`, location.href).href;
  }

  private write(): void {
    this.timer = undefined;
    // A link has just been followed, and its hashchange is still on the way.
    if (location.hash !== this.knownHash) return;
    history.replaceState(null, "", this.link);
    this.knownHash = location.hash;
  }

  private read(options: { undoable: boolean }): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.knownHash = location.hash;
    try {
      this.store.load(readLink(location.hash.slice(1)), options);
      this.setProblem(undefined);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.setProblem(error.message);
    }
  }

  private notePointer(isDown: boolean): void {
    this.pointerIsDown = isDown;
    if (!this.keepsBadLink) this.setProblem(undefined);
  }

  private setProblem(message: string | undefined): void {
    this.keepsBadLink = message !== undefined;
    if (message)
      this.notice.textContent = `${message} It was not loaded, and stays in the address bar until you edit the board.`;
    // Taking the notice away moves the board, which must not happen in the middle of a stroke.
    else if (!this.pointerIsDown) this.notice.textContent = "";
  }
}
