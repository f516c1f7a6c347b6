// The browser's end of a session. Every action goes through here, in order, one request at a time.

import { adoptOldStorage, releaseOldStorage } from "./old-storage.js";
import { asJson } from "./outbox.js";
import { presenter } from "./presenter.js";
import { Screen } from "./screen.js";
import { Store } from "./store.js";
import { ForgottenError, Tab, sweepTabs } from "./tab.js";
import { abandonedTabs, ownId } from "./tabs.js";

/** @import { Action, Effect, Reply, Save } from "../../../types/wire.js" */
/** @typedef {(call: string, body?: unknown) => Promise<Response>} Post */
/**
 * @typedef {object} Host
 * @property {string} address Where links from Share lead.
 * @property {string} oldPrefix That of its keys in localStorage, in earlier releases.
 * @property {string} silence What to say while the session does not answer.
 * @property {(page: string) => void} follow Follows the link to a page, as a click on it would.
 * @property {(action: Action) => void} [onSend]
 * @property {() => void} [onReply]
 */

const GONE = 410;
const TOO_LARGE = 413;
const RETRY_MS = 1000;
const UNSAVED =
  "This browser would not store your latest changes, so closing or reloading the tab would lose them. Share saves them as a file.";
const REFUSED = "That was more than this server accepts at once, so your work is unchanged.";

export class Client {
  /** @type {Post | undefined} */ post;
  /** @type {Action | undefined} */ latest; // of a drag, held back while a request is under way
  page = ""; // the one that the address names
  hasNews = false; // another tab may have changed the store
  refusal = ""; // shown until the next action
  isBusy = false;
  isDue = false;

  /** @param {Host} host */
  static async open(host) {
    const store = new Store(new URL(".", host.address).pathname);
    const id = ownId(store);
    await adoptOldStorage(store, host.oldPrefix).catch(() => {}); // it is left as it is, for next time
    return new Client(host, store, await Tab.open(store, id));
  }

  /** @param {Host} host @param {Store} store @param {Tab} tab */
  constructor(host, store, tab) {
    this.host = host;
    this.store = store;
    this.tab = tab;
    this.screen = new Screen(this);
    this.banner = this.screen.banner;

    store.otherTabs.addEventListener("message", ({ data }) => data.news && this.catchUp());
    addEventListener("pageshow", ({ persisted }) => persisted && this.catchUp());
    addEventListener("gb-presenting", () => this.sync());
    addEventListener("pagehide", () => {
      this.releaseLatest();
      this.screen.commitTyping();
    });
  }

  /** @param {Post} post */
  connect(post) {
    this.post = post;
    this.sync();
  }

  /** The address now names this page. Only the host calls this. @param {string} page */
  arriveAt(page) {
    if (page === this.page) return;
    this.page = page;
    this.screen.clearMain();
    this.send({ name: "page", value: page });
  }

  /** The lesson leaves the address at once, so that a reload does not open it again. */
  openLink() {
    const code = location.hash.match(/^#lesson=(.*)/s)?.[1];
    if (code === undefined) return false;
    history.replaceState(history.state, "", location.pathname);
    this.send({ name: "open_link", value: code });
    return true;
  }

  /** @param {Omit<import("./controls.js").Use, "control">} use */
  use({ action, page, isLive }) {
    if (action.name === "forget") this.forget();
    else if (isLive) this.sendLatest(action);
    else if (page && page !== this.page) {
      if (action.name) this.note({ ...action, leadsTo: page }); // it goes along with the change of page
      this.host.follow(page);
    } else if (action.name) this.send(action);
  }

  /** Takes its place in the order, to go with the next request. @param {import("./outbox.js").Noted} action */
  note(action) {
    this.releaseLatest();
    this.tab.outbox.add(action).catch(() => {}); // a failure to store is reported with the reply's
  }

  /** @param {Action} action */
  send(action) {
    this.refusal = "";
    this.note(action);
    this.host.onSend?.(action);
    this.sync();
  }

  /** For a drag: each reply is drawn, and of what comes meanwhile only the last is sent. @param {Action} action */
  sendLatest(action) {
    if (this.latest?.subject !== action.subject || this.latest?.name !== action.name) this.releaseLatest();
    if (this.isBusy) this.latest = action;
    else this.send(action);
  }

  releaseLatest() {
    const { latest } = this;
    if (!latest) return;
    this.latest = undefined;
    this.note(latest);
    this.isDue = true;
  }

  catchUp() {
    this.hasNews = true;
    this.sync();
  }

  async sync() {
    this.isDue = true;
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.isDue && this.post) {
      this.isDue = false;
      await this.exchange().catch((error) => this.recover(error));
      this.releaseLatest();
    }
    this.isBusy = false;
  }

