// One plotly chart that stays mounted from step to step.

import { morph } from "./morph.js";
import { TO_DARK } from "./palette.js";

/** @typedef {{caption: string, alt: string, data: object[], layout: object, spots: Object<string, number[]>, action: string}} Figure */
/** @typedef {{dark: boolean, scale: number, width: number, height: number}} Look */

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };
const MARKS_ONLY = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const SCALED = new Set(["size", "l", "r", "t", "b"]); // type and marks grow with the stage's text

/** A trace's keys, without their values. */
const skeleton = (value) =>
  value?.constructor === Object ? Object.entries(value).map(([key, inner]) => [key, skeleton(inner)]) : 0;

export class Chart {
  /** @param {HTMLElement} parent @param {(point: object, action: string) => void} onClick */
  constructor(parent, onClick) {
    this.element = parent.appendChild(document.createElement("figure"));
    this.element.innerHTML = '<figcaption></figcaption><div class="plot" role="img"><div></div></div>';
    this.element.innerHTML += '<button class="save" aria-label="Save the chart as a picture">PNG</button>';
    [this.caption, this.frame] = this.element.children;
    this.plot = this.frame.firstChild;
    this.frame.addEventListener("click", (event) => this.drawn && onClick(this.pointAt(event), this.action), true);
  }

  /** @param {Figure} figure @param {number | null} follow @param {Look} look */
  draw(figure, follow, look) {
    this.action = figure.action;
    this.frame.setAttribute("aria-label", figure.alt);
    const spot = figure.spots[follow];
    const data = spot ? figure.data.with(-1, { ...figure.data.at(-1), x: [spot[0]], y: [spot[1]] }) : figure.data;
    this.wanted = { data, layout: figure.layout, look };
    // One drawing at a time, and then only the latest that was asked for.
    this.drawing = Promise.resolve(this.drawing).catch(console.error).then(() => this.plotWanted());
    return this.drawing;
  }

  async plotWanted() {
    const { data, layout, look } = this.wanted;
    const marks = JSON.stringify(data);
    // What plotly's quick path below would not redraw; that includes the style of bars.
    const kinds = data.map((trace) => [trace.type, skeleton(trace), trace.type === "bar" && trace.marker]);
    const frame = JSON.stringify([layout, look, kinds], (key, value) => (key === "source" ? 0 : value));
    const backdrop = layout.images?.[0].source;
    const before = this.drawn;
    if (marks === before?.marks && frame === before.frame && backdrop === before.backdrop) return;
    this.drawn = { marks, frame, backdrop };

    const adapt = (key, value) => {
      if (typeof value === "number") return SCALED.has(key) ? value * look.scale : value;
      if (!look.dark || !/color/.test(key)) return value;
      return JSON.parse(JSON.stringify(value).replace(/#[0-9a-f]{6}/g, (hex) => TO_DARK[hex] ?? hex));
    };
    const traces = JSON.parse(marks, adapt);
    if (frame === before?.frame && data.every(({ type }) => type === "scatter" || type === "bar")) {
      // Only marks moved. Leaving the axes alone takes half the time, and CSS makes the glide.
      if (backdrop) this.plot.querySelector(".imagelayer image").href.baseVal = this.plot.layout.images[0].source = backdrop;
      const shown = new Promise((resolve) => this.plot.once("plotly_animatingframe", resolve));
      Plotly.animate(this.plot, { data: traces }, MARKS_ONLY).catch(() => {}); // rejects if overtaken
      return shown;
    }
    const sized = { ...JSON.parse(JSON.stringify(layout), adapt), width: look.width, height: look.height };
    await Plotly.react(this.plot, traces, sized, CONFIG);
  }

  /** The place clicked, and the row whose mark is nearest, if one is close. It works for a tap too. */
  pointAt({ clientX, clientY }) {
    const area = this.plot.querySelector(".nsewdrag").getBoundingClientRect();
    const [[left, right], [bottom, top]] = [this.wanted.layout.xaxis.range, this.wanted.layout.yaxis.range];
    const [xScale, yScale] = [area.width / (right - left), area.height / (top - bottom)];
    const point = { x: left + (clientX - area.left) / xScale, y: bottom + (area.bottom - clientY) / yScale };
    if (point.x < left || point.x > right || point.y < bottom || point.y > top) return {};
    let nearest = this.action === "map" ? 9 : 24;
    for (const { type, x, y, customdata = [] } of this.wanted.data) {
      customdata.forEach((row, i) => {
        const distance = Math.hypot((x[i] - point.x) * xScale, type === "bar" ? 0 : (y[i] - point.y) * yScale);
        if (distance < nearest) [nearest, point.row] = [distance, row];
      });
    }
    return point;
  }

  async close() {
    await this.drawing;
    Plotly.purge(this.plot);
  }

  /** @param {Figure | undefined} figure */
  label(figure) {
    this.element.hidden = !figure;
    if (figure) morph(this.caption, figure.caption);
  }

  get size() {
    return { width: Math.max(this.frame.clientWidth, 10), height: Math.max(this.frame.clientHeight, 10) };
  }
}
