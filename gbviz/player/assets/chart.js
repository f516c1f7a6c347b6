// One chart on the stage, which stays mounted from step to step.
//
// Plotly takes most of a frame to redraw. So while the learner reads, the step likely to come next
// is drawn on a plot off the page, and the key press only copies its marks across.

import { morph } from "./morph.js";
import { Plot, isSame, picture } from "./plot.js";

/** @typedef {{caption: string, alt: string, data: object[], layout: object, spots: Object<string, number[]>, action: string, takesPoints: boolean}} Figure */
/** @typedef {import("./plot.js").Look} Look */

/** With a ring around the followed row. */
function pictureOf({ data, layout, spots }, follow, look) {
  const spot = spots[follow];
  return picture(spot ? data.with(-1, { ...data.at(-1), x: [spot[0]], y: [spot[1]] }) : data, layout, look);
}

export class Chart {
  /** @param {HTMLElement} parent @param {(point: object, figure: Figure) => void} onClick */
  constructor(parent, onClick) {
    this.element = parent.appendChild(document.createElement("figure"));
    this.element.innerHTML = '<figcaption></figcaption><div class="plot" role="img"><div></div></div>';
    this.element.innerHTML += '<button class="save" aria-label="Save the chart as a picture">PNG</button>';
    [this.caption, this.frame] = this.element.children;
    this.plot = new Plot(this.frame.firstChild);
    this.understudy = new Plot(document.createElement("div"));
    this.frame.addEventListener(
      "click",
      (event) => this.plot.shown && event.detail < 2 && onClick(this.pointAt(event), this.figure),
      true,
    );
    // Hover labels and the saved picture come from plotly's own data, which copying leaves behind.
    for (const name of ["pointerenter", "focusin"]) this.element.addEventListener(name, () => this.catchUp());
  }

  /** @param {Figure} figure @param {number | null} follow @param {Look} look */
  draw(figure, follow, look) {
    this.figure = figure;
    this.frame.setAttribute("aria-label", figure.alt);
    this.wanted = pictureOf(figure, follow, look);
    return this.plot.queue(() => {
      const { wanted, plot, tracing } = this; // only the latest that was asked for
      if (isSame(wanted, plot.shown)) return undefined;
      const canCopy = isSame(wanted, tracing?.picture) && !this.isInUse;
      return (canCopy && plot.copy(tracing)) || plot.draw(wanted);
    });
  }

  /** Gets ready to draw a figure at once. @param {Figure} figure @param {number | null} follow */
  rehearse(figure, follow) {
    const next = pictureOf(figure, follow, this.wanted.look);
    if (this.isInUse || next.frame !== this.wanted.frame || isSame(next, this.wanted)) return undefined;
    return this.understudy.queue(async () => {
      await this.understudy.draw(next);
      this.tracing = this.understudy.trace();
    });
  }

  get isInUse() {
    return this.element.matches(":hover, :focus-within");
  }

  catchUp() {
    return this.plot.isTraced && this.plot.queue(() => this.plot.draw(this.wanted));
  }

  /** The place clicked, and the row whose mark is nearest, if one is close. It works for a tap too. */
  pointAt({ clientX, clientY }) {
    const area = this.frame.querySelector(".nsewdrag").getBoundingClientRect();
    const [[left, right], [bottom, top]] = [this.wanted.layout.xaxis.range, this.wanted.layout.yaxis.range];
    const [xScale, yScale] = [area.width / (right - left), area.height / (top - bottom)];
    const point = { x: left + (clientX - area.left) / xScale, y: bottom + (area.bottom - clientY) / yScale };
    if (point.x < left || point.x > right || point.y < bottom || point.y > top) return {};
    let nearest = this.figure.takesPoints ? 9 : 24; // leaves room to click between the marks
    for (const { type, x, y, customdata = [] } of this.wanted.data) {
      customdata.forEach((row, i) => {
        const distance = Math.hypot(
          (x[i] - point.x) * xScale,
          type === "bar" ? 0 : (y[i] - point.y) * yScale,
        );
        if (distance < nearest) [nearest, point.row] = [distance, row];
      });
    }
    return point;
  }

  close() {
    this.plot.close();
    this.understudy.close();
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
