// The player, showing the deck that the session has for this page.

import { listenToControls } from "./controls.js";
import { create } from "./dom.js";
import { Player } from "./player.js";
import { loadPlotly } from "./plotly-loader.js";
import { presenter } from "./presenter.js";

/** @import { Scene, ScenesRequest, View } from "../../../types/wire.js" */

const AFTER_PAINT_MS = 100;

export class Stage {
  /** @type {Player | undefined} */ player;
  /** @type {View | undefined} */ shown;
  deckId = "";
  isToPlay = false; // the next deck to open plays by itself

  /** @param {import("./client.js").Client} client */
  constructor(client) {
    this.client = client;
    this.root = create("div", "gb-frame");
    this.obstacle = this.root.appendChild(document.createElement("div"));
    listenToControls(this.obstacle, (use) => this.use(use));
  }

  /**
   * @param {View} reply
   * @param {import("./player.js").Deck["load"]} [loadPrepared] For scenes that need no session.
   */
  async update(reply, loadPrepared) {
    const { stage } = reply;
    // The last picture stays, dimmed, while the next is being fitted.
    this.root.ariaBusy = `${Boolean(reply.panels.fitting)}`;
    if (reply.panels.fitting) return this.player?.setPlaying(false);
    if (reply.page !== this.shown?.page || !stage?.id) this.clear();
    if (stage?.id && !stage.deck && !this.player) return void this.client.sync(); // cleared meanwhile
    if (reply.table !== this.shown?.table) this.player?.setPlaying(false);
    this.shown = reply;
    this.obstacle.innerHTML = stage?.obstacle ?? "";
    if (!stage?.id) return;

    const isArrivingByNext = !this.player && presenter.isGoingOn;
    if (!this.player) presenter.isGoingOn = false;
    const player = (this.player ??= this.newPlayer());
    if (!stage.deck) return player.showPlace(stage.place, stage.follow);
    this.deckId = stage.id;
    const { chapters, scene } = stage.deck;
    /** @type {import("./player.js").Deck["load"]} */
    const load = (places, follow) =>
      this.load({ deck: stage.id, places, follow, with_questions: presenter.isOn || player.isAsking });
    const isAsking = isArrivingByNext
      ? presenter.isOn && presenter.asksFirst
      : player.isAsking && player.place === stage.place;
    const opening = player.open({ chapters, load: loadPrepared ?? load, pace: stage.pace }, stage.place, {
      scene,
      follow: stage.follow,
      isAsking,
    });
    const isToPlay = this.isToPlay && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.isToPlay = false;
    if (isToPlay) player.setPlaying(true);
    return opening;
  }

  newPlayer() {
    const { client } = this;
    return new Player(this.root, {
      ready: loadPlotly(),
      use: (use, row) => this.use(use, row),
      onMove: (place) => {
        client.note({ name: "step", table: this.shown?.table, subject: this.shown?.page, value: place });
        if (this.shown?.stage?.id && this.shown.stage.tracks_progress)
          setTimeout(() => client.sync(), AFTER_PAINT_MS);
      },
      onFollow: (row) => client.note({ name: "follow", table: this.shown?.table, row: this.idOf(row) }),
    });
  }

  /** @param {Omit<import("./controls.js").Use, "control">} use @param {number} [row] Its number on the stage. */
  use(use, row) {
    const subject = use.action.subject ?? this.shown?.stage?.subject;
    const action = { ...use.action, table: this.shown?.table, subject, row: this.idOf(row) };
    this.client.use({ ...use, action });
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
    const response = await this.client.post?.("scenes", request).catch(() => undefined);
    if (response?.ok) return response.json();
    this.client.sync(); // the deck has changed, or the server is away: either way, ask again
    throw new Error("These scenes are not to be had.");
  }

  /** Gives the keyboard back to the lesson. False if there is none on this page. */
  takeKeys() {
    if (this.root.isConnected) this.player?.root.focus({ preventScroll: true });
    return this.root.contains(document.activeElement);
  }

  clear() {
    this.player?.close();
    this.obstacle.replaceChildren();
    this.player = undefined;
    this.deckId = "";
  }
}
