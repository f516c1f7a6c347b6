// Controls around the stage. Python draws them, and this sends back their actions.

import { copyBySelecting } from "./clipboard.js";
import { find, targetOf } from "./dom.js";
import { forget, morph } from "./morph.js";

/** @import { Action } from "../../../types/wire.js" */

const COPIED_MS = 1500;

export class Controls {
  /** @type {string | undefined} */ openMenu; // its key

  /** @param {HTMLElement} root @param {(action: Action) => void} send @param {number} mostBytes Of a file. */
  constructor(root, send, mostBytes = Infinity) {
    this.root = root;
    this.send = send;
    this.mostBytes = mostBytes;
    root.addEventListener("click", (event) => this.onClick(event));
    root.addEventListener("input", ({ target }) => target instanceof HTMLInputElement && nameStop(target));
    root.addEventListener("change", ({ target }) => this.onChange(target));
    root.addEventListener("submit", (event) => {
      event.preventDefault();
      this.change(targetOf(event), { value: find(targetOf(event), "textarea", HTMLTextAreaElement).value });
    });
    addEventListener("pointerdown", (event) => targetOf(event).closest(".menu") || this.showMenu());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.showMenu());
  }

  /** @param {string} html */
  update(html) {
    morph(this.root, html);
    for (const field of this.root.querySelectorAll("input")) {
      field.checked = field.defaultChecked;
      nameStop(field); // it may be in mid-drag
    }
    this.showMenu(this.openMenu);
  }

  /** @param {string} [key] */
  showMenu(key) {
    this.openMenu = undefined;
    for (const menu of this.root.querySelectorAll(".menu")) {
      const isOpen = menu.getAttribute("data-key") === key;
      menu.children[0].setAttribute("aria-expanded", `${isOpen}`);
      if (isOpen) this.openMenu = key;
    }
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const button = targetOf(event).closest("button");
    const around = button?.parentElement;
    if (!button || !around) return;
    const { press, repeats, copies } = button.dataset;
    // The second half of a double click would press whatever the first has brought up.
    if (press && (event.detail < 2 || repeats !== undefined)) this.send(JSON.parse(press));
    else if (copies !== undefined) copy(find(around, "code", HTMLElement).textContent, button);
    else if (around.matches(".menu"))
      this.showMenu(around.dataset.key === this.openMenu ? undefined : around.dataset.key);
  }

  /** @param {EventTarget | null} field */
  onChange(field) {
    if (field instanceof HTMLSelectElement) this.change(field, { value: JSON.parse(field.value) });
    if (!(field instanceof HTMLInputElement)) return;
    if (field.type === "file") return void this.upload(field);
    field.defaultValue = field.value; // it is no longer being typed, so the session's value may replace it
    this.change(field, { value: valueOf(field) });
  }

  /** @param {HTMLInputElement} field */
  async upload(field) {
    const file = field.files?.[0];
    if (!file) return;
    if (file.size > this.mostBytes) this.send({ name: "upload_too_large", subject: file.name });
    else this.change(field, { subject: file.name, value: await base64Of(file) });
    field.value = "";
  }

  /** @param {Element} field @param {Partial<Action>} more */
  change(field, more) {
    forget(this.root); // so that a refused value is put back
    this.send({ ...JSON.parse(holderOf(field).dataset.change ?? ""), ...more });
  }
}

/** @param {Element} field */
const holderOf = (field) => /** @type {HTMLElement} */ (field.closest("[data-change]"));

/** @param {HTMLInputElement} slider */
const stopOf = (slider) => holderOf(slider).querySelectorAll("data")[slider.valueAsNumber];

/** @param {HTMLInputElement} field */
function valueOf(field) {
  if (field.type === "range") return JSON.parse(stopOf(field).value);
  if (field.type === "radio") return JSON.parse(field.value);
  if (field.type === "number" && field.value) return field.valueAsNumber;
  if (field.type !== "checkbox") return field.value;
  if (!holderOf(field).matches(".many")) return field.checked;
  const boxes = [...holderOf(field).querySelectorAll("input")];
  return boxes.filter((box) => box.checked).map((box) => JSON.parse(box.value));
}

/** While a slider is dragged. It is applied once let go, as one step to undo. @param {HTMLInputElement} field */
function nameStop(field) {
  if (field.type !== "range") return;
  const text = stopOf(field).textContent;
  find(holderOf(field), "b", HTMLElement).textContent = text;
  field.setAttribute("aria-valuetext", text);
}

/** An empty file, or one that cannot be read, gives "". @param {File} file @returns {Promise<string>} */
const base64Of = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(`${reader.result}`.split(";base64,")[1] ?? "");
    reader.readAsDataURL(file);
  });

/** @param {string} text @param {HTMLButtonElement} button */
async function copy(text, button) {
  // A frame in another site's page is refused the clipboard, and so is a page on plain http.
  await (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(() => copyBySelecting(text));
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
}
