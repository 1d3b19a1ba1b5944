// The search kernel, as tilemax/browser/kernel.py calls it.

/** @param {ArrayBuffer} bytes */
export async function loadKernel(bytes) {
  /** @type {(nodes: number) => boolean} */
  let keepGoing = () => true;
  const host = { keepGoing: (/** @type {number} */ nodes) => keepGoing(nodes) };
  const { instance } = await WebAssembly.instantiate(bytes, { host });
  const kernel = /** @type {any} */ (instance.exports);
  const memoryAt = (/** @type {number} */ address, /** @type {number} */ length) =>
    new Uint8Array(kernel.memory.buffer, address, length);
  const encoder = new TextEncoder();
  kernel.fillHashKeys();

  return {
    newTable: (/** @type {number} */ size) => kernel.newTable(size),
    freeTable: (/** @type {number} */ table) => kernel.freeTable(table),
    onTick: (/** @type {typeof keepGoing} */ callback) => void (keepGoing = callback),

    /**
     * The nodes, and after a colon the line, if there is one. Strings cross to Python fastest.
     * @param {number} table @param {string} cells @param {number} size @param {number} target @param {number} moves
     */
    findLine(table, cells, size, target, moves) {
      encoder.encodeInto(cells, memoryAt(kernel.cells(), cells.length));
      const length = kernel.findLine(table, size, target, moves);
      if (length < 0) return `${kernel.untoldNodes()}`;
      const line = [...memoryAt(kernel.reversedLine(), length)].reverse();
      return `${kernel.untoldNodes()}:${String.fromCharCode(...line)}`;
    },
  };
}
