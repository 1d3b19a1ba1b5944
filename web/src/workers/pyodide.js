const folder = new URL("../vendor/pyodide/", import.meta.url).href;

/** @returns {Promise<import("pyodide").PyodideAPI>} */
export async function startPython() {
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  return loadPyodide({ indexURL: folder, stdout() {}, stderr() {} });
}

/** @param {string} path from the site's root */
export async function fetchBytes(path) {
  const response = await fetch(new URL(`../${path}`, import.meta.url));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.arrayBuffer();
}
