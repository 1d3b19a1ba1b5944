// Playing moves by hand, with keys, buttons or swipes.
import { applyTheme, byId } from "./dom.js";
import { ask } from "./tilemax.js";

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U", ArrowDown: "D", Backspace: "undo" };
const LEAST_SWIPE = 24; // pixels
const frame = /** @type {HTMLIFrameElement} */ (document.getElementById("hand-player"));
/** @type {number[][]} */
let rows = [];
let line = "";

export async function showHand() {
  const played = await ask("play", rows, line);
  frame.contentWindow?.dispatchEvent(new CustomEvent("story", { detail: played.story }));
  byId("hand-moves").textContent = played.moves;
  byId("hand-text").textContent = played.text;
}

/** @param {string} move */
function play(move) {
  line = move === "undo" ? line.slice(0, -1) : line + move;
  showHand().catch(() => {});
}

/** @param {number[][]} board */
export async function playByHand(board) {
  [rows, line] = [board, ""];
  const { page } = await ask("play", rows, line);
  byId("hand").hidden = false;
  await new Promise((resolve) => {
    frame.addEventListener("load", resolve, { once: true });
    frame.srcdoc = page;
    applyTheme();
  });
  await showHand();
  byId("hand-board").focus();
}

export function startHand() {
  byId("hand").addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    play(KEYS[event.key]);
  });
  for (const button of byId("hand").querySelectorAll("button")) {
    button.addEventListener("click", () => play(button.value));
  }
  const board = byId("hand-board");
  board.addEventListener("pointerdown", (start) => {
    board.setPointerCapture(start.pointerId);
    board.onpointerup = (end) => {
      const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
      if (Math.hypot(across, down) < LEAST_SWIPE) return;
      play(Math.abs(across) > Math.abs(down) ? (across < 0 ? "L" : "R") : down < 0 ? "U" : "D");
    };
  });
}
