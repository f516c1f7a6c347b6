// Shows scenes, and handles keys and clicks. Every number and sentence comes from Python.

import { Chart } from "./chart.js";
import { listenToControls } from "./controls.js";
import { find, isField, targetOf } from "./dom.js";
import { offerChoices, selectOnFocus } from "./fields.js";
import { flyIn } from "./flight.js";
import { listenForKeys } from "./keys.js";
import { morph } from "./morph.js";
import { NoteEditor } from "./note-editor.js";
import { Outline } from "./outline.js";
import { savePicture } from "./picture.js";
import { presenter } from "./presenter.js";
import { Scenes } from "./scenes.js";

/** @import { Chapter, Figure, Scene } from "../../../types/wire.js" */
/**
 * @typedef {object} Host What the player needs from the page around it.
 * @property {(use: Omit<import("./controls.js").Use, "control">, row?: number) => void} [use] Absent when there is no session.
 * @property {(place: string) => void} [onMove]
 * @property {(row: number | null) => void} [onFollow]
 * @property {Promise<unknown>} [ready] Resolves once plotly has loaded.
 */
/**
 * @typedef {object} Deck
 * @property {Chapter[]} chapters
 * @property {(places: string[], follow: number | null) => Promise<Scene[]>} load
 * @property {number} pace Milliseconds a step, when playing.
 */

const SLOTS = /** @type {const} */ ([
  "heading",
  "sentence",
  "table",
  "tree",
  "notes",
  "teacher",
  "controls",
  "algorithm",
]);
const REHEARSAL_GAP_MS = 20; // leaves frames for the glide, and room for a key press
const TOP_BAR_PX = 44;
// In the order of Tab: Next is the last way to move about, and the scene's own controls follow it.
const FRAME = `
  <nav class="sum" aria-label="Chapters"></nav>
  <nav class="crumbs" aria-label="Steps of this chapter"></nav>
  <button data-move="algorithm" class="link opener" aria-expanded="false">The algorithm</button>
  <div class="algorithm"></div>
  <label class="scrubber"><input type="range" min="0" aria-label="Step"><span></span></label>
  <header aria-live="polite" aria-atomic="true"><h2 class="heading"></h2><p class="sentence"></p></header>
  <div class="teacher" aria-live="polite"></div>
  <div class="transport" role="group" aria-label="Move through the steps">
    <button data-move="ask" class="ask" title="Put each step as a question first (A)">Ask first</button>
    <button data-move="present" aria-label="Present full screen" title="Present full screen (F)">
      <svg viewBox="0 0 12 12" aria-hidden="true"><path d="M1 4V1h3M8 1h3v3M11 8v3H8M4 11H1V8"/></svg>
    </button>
    <button data-move="previousChapter" aria-label="Previous tree" title="Previous tree (↑)">⇤</button>
    <button data-move="nextChapter" aria-label="Next tree" title="Next tree (↓)">⇥</button>
    <button data-move="play" class="play">Play</button>
    <button data-move="back" title="Back (←)">← Back</button>
    <button data-move="next" class="primary" title="Next (→)">Next →</button>
  </div>
  <div class="controls"></div>
  <div class="table"></div><div class="tree"></div><div class="formula"></div>
  <div class="notes" aria-live="polite"></div><div class="figures"></div>`;

export class Player {
  /** @type {Deck} */ deck = { chapters: [], load: async () => [], pace: 0 }; // until one is opened
  outline = new Outline([]);
  scenes = new Scenes(this.outline, async () => []);
  opened = 0; // counts the decks

  step = 0;
  place = "";
  /** @type {number | null} */ follow = null;
  isAsking = false;
  wasAsking = false;
  likelyMove = "next";
  timer = 0;

  /** @type {Scene | undefined} */ scene;
  /** @type {number | undefined} */ shownStep;
  /** @type {Map<string, Chart>} */ charts = new Map(); // by slot
  turn = 0; // each `show` overtakes those before it
  life = new AbortController();

