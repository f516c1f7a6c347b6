// The Streamlit host's side in the browser: it puts the stage, the grid and the sliders in their
// slots, and tells the client which session to talk to.

import { Client } from "./client.js";
import { provideClipboard } from "./clipboard.js";
import { Controls } from "./controls.js";
import { targetOf } from "./dom.js";

/** @import { SlotData } from "../../../types/wire.js" */

const RERUN_PATIENCE_MS = 1500;

let token = "";
let drawnRevision = -1;
let wantedRevision = -1;
let mostBytes = Infinity;
let rerun = () => {};
/** @type {Map<string, Controls>} */
const groups = new Map(); // of instant controls, by name

const client = new Client({
  address: new URL(".", location.href).href,
  silence: "The server does not answer. Your changes are kept, and will be made when it does.",
  beforeDraw(reply) {
    for (const [name, html] of Object.entries(reply.controls ?? {})) groupNamed(name).update(html);
  },
  afterDraw({ needsRerun, revision }) {
    if (!needsRerun) return;
    wantedRevision = revision;
    rerun();
  },
  onGone: () => rerun(),
});
// After a restart or a long sleep, only a rerun starts a new session and draws widgets that it knows.
document.addEventListener("animationstart", ({ animationName, target }) => {
  if (animationName === "gb-connected" && token) rerun();
  if (animationName === "gb-unreachable") {
    // That dialog would take the keyboard from the grid, which works on without a server.
    target?.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    client.sync();
  }
});
// Streamlit drops a request for a rerun while its own connection is down.
setInterval(() => drawnRevision < wantedRevision && rerun(), RERUN_PATIENCE_MS);

provideClipboard();
// A widget's key is among its classes. The second half of a double click would press its successor.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && targetOf(event).closest('[class*="st-key-once"]')) event.stopPropagation();
  },
  true,
);
// Streamlit would refuse a file past its limit with a red mark alone, and tell the session nothing.
for (const type of ["change", "drop"]) document.addEventListener(type, refuseLargeFile, true);

/** @param {Event} event */
function refuseLargeFile(event) {
  const input = event.target instanceof HTMLInputElement ? event.target : null;
  const file = (event instanceof DragEvent ? event.dataTransfer : input)?.files?.[0];
  if (!file || file.size <= mostBytes) return;
  event.preventDefault();
  event.stopPropagation();
  if (input?.type === "file") input.value = "";
  client.send({ name: "upload_too_large", subject: file.name });
}

/** @param {string} name */
function groupNamed(name) {
  const newRoot = () => Object.assign(document.createElement("div"), { className: "panel" });
  const group = groups.get(name) ?? new Controls(newRoot(), (action) => client.send(action));
  groups.set(name, group);
  return group;
}

/** @param {string} session @returns {import("./client.js").Post} */
const poster = (session) => (call, body) =>
  fetch(new URL(`../session/${call}`, import.meta.url), {
    method: "POST",
    headers: { "X-Session": session },
    body: JSON.stringify(body ?? null),
  });

/**
 * Streamlit calls this whenever a slot's data or the theme changes.
 * @param {{parentElement: HTMLElement, data: SlotData, setStateValue: (name: string, value: unknown) => void}} component
 */
export function fill({ parentElement: slot, data, setStateValue }) {
  if (!slot.isConnected) return;
  client.setDark(getComputedStyle(slot).colorScheme === "dark");
  if (data.slot === "controls") {
    const { root } = groupNamed(data.name);
    slot.classList.add("gb");
    if (root.parentElement !== slot) slot.append(root);
  } else if (data.slot !== "session") client.place(data.slot, slot, data.page);
  else {
    rerun = () => setStateValue("rerun", Date.now());
    drawnRevision = data.revision;
    mostBytes = data.mostBytes;
    if (data.token !== token) {
      [token, wantedRevision] = [data.token, -1];
      client.connect(poster(token));
    } else client.catchUp(data.revision);
  }
}
