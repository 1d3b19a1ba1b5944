// Sorts and filters the table of a class.

const table = /** @type {HTMLTableElement} */ (document.querySelector(".results"));
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));
const headings = [...table.querySelectorAll("th")];
const rows = [...table.tBodies[0].rows];
const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });

/** Points have decimals, which a collator would take for whole numbers. @param {string} one @param {string} other */
const order = (one, other) => (one && other && Number(one) - Number(other)) || compare(one, other);

// The address holds the view, so that Back from a student's page finds it as it was.
const view = new URLSearchParams(location.hash.slice(1));
filter.value = view.get("filter") ?? "";

/** @param {string} name @param {string} value */
function change(name, value) {
  view.set(name, value);
  show();
  history.replaceState(null, "", `#${view}`);
}

function show() {
  const [column, direction] = (view.get("sort") ?? "").split("-");
  headings.forEach((heading, n) => (heading.ariaSort = column === `${n}` ? direction : null));
  if (headings[Number(column || NaN)]) {
    const sign = direction === "descending" ? -1 : 1;
    rows.sort((a, b) => sign * order(a.cells[+column].textContent, b.cells[+column].textContent));
    table.tBodies[0].append(...rows);
  }
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const row of rows) {
    const texts = [...[...row.cells].map((cell) => cell.textContent), row.dataset.findings ?? ""];
    const cells = texts.map((text) => text.toLowerCase());
    // A word that is a verdict means the verdict: "RE" is also in many sentences.
    const fits = (/** @type {string} */ word) =>
      /^(ac|wa|re|ce|je|[tmo]le)$/.test(word) ? cells.includes(word) : cells.some((cell) => cell.includes(word));
    row.hidden = !words.every(fits);
  }
}

headings.forEach((heading, column) =>
  heading.addEventListener("click", () =>
    change("sort", `${column}-${heading.ariaSort === "ascending" ? "descending" : "ascending"}`),
  ),
);
filter.addEventListener("input", () => change("filter", filter.value));
show();
