// What is inside a `<ninefold-viewer>`: its style, its controls, and their keys. The markup is fixed, and
// text from a pattern never goes into it.

const PLAY_ICON = "M8 5v14l11-7z";
const PAUSE_ICON = "M8 5v14M16 5v14";

// Each command's label, its key, and the path of its icon. `element.js` has a method for each.
const COMMANDS = {
  play: ["Play", " ", PLAY_ICON],
  back: ["Step back", "b", "M7 6v12M17 6l-7 6 7 6z"],
  forward: ["Step forward", "n", "M17 6v12M7 6l7 6-7 6z"],
  reset: ["Reset", "r", "M4 4v5h5M4.5 9a8 8 0 1 1 0 6"],
  slower: ["Slower", "[", "M12 7l-5 5 5 5M18 7l-5 5 5 5"],
  faster: ["Faster", "]", "M6 7l5 5-5 5M12 7l5 5-5 5"],
  zoomOut: ["Zoom out", "-", "M6 12h12"],
  zoomIn: ["Zoom in", "+", "M6 12h12M12 6v12"],
  fit: ["Fit", "f", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"],
  identify: ["Identify", "i"],
  copy: ["Copy", "c"],
  openInNinefold: ["Open in Ninefold", "o"],
};

function buttons(...names) {
  const button = (name) => {
    const [label, key, icon] = COMMANDS[name];
    const face = icon ? `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${icon}"/></svg>` : label;
    const title = `${label} (${key === " " ? "Space" : key.toUpperCase()})`;
    return `<button id="${name}" part="${name}" aria-label="${label}" title="${title}">${face}</button>`;
  };
  return `<span class="group">${names.map(button).join("")}</span>`;
}

const STYLE = `
  :host { display: block; max-width: 640px; height: 400px; }
  :host([hidden]), [hidden] { display: none !important; }
  #frame { --canvas: #e3e8ef; --panel: #fcfdfe; --line: #c9d2de; --text: #18212f; --accent: #087a5c;
    display: flex; flex-direction: column; height: 100%; box-sizing: border-box; overflow: hidden;
    border: 1px solid var(--line); border-radius: 8px; background: var(--panel); color: var(--text);
    font: 14px/1.4 system-ui, sans-serif; text-align: left; white-space: normal; direction: ltr; }
  #frame.dark { --canvas: #0e131b; --panel: #171e29; --line: #2c384b; --text: #e9eef5; --accent: #5fe0b4; }
  #stage { position: relative; flex: 1; min-height: 0; background: var(--canvas); }
  canvas { position: absolute; width: 100%; height: 100%; cursor: grab; touch-action: pan-y; }
  #message { position: absolute; left: 0; right: 0; bottom: 0; max-height: 100%; margin: 0; overflow: auto;
    box-sizing: border-box; padding: 8px 12px; background: var(--panel); overflow-wrap: anywhere; }
  #message:empty { padding: 0; }
  #controls { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; margin: 0;
    padding: 2px 4px; min-width: 0; border: 0; border-top: 1px solid var(--line); }
  #controls:disabled { opacity: 0.4; }
  .group { display: flex; align-items: center; white-space: nowrap; }
  #readout { gap: 6px; padding: 0 8px; min-width: 0; flex: 1 1 260px; font-variant-numeric: tabular-nums; }
  #counts { overflow: hidden; text-overflow: ellipsis; }
  button { display: grid; place-items: center; min-width: 36px; height: 38px; padding: 0 7px; border: 0;
    border-radius: 6px; background: none; color: inherit; font: inherit; cursor: pointer; }
  @media (hover: hover) { button:enabled:hover { background: var(--line); } }
  #play, #openInNinefold { color: var(--accent); }
  #play path { fill: currentColor; }
  svg { width: 22px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
  input { flex: none; padding: 3px 6px; border: 1px solid var(--line); border-radius: 6px; background: none;
    color: inherit; font: inherit; max-width: 45%; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
`;

const MARKUP = `
  <div id="frame" part="frame" role="group">
    <div id="stage">
      <canvas id="canvas" role="img" tabindex="0"></canvas>
      <p id="message" role="status"></p>
    </div>
    <fieldset id="controls" part="controls" disabled>
      ${buttons("play", "back", "forward", "reset")}${buttons("slower", "faster")}${buttons("zoomOut", "zoomIn", "fit")}
      <span id="readout" class="group">
        <label for="generation">Generation</label>
        <input id="generation" size="4" autocomplete="off" title="Type a generation to go to, such as 1000 or 1e9">
        <span id="counts"></span>
      </span>
      ${buttons("identify", "copy", "openInNinefold")}
    </fieldset>
  </div>
`;

// Fills the shadow tree of `host`, and returns its elements by id.
function buildControls(host) {
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = MARKUP;
  // A constructed style sheet works on a page whose content security policy forbids `<style>`.
  const style = new CSSStyleSheet();
  style.replaceSync(STYLE);
  root.adoptedStyleSheets = [style];
  return Object.fromEntries(Array.from(root.querySelectorAll("[id]"), (part) => [part.id, part]));
}
