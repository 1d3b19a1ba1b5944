// What survives a reload. Later versions must still read this key and these fields.
const KEY = "tilemax.v1";

export const saved = { code: "", name: "", language: "", moves: "5", lang: "", theme: "" };

try {
  const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
  for (const [field, value] of Object.entries(stored)) {
    if (typeof value === "string") Object.assign(saved, { [field]: value });
  }
} catch {
  // Storage may be forbidden or damaged; the page works without it.
}

/** @param {Partial<typeof saved>} changes */
export function save(changes) {
  Object.assign(saved, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // As above.
  }
}
