// The places for controls in the site's page.

import { Controls } from "./controls.js";
import { find } from "./dom.js";
import { commitField } from "./fields.js";

/** @import { Action, Panels as Markup } from "../../../types/wire.js" */

const NAMES = /** @type {const} */ (["picker", "sidebar", "main", "dialog"]);

export class Panels {
  roots = NAMES.map((name) => find(document, `[data-panel="${name}"]`, HTMLElement));
  dialog = find(document, "dialog", HTMLDialogElement);

  /** @param {(action: Action) => void} send @param {number} mostBytes Of a file. */
  constructor(send, mostBytes) {
    this.controls = this.roots.map((root) => new Controls(root, send, mostBytes));
    const closeDialog = () => find(this.dialog, "[data-closes]", HTMLButtonElement).click();
    this.dialog.addEventListener("cancel", closeDialog);
    this.dialog.addEventListener("mousedown", ({ target }) => target === this.dialog && closeDialog());
  }

  /** @param {Markup} [markup] */
  update(markup) {
    NAMES.forEach((name, index) => this.controls[index].update(markup?.[name] ?? ""));
    if (!markup?.dialog) this.dialog.close();
    else if (!this.dialog.open) this.dialog.showModal();
  }

  commitTyping() {
    const field = document.querySelector('.panel input:is([type="text"], [type="number"]):focus');
    if (field instanceof HTMLInputElement) commitField(field);
  }
}
