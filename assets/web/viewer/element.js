// The `<ninefold-viewer>` element. It asks the worker for one frame at a time, and only while it is in sight
// and something is changing.

const PAN_KEYS = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] };
// The cost of a frame is in proportion to its pixels, so a large canvas gets fewer than the screen has.
const MAX_PIXELS = 1_200_000;
const PREFERS_DARK = matchMedia("(prefers-color-scheme: dark)");
const PREFERS_STILL = matchMedia("(prefers-reduced-motion: reduce)");

// Returns the text of `element`, in which forums write each line ending as `<br>`.
function textOf(element) {
  if (element instanceof HTMLTextAreaElement) return element.value;
  const textOfNode = (node) => (node.nodeName === "BR" ? "\n" : node instanceof Text ? node.data : textOf(node));
  return Array.from(element.childNodes, textOfNode).join("");
}

// Returns whether the page around `element` is dark: by its `color-scheme`, or else by the colour of its text.
function isOnDarkPage(element) {
  const { colorScheme, color } = getComputedStyle(element);
  const [allowsLight, allowsDark] = ["light", "dark"].map((scheme) => colorScheme.includes(scheme));
  if (allowsLight || allowsDark) return allowsDark && (!allowsLight || PREFERS_DARK.matches);
  const [red, green, blue] = color.match(/[\d.]+/g);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}

class NinefoldViewer extends HTMLElement {
  static observedAttributes = ["src", "link"];

  #parts = buildControls(this);
  // The id under which the shared engine has this pattern, once it has been asked to open it.
  #id = null;
  // The pattern's `name` and `labels`, once it is open.
  #pattern = null;
  // What the reader has done since the last frame.
  #actions = [];
  #isInSight = false;
  #isPlaying = false;
  #hasFrameUnderWay = false;
  #needsFrame = false;
  // When the last frame began, if the pattern has been moving since.
  #lastTime = null;
  // The engine that is identifying the pattern.
  #identifier = null;

