// On every page: saves the work in the tab, gives it back to a new session, and offers Share.

import { component } from "./channel.js";
import { loadPlotly } from "./plotly-loader.js";
import { hasSavedWork, save, saved, sharedLink } from "./vault.js";

let greeted; // the session that has been given the saved work
let saving = Promise.resolve();
let held; // which table is saved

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

  async update({ session, isRestored, page, tableId, ...kept }) {
    this.page = page;
    const isWaiting = !isRestored && hasSavedWork();
    document.documentElement.classList.toggle("gb-restoring", isWaiting && !greeted);
    if (greeted !== session) {
      [greeted, held] = [session, undefined];
      const work = await saved();
      if (!isRestored && (isWaiting || work.progress)) this.channel.send("restore", { ...work, link: sharedLink() });
      else this.onLink();
    }
    if (isWaiting) return;
    if (isRestored && sharedLink() !== null && !this.channel.waiting.length) history.replaceState(null, "", location.pathname);
    if (kept.table) held = tableId;
    // A table is sent once. If that message was lost, ask again; work without its table is no use.
    if (kept.work && held !== tableId) return this.channel.waiting.length || this.channel.send("resend");
    saving = saving.then(() => save(kept)).catch(console.error);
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
