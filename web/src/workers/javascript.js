// Runs one JavaScript program, with as much of Node as solutions use.
import { endingOf, Flood, KEPT_ERRORS, seal, Written } from "../jobs.js";
import { connect } from "../remote.js";

/** @import {Job, Source} from "../jobs.js" */
/** @typedef {Record<string, (value?: any) => void>} Listeners */

class Exit extends Error {}

/** Its first line is the program's first, so that a stack trace has the right numbers. @param {Source} source */
function compile({ name, text }) {
  const body = text.replace(/^#!/, "//");
  const wrapped = `(function (require, process, console, module, __dirname) {{${body}\n}})`;
  return (0, eval)(`${wrapped}\n//# sourceURL=${encodeURIComponent(name)}`);
}

/** @param {Job} job @param {Written} output @param {Written} errors */
function nodeFor(job, output, errors) {
  /** @type {(() => void)[]} what happens once the program's own code has run */
  const deliveries = [];
  const lines = job.text.split("\n").slice(0, -1);

  /** @param {(listeners: Listeners) => void} deliver */
  function emitter(deliver) {
    /** @type {Listeners} */
    const listeners = {};
    deliveries.push(() => deliver(listeners));
    const self = {
      on: (/** @type {string} */ event, /** @type {() => void} */ listener) => ((listeners[event] = listener), self),
      close() {},
      resume: () => self,
      setEncoding: () => self,
      fd: 0,
      [Symbol.asyncIterator]: async function* () {
        yield* lines;
      },
    };
    return self;
  }

  /** @param {string | number} path @param {unknown} encoding */
  function readFileSync(path, encoding) {
    const name = String(path).replace(/^\.\//, "");
    const text = ["0", "/dev/stdin"].includes(name) ? job.text : Object.fromEntries(job.files)[name];
    if (text === undefined) throw new Error(`ENOENT: no such file or directory, open '${path}'`);
    return encoding ? text : { toString: () => text };
  }

  const createInterface = () =>
    emitter(({ line, close }) => {
      for (const text of lines) line?.(text);
      close?.();
    });
  const join = (/** @type {string[]} */ ...parts) => parts.join("/");
  /** @type {Record<string, unknown>} */
  const modules = { fs: { readFileSync }, readline: { createInterface }, path: { join, resolve: join } };
  const require = (/** @type {string} */ name) => {
    const module = modules[name.replace(/^node:/, "")];
    if (!module) throw new Error(`Cannot find module '${name}'`);
    return module;
  };
  const process = {
    platform: "linux",
    argv: [],
    env: {},
    exitCode: 0,
    stdin: emitter(({ data, end }) => (data?.(job.text), end?.())),
    stdout: { write: (/** @type {unknown} */ text) => output.add(String(text)) },
    stderr: { write: (/** @type {unknown} */ text) => errors.add(String(text)) },
    exit(code = 0) {
      process.exitCode = code;
      throw new Exit();
    },
  };
  const shown = (/** @type {unknown} */ value) =>
    Array.isArray(value) ? `[ ${value.join(", ")} ]` : `${String(value)}${typeof value === "bigint" ? "n" : ""}`;
  const logTo = (/** @type {Written} */ stream) => (/** @type {unknown[]} */ ...values) =>
    stream.add(`${values.map(shown).join(" ")}\n`);
  const console = { log: logTo(output), info: logTo(output), error: logTo(errors), warn: logTo(errors) };
  return { parameters: [require, process, console, { exports: {} }, "."], process, deliveries };
}

connect(globalThis, {
  start: seal,

  build(source) {
    try {
      new Function(source.text.replace(/^#!/, "//"));
      return { code: source };
    } catch (error) {
      return { error: String(error) };
    }
  },

  /** @param {Source} source @param {Job} job */
  async run(source, job) {
    const output = new Written(job.mostOutput, true);
    const errors = new Written(KEPT_ERRORS, false);
    const { parameters, process, deliveries } = nodeFor(job, output, errors);
    const fail = (/** @type {any} */ error) => {
      if (error instanceof Exit || error instanceof Flood) return;
      errors.add(`${error}\n${error?.stack ?? ""}`.replaceAll(encodeURIComponent(source.name), source.name));
      process.exitCode = 1;
    };
    addEventListener("unhandledrejection", (event) => fail(event.reason));
    try {
      compile(source)(...parameters);
      for (const deliver of deliveries) deliver();
    } catch (error) {
      fail(error);
    }
    await new Promise((resolve) => setTimeout(resolve)); // lets its promises settle
    return { ...endingOf(output, errors, process.exitCode), spent: true };
  },
});
