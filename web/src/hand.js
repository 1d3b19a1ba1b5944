// Playing moves by hand, with keys, buttons or swipes.
import { applyTheme, byId } from "./dom.js";
import { ask } from "./tilemax.js";

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U", ArrowDown: "D", Backspace: "undo" };
const LEAST_SWIPE = 24; // pixels
const LEAST_PITCH = 25; // pixels from tile to tile
const PITCH_PER_DIGIT = 8.4;
const frame = /** @type {HTMLIFrameElement} */ (document.getElementById("hand-player"));
/** @typedef {{rows: number[][], line: string}} Played */
/** @type {Played | null} */
let wanted = null;
/** @type {Promise<unknown> | null} */
let player = null;
let isZoomChosen = false;

/** @param {Played | null} played */
export async function drawHand(played) {
  if (!(wanted = played)) return void (byId("hand").hidden = true);
  const { page, story, moves, text } = await ask("play", played.rows, played.line, !player);
  await (player ??= new Promise((resolve) => {
    frame.addEventListener("load", resolve, { once: true });
    frame.srcdoc = page;
    applyTheme();
  }));
  if (played !== wanted) return;
  byId("hand").hidden = false;
  fitTiles(story);
  frame.contentWindow?.dispatchEvent(new CustomEvent("story", { detail: story }));
  byId("hand-moves").textContent = moves;
  byId("hand-text").textContent = text;
}

/** Large tiles where the digits would be too small. A finger then scrolls, and the buttons move. @param {{size: number, looks: Record<string, string[]>}} story */
function fitTiles({ size, looks }) {
  const digits = Math.max(...Object.values(looks).map(([, , text]) => text.length), 0);
  const pitch = Math.max(LEAST_PITCH, PITCH_PER_DIGIT * digits);
  const isTooSmall = byId("hand").clientWidth / size < pitch;
  byId("hand").style.setProperty("--large-side", `${size * Math.max(pitch, 32)}px`);
  byId("hand-zoom-option").hidden = !isTooSmall;
  byId("hand-zoom").checked = isTooSmall && (byId("hand-zoom").checked || !isZoomChosen);
}

/** @param {(move: string) => void} play */
export function startHand(play) {
  byId("hand").addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    play(KEYS[event.key]);
  });
  for (const button of byId("hand").querySelectorAll("button")) {
    button.addEventListener("click", () => play(button.value));
  }
  byId("hand-zoom").addEventListener("change", () => (isZoomChosen = true));
  const board = byId("hand-board");
  /** Where a swipe began. A second finger makes it a pinch. @type {PointerEvent | null} */
  let start = null;
  document.addEventListener("pointerdown", (event) => {
    const isOnBoard = board.contains(/** @type {Node} */ (event.target)) && !byId("hand-zoom").checked;
    start = event.isPrimary && isOnBoard ? event : null;
  });
  document.addEventListener("pointercancel", () => (start = null));
  document.addEventListener("pointerup", (end) => {
    if (!start) return;
    const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    start = null;
    if (Math.hypot(across, down) < LEAST_SWIPE) return;
    play(Math.abs(across) > Math.abs(down) ? (across < 0 ? "L" : "R") : down < 0 ? "U" : "D");
  });
}
