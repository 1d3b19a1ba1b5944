// Runs many variants of a learner's JavaScript program, one after another. See code/trial.py.
const fs = require("fs");
const { run } = require("./tilemax_node.cjs");

const PROBE = "tilemax_probe.cjs";
const OUT_OF_FUEL = new Error();
let fuel = 0;
/** @type {(error: unknown) => void} */
let rejected = () => {};

async function main() {
  const probe = fs.readFileSync(PROBE, "utf8");
  const globals = new Set(Object.keys(globalThis));
  const fields = fs.readFileSync("tilemax.trials", "utf8").split("\0");
  while (fields.length) {
    const [text = "", allowed, input = "", request = ""] = fields.splice(0, 4);
    const given = Number(allowed);
    let printed = "";
    const files = new Map(Object.entries({ [PROBE]: probe, "tilemax.request": request, "input.txt": input }));
    fuel = given;
    const exitCode = await run("main.js", text, {
      input,
      files,
      output: (more) => void (printed = (printed + more).slice(-2000)),
      errors() {},
      onRejection: (handler) => void (rejected = handler),
    });
    const answer = exitCode || fuel < 0 ? "" : printed.trim().split(/\s+/).join();
    fs.appendFileSync("tilemax.trace", `${given - fuel} ${answer}\n${files.get("tilemax.trace") ?? ""}\x1e`);
    // Variables that it assigned without declaring them.
    for (const name of Object.keys(globalThis)) if (!globals.has(name)) Reflect.deleteProperty(globalThis, name);
  }
}

Object.assign(globalThis, {
  tilemaxTick() {
    if (--fuel < 0) throw OUT_OF_FUEL;
  },
});
process.on("unhandledRejection", (error) => rejected(error));
// @ts-expect-error A module's code is the body of a function, and the page waits for its result.
return main();
