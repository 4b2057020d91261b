// The buttons, switches and sliders round the board.
import { byId, html, setText } from "./dom.js";
import { GAMES } from "./games.js";
import type { Hand } from "./hand.js";
import { AXES, type Axis } from "./layout.js";
import { openingScene } from "./opening.js";
import { toolButtons } from "./palette.js";
import type { Rules } from "./rules.js";
import { emptied, MAX_SIGHT, moverOf, withPieceChanged, type Scene } from "./scene.js";
import { Slider } from "./slider.js";
import { LAYERS } from "./state.js";
import type { Store } from "./store.js";

const input = (id: string) => byId(id, HTMLInputElement);
const button = (id: string) => byId(id, HTMLButtonElement);

function onChoice(id: string, choose: (index: number) => void): void {
  byId(id, HTMLElement).addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) choose(Number(target.value));
  });
}

function onSwitch(id: string, set: (isOn: boolean) => void): void {
  input(id).addEventListener("change", () => set(input(id).checked));
}

function showChoice(id: string, index: number): void {
  const radio = byId(id, HTMLElement).querySelectorAll("input")[index];
  if (radio) radio.checked = true;
}

function withBudget(scene: Scene, budget: number): Scene {
  const mover = moverOf(scene);
  return mover ? withPieceChanged(scene, mover, { budget }) : scene;
}

/** Where the clipboard is refused, as on a page that is not secure, the text is offered by hand. */
export function onCopy(id: string, text: () => string, offer: (text: string) => void): void {
  const copier = button(id);
  const label = copier.textContent;
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
      copier.textContent = "Copied";
    } catch {
      copier.textContent = "Copy it by hand";
      offer(text());
    }
    setTimeout(() => (copier.textContent = label), 2000);
  }
  copier.addEventListener("click", () => void copy());
}

export class Controls {
  private readonly budget: Slider;
  private readonly sight: Slider;
  private shownRules: Rules | undefined;

  constructor(
    private readonly store: Store,
    private readonly hand: Hand,
  ) {
    byId("games", HTMLElement).append(
      ...GAMES.map(({ name }, value) =>
        html(
          "label",
          {},
          html("input", { type: "radio", name: "game", value }),
          html("span", {}, name),
        ),
      ),
    );
    onChoice("games", (game) => store.switchGame(game));
    onChoice("tools", (tool) => hand.choose(tool));
    for (const layer of LAYERS) onSwitch(`show-${layer}`, () => store.toggle(layer));
    onSwitch("lifted", (lifted) => store.lift(lifted));
    onSwitch("faces", (faces) => store.editOnce({ ...store.scene, faces }));
    for (const axis of AXES) onSwitch(`wraps-${axis}`, (wraps) => this.wrap(axis, wraps));
    this.budget = new Slider("budget", store, withBudget);
    this.sight = new Slider("sight", store, (scene, sight) => ({ ...scene, sight }));
    button("undo").addEventListener("click", () => store.undo());
    button("redo").addEventListener("click", () => store.redo());
    button("clear").addEventListener("click", () => store.editOnce(emptied(store.scene)));
    button("reset").addEventListener("click", () =>
      store.editOnce(openingScene(store.scene.rules)),
    );
  }

  show(): void {
    const { state, scene, canUndo, canRedo } = this.store;
    if (scene.rules !== this.shownRules) this.showRules(scene.rules);
    showChoice("games", state.game);
    showChoice("tools", this.hand.toolIndex);
    for (const layer of LAYERS) input(`show-${layer}`).checked = state.layers.includes(layer);
    input("lifted").checked = state.lifted;
    input("faces").checked = scene.faces;
    for (const axis of AXES) input(`wraps-${axis}`).checked = scene.wraps.includes(axis);
    this.budget.show(moverOf(scene)?.budget, scene.rules.maxBudget);
    this.sight.show(scene.sight, MAX_SIGHT);
    // A button that is really disabled would drop the keyboard's focus.
    button("undo").setAttribute("aria-disabled", `${!canUndo}`);
    button("redo").setAttribute("aria-disabled", `${!canRedo}`);
  }

  private wrap(axis: Axis, isOn: boolean): void {
    const { scene } = this.store;
    const wraps = AXES.filter((each) => (each === axis ? isOn : scene.wraps.includes(each)));
    if (scene.rules.layout.wrappable.includes(axis)) this.store.editOnce({ ...scene, wraps });
    else
      this.hand.refuse(
        "This board cannot wrap that way: it is an odd number of alternating hexes.",
      );
  }

  private showRules(rules: Rules): void {
    this.shownRules = rules;
    byId("tools", HTMLElement).replaceChildren(...toolButtons(rules));
    setText("summary", rules.summary);
    setText("budget-name", rules.budgetName);
  }
}
