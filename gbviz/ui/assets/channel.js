// Sends a component's events to Python. Streamlit may merge or drop quick changes of state, so
// each event is numbered and sent again with the next until Python confirms it.

export class Channel {
  id = Math.random().toString(36).slice(2);
  count = 0;
  waiting = [];

  /** Call on each render. */
  connect({ data, setStateValue }) {
    this.setStateValue = setStateValue;
    const [id, confirmed] = data.confirmed;
    if (id === this.id) this.waiting = this.waiting.filter((event) => event.number > confirmed);
  }

  send(name, value) {
    this.waiting.push({ number: ++this.count, name, value });
    this.setStateValue("events", { id: this.id, waiting: [...this.waiting] });
  }
}

/** Makes a Streamlit component of a class with `update(data)` and `close()`. */
export function component(View) {
  const views = new WeakMap();
  return (args) => {
    const { parentElement: parent } = args;
    if (!views.has(parent)) {
      const channel = new Channel();
      views.set(parent, { channel, view: new View(parent, channel) });
    }
    const { channel, view } = views.get(parent);
    channel.connect(args);
    view.update(args.data);
    return () => {
      views.delete(parent);
      view.close?.();
    };
  };
}
