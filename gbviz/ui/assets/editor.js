// The table editor. Python draws it and applies each edit; this turns keys and clicks into edits.

import { component } from "./channel.js";
import { offerChoices } from "./choices.js";
import { forget, morph } from "./morph.js";

const cellOf = ({ dataset }) => ({ row: Number(dataset.row), column: Number(dataset.column) });

class Editor {
  constructor(parent, channel) {
    this.channel = channel;
    this.root = parent.appendChild(document.createElement("div"));
    Object.assign(this.root, { className: "gb editor", innerHTML: "<div></div>" });
    this.root.dataset.testid = "editor";
    this.content = this.root.firstChild;

    this.root.addEventListener("focusin", ({ target }) => target.select?.());
    this.root.addEventListener("change", ({ target }) => this.commit(target));
    this.root.addEventListener("keydown", (event) => this.onKey(event));
    this.root.addEventListener("paste", (event) => this.onPaste(event));
    this.root.addEventListener("click", ({ target }) => {
      const button = target.closest("button[data-edit]");
      if (button && !this.root.matches(".shifting")) this.send(button.dataset.edit, { ...cellOf(button), text: button.value });
    });
    // The channel keeps the edit in the tab, and sends it after the reload.
    this.onLeaving = () => this.root.querySelectorAll("input:focus").forEach((field) => this.commit(field));
    addEventListener("pagehide", this.onLeaving);
    offerChoices(this.root, ({ dataset }) => (dataset.edit === "cell" ? this.choices[dataset.column] : []));
  }

  update({ html, choices }) {
    this.choices = choices;
    // While edits are on their way, what is on screen is newer than what Python has drawn.
    if (this.channel.waiting.length) return;
    morph(this.content, html);
    this.root.classList.remove("shifting");
  }

  close() {
    removeEventListener("pagehide", this.onLeaving);
  }

  send(name, value) {
    forget(this.content);
    // Until Python has renumbered the rows or columns, a click on them would hit the wrong one.
    if (name.startsWith("delete")) this.root.classList.add("shifting");
    this.channel.send(name, value);
  }

  commit(field) {
    if (field.value === field.defaultValue) return;
    field.defaultValue = field.value;
    this.send(field.dataset.edit, { ...cellOf(field), text: field.value });
  }

  onPaste(event) {
    const { target } = event;
    const text = event.clipboardData.getData("text/plain");
    if (target.dataset.edit !== "cell" || !/[\t\n\r]/.test(text)) return;
    event.preventDefault();
    target.value = target.defaultValue;
    this.send("paste", { ...cellOf(target), text });
  }

  onKey(event) {
    const { key, target: field } = event;
    const isTyping = field.matches("input") && field.value !== field.defaultValue;
    if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(key) && !isTyping) {
      event.preventDefault();
      return this.send(key.toLowerCase() === "y" || event.shiftKey ? "redo" : "undo", {});
    }
    if (!field.matches("input") || event.isComposing) return;
    if (key === "Escape") {
      field.value = field.defaultValue;
      return field.blur();
    }
    const { selectionStart: start, selectionEnd: end, value } = field;
    const [down, right] =
      {
        Enter: [event.shiftKey ? -1 : 1, 0],
        ArrowDown: [1, 0],
        ArrowUp: [-1, 0],
        ArrowLeft: start === 0 && !isTyping && !event.shiftKey && [0, -1],
        ArrowRight: end === value.length && !isTyping && !event.shiftKey && [0, 1],
      }[key] || [];
    if (down === undefined) return;
    event.preventDefault();
    this.commit(field);
    const { row, column } = cellOf(field);
    this.root.querySelector(`input[data-row="${row + down}"][data-column="${column + right}"]`)?.focus();
  }
}

export default component(Editor, { name: "editor" });
