// The player inside a Streamlit page.

import { component } from "./channel.js";
import { Player } from "./player.js";

const here = (path) => new URL(path, import.meta.url);

const plotly = new Promise((onload, onerror) => {
  document.head.append(Object.assign(document.createElement("script"), { src: here("plotly.js"), onload, onerror }));
});

class Stage {
  constructor(parent, channel) {
    parent.classList.add("gb-frame");
    this.player = new Player(parent, {
      keyScope: document,
      act: (name, value) => channel.send(name, value),
      onMove: (place) => sessionStorage.setItem(`gbviz.place.${this.name}`, place),
    });
  }

  update({ name, token, chapters, pace, start, jump }) {
    // Python's request to go to a place is honoured once, and not again on every rerun.
    const isJumping = jump && sessionStorage.getItem(`gbviz.jump.${name}`) !== jump.id;
    if (token === this.token && !isJumping) return this.player.scene && this.player.drawCharts(); // a new theme
    Object.assign(this, { name, token });
    if (isJumping) {
      sessionStorage.setItem(`gbviz.jump.${name}`, jump.id);
      sessionStorage.setItem(`gbviz.place.${name}`, jump.place);
      this.player.follow = null;
    }
    const load = async (places, follow) => {
      const body = JSON.stringify({ token, places, follow });
      const [response] = await Promise.all([fetch(here("../scenes"), { method: "POST", body }), plotly]);
      if (!response.ok) throw new Error(response.statusText);
      return response.json();
    };
    this.player.open({ chapters: JSON.parse(chapters), load, pace }, sessionStorage.getItem(`gbviz.place.${name}`) || start);
  }

  close() {
    this.player.close();
  }
}

export default component(Stage);
