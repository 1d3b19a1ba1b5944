// Syntax trees of C and C++, in the fields of Python's `Node`.
import { fetchBytes } from "./pyodide.js";

/** @import {Node} from "web-tree-sitter" */

/** @param {Node} node @param {string | null} role @returns {unknown[]} */
function fieldsOf(node, role) {
  const children = node.children.flatMap((child, index) =>
    child.isNamed && !child.type.endsWith("comment") ? [fieldsOf(child, node.fieldNameForChild(index))] : [],
  );
  const lines = [node.startPosition.row + 1, node.endPosition.row + 1];
  return [node.type, role, node.startIndex, node.endIndex, ...lines, node.hasError, children];
}

/** @param {string} text @param {string} language */
export async function parse(text, language) {
  /** @type {typeof import("web-tree-sitter")} */
  const { Language, Parser } = await import(new URL("../vendor/tree-sitter/web-tree-sitter.js", import.meta.url).href);
  await Parser.init();
  const grammar = await fetchBytes(`vendor/tree-sitter/tree-sitter-${language === "C" ? "c" : "cpp"}.wasm`);
  const parser = new Parser().setLanguage(await Language.load(new Uint8Array(grammar)));
  const tree = /** @type {import("web-tree-sitter").Tree} */ (parser.parse(text));
  const fields = JSON.stringify(fieldsOf(tree.rootNode, null));
  tree.delete();
  parser.delete();
  return fields;
}
