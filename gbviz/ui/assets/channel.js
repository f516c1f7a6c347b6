// Sends a component's events to Python. Streamlit may merge or drop quick changes of state, so
// each event is numbered, kept in the tab, and sent again until Python confirms it.

import { hasSavedWork } from "./vault.js";

class Channel {
  constructor(name) {
    this.key = `gbviz.channel.${name}`;
    const fresh = { id: Math.random().toString(36).slice(2), count: 0, waiting: [] };
    Object.assign(this, JSON.parse(sessionStorage.getItem(this.key)) ?? fresh);
  }

  /** Call on each render. `isNew` is true for a new mount, or a new connection. */
  connect({ data, setStateValue }, isNew) {
    this.setStateValue = setStateValue;
    const [id, confirmed] = data.confirmed;
    if (id === this.id) this.waiting = this.waiting.filter((event) => event.number > confirmed);
    this.store();
    if (isNew && this.waiting.length) this.flush();
  }

  send(name, value) {
    this.waiting.push({ number: ++this.count, name, value });
    this.store();
    this.flush();
  }

  flush() {
    this.setStateValue?.("events", { id: this.id, waiting: [...this.waiting], sent: Date.now() });
  }

  store() {
    const { id, count, waiting } = this;
    const small = waiting.filter((event) => event.name !== "restore" && JSON.stringify(event).length < 1e5);
    sessionStorage.setItem(this.key, JSON.stringify({ id, count, waiting: small }));
  }
}

/**
 * Makes a Streamlit component of a class with `update(data)` and `close()`.
 * Unless it `restores`, it holds still while a new session is being given the tab's saved work.
 */
export function component(View, { name, restores = false }) {
  const channel = new Channel(name);
  const mounts = new WeakMap();
  return (args) => {
    const { parentElement: parent, data } = args;
    if (!parent.isConnected) return undefined;
    if (!mounts.has(parent)) mounts.set(parent, { view: new View(parent, channel) });
    const mount = mounts.get(parent);
    if (restores || data.isRestored || !hasSavedWork()) {
      channel.connect(args, mount.session !== data.session);
      mount.session = data.session;
      mount.view.update(data);
    } else channel.setStateValue = null;
    clearInterval(mount.retry);
    mount.retry = setInterval(() => channel.waiting.length && isIdle() && channel.flush(), 2000);
    // Streamlit also calls this for a render that a newer one overtook, with the component still there.
    return () =>
      setTimeout(() => {
        if (parent.isConnected || !mounts.delete(parent)) return;
        clearInterval(mount.retry);
        mount.view.close?.();
      });
  };
}

const isIdle = () => document.querySelector('[data-test-script-state="notRunning"][data-test-connection-state="CONNECTED"]');
