// lab.html: one lab, shown by the widgets' own manager, with no JupyterLab to wait for.
import { showLoading } from "./loading.js";

const { requirejs } = /** @type {any} */ (window);
/** @param {string} name @returns {Promise<any>} */
const load = (name) => new Promise((resolve, reject) => requirejs([name], resolve, reject));
/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** What a widget's model talks to Python through. */
class Comm {
  /** @type {any[]} */ unanswered = [];
  /** @type {Record<string, (message: object) => void>} */ listeners = {
    // A model holds back its next change until Python has dealt with the last one.
    idle: () => this.unanswered.shift()?.iopub?.status?.({ content: { execution_state: "idle" } }),
  };

  /** @param {string} id @param {Worker} worker */
  constructor(id, worker) {
    this.comm_id = id;
    this.worker = worker;
  }

  /** @param {object} data @param {object} callbacks @param {object} _ @param {ArrayBuffer[]} buffers */
  send(data, callbacks, _, buffers = []) {
    this.unanswered.push(callbacks);
    const content = JSON.parse(JSON.stringify({ comm_id: this.comm_id, data })); // as Jupyter would send it
    this.worker.postMessage({ content, buffers });
  }

  on_msg = (/** @type {any} */ listener) => (this.listeners.comm_msg = listener);
  on_close = (/** @type {any} */ listener) => (this.listeners.comm_close = listener);
  close() {}
}

async function newManager() {
  requirejs.config({ baseUrl: "app/widgets", waitSeconds: 0 });
  await load("libembed-amd");
  return new (await load("@jupyter-widgets/html-manager")).HTMLManager({ loader: load });
}

/** @param {() => void} shown @param {(error: unknown) => void} fail */
function run(shown, fail) {
  const worker = new Worker(new URL("lab-worker.js", import.meta.url), { type: "module" });
  const managing = newManager();
  /** @type {Map<string, Comm>} */
  const comms = new Map();
  let turn = Promise.resolve();

  /** @param {any} message */
  async function handle(message) {
    const [manager, id] = [await managing, message.content.comm_id];
    if (message.kind == "failed") throw message.content.error;
    if (message.kind == "comm_open") {
      comms.set(id, new Comm(id, worker));
      await manager.handle_comm_open(comms.get(id), message);
    } else if (message.kind == "show") {
      await manager.display_view(manager.create_view(await manager.get_model(id)), element("main"));
      element("#waiting").hidden = true;
      shown();
    } else comms.get(id)?.listeners[message.kind]?.(message);
  }

  worker.onerror = () => fail("Its script didn't load.");
  worker.onmessage = ({ data }) => (turn = turn.then(() => handle(data)).catch(fail));
  worker.postMessage(location.search.slice(1));
}

showLoading(element("#loading"), new Promise((resolve, reject) => run(() => resolve(null), reject)));
