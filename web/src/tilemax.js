// The page's way to the tilemax package, which runs in a worker of its own.
import { startWorker, Stopped } from "./remote.js";
import { Runner } from "./runner.js";
import { language, say } from "./words.js";

/** @typedef {(text: string, done?: number, soFar?: string) => void} OnProgress */

/** An error that tilemax itself has put into words. */
export class Refusal extends Error {
  /** @param {{texts: Record<string, string>, line: number | null, cell: [number, number] | null, needsCommand: boolean}} cause */
  constructor({ texts, line, cell, needsCommand }) {
    super(texts.en);
    this.texts = texts;
    this.line = line;
    this.cell = cell;
    this.needsCommand = needsCommand;
  }
}

const pageId = String(Math.random());
/** @type {OnProgress} */
let onProgress = () => {};
let isLoaded = false;
/** What Python has asked for, as JSON. @type {Map<number, Promise<string>>} */
const tickets = new Map();
let lastFinished = 0;

/** @param {string} label */
const downloading = (label) => (/** @type {number} */ done, /** @type {number} */ total) =>
  onProgress(say(label, { done: Math.round(done / 1e6), total: Math.round(total / 1e6) }), done / total);
export const runner = new Runner(downloading("loading_compiler"));

/** It may be asked for again, until the next is. @param {number} ticket */
function finish(ticket) {
  if (ticket !== lastFinished) tickets.delete(lastFinished);
  lastFinished = ticket;
  return tickets.get(ticket) ?? null;
}

/** Whether Python can wait for programs: by JSPI, or else through a service worker. */
async function prepareWaiting() {
  if ("Suspending" in WebAssembly) return true;
  const workers = navigator.serviceWorker;
  workers.onmessage = async ({ data, ports }) => data.page === pageId && ports[0].postMessage(await finish(Number(data.ticket)));
  await workers.register("waiting.js");
  const isControlled = workers.controller ?? new Promise((resolve) => (workers.oncontrollerchange = resolve));
  (await workers.ready).active?.postMessage("claim");
  return Boolean(await isControlled);
}
export const canCheck = prepareWaiting().catch(() => false);

function start() {
  isLoaded = false;
  tickets.clear();
  /** @type {import("./remote.js").Handlers} */
  const handlers = {
    begin(/** @type {number} */ ticket, /** @type {"build" | "run"} */ method, /** @type {[any, any]} */ parameters) {
      const ending = runner[method](...parameters).catch((error) => ({ failure: String(error) }));
      tickets.set(ticket, ending.then(JSON.stringify));
    },
    finish,
    cancel: () => runner.cancel(),
    progress: (text, done, soFar) => onProgress(text, done, soFar),
    download: downloading("loading_python"),
  };
  const started = canCheck.then(() => startWorker("tilemax", handlers, pageId));
  const loaded = started.then(({ ready }) => ready);
  loaded.then(
    () => (isLoaded = true),
    () => worker === started && (worker = null), // so that the next request tries again
  );
  return started;
}

/** @type {ReturnType<typeof start> | null} */
let worker = start();

export async function ready() {
  const asked = await (worker ??= start());
  await asked.ready;
  return asked;
}

/** @param {string} request @param {unknown[]} parameters */
async function askOnce(request, parameters) {
  const answer = await (await ready()).call("answer", request, language(), parameters);
  if ("error" in answer) throw new Refusal(answer.error);
  return answer.value;
}

/** For a brief request, which outlasts a Stop. @param {string} request @param {...unknown} parameters @returns {Promise<any>} */
export const ask = (request, ...parameters) =>
  askOnce(request, parameters).catch((error) => (error instanceof Stopped ? ask(request, ...parameters) : Promise.reject(error)));

/** For a request that Stop ends. @param {OnProgress} listener @param {string} request @param {...unknown} parameters */
export function askAndFollow(listener, request, ...parameters) {
  onProgress = listener;
  if (!isLoaded) listener(say("loading"));
  return askOnce(request, parameters).finally(() => {
    onProgress = () => {};
    runner.reset();
  });
}

/** Python may be in the midst of a search, where only ending its worker reaches it. */
export function stop() {
  worker?.then((stopped) => stopped.stop());
  runner.reset();
  worker = start();
}
