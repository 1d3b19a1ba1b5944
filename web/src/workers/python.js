// Runs learners' Python programs, one after another.
import { seal } from "../jobs.js";
import { connect } from "../remote.js";
import { fetchBytes, startPython } from "./pyodide.js";

const PAGE_BYTES = 65536;
/** @type {(source: string, job: string) => string} */
let runScript;
let mostBytes = Infinity;
let wasRefusedMemory = false;

// Refusing to grow is the only limit that can be put on the interpreter's memory.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (/** @type {any} */ pages) {
  if (this.buffer.byteLength + Number(pages) * PAGE_BYTES <= mostBytes) return grow.call(this, pages);
  wasRefusedMemory = true;
  throw new RangeError("over the memory limit");
};

connect(globalThis, {
  async start() {
    const [python, script] = await Promise.all([startPython(), fetchBytes("script.py")]);
    python.FS.writeFile("/home/pyodide/tilemax_script.py", new Uint8Array(script));
    runScript = python.pyimport("tilemax_script").run;
    seal();
  },

  run(source, job) {
    mostBytes = job.megabytes * 2 ** 20;
    const ending = JSON.parse(runScript(JSON.stringify(source), JSON.stringify(job)));
    return { ...ending, spent: wasRefusedMemory };
  },
});
