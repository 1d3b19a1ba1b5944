// Runs compiled C and C++ programs, each in a new instance.
import { ConsoleStdout, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import { endingOf, Flood, KEPT_ERRORS, seal, Written } from "../jobs.js";
import { connect } from "../remote.js";

const fileOf = (/** @type {string} */ text) => new File(new TextEncoder().encode(text));

/** @param {Written} written */
function streamTo(written) {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return new ConsoleStdout((bytes) => written.add(decoder.decode(bytes, { stream: true })));
}

connect(globalThis, {
  start: seal,

  /** @param {WebAssembly.Module} module @param {import("../jobs.js").Job} job */
  async run(module, job) {
    const output = new Written(job.mostOutput, true);
    const errors = new Written(KEPT_ERRORS, false);
    const folder = new PreopenDirectory(".", new Map(job.files.map(([name, text]) => [name, fileOf(text)])));
    const streams = [new OpenFile(fileOf(job.text)), streamTo(output), streamTo(errors), folder];
    const wasi = new WASI(["program"], [], streams, { debug: false });
    const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: wasi.wasiImport });
    let exitCode = 1;
    try {
      exitCode = wasi.start(/** @type {any} */ (instance));
    } catch (error) {
      if (!(error instanceof Flood)) errors.add(`\n${error}\n`);
    }
    const trace = folder.dir.contents.get(job.traceFile);
    const ending = endingOf(output, errors, exitCode, trace instanceof File ? new TextDecoder().decode(trace.data) : "");
    const { byteLength } = /** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer;
    const isOutOfMemory = errors.text.includes("bad_alloc") || byteLength > job.megabytes * 2 ** 20;
    return isOutOfMemory ? { ...ending, exceeded: "MLE" } : ending;
  },
});
