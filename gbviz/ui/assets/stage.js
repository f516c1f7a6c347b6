// The player inside a Streamlit page.

import { component } from "./channel.js";
import { Player } from "./player.js";
import { loadPlotly } from "./plotly-loader.js";
import { presenter } from "./presenter.js";

class Stage {
  constructor(parent, channel) {
    this.channel = channel;
    parent.classList.add("gb-frame");
    loadPlotly();
    this.player = new Player(parent, {
      act: (name, value) => channel.send(name, value),
      onMove: (place) => sessionStorage.setItem(`gbviz.place.${this.name}`, place),
    });
  }

  update({ name, token, chapters, pace, start, jump }) {
    // Python's request to go to a place is honoured once, and not again on every rerun.
    const isJumping = jump && sessionStorage.getItem(`gbviz.jump.${name}`) !== jump.id;
    if (token === this.token && !isJumping) return this.player.scene && this.player.drawCharts(); // a new theme
    // A question stays open, unless it stands over a picture that an edit has made stale.
    const isAsking = !isJumping && this.player.isAsking && (this.lapsed === this.token || this.player.isMasked);
    Object.assign(this, { name, token });
    if (isJumping) {
      sessionStorage.setItem(`gbviz.jump.${name}`, jump.id);
      if (jump.place !== undefined) sessionStorage.setItem(`gbviz.place.${name}`, jump.place);
      if (jump.asksFirst !== undefined) Object.assign(presenter, { isOn: true, asksFirst: jump.asksFirst });
      this.player.follow = null;
    }
    const load = async (places, follow, isAwaited) => {
      const body = JSON.stringify({ token, places, follow });
      const [response] = await Promise.all([fetch(new URL("../scenes", import.meta.url), { method: "POST", body }), loadPlotly()]);
      if (response.status === 410 && isAwaited) return this.renew(token);
      if (!response.ok) throw new Error(response.statusText);
      return response.json();
    };
    this.player.open({ chapters: JSON.parse(chapters), load, pace }, sessionStorage.getItem(`gbviz.place.${name}`) || start, isAsking);
  }

  /** The server let this deck go. The step on screen stays until the next `update` brings another. */
  renew(token) {
    this.lapsed = token;
    if (token === this.token) this.channel.send("renew");
    return new Promise(() => {});
  }

  close() {
    this.player.close();
  }
}

export default component(Stage, { name: "stage" });
