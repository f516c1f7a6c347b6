// Actions on their way to the session. Each is kept until its result has been saved.

import { HERE } from "./storage.js";

/** @import { Action } from "../../../types/wire.js" */
/** @typedef {Action & {sender: string, number: number}} Numbered */

const UNSENT = `${HERE}unsent.`;
export const MOVES = ["step", "follow"];
// These would mean nothing, or something else, in another tab.
const FOR_THIS_TAB = [...MOVES, "course", "page", "undo", "redo", "share", "dismiss", "forget"];

export class Outbox {
  sender = Math.random().toString(36).slice(2);
  last = 0;
  /** @type {Numbered[]} */ waiting = [];
  /** @type {Numbered[]} */ unsaved = [];

  /** @param {Action} action */
  add(action) {
    /** @param {Action} other */
    const isLike = ({ name, table, subject }) =>
      name === action.name && table === action.table && subject === action.subject;
    if (MOVES.includes(action.name)) this.waiting = this.waiting.filter((other) => !isLike(other));
    this.last = Math.max(this.last + 1, Date.now());
    this.waiting.push({ ...action, sender: this.sender, number: this.last });
  }

  /** @param {Numbered[]} actions The session has applied these. @param {Promise<unknown>} saving */
  async confirm(actions, saving) {
    this.waiting = this.waiting.filter((action) => !actions.includes(action));
    this.unsaved.push(...actions);
    await saving;
    this.unsaved = this.unsaved.filter((action) => !actions.includes(action));
  }

  /** @param {boolean} isLeaving If so, whichever tab opens next can finish the work. */
  putAway(isLeaving) {
    const actions = [...this.unsaved, ...this.waiting];
    const lasting = actions.filter(({ name }) => !FOR_THIS_TAB.includes(name));
    sessionStorage.setItem(UNSENT, JSON.stringify(actions));
    if (isLeaving && lasting.length) localStorage.setItem(UNSENT + this.sender, JSON.stringify(lasting));
  }

  /** Takes on what an earlier page left unsent. The session skips any that it meets twice. */
  takeUp() {
    for (const storage of [sessionStorage, localStorage]) {
      for (const key of Object.keys(storage).filter((key) => key.startsWith(UNSENT))) {
        this.waiting.push(...JSON.parse(storage.getItem(key) ?? "[]"));
        storage.removeItem(key);
      }
    }
    this.waiting.sort((a, b) => a.number - b.number);
  }
}
