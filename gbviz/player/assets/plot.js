// A plotly plot, redrawn with as little work as each change allows.

import { TO_DARK } from "./palette.js";

/** @typedef {{dark: boolean, scale: number, width: number, height: number}} Look */
/** @typedef {{data: object[], layout: object, look: Look, marks: string, frame: string, backdrop?: string}} Picture */
/** @typedef {{picture: Picture, shape: string, attributes: (string | null)[][]}} Tracing Its marks, as plotly drew them. */

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };
const MARKS_ONLY = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const SCALED = new Set(["size", "l", "r", "t", "b"]); // type and marks grow with the stage's text
const TRACED = ["d", "transform", "style"];

/** A trace's keys, without their values. */
const skeleton = (value) =>
  value?.constructor === Object ? Object.entries(value).map(([key, inner]) => [key, skeleton(inner)]) : 0;

const barStyles = ({ data }) => JSON.stringify(data.map(({ type, marker }) => type === "bar" && marker));
const shapeOf = (parts) => parts.map((part) => part.nodeName + part.childElementCount).join();

/** @returns {Picture} Two with the same `frame` differ only in their marks and backdrop. */
export function picture(data, layout, look) {
  const kinds = data.map((trace) => [trace.type, skeleton(trace)]);
  const frame = JSON.stringify([layout, look, kinds], (key, value) => (key === "source" ? 0 : value));
  return { data, layout, look, frame, marks: JSON.stringify(data), backdrop: layout.images?.[0].source };
}

export const isSame = (a, b) => a.marks === b?.marks && a.frame === b.frame && a.backdrop === b.backdrop;

export class Plot {
  /** @param {HTMLElement} element */
  constructor(element) {
    Object.assign(this, { element, revision: 0, isTraced: false });
  }

  /** One job at a time. */
  queue(job) {
    this.busy = Promise.resolve(this.busy).catch(console.error).then(job);
    return this.busy;
  }

  /** Has plotly draw it. @param {Picture} wanted */
  async draw(wanted) {
    const { data, layout, look } = wanted;
    const before = this.isTraced ? null : this.shown;
    if (isSame(wanted, before)) return;
    Object.assign(this, { shown: wanted, isTraced: false });

    const adapt = (key, value) => {
      if (typeof value === "number") return SCALED.has(key) ? value * look.scale : value;
      if (!look.dark || !/color/.test(key)) return value;
      return JSON.parse(JSON.stringify(value).replace(/#[0-9a-f]{6}/g, (hex) => TO_DARK[hex] ?? hex));
    };
    const traces = JSON.parse(wanted.marks, adapt);
    const canAnimate = data.every(({ type }) => type === "scatter" || type === "bar");
    if (wanted.frame === before?.frame && canAnimate && barStyles(wanted) === barStyles(before)) {
      // Only marks moved. Leaving the axes alone takes half the time, and CSS makes the glide.
      this.showBackdrop(wanted);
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
  }

  /** @returns {Tracing | undefined} None if the marks hold more than paths. */
  trace() {
    const parts = this.parts();
    if (!parts.every(({ nodeName }) => nodeName === "g" || nodeName === "path")) return undefined;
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
    Object.assign(this, { shown: wanted, isTraced: true });
    return true;
  }

  close() {
    return this.queue(() => window.Plotly?.purge(this.element));
  }

  parts() {
    return [...this.element.querySelectorAll(".trace, .trace *")];
  }

  showBackdrop({ backdrop }) {
    if (backdrop)
      this.element.querySelector(".imagelayer image").href.baseVal = this.element.layout.images[0].source =
        backdrop;
  }
}
