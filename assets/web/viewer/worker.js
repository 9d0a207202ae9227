// The viewer's web worker, which holds a Rust `Viewer` for each element and answers the calls of `engine.js`.
// `.ci/web` puts it in a function, after wasm-bindgen's script and `link.js`.

// The viewers, by the ids of their elements.
const opened = new Map();
// The exports of the first WebAssembly file, and the address of the second, which has the rarer functions.
let primary, rareAddress;

// The imports that `wasm-split` puts in the place of the rare functions, each named by its index in a table.
// The first that is called fetches the second file, which replaces them all. It cannot wait for a promise, as
// it is in the middle of Rust code, but a worker may block.
const placeholders = new Proxy({}, {
  get: (_, index) => (...values) => {
    const tables = Object.values(primary).filter((item) => item instanceof WebAssembly.Table && index < item.length);
    const before = tables.map((table) => table.get(index));
    const request = new XMLHttpRequest();
    request.open("GET", rareAddress, false);
    request.responseType = "arraybuffer";
    request.send();
    new WebAssembly.Instance(new WebAssembly.Module(request.response), { primary });
    return tables.map((table) => table.get(index)).find((now, place) => now !== before[place])(...values);
  },
});

// Adds the placeholders to wasm-bindgen's imports, under whatever name `wasm-split` gave their module.
function withPlaceholders(imports) {
  return new Proxy(imports, { get: (own, module) => own[module] ?? placeholders });
}

const commands = {
  async open(id, { file, link }) {
    const shared = link && (await readLink(link));
    file = shared?.file ?? file;
    const viewer = wasm_bindgen.Viewer.open(file);
    opened.set(id, viewer);
    if (shared) {
      const { view, stage, speed, step, running, generation } = shared.settings;
      if (view) viewer.set_view([...view.centre, ...view.fraction, view.scale], ...(stage ?? [1280, 720]));
      viewer.set_pace(speed, step ?? 1);
      viewer.go_to(String(generation ?? 0));
      if (running) viewer.play(true);
    }
    return { name: viewer.name(), notices: viewer.notices(), labels: viewer.labels() };
  },

  close(id) {
    opened.get(id)?.free();
    opened.delete(id);
  },

  // Carries out `actions`, each the name of a method and its arguments, then runs and draws one frame.
  frame(id, actions, seconds, canvas) {
    const viewer = opened.get(id);
    let message;
    for (const [method, ...values] of [...actions, ["run", seconds]]) {
      try {
        viewer[method](...values);
      } catch (error) {
        // Rust's errors arrive as text. Anything else is a crash.
        if (typeof error !== "string") throw error;
        message = error;
      }
    }
    return {
      pixels: viewer.draw(...canvas),
      labelPlaces: viewer.label_places(),
      generation: viewer.generation(),
      population: viewer.population(),
      pace: viewer.pace(),
      isPlaying: viewer.is_playing(),
      isBusy: viewer.is_busy(),
      message,
    };
  },

  shownText: (id) => opened.get(id).shown_text(),
  startText: (id) => opened.get(id).start_text(),
  identify: (id) => opened.get(id).identify(),

  link(id, stage) {
    const viewer = opened.get(id);
    const [[x, y, right, down, scale], [speed, step]] = [viewer.view(), viewer.pace()];
    const generation = Number(viewer.generation().replaceAll(",", ""));
    const view = { centre: [x, y], fraction: [right, down], scale };
    const settings = { view, stage, speed, step, running: viewer.is_playing() };
    // A generation that JavaScript would round is sent as its cells, which costs only the way back to the start.
    if (!Number.isSafeInteger(generation)) return writeLink(settings, viewer.shown_text());
    return writeLink({ ...settings, generation }, viewer.start_text());
  },
};

onmessage = async ({ data: { program, rare, ticket, command, values } }) => {
  if (program) return void ([primary, rareAddress] = [wasm_bindgen.initSync({ module: program }), rare]);
  try {
    const answer = await commands[command](...values);
    postMessage({ ticket, answer }, answer?.pixels ? [answer.pixels.buffer] : []);
  } catch (error) {
    postMessage({ ticket, error: typeof error === "string" ? error : `The viewer has stopped: ${error.message}.` });
  }
};
