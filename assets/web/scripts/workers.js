// Runs each background task in a web worker of its own. Terminating the worker cancels the task, and frees
// its memory.

import { tell } from "./events.js";
import { download } from "./files.js";

const WATCH_MS = 50;

let program;

export function useProgram(compiled) {
  program = compiled;
}

// Returns undefined, because the page is not a worker. `worker.js` defines this function to return its
// task.
export function workerRequest() {}

// Runs `request` in a new worker. `watch` is called regularly with the fraction that is done, and returns
// true to cancel. `finish` is called once: with the answer, or with undefined if there is none.
export function startWorker(request, watch, finish) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let share = 0;
  const timer = setInterval(() => watch(share) && end(), WATCH_MS);

  function end(answer) {
    clearInterval(timer);
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    finish(answer);
  }

  function fail() {
    tell("error", "That could not be worked out: the browser stopped it, perhaps for lack of memory.");
    end();
  }

  worker.onerror = fail;
  worker.onmessage = ({ data }) => {
    if (data.file) download(data.file, data.bytes);
    else if ("share" in data) share = data.share;
    else if (data.answer) end(data.answer);
    else fail();
  };
  worker.postMessage({ program, request });
}
