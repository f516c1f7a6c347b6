// How text fields behave, in the grid and on the stage.

import { create } from "./dom.js";

/**
 * Entering a field selects its text, so that typing replaces it.
 * @param {HTMLElement} root @param {string} selector
 */
export function selectOnFocus(root, selector) {
  /** @param {Event} event */
  const fieldOf = ({ target }) =>
    target instanceof HTMLInputElement && target.matches(selector) ? target : null;
  /** @type {HTMLInputElement | null} */
  let clicked = null; // a second click on it places the caret
  /** @type {HTMLInputElement | null} */
  let interrupted = null; // by another window or a dialog, after which typing goes on where it was
  root.addEventListener("focusin", (event) => fieldOf(event) === interrupted || fieldOf(event)?.select());
  root.addEventListener("focusout", (event) => {
    const isToNeighbour = event.relatedTarget instanceof Node && root.contains(event.relatedTarget);
    [clicked, interrupted] = [null, isToNeighbour ? null : fieldOf(event)];
  });
  root.addEventListener("mousedown", (event) => {
    const field = fieldOf(event);
    if (!field || field === clicked || field.value !== field.defaultValue) return;
    event.preventDefault(); // or the browser would put a caret in place of the selection
    field.focus();
    field.select();
    clicked = field;
  });
}

/** As leaving the field would. @param {HTMLInputElement | HTMLTextAreaElement} field */
export function commitField(field) {
  if (field.value !== field.defaultValue) field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Offers a field's known values under it. A datalist would hide those unlike the present text.
 * @param {HTMLElement} root @param {(field: HTMLInputElement) => string[]} choicesOf
 */
export function offerChoices(root, choicesOf) {
  const menu = create("div", "gb choices");
  menu.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps focus
  for (const type of ["focusout", "keydown", "wheel"])
    root.addEventListener(type, () => menu.remove(), { passive: true });

  root.addEventListener("click", ({ target: field }) => {
    if (!(field instanceof HTMLInputElement) || !choicesOf(field).length) return;
    const buttons = choicesOf(field).map((text) => {
      const button = Object.assign(document.createElement("button"), { textContent: text, tabIndex: -1 });
      button.onclick = () => {
        field.value = text;
        commitField(field);
        field.blur();
      };
      return button;
    });
    menu.replaceChildren(...buttons);
    document.body.append(menu); // where no pane can clip it
    const { left, top, bottom } = field.getBoundingClientRect();
    const { fontSize, fontFamily } = getComputedStyle(field);
    Object.assign(menu.style, { fontSize, fontFamily });
    const fits = bottom + menu.offsetHeight < innerHeight;
    menu.style.left = `${Math.min(left, innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${fits ? bottom : Math.max(0, top - menu.offsetHeight)}px`;
  });
}
