// A plotly plot, redrawn with as little work as each change allows.

import { find } from "./dom.js";
import { TO_DARK } from "./palette.js";

/** @import { Layout, Trace } from "../../../types/wire.js" */
/** @typedef {{dark: boolean, scale: number, width: number, height: number}} Look */
/** @typedef {{data: Trace[], layout: Layout, look: Look, marks: string, frame: string, backdrop?: string}} Picture */
/** @typedef {{picture: Picture, shape: string, attributes: (string | null)[][]}} Tracing Its marks, as plotly drew them. */

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };
const MARKS_ONLY = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const SCALED = new Set(["size", "l", "r", "t", "b"]); // type and marks grow with the stage's text
const AXIS_PX = 50; // the other axis puts a title off centre by about half of this
const TRACED = ["d", "transform", "style"];

/** A trace's keys, without their values. @param {unknown} value @returns {unknown} */
const skeleton = (value) =>
  value?.constructor === Object ? Object.entries(value).map(([key, inner]) => [key, skeleton(inner)]) : 0;

/** @param {Picture} picture */
const barStyles = ({ data }) => JSON.stringify(data.map(({ type, marker }) => type === "bar" && marker));
/** @param {Element[]} parts */
const shapeOf = (parts) => parts.map((part) => part.nodeName + part.childElementCount).join();

/**
 * @param {Trace[]} data @param {Layout} layout @param {Look} look
 * @returns {Picture} Two with the same `frame` differ only in their marks and backdrop.
 */
export function picture(data, layout, look) {
  const kinds = data.map((trace) => [trace.type, skeleton(trace)]);
  const frame = JSON.stringify([layout, look, kinds], (key, value) => (key === "source" ? 0 : value));
  return { data, layout, look, frame, marks: JSON.stringify(data), backdrop: layout.images?.[0].source };
}

/** @param {Picture} a @param {Picture | undefined} b */
export const isSame = (a, b) => a.marks === b?.marks && a.frame === b.frame && a.backdrop === b.backdrop;

export class Plot {
  /** @type {Picture | undefined} */ shown;
  /** @type {Promise<unknown>} */ busy = Promise.resolve();
  revision = 0;
  isTraced = false; // its marks were copied, so plotly's own data is behind

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = /** @type {PlotlyElement} */ (element); // from its first draw on
  }

  /** One job at a time. @param {() => unknown} job */
  queue(job) {
    this.busy = this.busy.catch(console.error).then(job);
    return this.busy;
  }

  /** Has plotly draw it. @param {Picture} wanted */
  async draw(wanted) {
    const { layout, look } = wanted;
    const before = this.isTraced ? undefined : this.shown;
    if (isSame(wanted, before)) return;
    this.shown = wanted;
    this.isTraced = false;

    /** @param {string} key @param {unknown} value */
    const adapt = (key, value) => {
      if (typeof value === "number") return SCALED.has(key) ? value * look.scale : value;
      if (!look.dark || !/color/.test(key)) return value;
      return JSON.parse(JSON.stringify(value).replace(/#[0-9a-f]{6}/g, (hex) => TO_DARK[hex] ?? hex));
    };
    const traces = JSON.parse(wanted.marks, adapt);
    if (wanted.frame === before?.frame && barStyles(wanted) === barStyles(before)) {
      // Only marks moved. Leaving the axes alone takes half the time, and CSS makes the glide.
      this.showBackdrop(wanted);
      /** @type {Promise<void>} */
      const shown = new Promise((resolve) => this.element.once("plotly_animatingframe", resolve));
      Plotly.animate(this.element, { data: traces }, MARKS_ONLY).catch(() => {}); // rejects if overtaken
      return shown;
    }
    // A new revision has every mark redrawn, whatever plotly believes to be on screen.
    const more = { width: look.width, height: look.height, datarevision: ++this.revision };
    await Plotly.react(
      this.element,
      traces,
      { ...JSON.parse(JSON.stringify(layout), adapt), ...more },
      CONFIG,
    );
    this.showBackdrop(wanted);
    this.fitTitles(look);
  }

  /** Plotly cuts off an axis title that is longer than the chart. @param {Look} look */
  fitTitles({ width, height, scale }) {
    for (const [name, room] of Object.entries({ xtitle: width, ytitle: height })) {
      const title = this.element.querySelector(`.${name}`);
      if (!(title instanceof SVGTextElement)) continue;
      const share = (room - AXIS_PX * scale) / title.getComputedTextLength();
      if (share < 1) title.style.fontSize = `${share * parseFloat(title.style.fontSize)}px`;
    }
  }

  /** @returns {Tracing | undefined} None if the marks hold more than paths. */
  trace() {
    const parts = this.parts();
    if (!this.shown || !parts.every(({ nodeName }) => nodeName === "g" || nodeName === "path"))
      return undefined;
    const attributes = parts.map((part) => TRACED.map((name) => part.getAttribute(name)));
    return { picture: this.shown, shape: shapeOf(parts), attributes };
  }

  /** Takes on marks that another plot drew, if they match its own one for one. @param {Tracing} tracing */
  copy({ picture: wanted, shape, attributes }) {
    const parts = this.parts();
    if (wanted.frame !== this.shown?.frame || shape !== shapeOf(parts)) return false;
    parts.forEach((part, i) =>
      TRACED.forEach((name, j) => {
        const value = attributes[i][j];
        if (value === null) part.removeAttribute(name);
        else if (value !== part.getAttribute(name)) part.setAttribute(name, value);
      }),
    );
    this.showBackdrop(wanted);
    this.shown = wanted;
    this.isTraced = true;
    return true;
  }

  close() {
    return this.queue(() => window.Plotly?.purge(this.element));
  }

  parts() {
    return [...this.element.querySelectorAll(".trace, .trace *")];
  }

  /** @param {Picture} picture */
  showBackdrop({ backdrop }) {
    if (!backdrop) return;
    find(this.element, ".imagelayer image", SVGImageElement).href.baseVal = backdrop;
    this.element.layout.images[0].source = backdrop;
  }
}
