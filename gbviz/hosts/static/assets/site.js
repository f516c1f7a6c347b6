// The site's side in the browser: it follows the address, and shows previews until Python is there.

import { Client } from "./client.js";
import { find } from "./dom.js";
import { Downloader } from "./download.js";
import {
  markPage,
  offerSidebar,
  offerThemes,
  pageIn,
  pointAtLoading,
  remarkOnLoading,
  showLoading,
} from "./frame.js";
import { keepForOffline } from "./keeping.js";
import { lessonFiles, previewedStep } from "./lessons.js";
import { isWork } from "./outbox.js";
import { loadPlotly } from "./plotly-loader.js";
import { loadPreview, placeInPreview } from "./previews.js";
import { startPython } from "./python.js";

/** @import { Action, SiteSettings } from "../../../../types/wire.js" */

const MEANWHILE = "You can still step through this site's own lesson, and Learn.";
const UNABLE = {
  browser: `This browser could not load Python, so it cannot change a table or open another. ${MEANWHILE}`,
  files: `Some of this site's files did not arrive whole, so it cannot change a table yet. It will keep trying. ${MEANWHILE}`,
};
const STOPPED = "Python has stopped in this tab. Reload the page to go on from your saved work.";
const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [3000, 60_000];

/** @type {SiteSettings} */
const settings = JSON.parse(find(document, "#settings", HTMLScriptElement).text);
const downloader = new Downloader(new URL(".", location.href).href, settings.sizes);
/** @param {Action} action */
const isChange = (action) => isWork(action) && action.name !== "open_link";
const hasChanges = () => client.tab.outbox.waiting.some(isChange);
const pageInAddress = () => pageIn(location.href) ?? settings.page;

/** @type {"starting" | "live" | "unable"} */
let state = "starting";
/** @type {string | undefined} */
let previewedPage;
let previewedLink = ""; // the code of a link that the previews can show
let retryMs = FIRST_RETRY_MS;
/** @type {Promise<unknown>} */
let previewing = Promise.resolve();

const client = await Client.open({
  address: location.origin + location.pathname,
  oldPrefix: `gbviz.${new URL(".", location.href).pathname}.`,
  silence: "This cannot be done just now. Check the network. Your changes are kept.",
  follow(page) {
    if (page !== pageInAddress() && pageIn(new URL(`#${page}`, location.href).href)) location.hash = page;
  },
  onSend(action) {
    if (state === "live") return;
    if (isChange(action)) pointAtLoading();
    queueMicrotask(preview);
  },
  onReply() {
    state = document.body.dataset.state = "live";
    screen.shareButton.disabled = false;
    showLoading(undefined);
    remarkOnLoading(undefined);
  },
});
const { screen, banner } = client;
screen.shareButton.disabled = true;

async function followAddress() {
  const code = location.hash.match(/^#lesson=(.*)/s)?.[1];
  const step = code && state !== "live" && (await previewedStep(downloader, settings, code).catch(() => {}));
  if (step) history.replaceState(history.state, "", `#${step.page}`);

  const page = pageInAddress();
  if (state === "unable" && !settings.previews.includes(page)) return location.replace(`#${settings.page}`);
  if (page !== client.page) scrollTo(0, 0);
  markPage(page, settings.withSidebar.includes(page));
  client.arriveAt(page);
  if (!step) return void client.openLink();
  [previewedLink, previewedPage] = [code, undefined];
  client.send({ name: "open_link", value: code });
  client.note({ name: "step", subject: page, value: step.place });
}

function preview() {
  previewing = showMeanwhile().catch(() => {
    previewedPage = undefined;
    if (state !== "live") window.reloadIfRebuilt();
  });
}

/** Until Python answers: the page's preview, unless this visitor has other work, or a link to another lesson. */
async function showMeanwhile() {
  const { page, tab } = client;
  if (page === previewedPage) return hasChanges() && remarkOnLoading("kept");

  previewedPage = page;
  const { place, isTrue } = await placeInPreview(tab, page);
  const hasOtherLesson = tab.outbox.waiting.some(
    ({ name, value, leadsTo }) => leadsTo === page || (name === "open_link" && value !== previewedLink),
  );
  const canStep = state === "unable" || (isTrue && !hasOtherLesson);
  const canShow = canStep && settings.previews.includes(page);
  const shown = canShow ? await loadPreview(downloader, settings.files, page, place) : undefined;
  if (state === "live" || page !== previewedPage) return;
  if (canStep) remarkOnLoading(shown && hasChanges() ? "kept" : "meanwhile");
  else remarkOnLoading(undefined);
  if (shown) return screen.draw(shown.view, shown.load);
  previewedPage = undefined;
  screen.clearSidebar();
}

/** @param {"files" | "browser"} cause */
async function onFailure(cause) {
  if (state === "live") return banner.showStatus(STOPPED);
  if (cause === "files") {
    if (await window.reloadIfRebuilt()) return;
    banner.showWarning(UNABLE.files);
    setTimeout(start, retryMs);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    return;
  }
  state = document.body.dataset.state = "unable";
  showLoading(undefined);
  banner.showWarning(UNABLE.browser);
  screen.sidebar.inert = screen.panels.main.root.inert = screen.editor.root.inert = true;
  previewedPage = undefined; // drawn afresh, as a cell may have been typed in
  await followAddress();
  preview();
}

async function start() {
  const lessons = await lessonFiles(downloader, settings, client.store).catch(() => {});
  if (!lessons) return onFailure("files");
  // On a slow line, the first step and its chart go first.
  await previewing;
  await loadPlotly().catch(() => {});
  startPython(
    { root: downloader.root, settings, lessons },
    {
      onProgress(share) {
        showLoading(share);
        if (state === "live" && hasChanges()) remarkOnLoading("kept"); // it waits for a late module
      },
      onReady: (post) => client.connect(post),
      onComplete: () => keepForOffline(downloader, settings).catch(() => {}),
      onFailure,
    },
  );
}

for (const part of /** @type {const} */ (["sidebar", "main"]))
  find(document, `[data-slot="${part}"]`, HTMLElement).append(screen[part]);
offerSidebar();
offerThemes(client.store, (isDark) => screen.setDark(isDark));
addEventListener("hashchange", followAddress);
followAddress().then(start);