  /** @param {HTMLElement} parent @param {Host} host */
  constructor(parent, host) {
    this.host = host;
    this.root = parent.appendChild(document.createElement("section"));
    Object.assign(this.root, {
      className: `gb stage${host.use ? "" : " static"}`,
      innerHTML: FRAME,
      tabIndex: -1,
    });
    this.root.dataset.testid = "stage";
    this.slider = find(this.root, ".scrubber input", HTMLInputElement);
    this.counter = find(this.root, ".scrubber span", HTMLElement);

    listenToControls(this.root, (use) => this.use(use));
    this.root.addEventListener("click", (event) => this.press(targetOf(event)));
    this.root.addEventListener("change", ({ target }) => {
      if (isField(target) && target.name === "follow" && target.reportValidity())
        this.setFollow(Math.round(Number(target.value)) || null);
    });
    this.root.addEventListener("keydown", (event) => {
      const [key, target] = [event.key, targetOf(event)];
      if (["Enter", "Escape"].includes(key) && target.matches("input:not(form *, :invalid)"))
        this.root.focus();
    });
    document.addEventListener("keydown", (event) => this.onEscape(event), { signal: this.life.signal });
    this.slider.oninput = () => {
      this.setPlaying(false);
      this.go(this.outline.route(this.step)[this.slider.valueAsNumber]);
    };
    this.noteEditor = new NoteEditor(this.root, () => this.setPlaying(false));
    selectOnFocus(this.root, ".form input");
    offerChoices(this.root, (field) => JSON.parse(field.dataset.choices ?? "[]"));
    listenForKeys((move) => this.move(move), this.life.signal);
    this.resizes = new ResizeObserver(() => this.drawCharts());
    this.resizes.observe(this.part("figures"));
  }

  /**
   * @param {Deck} deck @param {string} place
   * @param {{scene?: Scene, follow?: number | null, isAsking?: boolean}} [start] `scene` is the one at `place`.
   */
  open(deck, place, { scene, follow = null, isAsking = false } = {}) {
    this.deck = deck;
    this.outline = new Outline(deck.chapters);
    this.place = place;
    this.follow = follow;
    this.isAsking = isAsking;
    this.opened += 1;
    this.step = this.outline.step(place);
    return this.reload(scene);
  }

  /** Where the host says that it is, in the deck that is open. @param {string} place @param {number | null} follow */
  showPlace(place, follow) {
    if (follow !== this.follow) return this.open(this.deck, place, { follow });
    if (place !== this.place) {
      this.place = place;
      this.step = this.outline.step(place);
      this.isAsking = false;
    }
    return this.shownStep === this.step ? undefined : this.show();
  }

  close() {
    this.setPlaying(false);
    this.life.abort();
    this.resizes.disconnect();
    this.turn += 1; // a scene still on its way is not drawn
    for (const chart of this.charts.values()) chart.close();
    this.root.remove();
  }

  /** @param {string} name */
  part(name) {
    return find(this.root, `.${name}`, HTMLElement);
  }

  /** @param {Scene} [scene] */
  reload(scene) {
    this.scenes = new Scenes(this.outline, (places) => this.deck.load(places, this.follow));
    if (scene) this.scenes.ready.set(this.step, scene);
    return this.show();
  }

  /** False if the move means nothing here. @param {string} name */
  move(name) {
    const { step, outline } = this;
    if (!this.scene || !this.root.isConnected) return false;
    // One step leaves nowhere to go, so the keys stay the page's. It may still be presented.
    if (outline.length === 1 && !(name === "present" && isDisplayed(this.part("transport")))) return false;
    if (name === "play") return this.setPlaying(!this.timer);
    if (name === "present") return void (presenter.isOn = !presenter.isOn);
    if (name === "algorithm") return this.toggleAlgorithm();
    if (name === "ask") presenter.asksFirst = presenter.isOn && !presenter.asksFirst;
    this.setPlaying(false);
    if (this.takeExit(name)) return;
    const isNew = name === "next" && !this.isAsking && step < outline.length - 1;
    const stays = name === "ask" || (name === "next" && this.isAsking);
    this.likelyMove = { first: "next", last: "back" }[name] ?? name;
    this.go(stays ? step : this.target(name), isNew && presenter.isOn && presenter.asksFirst);
  }

  toggleAlgorithm() {
    this.part("opener").ariaExpanded = `${this.root.classList.toggle("outlined")}`;
    this.part("algorithm").scrollIntoView({ block: "nearest" }); // on a phone it is at the bottom
  }

  /** A scene may have a button that stands for Next or Back, and leads out of the deck. @param {string} move */
  takeExit(move) {
    const exit = () => this.root.querySelector(`[data-stands-for="${move}"]`);
    const isOnShow = this.shownStep === this.step && exit();
    const isComing = move === "next" && this.outline.locate(this.step).phase.leadsOut;
    if (!isOnShow && !isComing) return false;
    presenter.isGoingOn = move === "next";
    this.show().then(() => /** @type {HTMLElement | null} */ (exit())?.click());
    return true;
  }

