// The page's way to the tilemax package, which runs in a worker of its own.
import { startWorker } from "./remote.js";
import { Runner } from "./runner.js";
import { language, say } from "./words.js";

/** @typedef {(text: string, done?: number, line?: string, bound?: number) => void} OnProgress */

/** An error that tilemax itself has put into words. */
export class Refusal extends Error {}

/** @type {OnProgress} */
let onProgress = () => {};
let isLoaded = false;
const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / 1e6);
export const runner = new Runner((done, total) =>
  onProgress(say("loading_compiler", { done: megabytes(done), total: megabytes(total) }), done / total),
);

function start() {
  isLoaded = false;
  const started = startWorker("tilemax", {
    build: (source) => runner.build(source),
    run: (number, job) => runner.run(number, job),
    cancel: () => runner.cancel(),
    progress: (text, done, line, bound) => onProgress(text, done, line, bound),
  });
  started.ready.then(() => (isLoaded = true)).catch(() => {});
  return started;
}

let worker = start();
export const ready = () => worker.ready;

/** @param {string} request @param {...unknown} parameters */
export async function ask(request, ...parameters) {
  const asked = worker;
  await asked.ready;
  const answer = await asked.call("answer", request, language(), parameters);
  if ("error" in answer) throw new Refusal(answer.error);
  return answer.value;
}

/** For a request that takes long. @param {OnProgress} listener @param {string} request @param {...unknown} parameters */
export function askAndFollow(listener, request, ...parameters) {
  onProgress = listener;
  if (!isLoaded) listener(say("loading"));
  return ask(request, ...parameters).finally(() => runner.reset());
}

/** Python may be in the midst of a search, where only ending its worker reaches it. */
export function stop() {
  worker.stop();
  runner.reset();
  worker = start();
}
