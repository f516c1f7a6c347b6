// The player in an exported file, with every scene packed into the page.

import { find } from "./dom.js";
import { Handout } from "./handout.js";
import { Outline } from "./outline.js";
import { Player } from "./player.js";

/** @import { OfflineLesson, Scene } from "../../../types/wire.js" */

/** @type {OfflineLesson} */
const { chapters, chunks, chunkSize, start } = JSON.parse(find(document, "#lesson", HTMLScriptElement).text);
const outline = new Outline(chapters);

/** @param {string} chunk @returns {Promise<Scene[]>} */
function unpack(chunk) {
  const bytes = Uint8Array.from(atob(chunk), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {string[]} places */
function load(places) {
  /** @type {Promise<Scene[]>[]} */
  const unpacked = [];
  return Promise.all(
    places.map(async (place) => {
      const step = outline.step(place);
      const index = Math.floor(step / chunkSize);
      return (await (unpacked[index] ??= unpack(chunks[index])))[step % chunkSize];
    }),
  );
}

const hasAddress = location.protocol !== "about:"; // a notebook's frame has none
const player = new Player(find(document, "main", HTMLElement), {
  onMove: (place) => {
    if (hasAddress) location.replace(`#${place}`);
    handout.unpack();
  },
});
const handout = new Handout(player);
player.open({ chapters, load, pace: 3500 }, location.hash.slice(1) || start);
handout.unpack();
find(document, "footer button", HTMLElement).onclick = () => handout.print();
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.drawCharts();