  /** The step that a move leads to. @param {string} move */
  target(move) {
    const { step, outline } = this;
    const jumps = { nextChapter: outline.jump(step, 1), previousChapter: outline.jump(step, -1) };
    return (
      { ...jumps, back: outline.along(step, -1), first: 0, last: outline.length - 1 }[move] ??
      outline.along(step, 1)
    );
  }

  /** With `isAsking`, the step's question is shown in its place. @param {number} step */
  go(step, isAsking = false) {
    this.isAsking = isAsking;
    this.root.classList.remove("dragged");
    this.step = Math.max(0, Math.min(step, this.outline.length - 1));
    this.place = this.outline.place(this.step);
    this.host.onMove?.(this.place);
    return this.show();
  }

  /** @param {boolean} isOn */
  setPlaying(isOn) {
    const isAtEnd = () => this.step >= this.outline.length - 1;
    const tick = () => {
      if (isAtEnd()) this.setPlaying(false);
      else if (this.shownStep === this.step) this.go(this.target("next"));
    };
    if (isOn) this.likelyMove = "next";
    if (isOn) this.go(isAtEnd() ? 0 : this.target("next"));
    if (isOn === Boolean(this.timer)) return;
    clearInterval(this.timer);
    this.timer = isOn ? setInterval(tick, this.deck.pace) : 0;
    this.part("play").textContent = isOn ? "Pause" : "Play";
  }

  /** The old step stays on screen until the new one is in hand, so no frame is blank. */
  async show() {
    const { step, scenes, isAsking } = this;
    const turn = ++this.turn;
    if (!scenes.get(step, isAsking)) await scenes.fetch(step, isAsking).catch(() => {});
    const scene = scenes.get(step, isAsking);
    if (scene?.figures.length && !window.Plotly) await this.host.ready;
    if (turn !== this.turn || !scene) return;
    this.isAsking &&= Boolean(scene.question);
    this.scene = (this.isAsking && scene.question) || scene;
    if (step !== this.shownStep) this.noteEditor.close();
    this.drawBar();
    await this.drawScene();
    if (turn !== this.turn) return;
    if (this.shownStep !== step || this.wasAsking) flyIn(this.root);
    [this.shownStep, this.wasAsking] = [step, this.isAsking];
    const route = this.outline.route(step);
    Object.assign(this.root.dataset, { step: route.indexOf(step), steps: route.length, deck: this.opened });
    setTimeout(() => turn === this.turn && this.getReady(turn), 30); // after the paint
  }

  /** Fetches the steps around this one, and has the charts rehearse the likeliest. @param {number} turn */
  async getReady(turn) {
    const { scenes, step } = this;
    const next = this.isAsking ? step : this.target(this.likelyMove);
    scenes.fetchAround(step);
    await Promise.all([scenes.coming.get(next)?.catch(() => {}), this.host.ready]);
    for (const [i, figure] of scenes.ready.get(next)?.figures.entries() ?? []) {
      await new Promise((resolve) => setTimeout(resolve, REHEARSAL_GAP_MS));
      if (turn !== this.turn) return;
      await this.chartFor(figure, i).rehearse(figure, this.follow, this.look());
    }
  }

  drawBar() {
    const { step, outline } = this;
    morph(this.part("sum"), this.scene?.tabs || outline.sum(step));
    morph(this.part("crumbs"), outline.crumbs(step));
    const route = outline.route(step);
    this.slider.max = `${route.length - 1}`;
    this.slider.value = `${route.indexOf(step)}`;
    this.part("ask").ariaPressed = `${presenter.asksFirst}`;
    this.counter.textContent = `${route.indexOf(step) + 1} / ${route.length}`;
  }

  drawScene() {
    const { scene, follow, root } = this;
    if (!scene) return undefined;
    root.dataset.layout = scene.layout;
    for (const element of root.querySelectorAll(".followed")) element.classList.remove("followed");
    for (const slot of SLOTS) morph(this.part(slot), scene[slot]);
    morph(this.part("formula"), scene.rowFormulas[`${follow}`] ?? scene.formula);
    for (const element of root.querySelectorAll(`[data-rows~="${follow}"]`))
      element.classList.add("followed");

    const inUse = new Map(scene.figures.map((figure, i) => [this.chartFor(figure, i), figure]));
    for (const chart of this.charts.values()) chart.label(inUse.get(chart));
    shrinkToFit(this.part("formula"));
    for (const pane of root.querySelectorAll(".scroll")) reveal(pane);
    return this.drawCharts();
  }

