// Keeps what the session sends, and gives it back to a new one. gbviz/session/autosave.py has the scheme.

import * as database from "./database.js";
import { HERE, ifAllowed } from "./storage.js";

/** @import { Save } from "../../../types/wire.js" */
/** @typedef {{desk: string, stored: string[], records?: Record<string, string>}} Tab What a reload finds. */

const TAB = `${HERE}tab`;
const DESK = `${HERE}desk`;
const PROGRESS = "gbviz.progress";
export const COURSE = "gbviz.course";
const FORGOTTEN = "gbviz.forgotten"; // when everything last was

export class Autosave {
  /** @type {Save | undefined} */ last;
  /** @type {Record<string, string>} */ records = {}; // all that the work is made of
  /** @type {Record<string, string[]>} */ stored = {}; // the tables in the database that this tab answers for
  /** @type {Promise<unknown>} */ writing = Promise.resolve();

  forgottenAt = lastForgotten();

  constructor() {
    if (ifAllowed(() => sessionStorage.getItem(FORGOTTEN) ?? "") !== this.forgottenAt) this.startAfresh();
  }

  /** Whether another tab has forgotten everything, and this one has not yet. */
  get isOutdated() {
    return this.forgottenAt !== lastForgotten();
  }

  /** What to hand a new session: from memory after a restart, and from storage on a new page. */
  async saved() {
    const progress =
      ifAllowed(() => localStorage.getItem(PROGRESS)) ?? JSON.stringify(this.last?.progress ?? {});
    const course = ifAllowed(() => localStorage.getItem(COURSE));
    if (this.last) return { desk: this.last.desk, records: this.records, progress, course, isNewTab: false };

    /** @type {Tab | undefined} */
    const tab = ifAllowed(() => JSON.parse(sessionStorage.getItem(TAB) ?? ""));
    const { tables, records } = await database.readAll().catch(() => ({ tables: [], records: {} }));
    this.records = { ...records, ...tab?.records };
    this.stored = Object.fromEntries(tables.map((key) => [key, []]));
    return {
      desk: tab?.desk ?? ifAllowed(() => localStorage.getItem(DESK)),
      records: this.records,
      others: tables.filter((key) => !tab?.stored.includes(key)),
      progress,
      course,
      isNewTab: !tab,
    };
  }

  /** Resolves once the tables are in the database. @param {Save} save */
  keep(save) {
    const known = { ...this.records, ...save.news };
    const records = (this.records = Object.fromEntries(save.keys.map((key) => [key, known[key]])));
    const hasStudied = save.course !== (this.last?.course ?? "");
    this.last = save;
    const write = async () => {
      if (this.isOutdated) return;
      if (hasStudied) localStorage.setItem(COURSE, save.course);
      const added = Object.entries(save.lasting).filter(([key]) => !(key in this.stored));
      const isLeft = (/** @type {string} */ key) => key in save.lasting || save.unopened.includes(key);
      const deleted = Object.keys(this.stored).filter((key) => !isLeft(key));
      if (added.length || deleted.length) await database.write(added, deleted, records);
      this.stored = save.lasting;
      if (Object.keys(save.progress).length) keepProgress(save.progress);
      if (added.length) localStorage.setItem(DESK, save.desk);
    };
    return (this.writing = this.writing.catch(() => {}).then(write));
  }

  /** For a reload: the desk, and whatever is not in the database. */
  putAway() {
    if (!this.last) return;
    const { desk, disposable } = this.last;
    const inDatabase = new Set(
      Object.entries(this.stored)
        .filter(([key]) => !disposable.includes(key))
        .flat(2),
    );
    const records = Object.fromEntries(Object.entries(this.records).filter(([key]) => !inDatabase.has(key)));
    localStorage.setItem(DESK, desk);
    sessionStorage.setItem(TAB, JSON.stringify({ desk, stored: [] })); // stands if the rest is too large
    sessionStorage.setItem(TAB, JSON.stringify({ desk, stored: Object.keys(this.stored), records }));
  }

  /** @param {boolean} isFirst If not, another tab has cleared what they share, and may have saved more since. */
  forget(isFirst) {
    const clear = async () => {
      if (isFirst) {
        clearOurs(localStorage);
        localStorage.setItem(FORGOTTEN, `${Date.now()}`);
      }
      this.startAfresh();
      if (isFirst) await database.clear();
    };
    this.writing = this.writing.catch(() => {}).then(clear);
  }

  startAfresh() {
    this.stored = {};
    this.forgottenAt = lastForgotten();
    ifAllowed(() => {
      clearOurs(sessionStorage);
      sessionStorage.setItem(FORGOTTEN, this.forgottenAt);
    });
  }
}

const lastForgotten = () => ifAllowed(() => localStorage.getItem(FORGOTTEN)) ?? "";

/** @param {Storage} storage */
function clearOurs(storage) {
  for (const key of Object.keys(storage)) if (key.startsWith("gbviz.")) storage.removeItem(key);
}

/** Tabs share one record, so for each skill the one with more tries stands. @param {Save["progress"]} own */
function keepProgress(own) {
  /** @type {Save["progress"]} */
  const record = JSON.parse(localStorage.getItem(PROGRESS) ?? "{}");
  for (const [skill, tally] of Object.entries(own))
    if (!(record[skill]?.[1] > tally[1])) record[skill] = tally;
  localStorage.setItem(PROGRESS, JSON.stringify(record));
}
