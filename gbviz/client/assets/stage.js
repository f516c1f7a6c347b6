// The player, showing the deck that the session has for this page.

import { isField, targetOf } from "./dom.js";
import { commitField } from "./fields.js";
import { Player } from "./player.js";
import { loadPlotly } from "./plotly-loader.js";

/** @import { Action, Scene, ScenesRequest, View } from "../../../types/wire.js" */

const AFTER_PAINT_MS = 100;

export class Stage {
  /** @type {Player | undefined} */ player;
  /** @type {View | undefined} */ shown;
  deckId = "";

  /** @param {import("./client.js").Client} client */
  constructor(client) {
    this.client = client;
    this.root = Object.assign(document.createElement("div"), { className: "gb-frame" });
    this.obstacle = this.root.appendChild(document.createElement("div"));
    this.obstacle.onclick = (event) => {
      const { action, value } = targetOf(event).dataset;
      if (action) this.act(action, value);
    };
  }

  /**
   * @param {View} reply @param {boolean} isRestore The same work, from a new session.
   * @param {import("./player.js").Deck["load"]} [loadPrepared] For scenes that need no session.
   */
  async update(reply, isRestore, loadPrepared) {
    const { stage } = reply;
    if (reply.page !== this.shown?.page || !stage?.id) this.clear();
    if (stage?.id && !stage.deck && !this.player) return void this.client.sync(); // cleared meanwhile
    this.shown = reply;
    this.obstacle.innerHTML = stage?.obstacle ?? "";
    if (!stage?.id) return;

    const player = (this.player ??= this.newPlayer());
    if (!stage.deck) return player.showPlace(stage.place, stage.follow);
    this.deckId = stage.id;
    const { chapters, scene } = stage.deck;
    /** @type {import("./player.js").Deck["load"]} */
    const load = (places, follow) => this.load({ deck: stage.id, places, follow });
    // A question stays open, unless it stands over a picture that an edit has made stale.
    const isAsking = player.isAsking && (isRestore || player.isMasked) && player.place === stage.place;
    return player.open({ chapters, load: loadPrepared ?? load, pace: stage.pace }, stage.place, {
      scene,
      follow: stage.follow,
      isAsking,
    });
  }

  newPlayer() {
    /** Moves go along with the next action. @param {Action} action */
    const note = (action) => this.client.outbox.add({ table: this.shown?.table, ...action });
    return new Player(this.root, {
      ready: loadPlotly(),
      act: (name, value, about) => this.act(name, value, about),
      drag: (name, value, field) =>
        this.client.sendLatest({ name, table: this.shown?.table, subject: field, value }),
      onMove: (place) => {
        note({ name: "step", subject: this.shown?.page, value: place });
        if (this.shown?.stage?.id && this.shown.stage.tracks_progress)
          setTimeout(() => this.client.sync(), AFTER_PAINT_MS);
      },
      onFollow: (row) => note({ name: "follow", row: this.idOf(row) }),
    });
  }

  /** @param {string} name @param {unknown} value @param {{field?: string, row?: number}} [about] */
  act(name, value, { field, row } = {}) {
    const subject = field || this.shown?.stage?.subject;
    this.client.send({ name, table: this.shown?.table, subject, value, row: this.idOf(row) });
  }

  /** The id of the row that has this number on the stage. @param {number | null} [row] */
  idOf(row) {
    if (!row) return null;
    for (const [first, count] of this.shown?.rowIds ?? []) {
      if (row <= count) return first + row - 1;
      row -= count;
    }
    return null;
  }

  /** @param {ScenesRequest} request @returns {Promise<Scene[]>} */
  async load(request) {
    const response = await this.client.session?.post("scenes", request).catch(() => undefined);
    if (response?.ok) return response.json();
    this.client.sync(); // the deck has changed, or the server is away: either way, ask again
    throw new Error("These scenes are not to be had.");
  }

  /** Gives the keyboard back to the lesson. False if there is none on this page. */
  takeKeys() {
    if (this.root.isConnected) this.player?.root.focus({ preventScroll: true });
    return this.root.contains(document.activeElement);
  }

  commitTyping() {
    const field = this.root.querySelector("[data-action]:focus");
    if (isField(field)) commitField(field);
  }

  clear() {
    this.player?.close();
    this.obstacle.replaceChildren();
    this.player = undefined;
    this.deckId = "";
  }
}
