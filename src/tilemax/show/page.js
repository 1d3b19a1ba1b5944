"use strict";

// The board always holds the tiles of the current step. Animations only lead up to that
// state, so that any of them can be cut short.
const byId = (id) => document.getElementById(id);
const story = JSON.parse(byId("story").textContent);
const steps = story.steps.map((step) => ({
  ...step,
  tiles: step.tiles.map(([cell, value, sources, feeds, wins]) => ({ cell, value, sources, feeds, wins })),
}));
const last = steps.length - 1;
const SLIDE_MS = 320;
const POP_MS = 200;
const PLAY_MS = 1100;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const main = document.querySelector("main");
const board = byId("board");
let current = 0;
let timer = null;

const rowOf = (cell) => Math.floor(cell / story.size);
const columnOf = (cell) => cell % story.size;

function addSquare(cell, kind) {
  const square = board.appendChild(document.createElement("div"));
  square.className = kind;
  square.style.setProperty("--row", rowOf(cell));
  square.style.setProperty("--column", columnOf(cell));
  square.append(document.createElement("span"));
  return square;
}

function addTile(tile, kind) {
  const square = addSquare(tile.cell, kind);
  const [fill, digitsColour] = story.colours[tile.value];
  square.firstChild.textContent = tile.value;
  square.dataset.cell = tile.cell;
  square.style.setProperty("--fill", fill);
  square.style.setProperty("--digits-colour", digitsColour);
  square.style.setProperty("--digits", String(tile.value).length);
  square.classList.toggle("merged", tile.sources.length === 2);
  square.classList.toggle("feeds", tile.feeds);
  square.classList.toggle("wins", tile.wins);
  return square;
}

function slide(square, from) {
  const to = Number(square.dataset.cell);
  const offset = `${(columnOf(from) - columnOf(to)) * 100}% ${(rowOf(from) - rowOf(to)) * 100}%`;
  return square.animate({ translate: [offset, "0 0"] }, { duration: SLIDE_MS, easing: "ease-in-out" });
}

function animateForward(squares) {
  const before = new Map(steps[current - 1].tiles.map((tile) => [tile.cell, tile]));
  for (const { cell, sources } of steps[current].tiles) {
    if (sources.length === 1) {
      slide(squares.get(cell), sources[0]);
      continue;
    }
    for (const source of sources) {
      const ghost = addTile({ ...before.get(source), cell, sources: [] }, "ghost");
      slide(ghost, source).onfinish = () => ghost.remove();
    }
    squares.get(cell).animate({ opacity: [0, 0] }, SLIDE_MS);
    squares.get(cell).animate({ scale: [1, 1.08, 1] }, { delay: SLIDE_MS, duration: POP_MS });
  }
}

function animateBackward(squares) {
  for (const { cell, sources } of steps[current + 1].tiles) {
    for (const source of sources) slide(squares.get(source), cell);
  }
}

function show(number) {
  const previous = current;
  current = Math.max(0, Math.min(last, number));
  const { tiles, caption } = steps[current];
  for (const square of board.querySelectorAll(".tile, .ghost")) square.remove();
  const squares = new Map(tiles.map((tile) => [tile.cell, addTile(tile, "tile")]));
  if (!reducedMotion.matches && current === previous + 1) animateForward(squares);
  if (!reducedMotion.matches && current === previous - 1) animateBackward(squares);

  const summary = `${caption} · ${story.labels.largest_tile} ${Math.max(0, ...tiles.map((tile) => tile.value))}`;
  byId("caption").textContent = summary;
  board.setAttribute("aria-label", summary);
  byId("scrubber").value = current;
  byId("scrubber").setAttribute("aria-valuetext", caption);
  // Unlike `disabled`, this lets a button keep the keyboard's focus.
  byId("back").setAttribute("aria-disabled", current === 0);
  byId("next").setAttribute("aria-disabled", current === last);
  byId("moves").children[previous].removeAttribute("aria-current");
  byId("moves").children[current].setAttribute("aria-current", "step");
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = story.labels.play;
}

function goTo(number) {
  pause();
  show(number);
}

function playOrPause() {
  if (timer !== null || last === 0) return pause();
  const advance = () => {
    show(current === last ? 0 : current + 1);
    if (current === last) pause();
  };
  byId("play").textContent = story.labels.pause;
  timer = setInterval(advance, PLAY_MS);
  advance();
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
  if (target !== undefined) goTo(target);
  else if (event.key === " " && !event.target.matches("button, [type=checkbox]")) playOrPause();
  else return;
  event.preventDefault();
}

function bindOption(id, className) {
  const apply = () => main.classList.toggle(className, byId(id).checked);
  byId(id).addEventListener("change", apply);
  apply();
}

main.style.setProperty("--size", story.size);
for (let cell = 0; cell < story.size ** 2; cell++) addSquare(cell, "empty");
steps.forEach((step, number) => {
  const button = byId("moves").appendChild(document.createElement("button"));
  button.textContent = step.arrow ?? step.caption;
  button.setAttribute("aria-label", step.caption);
  button.addEventListener("click", () => goTo(number));
});
byId("scrubber").max = last;
byId("scrubber").addEventListener("input", (event) => goTo(Number(event.target.value)));
byId("back").addEventListener("click", () => goTo(current - 1));
byId("next").addEventListener("click", () => goTo(current + 1));
byId("play").addEventListener("click", playOrPause);
byId("play").setAttribute("aria-disabled", last === 0);
byId("zoom-option").hidden = story.size <= 8;
document.addEventListener("keydown", onKey);
bindOption("trail", "trail");
bindOption("zoom", "zoomed");
show(0);
