// Starts Python, and passes the page's calls to gbviz/hosts/static/host.py. runtime.py packs what it loads.

import { Downloader } from "./download.js";
import { unpacked } from "./packed.js";

/** @import { FromWorker, Start, ToWorker } from "../../../../types/wire.js" */
/** @import { Pyodide, PythonHost } from "../../../../types/pyodide.js" */

const PACKAGES = "/packages";
const FIRST = ["wasm.bin", "library.bin", "pyodide.js", "pyodide.asm.js", "lock.json", "packages.bin"];
const LATER = ["random.bin", "rest.bin"];
const NEEDS_MORE = 424; // host.py's answer when a module that it wants has yet to come
const [GONE, UNAVAILABLE] = [410, 503];
const RETRY_MS = 3000;

/** @param {FromWorker} message @param {Transferable[]} transfer */
const tell = (message, transfer = []) => postMessage(message, { transfer });

/** @param {"files" | "browser"} cause @returns {(error: unknown) => void} */
const failing = (cause) => (error) => {
  console.error(error);
  tell({ kind: "failed", cause });
};

/** @param {Blob} file */
const bytesOf = async (file) => new Uint8Array(await (await unpacked(file)).arrayBuffer());

/** @param {Blob} script */
const importFrom = (script) => import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));

/** @param {Pyodide} pyodide @param {string} name @param {Uint8Array} content */
function install({ FS }, name, content) {
  FS.mkdirTree(`${PACKAGES}/${name.slice(0, name.lastIndexOf("/") + 1)}`);
  FS.writeFile(`${PACKAGES}/${name}`, content, { canOwn: true });
}

/** @param {Pyodide} pyodide @param {Uint8Array} bundle */
function installAll(pyodide, bundle) {
  let at = bundle.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at))))
    install(pyodide, name, bundle.subarray(at, (at += size)));
}

/** Side by side, with a report of how far they have come. @param {Downloader} downloader @param {string[]} paths */
function downloadAll(downloader, paths) {
  const whole = paths.reduce((bytes, path) => bytes + downloader.sizes[path][0], 0);
  const arrived = paths.map(() => 0);
  return paths.map((path, i) =>
    downloader.get(path, (bytes) => {
      arrived[i] = Math.min(bytes, downloader.sizes[path][0]);
      tell({ kind: "progress", share: arrived.reduce((a, b) => a + b) / whole });
    }),
  );
}

/** @param {string} indexURL @param {Blob[]} files As in FIRST. @returns {Promise<Pyodide>} */
async function startPyodide(indexURL, [wasm, library, loader, runtime, lock]) {
  // Pyodide fetches these two itself, and takes no other way of being handed them.
  const [module, standardLibrary] = await Promise.all([wasm, library].map(unpacked));
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) =>
    `${url}`.endsWith(".wasm") ? new Response(module.body, { headers }) : standardLibrary;
  // In a browser that cannot compile it, Pyodide would only log a warning, and wait for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const instantiating = instantiate(...given);
    instantiating.catch(failing("browser"));
    return instantiating;
  };

  const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents] = await Promise.all([
    importFrom(loader),
    importFrom(runtime),
    lock.text(),
  ]);
  return loadPyodide({ indexURL, createPyodideModule, lockFileContents, env: { PYTHONPATH: PACKAGES } });
}

class Python {
  waiting = [...LATER];
  isHoldingUp = false; // an action, so the page should show how far the download has come
  /** @type {Promise<void> | undefined} */ loading;

  /** @param {Pyodide} pyodide @param {Downloader} downloader @param {Start} start */
  constructor(pyodide, downloader, { settings, lessons }) {
    this.pyodide = pyodide;
    this.downloader = downloader;
    this.settings = settings;
    /** @type {PythonHost} */
    this.host = pyodide.runPython(`
import gc, sys
sys.path_importer_cache.clear()
gc.disable()  # importing makes no garbage
from gbviz.hosts.static.host import Host
from gbviz.hosts.static.late_modules import raise_until_they_come
gc.freeze()
gc.enable()
raise_until_they_come()
lambda *lessons: Host(*map(str.encode, lessons))
`)(...lessons);
  }

  /** The next of the bundles that the first edit does not need. */
  loadMore() {
    const load = async () => {
      const path = `${this.settings.python}/${this.waiting[0]}`;
      const file = await this.downloader.get(path, (bytes) => {
        const share = Math.min(1, bytes / this.downloader.sizes[path][0]);
        if (this.isHoldingUp) tell({ kind: "progress", share });
      });
      installAll(this.pyodide, await bytesOf(file));
      this.waiting.shift();
      this.host.take_in_modules();
    };
    return (this.loading ??= load().finally(() => (this.loading = undefined)));
  }

  async loadEverything() {
    while (this.waiting.length) await this.loadMore();
  }

  /** Through any gap in the network. */
  async loadInTheBackground() {
    while (this.waiting.length) {
      await this.loadMore().catch(() => {
        tell({ kind: "missed" });
        return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      });
    }
    tell({ kind: "complete" });
  }

  /** @param {ToWorker} message @returns {Promise<[number, Uint8Array<ArrayBuffer>, string]>} */
  async answer({ call, body }) {
    const nothing = new Uint8Array();
    const succeeds = (/** @type {Promise<unknown>} */ work) =>
      work.then(
        () => true,
        () => false,
      );
    if (call === "download" && !(await succeeds(this.prepareDownload(body))))
      return [UNAVAILABLE, nothing, ""];
    const answered = this.host.call(call, body);
    const answer = answered.toJs();
    answered.destroy();
    if (answer[0] !== NEEDS_MORE) return answer;
    // The session was dropped half-way. The page begins another from its own copy, and asks again.
    this.isHoldingUp = true;
    tell({ kind: "progress", share: 0 });
    const hasCome = await succeeds(this.loadMore());
    this.isHoldingUp = false;
    return [hasCome ? GONE : UNAVAILABLE, nothing, ""];
  }

  /** @param {string} kind As JSON. */
  async prepareDownload(kind) {
    await this.loadEverything();
    if (JSON.parse(kind) !== "offline") return;
    const script = await this.downloader.get(`${this.settings.files}/plotly.js`); // that file carries it
    install(this.pyodide, "plotly/package_data/plotly.min.js", await bytesOf(script));
  }
}

/** @param {Start} start */
async function begin(start) {
  const { python: folder, files: own, sizes } = start.settings;
  const downloader = new Downloader(start.root, sizes);
  const paths = [...FIRST.map((name) => `${folder}/${name}`), `${own}/gbviz.bin`];
  const files = await Promise.all(downloadAll(downloader, paths)).catch(failing("files"));
  if (!files) return;
  const bundles = files.slice(-2).map(bytesOf);
  const pyodide = await startPyodide(new URL(`${folder}/`, start.root).href, files);
  for (const bundle of bundles) installAll(pyodide, await bundle);
  const python = new Python(pyodide, downloader, start);

  /** @param {ToWorker} message */
  const reply = async (message) => {
    const [status, body, name] = await python.answer(message);
    tell({ kind: "answer", id: message.id, status, name, body }, [body.buffer]);
  };
  onmessage = ({ data }) => reply(data).catch(failing("browser"));
  tell({ kind: "ready" });
  setTimeout(() => python.loadInTheBackground(), 500); // after the first edit
}

onmessage = ({ data }) => begin(data).catch(failing("browser"));