  #wake = () => {
    this.#needsFrame = true;
    if (!this.#isInSight || this.#hasFrameUnderWay) return;
    if (this.#id === null) return void this.#open();
    if (!this.#pattern) return;
    this.#hasFrameUnderWay = true;
    requestAnimationFrame((time) => this.#frame(time));
  };
  #sight = new IntersectionObserver((entries) => {
    [this.#isInSight, this.#lastTime] = [entries.at(-1).isIntersecting, null];
    this.#wake();
  });
  #resizing = new ResizeObserver(this.#wake);
  // A page's own switch for dark mode usually sets a class or an attribute near the root.
  #theming = new MutationObserver(this.#wake);

  #commands = {
    play: () => this.#act("play", !this.#isPlaying),
    back: () => this.#act("step", false),
    forward: () => this.#act("step", true),
    reset: () => this.#act("reset"),
    slower: () => this.#act("change_pace", false),
    faster: () => this.#act("change_pace", true),
    zoomOut: () => this.#act("zoom", 0.5, 0, 0),
    zoomIn: () => this.#act("zoom", 2, 0, 0),
    fit: () => this.#act("fit"),
    identify: () => this.#identify(),
    copy: async () => {
      const text = await this.#call("shownText");
      const refusal = "This browser did not allow the pattern to be copied.";
      await (navigator.clipboard?.writeText(text).catch(() => Promise.reject(refusal)) ?? Promise.reject(refusal));
      this.#say("Copied, as text that any Life program can paste.");
    },
    openInNinefold: async () => {
      const site = new URL(SCRIPT.dataset.site ?? ".", SCRIPT.src);
      window.open(site + (await this.fragment()), "_blank", "noopener");
      this.#act("play", false);
    },
  };

  constructor() {
    super();
    const { canvas, frame, generation } = this.#parts;
    for (const name in COMMANDS) this.#parts[name].addEventListener("click", () => this.#perform(name));
    frame.addEventListener("keydown", (event) => this.#press(event));
    generation.addEventListener("focus", () => generation.select());
    generation.addEventListener("blur", this.#wake);
    watchGestures(canvas, (...action) => this.#act(...action));
  }

  connectedCallback() {
    this.#sight.observe(this);
    this.#resizing.observe(this.#parts.canvas);
    for (const root of [document.documentElement, document.body]) this.#theming.observe(root, { attributes: true });
    PREFERS_DARK.addEventListener("change", this.#wake);
  }

  disconnectedCallback() {
    for (const observer of [this.#sight, this.#resizing, this.#theming]) observer.disconnect();
    PREFERS_DARK.removeEventListener("change", this.#wake);
    this.#isInSight = false;
    this.#close();
  }

  attributeChangedCallback() {
    this.#close();
    this.#wake();
  }

  // Returns the fragment of a link that opens the pattern in Ninefold, as it is now.
  async fragment() {
    if (!this.#pattern) throw "No pattern is open.";
    return this.#call("link", [this.#parts.canvas.clientWidth, this.#parts.canvas.clientHeight]);
  }

  pause() {
    this.#act("play", false);
  }

  #call(command, ...values) {
    return shared.engine.call(command, this.#id, ...values);
  }

  #say(words) {
    this.#parts.message.textContent = words;
  }

  #act(...action) {
    if (!this.#pattern) return;
    this.#actions.push(action);
    this.#wake();
  }

  async #perform(command) {
    if (!this.#identifier) this.#say("");
    try {
      await this.#commands[command]();
    } catch (words) {
      this.#say(words);
    }
  }

  #press(event) {
    const { canvas, generation } = this.#parts;
    if (event.ctrlKey || event.metaKey || event.altKey || !this.#pattern) return;
    if (event.target === generation) {
      if (event.key !== "Enter") return;
      this.#say("");
      this.#act("go_to", generation.value);
      return canvas.focus({ preventScroll: true });
    }
    const key = event.key === "=" ? "+" : event.key.toLowerCase();
    // On a button, Space presses that button.
    if (key === " " && event.target !== canvas) return;
    const command = Object.keys(COMMANDS).find((name) => COMMANDS[name][1] === key);
    const pan = event.target === canvas && PAN_KEYS[event.key];
    if (command) this.#perform(command);
    else if (pan) this.#act("pan", ...pan);
    else return;
    event.preventDefault();
  }

  // Returns what the worker is to open: a `link`, or the bytes of a `file`.
  async #source() {
    const [link, src] = [this.getAttribute("link"), this.getAttribute("src")];
    if (link) return { link };
    if (!src) return { file: new TextEncoder().encode(textOf(this)) };
    try {
      const response = await fetch(src);
      if (!response.ok) throw new Error(`status ${response.status}`);
      return { file: new Uint8Array(await response.arrayBuffer()) };
    } catch (error) {
      throw `${src} could not be fetched: ${error.message}.`;
    }
  }

  async #open() {
    const id = (this.#id = shared.join());
    const { frame, controls } = this.#parts;
    frame.classList.toggle("dark", isOnDarkPage(this));
    this.#say("Loading…");
    try {
      const source = await this.#source();
      const pattern = id === this.#id && (await this.#call("open", source));
      if (id !== this.#id) return;
      this.#pattern = pattern;
      frame.setAttribute("aria-label", pattern.name);
      controls.disabled = false;
      this.#say(pattern.notices);
      if (PREFERS_STILL.matches) this.pause();
      if (this.hasAttribute("generation")) this.#act("go_to", this.getAttribute("generation"));
      this.#wake();
      this.dispatchEvent(new Event("load"));
    } catch (words) {
      if (id !== this.#id) return;
      this.#say(words);
      this.dispatchEvent(new Event("error"));
    }
  }

  #close() {
    shared.leave(this.#id);
    this.#stopIdentifying();
    [this.#id, this.#pattern, this.#actions, this.#hasFrameUnderWay] = [null, null, [], false];
    const { canvas, controls } = this.#parts;
    [canvas.width, controls.disabled] = [0, true];
  }

  async #frame(time) {
    const [id, { canvas, frame }] = [this.#id, this.#parts];
    if (!this.#pattern) return;
    const [width, height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    const density = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (width * height)));
    const size = [width, height].map((length) => Math.ceil(length * density));
    const isDark = frame.classList.toggle("dark", isOnDarkPage(this));
    const seconds = (time - (this.#lastTime ?? time)) / 1000;
    this.#needsFrame = false;
    const state = await this.#call("frame", this.#actions.splice(0), seconds, [...size, density, isDark]).catch(
      (message) => ({ message }),
    );
    if (id !== this.#id) return;
    if (state.message) this.#say(state.message);
    if (state.pixels) this.#paint(state, size, density, isDark);
    if (state.generation) this.#showState(state);
    [this.#hasFrameUnderWay, this.#lastTime] = [false, state.isBusy ? time : null];
    if (state.isBusy || this.#needsFrame) this.#wake();
  }

  #paint({ pixels, labelPlaces }, [width, height], density, isDark) {
    const { canvas } = this.#parts;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d", { alpha: false });
    context.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width), 0, 0);
    const [fillStyle, strokeStyle] = isDark ? ["#fff", "#000"] : ["#000", "#fff"];
    Object.assign(context, { fillStyle, strokeStyle, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    // Labels can be long and many, so those that would hold up the page are left out of this frame.
    const deadline = performance.now() + 10;
    for (const [index, text] of this.#pattern.labels.entries()) {
      const [right, down, size] = labelPlaces.subarray(3 * index, 3 * index + 3).map((length) => length * density);
      if (!size || performance.now() > deadline) continue;
      Object.assign(context, { font: `${size}px system-ui, sans-serif`, lineWidth: size / 6 });
      text.split("\n").forEach((line, row, lines) => {
        const place = [width / 2 + right, height / 2 + down + 1.2 * size * (row - (lines.length - 1) / 2)];
        context.strokeText(line, ...place);
        context.fillText(line, ...place);
      });
    }
  }

  #showState({ generation, population, pace: [steps, step], isPlaying, isBusy }) {
    const { canvas, counts, play, generation: field } = this.#parts;
    if (this.shadowRoot.activeElement !== field) Object.assign(field, { value: generation, size: Math.max(4, generation.length) });
    const cells = `${population} ${population === "1" ? "cell" : "cells"}`;
    const speed = (steps * step).toLocaleString("en", { notation: "compact" });
    counts.textContent = `${cells} · ${isBusy && !isPlaying ? "working…" : `${speed}/s`}`;
    // A label that changed with each frame would keep a screen reader talking.
    const label = isBusy ? "running" : `generation ${generation}, ${cells}`;
    canvas.setAttribute("aria-label", [`${this.#pattern.name}, ${label}`, ...this.#pattern.labels.slice(0, 20)].join(". "));
    if (isPlaying === this.#isPlaying) return;
    this.#isPlaying = isPlaying;
    play.setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    play.title = `${isPlaying ? "Pause" : "Play"} (Space)`;
    play.querySelector("path").setAttribute("d", isPlaying ? PAUSE_ICON : PLAY_ICON);
  }

  // Identifies the pattern in a worker of its own, which leaves the others running and can be ended at any time.
  async #identify() {
    if (this.#stopIdentifying()) return this.#say("");
    const engine = (this.#identifier = new Engine());
    this.#say("Identifying… Press Identify again to stop.");
    try {
      await engine.call("open", 0, { file: new TextEncoder().encode(await this.#call("startText")) });
      this.#say(await engine.call("identify", 0));
    } finally {
      if (engine === this.#identifier) this.#stopIdentifying();
    }
  }

  // Returns whether there was anything to stop.
  #stopIdentifying() {
    const engine = this.#identifier;
    this.#identifier = null;
    engine?.end();
    return engine !== null;
  }
}