  async exchange() {
    const { tab } = this;
    if (!tab.last) await this.finishAbandonedWork();
    const progress = this.hasNews && tab.last ? await this.readNews() : undefined;
    const answered = await this.ask(tab, progress);
    if (!answered || tab !== this.tab) return void (this.isDue = true);

    const { reply, saving } = answered;
    saving.then(
      () => this.banner.showWarning(""),
      (error) => (error instanceof ForgottenError ? this.catchUp() : this.banner.showWarning(UNSAVED)),
    );
    this.banner.showStatus("");
    for (const effect of reply.effects) this.perform(effect);
    // With more actions on their way, what is on screen is newer than this reply.
    if (tab.outbox.waiting.length) return void (this.isDue = true);
    this.isDue ||= Boolean(reply.panels.fitting) || reply.hasMore; // long work goes on only while it is asked for
    this.host.onReply?.();
    this.banner.showMessage(reply.message || this.refusal);
    this.screen.draw(reply);
  }

  /**
   * Sends a tab's next actions, and keeps the result. Gives nothing if it must be asked again.
   * @param {Tab} tab @param {Save["progress"]} [progress] As another tab has left it.
   */
  async ask(tab, progress) {
    const batch = tab.outbox.nextBatch(tab.hasSession);
    const saved = tab.hasSession ? null : await tab.saved();
    const actions = await Promise.all(batch.map(asJson));
    const request = {
      actions,
      saved,
      progress,
      held: Object.keys(tab.records),
      deck: this.screen.stage.deckId,
      is_presenting: presenter.isOn,
    };
    const response = await this.post?.("sync", request);
    if (response?.status === GONE) return void (tab.hasSession = false);
    if (response?.status === TOO_LARGE && !saved) return this.dropLargest(tab, batch);
    if (!response?.ok) throw new Error(`The session answered ${response?.status}.`);
    /** @type {Reply} */
    const reply = await response.json();
    tab.hasSession = true;
    if (progress) tab.progress = progress;
    return { reply, saving: tab.keep(reply.save, batch) };
  }

  /** A proxy may refuse a large file, and all later actions would wait behind it for good. @param {Tab} tab @param {import("./outbox.js").Numbered[]} batch */
  dropLargest(tab, batch) {
    if (!batch.length) throw new Error("The server accepts too little.");
    const sizeOf = (/** @type {Action} */ action) => JSON.stringify(action).length;
    tab.outbox.remove([batch.reduce((a, b) => (sizeOf(a) > sizeOf(b) ? a : b))]);
    this.refusal = REFUSED;
    return undefined;
  }

  /** Each closed tab's actions are applied to its own desk, so they mean what they meant there. */
  async finishAbandonedWork() {
    for (const tab of await abandonedTabs(this.store, this.tab.id).catch(() => [])) {
      try {
        while (tab.outbox.waiting.length) await (await this.ask(tab))?.saving;
      } catch {
        // They stay in the store for the next visit.
      }
    }
    this.store.transact(sweepTabs).catch(() => {});
  }

  async readNews() {
    this.hasNews = false;
    try {
      const progress = await this.tab.newProgress();
      this.hasNews ||= Boolean(progress); // until the session has it
      return progress;
    } catch (error) {
      if (error instanceof ForgottenError) throw error;
      return undefined;
    }
  }

  /** @param {unknown} error */
  async recover(error) {
    this.isDue = true;
    if (error instanceof ForgottenError) return this.startAfresh();
    this.banner.showStatus(this.host.silence);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }

  async forget() {
    await Promise.allSettled([this.store.forget(), releaseOldStorage(this.host.oldPrefix)]);
    await this.startAfresh();
  }

  /** After everything has been forgotten, here or in another tab. */
  async startAfresh() {
    const { store, tab } = this;
    this.screen.clearMain();
    this.screen.clearSidebar();
    tab.outbox.remove(tab.outbox.waiting);
    await store.transact(({ unsent }) => tab.outbox.eraser()(unsent)).catch(() => {});
    this.tab = await Tab.open(store, tab.id);
    this.send({ name: "page", value: this.page });
  }

  /** @param {Effect} effect */
  perform({ name, value }) {
    if (name === "download") {
      const saving = this.download(value).catch(() => this.banner.showMessage(this.host.silence));
      this.banner.showProgress("Making your file…", saving);
    }
    if (name === "present") Object.assign(presenter, { isOn: true, asksFirst: value });
    const hasMovedOn = this.tab.outbox.waiting.some((action) => action.name === "page");
    if (name === "play" && !hasMovedOn) this.screen.stage.isToPlay = true;
    if (name === "go" && !hasMovedOn) this.host.follow(value);
  }

  /** @param {string} kind */
  async download(kind) {
    const response = await this.post?.("download", kind);
    if (!response?.ok) return this.banner.showMessage((await response?.text()) || this.host.silence);
    const download = decodeURIComponent(response.headers.get("X-File-Name") ?? "");
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
