// The site's side in the browser: it shows a preview, starts Python, and then draws its replies.

import { Client } from "./client.js";
import { find } from "./dom.js";
import { markPage, offerSidebar, offerThemes, pageIn } from "./frame.js";
import { MOVES } from "./outbox.js";
import { Panels } from "./panels.js";
import { isChanged, loadPreview, noteChanged, notePlace } from "./previews.js";
import { startPython } from "./python.js";

/** @import { SiteSettings, View } from "../../../types/wire.js" */

const STARTING = "Starting up in your browser…";
const KEPT = "Starting up in your browser. Your change is kept, and will be made in a moment.";
const UNABLE =
  "This browser could not load Python, so it cannot change a table or open another. You can still step through this site's own lesson, and Learn.";
const STOPPED = "Python has stopped in this tab. Reload the page to go on from your saved work.";

/** @type {SiteSettings} */
const settings = JSON.parse(find(document, "#settings", HTMLScriptElement).text);
/** @param {string} name */
const slot = (name) => find(document, `[data-slot="${name}"]`, HTMLElement);
const pageInAddress = () => pageIn(location.href) ?? settings.page;

/** @type {"starting" | "live" | "unable"} */
let state = "starting";
let drawnPage = "";
/** @type {string | undefined} */
let previewedPage;

// First, so that what is being typed has been sent when the client puts the work away.
addEventListener("pagehide", () => panels.commitTyping());
const client = new Client({
  address: location.origin + location.pathname,
  silence: "This page cannot be shown, which is a fault in gbviz. Your changes are kept.",
  onSend: () => state === "live" || queueMicrotask(showMeanwhile),
  beforeDraw(reply) {
    drawAround(reply);
    noteChanged(reply.changedPages ?? []);
    state = document.body.dataset.state = "live";
  },
});
const panels = new Panels((action) => client.send(action), settings.mostBytes);

/** All but the stage and the grid themselves. @param {Pick<View, "page" | "panels">} view */
function drawAround({ page, panels: markup }) {
  if (page !== drawnPage) {
    notePlace(client.stage);
    markPage(page);
    scrollTo(0, 0);
  }
  if (page !== pageInAddress())
    history[state === "live" && page !== drawnPage ? "pushState" : "replaceState"](null, "", `#${page}`);
  drawnPage = page;
  panels.update(markup);
  document.body.classList.toggle("has-side", Boolean(markup?.picker));
  const holder = slot(markup?.isGridInSidebar ? "sidebar" : "main");
  if (client.editor.root.parentElement !== holder) holder.append(client.editor.root);
}

/** Until Python answers: the page's preview, unless that is not what this visitor will get. */
async function showMeanwhile() {
  const isUnable = state === "unable";
  const hasActed = client.outbox.waiting.some(({ name }) => name !== "page" && !MOVES.includes(name));
  let page = pageInAddress();
  if (isUnable && !settings.previews.includes(page)) page = settings.page;
  if (hasActed && !isUnable && page === previewedPage) client.banner.showStatus(KEPT);
  if (page === previewedPage) return;

  const isTrue = isUnable || (settings.previews.includes(page) && !hasActed && !isChanged(page));
  previewedPage = isTrue ? page : undefined;
  if (!isUnable) client.banner.showStatus(isTrue ? "" : STARTING);
  if (!isTrue) {
    drawAround({ page });
    for (const part of [client.editor, client.stage]) part.clear();
    return;
  }
  const { view, load } = await loadPreview(page);
  if (state === "live" || page !== previewedPage) return;
  drawAround(view);
  client.editor.update(view.grid);
  client.stage.update(view, false, load);
}

function onFailure() {
  if (state === "live") return client.banner.showStatus(STOPPED);
  state = document.body.dataset.state = "unable";
  client.banner.showStatus("");
  client.banner.showWarning(UNABLE);
  for (const part of [...panels.roots, client.editor.root]) part.inert = true;
  notePlace(client.stage);
  previewedPage = undefined; // drawn afresh, as a cell may have been typed in
  showMeanwhile();
}

slot("stage").append(client.stage.root);
offerSidebar();
offerThemes((isDark) => client.setDark(isDark));
addEventListener("hashchange", ({ newURL }) => {
  const page = new URL(newURL).hash ? pageIn(newURL) : settings.page; // a link's lesson names no page
  if (page) client.send({ name: "page", value: page });
});
addEventListener("pagehide", () => notePlace(client.stage));
if (!client.outbox.waiting.some(({ name }) => name === "open_link"))
  client.send({ name: "page", value: pageInAddress() });
showMeanwhile();
startPython(settings.python, { onReady: (post) => client.connect(post), onFailure });
