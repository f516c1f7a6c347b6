// The browser's end of a session. It sends actions in order, and draws and saves what comes back.

import { Autosave, COURSE } from "./autosave.js";
import { Banner } from "./banner.js";
import { Editor } from "./editor.js";
import { Outbox } from "./outbox.js";
import { presenter } from "./presenter.js";
import { Stage } from "./stage.js";
import { ifAllowed } from "./storage.js";

/** @import { Action, Effect, Reply } from "../../../types/wire.js" */
/** @typedef {(call: string, body?: unknown) => Promise<Response>} Post */
/**
 * @typedef {object} Host
 * @property {string} address Where links from Share lead.
 * @property {string} silence What to say while the session does not answer.
 * @property {() => void} [onSend]
 * @property {(reply: Reply) => void} [beforeDraw]
 * @property {(reply: Reply) => void} [afterDraw]
 * @property {() => void} [onGone] The server no longer knows the session.
 */

const GONE = 410;
const RETRY_MS = 1000;
const PROGRESS_MS = 400; // a fit quicker than this shows no progress
const UNSAVED =
  "This browser would not store your latest changes, so closing the tab would lose them. Share saves them as a file.";

export class Client {
  /** @type {{post: Post, isRestored: boolean} | undefined} */ session;
  /** @type {Action | undefined} */ latest;
  outbox = new Outbox();
  autosave = new Autosave();
  revision = -1;
  isBusy = false;
  isDue = false;
  wake = () => {};

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.stage = new Stage(this);
    this.editor = new Editor(
      (action) => this.send(action),
      () => this.stage.takeKeys(),
    );
    this.banner = new Banner(() => this.send({ name: "dismiss" }));

    const share = Object.assign(document.createElement("button"), {
      className: "gb share",
      textContent: "Share",
    });
    share.onclick = () => this.send({ name: "share", value: host.address });
    document.body.append(share);

