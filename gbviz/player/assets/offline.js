// The player in an exported file, with every scene packed into the page.

import { Outline } from "./outline.js";
import { Player } from "./player.js";

const { chapters, chunks, chunkSize, start } = JSON.parse(document.getElementById("lesson").textContent);
const outline = new Outline(chapters);

function unpack(chunk) {
  const bytes = Uint8Array.from(atob(chunk), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function load(places) {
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
const player = new Player(document.querySelector("main"), {
  onMove: (place) => hasAddress && location.replace(`#${place}`),
});
player.open({ chapters, load, pace: 3500 }, location.hash.slice(1) || start);
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.drawCharts();
