// On every page: saves the work in the tab, gives it back to a new session, and offers Share.

import { component } from "./channel.js";
import { loadPlotly } from "./plotly-loader.js";
import { hasSavedWork, save, saved, sharedLink } from "./vault.js";

let greeted; // the session that has been given the saved work
let hasWarned = false; // that the browser will not store the work
let saving = Promise.resolve();
let columns = {}; // of the tables in use, packed, by number
let held; // which of them the saved tables are made of

/** As `keeping.py` reads them back. A table that is the same as the first is left empty. */
const joined = (tables, packed) =>
  tables.map((table, i) => (i && `${table}` === `${tables[0]}` ? "" : table.map((number) => packed[number]).join("."))).join(" ");

class Keeper {
  constructor(parent, channel) {
    this.channel = channel;
    this.button = Object.assign(document.createElement("button"), { className: "gb share", textContent: "Share" });
    this.button.onclick = () => {
      const place = sessionStorage.getItem(`gbviz.place.${this.page}`) ?? "";
      channel.send("share", { place, address: new URL(".", location.href).href });
    };
    document.querySelector(".stApp").append(this.button);
    this.onLink = () => sharedLink() !== null && this.openLink();
    addEventListener("hashchange", this.onLink);
    loadPlotly();
  }

  async update({ session, isRestored, page, progress, work, tables = [], columns: news }) {
    this.page = page;
    columns = { ...(greeted === session ? columns : {}), ...news };
    const isWaiting = !isRestored && hasSavedWork();
    document.documentElement.classList.toggle("gb-restoring", isWaiting && !greeted);
    if (greeted !== session) {
      [greeted, held] = [session, undefined];
      const kept = await saved();
      if (!isRestored && (isWaiting || kept.progress)) this.channel.send("restore", { ...kept, link: sharedLink() });
      else this.onLink();
    }
    if (isWaiting) return;
    if (isRestored && sharedLink() !== null && !this.channel.waiting.length) history.replaceState(null, "", location.pathname);
    // A column is sent once. If that message was lost, ask again; work without its table is no use.
    if (!tables.flat().every((number) => number in columns)) return this.channel.waiting.length || this.channel.send("resend");
    columns = Object.fromEntries(tables.flat().map((number) => [number, columns[number]]));
    const known = columns;
    const store = async () => {
      await save({ work, progress, table: held === JSON.stringify(tables) ? undefined : joined(tables, known) });
      held = JSON.stringify(tables);
    };
    saving = saving.then(store).catch(() => {
      if (!hasWarned) this.channel.send("unsaved");
      hasWarned = true;
    });
  }

  openLink() {
    this.channel.send("open", sharedLink());
  }

  close() {
    this.button.remove();
    removeEventListener("hashchange", this.onLink);
  }
}

export default component(Keeper, { name: "keeper", restores: true });
