// A tab's actions, in the order in which they were made. Each stays in the store until its result does.

import { result } from "./store.js";

/** @import { Action } from "../../../types/wire.js" */
/** @typedef {Action & {leadsTo?: string}} Noted With the page that the browser went to with it, if any. */
/** @typedef {Noted & {number: number}} Numbered */

const MOVES = ["step", "follow"]; // of two alike, only the later matters
const NOT_WORK = [...MOVES, "page", "dismiss", "share", "close_dialog"];

/** Whether it could change something, and is more than looking about. @param {Action} action */
export const isWork = ({ name }) => !NOT_WORK.includes(name);

export class Outbox {
  /** @param {import("./store.js").Store} store @param {string} tabId @param {Numbered[]} waiting */
  constructor(store, tabId, waiting) {
    this.store = store;
    this.tabId = tabId;
    this.waiting = waiting;
    this.lastNumber = waiting.at(-1)?.number ?? 0;
  }

  /** What a tab has left in the store. @param {IDBObjectStore} unsent @param {string} tabId */
  static left(unsent, tabId) {
    return /** @type {Promise<Numbered[]>} */ (result(unsent.getAll(upTo(tabId, Infinity))));
  }

  /** Resolves once it is in the store. @param {Noted} action */
  add(action) {
    /** @param {Action} other */
    const isOvertaken = ({ name, table, subject }) =>
      MOVES.includes(name) && name === action.name && table === action.table && subject === action.subject;
    const last = this.waiting.at(-1);
    const overtaken = last && isOvertaken(last) ? this.waiting.pop() : undefined;
    const numbered = { ...action, number: ++this.lastNumber };
    this.waiting.push(numbered);
    return this.store.transact(({ unsent }) => {
      if (overtaken) unsent.delete([this.tabId, overtaken.number]);
      unsent.put(numbered, [this.tabId, numbered.number]);
      unsent.transaction.commit(); // without waiting for this page, which may be closing
    });
  }

  /** A file goes alone, so that a request is never larger than it must be. @param {boolean} mayHoldFile */
  nextBatch(mayHoldFile) {
    const firstFile = this.waiting.findIndex(({ value }) => value instanceof Blob);
    if (firstFile < 0) return [...this.waiting];
    return this.waiting.slice(0, firstFile === 0 && mayHoldFile ? 1 : firstFile);
  }

  /** The session has applied these, or will never take them. @param {Numbered[]} actions */
  remove(actions) {
    this.waiting = this.waiting.filter((action) => !actions.includes(action));
  }

  /** Gives what deletes from the store all that is not waiting now. */
  eraser() {
    const done = upTo(this.tabId, (this.waiting[0]?.number ?? this.lastNumber + 1) - 1);
    return (/** @type {IDBObjectStore} */ unsent) => unsent.delete(done);
  }
}

/** With a file's bytes as base64. @param {Numbered} action */
export async function asJson(action) {
  const { value } = action;
  if (value instanceof Blob) return { ...action, value: await base64Of(value) };
  return { ...action, value: Array.isArray(value) ? value.map(wellFormed) : wellFormed(value) };
}

/** Half of an emoji is not valid in JSON, so the session would never accept it. @param {unknown} value */
const wellFormed = (value) =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;

/** @param {string} tabId @param {number} number */
const upTo = (tabId, number) => IDBKeyRange.bound([tabId, 0], [tabId, number]);

/** An empty file, or one that cannot be read, gives "". @param {Blob} file @returns {Promise<string>} */
const base64Of = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(`${reader.result}`.split(";base64,")[1] ?? "");
    reader.readAsDataURL(file);
  });
