// Short notices over the top of the window, on every page.

import { create } from "./dom.js";

const PROGRESS_MS = 300;

export class Banner {
  /** @param {() => void} onDismiss Of the session's message. @param {HTMLElement} fitting Its report on a long fit. */
  constructor(onDismiss, fitting) {
    const root = create("div", "gb banner");
    root.innerHTML = `
      <p role="status" hidden><span></span></p>
      <p role="alert" hidden><span></span> <button class="link">Dismiss</button></p>
      <p role="alert" hidden><span></span> <button class="link">Dismiss</button></p>`;
    const lines = root.querySelectorAll("p");
    this.status = lines[0];
    this.warning = lines[1];
    this.message = lines[2];
    this.warning.onclick = () => (this.warning.hidden = true);
    this.message.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      this.showMessage("");
      onDismiss();
    };
    root.append(fitting);
    document.body.append(root);
  }

  /** What is going on. @param {string} text */
  showStatus(text) {
    show(this.status, text);
  }

  /** A bar and the seconds so far, unless the work is quick. @param {string} text @param {Promise<unknown>} work */
  showProgress(text, work) {
    const [line, began] = [document.createElement("p"), performance.now()];
    line.innerHTML = `<span role="status"></span> <progress aria-label="In progress"></progress> <span></span>`;
    line.children[0].textContent = text;
    const timer = setInterval(() => {
      line.children[2].textContent = `${Math.ceil((performance.now() - began) / 1000)} s`;
      if (!line.isConnected) this.status.after(line);
    }, PROGRESS_MS);
    work.finally(() => {
      clearInterval(timer);
      line.remove();
    });
  }

  /** Once dismissed, it stays so until it changes. @param {string} text */
  showWarning(text) {
    if (text !== this.warning.children[0].textContent) show(this.warning, text);
  }

  /** The session's remark on an action, such as why it was refused. @param {string} text */
  showMessage(text) {
    show(this.message, text);
  }
}

/** @param {HTMLElement} line @param {string} text */
function show(line, text) {
  if (line.children[0].textContent !== text) line.children[0].textContent = text;
  line.hidden = !text;
}
