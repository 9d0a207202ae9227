// WebSockets that reconnect by themselves, for live games. `src/platform/desktop/socket.rs` does the same on a
// desktop.

import { hasHandedOver } from "./storage.js";

// The wait before reconnecting doubles from the first of these to the second.
const MIN_DELAY_MS = 250;
const MAX_DELAY_MS = 5000;

const sockets = new Map();
let lastId = 0;

class ReconnectingSocket {
  delay = MIN_DELAY_MS;

  // `onEvent` takes "opened", "text" or "closed", and the text. Whatever it returns is sent at once.
  constructor(url, maxSilence, onEvent) {
    Object.assign(this, { url, maxSilence, onEvent });
    this.connect();
  }

  connect() {
    this.close();
    this.started = Date.now();
    this.expectMessage();
    try {
      this.socket = new WebSocket(this.url);
    } catch {
      // The browser rejects the address itself, as it does 192.168.1.500.
      return this.retry();
    }
    Object.assign(this.socket, {
      onopen: () => this.receive("opened", ""),
      onmessage: ({ data }) => typeof data === "string" && this.receive("text", data),
      onclose: () => this.retry(),
    });
  }

  receive(kind, text) {
    // The tab that has taken over has its own connection.
    if (hasHandedOver()) return this.close();
    this.expectMessage();
    const reply = this.onEvent(kind, text);
    if (reply) this.send(reply);
  }

  // A connection can die without closing, as when a phone changes its network. Only the silence shows that.
  expectMessage() {
    this.lastHeard = Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), this.maxSilence);
  }

  retry() {
    this.close();
    this.onEvent("closed", "");
    this.delay = Date.now() - this.started > MAX_DELAY_MS ? MIN_DELAY_MS : Math.min(2 * this.delay, MAX_DELAY_MS);
    // Jitter keeps the players of a restarted server from all returning at once.
    this.timer = setTimeout(() => this.connect(), (this.delay * (1 + Math.random())) / 2);
  }

  // Timers stand still while a phone sleeps, so on waking the clock decides whether to reconnect.
  wake() {
    if (this.socket && Date.now() - this.lastHeard < this.maxSilence / 2) return;
    this.onEvent("closed", "");
    this.connect();
  }

  send(text) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(text);
  }

  close() {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
  }
}

export function openSocket(url, maxSilence, onEvent) {
  sockets.set(++lastId, new ReconnectingSocket(url, maxSilence, onEvent));
  return lastId;
}

export function sendOnSocket(id, text) {
  sockets.get(id).send(text);
}

export function closeSocket(id) {
  sockets.get(id).close();
  sockets.delete(id);
}

function wakeAll() {
  if (!document.hidden && !hasHandedOver()) sockets.forEach((socket) => socket.wake());
}

addEventListener("online", wakeAll);
document.addEventListener("visibilitychange", wakeAll);

let isServed = false;

// Finds out whether the site comes from `ninefold serve`, which answers for this file itself.
export async function lookForServer() {
  const answer = await fetch("server.json").then((response) => response.json()).catch(() => null);
  isServed = answer?.live === true;
}

export function hasServer() {
  return isServed;
}
