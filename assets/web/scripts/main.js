// The page's entry point. It loads the WebAssembly program, and provides the functions that
// `src/platform/browser` calls, as the global `page`.

import * as address from "./address.js";
import * as clipboard from "./clipboard.js";
import { cover, progress, uncover } from "./cover.js";
import * as events from "./events.js";
import * as files from "./files.js";
import "./input.js";
import init from "./ninefold.js";
import * as outline from "./outline.js";
import * as owner from "./owner.js";
import * as preview from "./preview.js";
import * as sockets from "./sockets.js";
import * as sound from "./sound.js";
import * as storage from "./storage.js";
import * as turns from "./turns.js";
import * as typing from "./typing.js";
import * as workers from "./workers.js";

const parts = [address, clipboard, events, files, outline, sockets, sound, storage, turns, typing, workers];
globalThis.page = Object.assign({}, ...parts);

// A tiny WebAssembly module that uses one SIMD instruction, for feature detection.
const SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

function whatIsMissing() {
  if (!globalThis.WebAssembly?.validate(Uint8Array.from(atob(SIMD), (byte) => byte.charCodeAt(0)))) {
    return "WebAssembly with SIMD";
  }
  return document.createElement("canvas").getContext("webgl2") ? null : "WebGL 2";
}

async function compile() {
  // The viewer is far smaller, so it gets the connection first.
  await preview.shown;
  const response = await fetch(new URL("ninefold_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`status ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  // Set the content type that `compileStreaming` requires, because not every host sends it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

let hasStopped = false;

async function stop() {
  if (hasStopped) return;
  hasStopped = true;
  cover("Ninefold has stopped.");
  const work = (await storage.saveNow().isKept)
    ? "Your work is kept, up to a moment ago."
    : "Your latest changes could not be kept.";
  cover(`Ninefold has stopped. ${work}`, "Start again");
}

async function start() {
  const missing = whatIsMissing();
  if (missing) {
    return cover(`This browser cannot run Ninefold: it has no ${missing}. A recent Chrome, Edge, Firefox or Safari can.`);
  }
  const [program] = await Promise.all([compile().catch(() => null), owner.announce(), sockets.lookForServer()]);
  if (!program) return cover("Ninefold could not be downloaded. Check the connection.", "Try again");
  await storage.open();
  workers.useProgram(program);

  const canvas = document.getElementById("game");
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && stop());
  canvas.addEventListener("webglcontextlost", stop);
  events.tell("link", await preview.handOver());
  await init({ module_or_path: program });
  requestAnimationFrame(() => requestAnimationFrame(() => uncover() && preview.remove()));
  canvas.focus();
  // Without a service worker, as on plain HTTP, everything works except offline use.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

start().catch((error) => {
  stop();
  throw error;
});