    for (const change of ["storage", "pageshow"]) {
      addEventListener(
        change,
        () => this.autosave.isOutdated && this.send({ name: "forget", subject: "with another tab" }),
      );
    }
    addEventListener("storage", ({ key, newValue }) => {
      if (key === COURSE && newValue !== null) this.send({ name: "course", value: newValue });
    });
    ifAllowed(() => this.outbox.takeUp());
    this.openLink();
    addEventListener("hashchange", () => this.openLink());
    addEventListener("pagehide", () => this.putAway(true));
    addEventListener("pageshow", ({ persisted }) => persisted && ifAllowed(() => this.outbox.takeUp()));
    document.addEventListener("visibilitychange", () => document.hidden && this.putAway(false));
  }

  /** To a new session, which is first given the saved work. @param {Post} post */
  connect(post) {
    this.session = { post, isRestored: false };
    this.revision = -1;
    this.wake();
    this.sync();
  }

  /** After the host has applied an action itself. @param {number} revision */
  catchUp(revision) {
    if (revision > this.revision) this.sync();
  }

  /** @param {Action} action */
  send(action) {
    this.releaseLatest();
    this.outbox.add(action);
    this.host.onSend?.();
    this.sync();
  }

  /** For a drag: each reply is drawn, and of what comes meanwhile only the last is sent. @param {Action} action */
  sendLatest(action) {
    if (this.latest?.subject !== action.subject || this.latest?.name !== action.name) this.releaseLatest();
    if (this.isBusy) this.latest = action;
    else this.send(action);
  }

  releaseLatest() {
    if (!this.latest) return;
    this.outbox.add(this.latest);
    this.latest = undefined;
    this.isDue = true;
  }

  /** @param {"stage" | "editor"} name @param {HTMLElement} slot @param {string} page The slot's. */
  place(name, slot, page) {
    const part = this[name];
    if (part.root.parentElement !== slot) slot.append(part.root);
    if (!this.stage.shown || page === this.stage.shown.page) return void this.stage.player?.redraw();
    part.clear(); // it shows another page's content
    this.sync();
  }

  /** @param {boolean} isDark */
  setDark(isDark) {
    if (isDark === document.documentElement.classList.contains("gb-dark")) return;
    document.documentElement.classList.toggle("gb-dark", isDark);
    this.stage.player?.drawCharts();
  }

  /** One request at a time, repeated until it is answered. */
  async sync() {
    this.isDue = true;
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      while (this.isDue && this.session) {
        this.isDue = false;
        await this.exchange(this.session);
        this.releaseLatest();
      }
    } finally {
      this.isBusy = false;
    }
  }

  /** @param {{post: Post, isRestored: boolean}} session */
  async exchange(session) {
    const saved = session.isRestored ? null : await this.autosave.saved();
    const actions = [...this.outbox.waiting];
    const request = { actions, saved, held: Object.keys(this.autosave.records), deck: this.stage.deckId };
    const timer = setInterval(() => this.showProgress(session.post), PROGRESS_MS);
    /** @type {Reply | null} */
    const reply = await Promise.race([
      session.post("sync", request).then((response) => {
        if (response.status === GONE) this.host.onGone?.();
        return response.ok ? response.json() : null;
      }),
      new Promise((resolve) => (this.wake = () => resolve(null))),
    ]).catch(() => null);
    clearInterval(timer);
    if (session !== this.session) return;
    this.banner.showStatus(reply ? "" : this.host.silence);
    if (reply) {
      session.isRestored = true;
      this.receive(reply, actions, Boolean(saved));
    } else {
      this.isDue = true;
      await new Promise((resolve) => setTimeout((this.wake = () => resolve(null)), RETRY_MS));
    }
  }

  /** @param {Reply} reply @param {import("./outbox.js").Numbered[]} actions @param {boolean} isRestore */
  receive(reply, actions, isRestore) {
    this.revision = reply.revision;
    for (const effect of reply.effects) this.perform(effect);
    const saving = this.autosave.keep(reply.save);
    this.outbox.confirm(actions, saving).then(
      () => this.banner.showWarning(""),
      () => this.banner.showWarning(UNSAVED),
    );
    this.banner.showMessage(reply.message);
    // With more actions on their way, what is on screen is newer than this reply.
    this.isDue ||= this.outbox.waiting.length > 0;
    if (this.outbox.waiting.length) return;
    this.host.beforeDraw?.(reply);
    this.editor.update(reply.grid);
    this.stage.update(reply, isRestore).finally(() => this.host.afterDraw?.(reply));
  }

  /** @param {Effect} effect */
  perform({ name, value }) {
    if (name === "download") this.download(value).catch(() => this.banner.showMessage(this.host.silence));
    if (name === "present") Object.assign(presenter, { isOn: true, asksFirst: value });
    if (name === "forget") {
      this.outbox.unsaved = [];
      this.autosave.forget(!value);
    }
  }

  /** @param {string} kind */
  async download(kind) {
    const response = await this.session?.post("download", kind);
    if (!response?.ok) return this.banner.showMessage((await response?.text()) || this.host.silence);
    const download = decodeURIComponent(response.headers.get("X-File-Name") ?? "");
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {Post} post */
  async showProgress(post) {
    /** @type {[tree: number, of: number] | null} */
    const fitting = await post("progress")
      .then(
        (response) => response.json(),
        () => null,
      )
      .catch(() => null);
    if (fitting && this.isBusy) this.banner.showStatus(`Fitting tree ${fitting[0]} of ${fitting[1]}`);
  }

  /** The lesson leaves the address at once, so that a reload does not open it again. */
  openLink() {
    const code = location.hash.match(/^#lesson=(.*)/s)?.[1];
    if (code === undefined) return;
    history.replaceState(history.state, "", location.pathname);
    this.send({ name: "open_link", value: code });
  }

  /** @param {boolean} isLeaving */
  putAway(isLeaving) {
    if (this.autosave.isOutdated) return;
    this.releaseLatest();
    if (isLeaving) for (const part of [this.editor, this.stage]) part.commitTyping();
    ifAllowed(() => this.outbox.putAway(isLeaving));
    ifAllowed(() => this.autosave.putAway());
  }
}