  drawCharts() {
    if (!this.scene || !this.root.isConnected) return undefined;
    const look = this.look();
    this.root.classList.toggle("dark", look.dark);
    const charts = this.scene.figures.map((figure, i) => this.chartFor(figure, i));
    const looks = charts.map((chart) => ({ ...look, ...chart.size(look.scale) }));
    return Promise.all(this.scene.figures.map((figure, i) => charts[i].draw(figure, this.follow, looks[i])));
  }

  look() {
    const style = getComputedStyle(this.root);
    return { dark: style.getPropertyValue("--is-dark") === "1", scale: parseFloat(style.fontSize) / 16 };
  }

  /** @param {Figure} figure @param {number} index Its place in its scene. */
  chartFor(figure, index) {
    const slot = figure.slot || `${index}`;
    const chart =
      this.charts.get(slot) ??
      new Chart(this.part("figures"), {
        onClick: (point, clicked) => this.onPoint(point, clicked),
        onDrag: (subject, value) => {
          this.root.focus({ preventScroll: true }); // a slider in focus would keep its own value
          this.use({ action: { name: "drag", subject, value }, isLive: true });
        },
      });
    this.charts.set(slot, chart);
    return chart;
  }

  /** @param {number | null} row */
  setFollow(row) {
    this.follow = row;
    this.host.onFollow?.(row);
    if (this.scene?.hasEveryRow || row === null) this.drawScene();
    else this.reload();
  }

  /** @param {Element} target */
  press(target) {
    /** @type {HTMLElement | SVGElement | null} */
    const control = target.closest(
      "[data-move], [data-step-to], [data-go], [data-follow], [data-format], [data-action]",
    );
    const { move, stepTo, go, follow, format } = control?.dataset ?? {};
    const holder = control?.parentElement?.parentElement;
    if (format && holder) savePicture(holder, format);
    else if (move) {
      this.move(move);
      if (move !== "play" && move !== "algorithm") this.revealHeading();
    } else if (stepTo || go) {
      this.setPlaying(false);
      this.go(go ? this.outline.step(go) : Number(stepTo));
    } else if (follow) this.setFollow(Number(follow) === this.follow ? null : Number(follow));
  }

  /** On a phone the buttons stay in reach after the heading has scrolled away. */
  revealHeading() {
    if (this.part("heading").getBoundingClientRect().top < TOP_BAR_PX) this.part("heading").scrollIntoView();
  }

  /** @param {KeyboardEvent} event */
  onEscape(event) {
    const [key, target] = [event.key, targetOf(event)];
    if (
      key !== "Escape" ||
      target.closest('[role="dialog"]') ||
      target.matches("input:not([type=range])") ||
      !this.scene
    )
      return;
    presenter.isOn = false;
    this.setFollow(null);
  }

  /** @param {Omit<import("./controls.js").Use, "control">} use @param {number} [row] */
  use(use, row) {
    if (use.isLive) this.root.classList.add("dragged"); // marks keep up, and do not glide after it
    this.host.use?.(use, row);
  }

  /** @param {import("./chart.js").Point} point @param {Figure} figure */
  onPoint(point, { action: name, takesPoints }) {
    if (typeof point.row === "string") this.use({ action: { name, value: point.row } });
    else if (takesPoints) this.use({ action: { name, value: [point.x, point.y] } }, point.row);
    else if (point.row) this.setFollow(point.row === this.follow ? null : point.row);
  }
}

/** @param {Element} element */
const isDisplayed = (element) => element.getClientRects().length > 0;

/** @param {HTMLElement} formula */
function shrinkToFit(formula) {
  formula.style.removeProperty("--shrink");
  const { clientWidth, scrollWidth } = formula;
  if (scrollWidth > clientWidth)
    formula.style.setProperty("--shrink", `${Math.max(0.65, (0.95 * clientWidth) / scrollWidth)}`);
}

/** Scrolls a pane, and not the page, to what the step is about. @param {Element} pane */
function reveal(pane) {
  const wanted = [".leaf.here", ".node.here", ".leaf.followed", "tr.followed", "tr.lit", "tr.example"];
  const target = wanted.map((selector) => pane.querySelector(selector)).find(Boolean);
  const frame = pane.getBoundingClientRect();
  const box = target?.getBoundingClientRect();
  if (box && (box.top < frame.top + 30 || box.bottom > frame.bottom)) {
    pane.scrollTop += box.top - frame.top - frame.height / 2;
  }
  const newest = pane.querySelector("th.new, .node.here")?.getBoundingClientRect();
  if (newest && (newest.right > frame.right || newest.left < frame.left))
    pane.scrollLeft += newest.right - frame.right;
}
