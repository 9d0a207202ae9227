// The page's side of the viewer's web worker. `.ci/web` joins the scripts of this folder into `viewer.js`, and
// defines `workerScript` there, as a function whose body is the worker's script.

const SCRIPT = document.currentScript;

// The version in each address keeps a cache from pairing this script with another's WebAssembly.
const [PROGRAM, RARE] = ["viewer", "viewer-rare"].map((name) => new URL(`${name}.wasm?@VERSION@`, SCRIPT.src).href);

let compiling;

// Downloads and compiles the WebAssembly, once for the whole page.
function compileProgram() {
  return (compiling ??= (async () => {
    const response = await fetch(PROGRAM);
    // Set the content type that `compileStreaming` requires, because not every host sends it.
    return WebAssembly.compileStreaming(new Response(response.body, { headers: { "Content-Type": "application/wasm" } }));
  })());
}

// A worker, with promises for its answers. A promise fails with a sentence for the reader.
class Engine {
  // A worker's script has to come from the page's own origin, which a blob does and `viewer.js` may not.
  static #script = URL.createObjectURL(new Blob([`(${workerScript})()`], { type: "text/javascript" }));

  #waiting = new Map();
  #tickets = 0;
  #failure = null;
  #worker = compileProgram().then((program) => {
    const worker = new Worker(Engine.#script);
    worker.postMessage({ program, rare: RARE });
    worker.onmessage = ({ data: { ticket, answer, error } }) => {
      const { resolve, reject } = this.#waiting.get(ticket);
      this.#waiting.delete(ticket);
      if (error) reject(error);
      else resolve(answer);
    };
    worker.onerror = () => {
      this.#failure = "This page does not allow the viewer's web worker.";
      this.#waiting.forEach(({ reject }) => reject(this.#failure));
    };
    return worker;
  });

  // Runs one of the `commands` of `worker.js`.
  async call(command, ...values) {
    const worker = await this.#worker.catch(() => {
      throw "The viewer could not be loaded. It needs a connection, and a browser with WebAssembly and SIMD.";
    });
    if (this.#failure) throw this.#failure;
    const ticket = this.#tickets++;
    worker.postMessage({ ticket, command, values });
    return new Promise((resolve, reject) => this.#waiting.set(ticket, { resolve, reject }));
  }

  // Ends the worker. Calls that are waiting are never answered.
  end() {
    this.#worker.then((worker) => worker.terminate(), () => {});
  }
}

// The engine that all the elements share. It is ended with the last of them, because WebAssembly never gives
// memory back.
const shared = {
  engine: null,
  ids: new Set(),
  lastId: 0,

  // Returns a new id for the calls of one element.
  join() {
    this.engine ??= new Engine();
    this.ids.add(++this.lastId);
    return this.lastId;
  },

  leave(id) {
    if (!this.ids.delete(id)) return;
    if (this.ids.size > 0) return void this.engine.call("close", id).catch(() => {});
    this.engine.end();
    this.engine = null;
  },
};
