// Each task gets a worker of its own. Ending that is how it is cancelled, and gives its memory back.

import { tell } from "./events.js";
import { download } from "./files.js";

const WATCH_MS = 50;

let program;

export function useProgram(compiled) {
  program = compiled;
}

// The page itself is not a worker.
export function workerRequest() {}

// `watch` is given the share that is done, and tells whether the task is cancelled. `finish` is called once.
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
