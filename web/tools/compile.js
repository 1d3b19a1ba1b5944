// Bundles the page's scripts and compiles the kernel into the folder that is its argument.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { commands, runLLVM } from "@yowasp/clang";
import { build } from "esbuild";

const outdir = process.argv[2];
const NATIVE = "../src/tilemax/search/engines/native";
const WORKERS = ["tilemax", "python", "javascript", "wasi", "compiler"];

await build({
  entryPoints: ["src/main.js", "src/waiting.js", ...WORKERS.map((name) => `src/workers/${name}.js`)],
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});

/** @type {Record<string, Uint8Array>} */
const files = { "kernel.c": await readFile("native/kernel.c") };
for (const name of await readdir(NATIVE)) files[name] = await readFile(join(NATIVE, name));
const flags = ["-O2", "-std=c11", "-msimd128", "-Wall", "-Werror", "-nostartfiles", "-Wl,--no-entry,-s,-z,stack-size=1048576"];
await runLLVM(undefined, undefined, { fetchProgress() {} }); // loads it without a word
const made = await commands.clang([...flags, "kernel.c", "portable.c", "sweep128.c", "-o", "kernel.wasm"], files);
await writeFile(join(outdir, "kernel.wasm"), /** @type {any} */ (made)["kernel.wasm"]);
