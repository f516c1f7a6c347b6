// Everything that a view is drawn on. A host gives `sidebar` and `main` their places in its page.

import { Banner } from "./banner.js";
import { create, find, isField } from "./dom.js";
import { Editor } from "./editor.js";
import { commitField } from "./fields.js";
import { Panel } from "./panel.js";
import { Stage } from "./stage.js";

/** @import { View } from "../../../types/wire.js" */

export class Screen {
  sidebar = create("div", "gb page-sidebar");
  main = create("div", "gb page-main");
  dialog = create("dialog");
  shareButton = Object.assign(create("button", "gb share"), { textContent: "Share" });
  smallGridHolder = create("div");
  fullGridHolder = create("div");

  /** @param {import("./client.js").Client} client */
  constructor(client) {
    /** @param {import("./controls.js").Use} use */
    const onUse = (use) => {
      if (use.action.name === "close_dialog") this.dialog.close(); // even if no session answers
      client.use(use);
    };
    const [picker, sidebar, main, fitting] = Array.from({ length: 4 }, () => new Panel(onUse));
    this.panels = { picker, sidebar, main, fitting, dialog: new Panel(onUse, this.dialog) };
    this.stage = new Stage(client);
    this.editor = new Editor(
      (action) => client.send(action),
      () => this.stage.takeKeys(),
    );
    this.banner = new Banner(() => client.send({ name: "dismiss" }), fitting.root);
    this.sidebar.append(picker.root, this.smallGridHolder, sidebar.root);
    this.main.append(main.root, this.fullGridHolder, this.stage.root);

    this.shareButton.onclick = () => client.send({ name: "share", value: client.host.address });
    document.body.append(this.shareButton, this.dialog);

    const closeDialog = () => find(this.dialog, "header button", HTMLButtonElement).click();
    Object.assign(this.dialog, { role: "dialog", oncancel: closeDialog });
    this.dialog.setAttribute("aria-labelledby", "dialog-title");
    this.dialog.onmousedown = ({ target }) => target === this.dialog && closeDialog();
  }

  /**
   * @param {View} view
   * @param {import("./player.js").Deck["load"]} [loadPrepared] For scenes that need no session.
   */
  draw(view, loadPrepared) {
    const { panels, grid, table } = view;
    for (const name of /** @type {const} */ (["picker", "sidebar", "main", "fitting", "dialog"]))
      this.panels[name].update(panels[name], table);
    if (!panels.dialog) this.dialog.close();
    else if (!this.dialog.open) this.openDialog();
    const holder = grid?.isFull ? this.fullGridHolder : this.smallGridHolder;
    if (!grid) this.editor.root.remove();
    else if (this.editor.root.parentElement !== holder) holder.append(this.editor.root);
    this.editor.update(grid, table);
    return this.stage.update(view, loadPrepared);
  }

  openDialog() {
    this.dialog.showModal();
    const field = this.dialog.querySelector("form input");
    if (!isField(field)) return;
    field.focus();
    field.select();
  }

  /** On leaving a page. The sidebar stays until the next is drawn, as most of it will be the same. */
  clearMain() {
    this.commitTyping();
    this.stage.clear();
    this.panels.main.update("");
    this.fullGridHolder.replaceChildren();
    this.dialog.close();
  }

  clearSidebar() {
    for (const panel of [this.panels.picker, this.panels.sidebar]) panel.update("");
    this.smallGridHolder.replaceChildren();
  }

  commitTyping() {
    const field = document.activeElement;
    if (isField(field) && field.matches(".gb :is(textarea, input:not([type=range]))")) commitField(field);
  }

  /** @param {boolean} isDark */
  setDark(isDark) {
    if (isDark === document.documentElement.classList.contains("gb-dark")) return;
    document.documentElement.classList.toggle("gb-dark", isDark);
    this.stage.player?.drawCharts();
  }
}
