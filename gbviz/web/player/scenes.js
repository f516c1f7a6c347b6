// The scenes in hand: the one on show, and those that the next few presses could ask for.

/** @import { Scene } from "../../../types/wire.js" */

const AHEAD = 6;
const BEHIND = 1;
const MOST_KEPT = 200;

export class Scenes {
  /** @type {Map<number, Scene>} */ ready = new Map();
  /** @type {Map<number, Promise<void>>} */ coming = new Map();

  /**
   * @param {import("./outline.js").Outline} outline
   * @param {(places: string[]) => Promise<Scene[]>} load
   */
  constructor(outline, load) {
    this.outline = outline;
    this.load = load;
  }

  /** Undefined until it is in hand, with its question if that is wanted. @param {number} step @param {boolean} isAsking */
  get(step, isAsking) {
    const scene = this.ready.get(step);
    return isAsking && scene?.lacksQuestion ? undefined : scene;
  }

  /** Resolves once `get` gives it. @param {number} step @param {boolean} isAsking */
  async fetch(step, isAsking) {
    await this.coming.get(step)?.catch(() => {});
    if (!this.get(step, isAsking)) await this.request([step]);
  }

  /** Fetches in batches, once any step close by is missing. @param {number} step */
  fetchAround(step) {
    const { outline } = this;
    /** @param {number} from @param {number} to */
    const range = (from, to) =>
      Array.from({ length: to - from + 1 }, (_, i) => outline.along(step, from + i));
    const jumps = [outline.jump(step, 1), outline.jump(step, -1)];
    /** @param {number[]} steps */
    const missing = (steps) =>
      [...new Set(steps)].filter(
        (s) => s >= 0 && s < outline.length && !this.ready.has(s) && !this.coming.has(s),
      );
    if (!missing([...range(-1, AHEAD / 3), ...jumps]).length) return;
    for (const old of [...this.ready.keys()].slice(0, -MOST_KEPT)) if (old !== step) this.ready.delete(old);
    const isUrgent = missing(range(-1, AHEAD / 3)).length;
    const wanted = [...(isUrgent ? range(-BEHIND, AHEAD) : []), ...jumps];
    this.request(missing(wanted)).catch(() => {}); // a step that is really needed asks again
  }

  /** @param {number[]} steps */
  request(steps) {
    const arrival = this.load(steps.map((step) => this.outline.place(step)))
      .then((scenes) => steps.forEach((step, i) => this.ready.set(step, scenes[i])))
      .finally(() => steps.forEach((step) => this.coming.delete(step)));
    for (const step of steps) this.coming.set(step, arrival);
    return arrival;
  }
}
