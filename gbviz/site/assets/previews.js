// What a new visitor sees, made beforehand by gbviz/site/previews.py, to show while Python loads.

import { Outline } from "./outline.js";
import { packedScenes } from "./packed.js";
import { HERE, ifAllowed } from "./storage.js";

/** @import { Preview } from "../../../types/wire.js" */

const CHANGED = `${HERE}changed`;
const PLACE = `${HERE}place.`;

/** @param {string} name */
const get = (name) => fetch(new URL(name, import.meta.url));

/** At the step that this tab was on. @param {string} page */
export async function loadPreview(page) {
  /** @type {Preview} */
  const { view, chunks, chunkSize } = await (await get(`${page}.json`)).json();
  if (!view.stage?.id || !view.stage.deck) return { view };
  const load = packedScenes(new Outline(view.stage.deck.chapters), chunkSize, async (index) => {
    if (index >= chunks) throw new Error("So late a step waits for Python.");
    return (await get(`${page}-${index}.bin`)).blob();
  });
  const place = ifAllowed(() => sessionStorage.getItem(PLACE + page));
  const [scene] = place && place !== view.stage.place ? await load([place]).catch(() => []) : [];
  if (place && scene) Object.assign(view.stage, { place, deck: { ...view.stage.deck, scene } });
  return { view, load };
}

/** Whether the visitor's saved work makes this page's preview untrue. @param {string} page */
export function isChanged(page) {
  const listed = ifAllowed(() => sessionStorage.getItem(CHANGED) ?? localStorage.getItem(CHANGED));
  return Boolean(listed?.split(" ").includes(page));
}

/** @param {string[]} pages */
export function noteChanged(pages) {
  ifAllowed(() => {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(CHANGED, pages.join(" "));
  });
}

/** @param {import("./stage.js").Stage} stage */
export function notePlace({ shown, player }) {
  if (shown && player) ifAllowed(() => sessionStorage.setItem(PLACE + shown.page, player.place));
}
