// Saves a chart or a tree as a PNG for slides, as it looks on the stage.

import { find } from "./dom.js";

const SCALE = 3;
const MARGIN_PX = 6; // around the caption
const COPIED = [
  "fill",
  "stroke",
  "stroke-width",
  "opacity",
  "font-size",
  "font-weight",
  "text-anchor",
  "transform",
  "paint-order",
];

/** @param {HTMLElement} holder A chart's figure, or a tree's plate. */
export async function savePicture(holder) {
  const caption = find(holder, "figcaption, h3", HTMLElement);
  const plot = holder.querySelector(".js-plotly-plot");
  const image = new Image();
  image.src = plot
    ? await Plotly.toImage(plot, { format: "png", scale: SCALE })
    : standalone(find(holder, "svg", SVGSVGElement));
  await image.decode();

  const top = Math.ceil(caption.offsetHeight + 2 * MARGIN_PX) * SCALE;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height + top,
  });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("The browser would not draw the picture.");
  pen.fillStyle = getComputedStyle(holder.closest(".stage") ?? holder).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, top);
  writeCaption(pen, caption);

  const name = (caption.firstChild?.textContent ?? "").replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase();
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: `${name}.png` }).click();
}

/**
 * The title and legend are HTML on the stage, so they are written again here, piece by piece.
 * @param {CanvasRenderingContext2D} pen @param {HTMLElement} caption
 */
function writeCaption(pen, caption) {
  const pieces = document.createTreeWalker(caption, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const frame = caption.getBoundingClientRect();
  pen.textBaseline = "middle";
  while (pieces.nextNode()) {
    const { color, fontWeight, fontSize, fontFamily } = getComputedStyle(
      pieces.currentNode.parentElement ?? caption,
    );
    range.selectNode(pieces.currentNode);
    const { left, top, width, height } = range.getBoundingClientRect();
    Object.assign(pen, {
      fillStyle: color,
      font: `${fontWeight} ${parseFloat(fontSize) * SCALE}px ${fontFamily}`,
    });
    pen.fillText(
      pieces.currentNode.nodeValue ?? "",
      (left - frame.left + MARGIN_PX) * SCALE,
      (top + height / 2 - frame.top + MARGIN_PX) * SCALE,
      width * SCALE,
    );
  }
}

/** A picture has no stylesheet, so each part carries its own style. @param {SVGSVGElement} svg */
function standalone(svg) {
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  /** @type {NodeListOf<SVGElement>} */
  const parts = copy.querySelectorAll("*");
  svg.querySelectorAll("*").forEach((part, i) => {
    const style = getComputedStyle(part);
    for (const name of COPIED) {
      if (style.getPropertyValue(name) !== "none" || name !== "transform")
        parts[i].style.setProperty(name, style.getPropertyValue(name));
    }
  });
  const { width, height } = svg.viewBox.baseVal;
  copy.setAttribute("style", "font-family: Helvetica, Arial, sans-serif; font-size-adjust: 0.48");
  copy.setAttribute("width", `${width * SCALE}`);
  copy.setAttribute("height", `${height * SCALE}`);
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
}
