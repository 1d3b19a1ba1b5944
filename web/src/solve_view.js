// "Solve a board". Every change goes to `saved`, the game and the answer too, and `render` draws from that.
import { Activity, messageOf } from "./activity.js";
import { boardInput, boardOrFault, loadBoard, readBoard, startBoardInput } from "./board_input.js";
import { applyTheme, bringIntoView, byId, copy } from "./dom.js";
import { drawHand, startHand } from "./hand.js";
import { addressOf, BadLink, readLink } from "./links.js";
import { Stopped } from "./remote.js";
import { board as work, listIn, save, saved } from "./storage.js";
import { ask, askAndFollow, Refusal } from "./tilemax.js";
import { language, say } from "./words.js";

/**
 * @typedef {{tile: string, line: string, bound: string}} Best
 * @typedef {Best & {board: import("./board_input.js").ReadBoard, ending: "proved" | "stopped" | "out_of_time"}} Solution
 */

const MOVE_COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30];
const input = () => boardInput() + saved.solve_moves;
const activity = new Activity("solve", input, solve);
let drawn = "";
/** @type {BadLink | null} */
let badLink = null;

/** It is kept with its input, and shown only while that is still the input. @returns {Solution | null} */
function currentSolution() {
  const [asked, solution] = listIn(saved.solution);
  return asked === input() ? solution : null;
}

function render() {
  activity.followInput();
  byId("solution").hidden = !currentSolution();
  byId("no-solution").hidden = Boolean(currentSolution() || saved.by_hand);
  byId("link-note").textContent = badLink?.words() ?? "";
  return Promise.all([drawSolution(), drawGame()]).catch(showError);
}

/** What is wrong with the board has its own place. @param {unknown} error */
function showError(error) {
  if (!(error instanceof Refusal)) activity.tell(() => messageOf(error));
}

async function drawGame() {
  const wanted = () => saved.by_hand && boardInput() + saved.played;
  const [asked, line] = [wanted(), saved.played];
  if (!asked) return drawHand(null);
  const { rows } = await readBoard();
  if (asked === wanted()) await drawHand({ rows, line });
}

/** The sentence needs no Python, which a Stop has just ended. */
async function drawSolution() {
  const wanted = () => (currentSolution() ? saved.solution + language() : "");
  const [shown, asked] = [currentSolution(), wanted()];
  if (!shown || asked === drawn) return;
  const { board, ending, tile, bound, line } = shown;
  const moves = saved.solve_moves;
  const within = say({ all: "any_moves", 1: "in_one_move" }[moves] ?? "in_moves", { moves });
  byId("answer").textContent = say(`answer_${bound ? ending : "at_least"}`, { tile, bound, within });
  const isAbove = bound && Number(board.posted) > Number(bound);
  const differs = board.posted !== null && (board.posted < Number(tile) || isAbove);
  byId("posted").textContent = differs ? say("posted_differs", { posted: board.posted }) : "";
  byId("player").hidden = true;
  drawn = "";
  const page = await ask("player_for", board.rows, line, ending === "proved");
  if (asked !== wanted()) return;
  drawn = asked;
  byId("player").hidden = false;
  byId("player").setAttribute("srcdoc", page);
  applyTheme();
}

/** A link in the address bar no longer says what is shown. */
function onChange() {
  badLink = null;
  if (/\?|%3F/i.test(location.hash)) history.replaceState(null, "", "#solve");
  render();
}

/** Once the page is long enough for that. @param {string} id */
async function renderAndShow(id) {
  const drawing = render();
  bringIntoView(byId(id));
  await drawing;
  const { bottom } = byId(id).getBoundingClientRect();
  if (!byId("solve-view").hidden && bottom > innerHeight) byId(id).scrollIntoView({ block: "start" });
}

/** @param {(board: import("./board_input.js").ReadBoard) => Promise<void>} use */
function withBoard(use) {
  activity.run(async () => {
    const board = await boardOrFault((...question) => askAndFollow(activity.show, ...question));
    if (board) await use(board);
  });
}

function solve() {
  withBoard(async (board) => {
    const asked = input();
    save({ solution: "" });
    render();
    /** @type {Best} */
    let best = { tile: String(Math.max(...board.rows.flat())), line: "", bound: "" };
    /** @type {import("./tilemax.js").OnProgress} */
    const follow = (text, done, soFar) => (activity.show(text, done), (best = soFar ? JSON.parse(soFar) : best));
    const [moves, seconds] = [saved.solve_moves, byId("seconds").value].map((value) => Number(value) || null);
    let ending = "stopped";
    try {
      best = await askAndFollow(follow, "search", board.rows, moves, seconds);
      ending = best.tile === best.bound ? "proved" : "out_of_time";
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
    }
    if (asked !== input()) return;
    save({ solution: JSON.stringify([asked, { ...best, board, ending }]) });
    renderAndShow("solution");
  });
}

/** It goes on with the game, if there is one. */
function playByHand() {
  withBoard(async () => {
    work.change({ by_hand: "yes" });
    await renderAndShow("hand");
    byId("hand-board").focus({ preventScroll: true });
  });
}

/** @param {string} move */
function play(move) {
  if (move === "restart") work.replace({ played: "" });
  else work.change({ played: move === "undo" ? saved.played.slice(0, -1) : saved.played + move });
  onChange();
}

/** The history's entry notes what its link stands for here, so that Back and a reload do not open it anew. */
const linkState = () => input() + saved.played;

async function share() {
  const board = await boardOrFault();
  if (!board) return;
  const link = addressOf({ board: board.text, moves: saved.solve_moves, played: saved.by_hand ? saved.played : null });
  history.replaceState(linkState(), "", link);
  await copy(byId("share"), link);
}

/** @param {string} moves */
function showMoves(moves) {
  const select = /** @type {HTMLSelectElement} */ (document.getElementById("moves"));
  select.value = moves;
  if (!select.value && /^[1-9]\d{0,5}$/.test(moves)) select.add(new Option(moves, moves, false, true));
  return (select.value ||= "5");
}

/** @param {string} query of the address */
export function openLink(query) {
  badLink = null;
  if (!query) return void render();
  try {
    const { board, moves, played } = readLink(query);
    if (history.state !== linkState()) {
      save({ solve_moves: showMoves(moves) });
      loadBoard(board, played);
      history.replaceState(linkState(), "");
    }
    if (played !== null) playByHand();
    else if (currentSolution()) renderAndShow("solution");
    else if (!activity.isBusyWithInput) solve();
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    badLink = error;
  }
  render();
}

export function startSolveView() {
  byId("moves").prepend(...MOVE_COUNTS.map((count) => new Option(String(count))));
  saved.solve_moves = showMoves(saved.solve_moves);
  startBoardInput(onChange);
  startHand(play);
  byId("moves").addEventListener("change", () => (save({ solve_moves: byId("moves").value }), onChange()));
  byId("share").addEventListener("click", () => share().catch(showError));
  byId("by-hand").addEventListener("click", playByHand);
  addEventListener("language", render);
}
