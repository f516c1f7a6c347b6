// The offline lesson on paper: a page for each step that Next visits.
//
// A browser prints as soon as `beforeprint` and its microtasks have run. So the scenes are unpacked
// ahead of time, and nothing in making the pages may wait for a timer or a frame.

import { create } from "./dom.js";
import { Player } from "./player.js";

/** @import { Scene } from "../../../types/wire.js" */

const LEAST_PX = { stage: 13, pane: 5 };
const SHRINK = 0.93;

export class Handout {
  /** @type {Map<number, Scene>} */ scenes = new Map(); // by step
  root = create("div", "handout gb-light");

  /** @param {Player} player The one on screen. */
  constructor(player) {
    this.player = player;
    addEventListener("beforeprint", () => this.root.isConnected || this.layOut());
    addEventListener("afterprint", () => this.root.remove());
  }

  /** They change when a folded tree is opened. */
  get steps() {
    return this.player.outline.route(this.player.step);
  }

  async unpack() {
    const { deck, outline } = this.player;
    const missing = this.steps.filter((step) => !this.scenes.has(step));
    const scenes = await deck.load(
      missing.map((step) => outline.place(step)),
      null,
    );
    missing.forEach((step, i) => this.scenes.set(step, scenes[i]));
  }

  async print() {
    await this.unpack();
    await this.layOut();
    print();
  }

  async layOut() {
    if (!this.steps.every((step) => this.scenes.has(step))) return;
    this.root.replaceChildren();
    document.body.append(this.root);
    const pages = [];
    for (const [index, step] of this.steps.entries()) pages.push(await this.page(step, index + 1));
    this.root.replaceChildren(...pages);
  }

  /** A still copy of what a player of its own shows. @param {number} step @param {number} number */
  async page(step, number) {
    const frame = create("div", "gb gb-frame");
    const player = new Player(this.root.appendChild(frame), {});
    const { deck, outline, follow } = this.player;
    await player.open(deck, outline.place(step), { scene: this.scenes.get(step), follow });
    player.counter.textContent = `${number} / ${this.steps.length}`;
    for (const fold of player.root.querySelectorAll("details")) fold.open = true;
    fit(player.root);
    await player.drawCharts();
    const page = frame.cloneNode(true);
    player.close();
    frame.remove();
    return page;
  }
}

/** Paper does not scroll, so the type shrinks until all is in view. @param {HTMLElement} stage */
function fit(stage) {
  // A note too long for its box follows the step, and runs on for as many pages as it needs.
  const note = stage.querySelector(".written");
  if (note && spills(note)) stage.after(note);
  const panes = /** @type {HTMLElement[]} */ ([...stage.querySelectorAll(".scroll, .formula")]);
  shrink(stage, LEAST_PX.stage, () => [stage, ...panes].some(spills));
  for (const pane of panes) shrink(pane, LEAST_PX.pane, () => spills(pane));
}

/** @param {HTMLElement} part @param {number} least @param {() => boolean} isTooLarge */
function shrink(part, least, isTooLarge) {
  let size = parseFloat(getComputedStyle(part).fontSize);
  while (isTooLarge() && size > least) part.style.fontSize = `${(size *= SHRINK)}px`;
}

/** @param {Element} pane */
const spills = (pane) => pane.scrollHeight > pane.clientHeight + 1 || pane.scrollWidth > pane.clientWidth + 1;
