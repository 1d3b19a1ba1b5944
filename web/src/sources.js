// A source file's text, and its language.
const MOST_BYTES = 1e6;

/** The suffix of each language, with a sign of it. The first that fits counts. */
export const LANGUAGES = [
  { name: "Kotlin", suffix: "kt", sign: /^\s*(\w+\s+)?fun\s+\w+\s*\(/m },
  { name: "Swift", suffix: "swift", sign: /^import\s+Foundation\b|\breadLine\(\)!/m },
  { name: "C#", suffix: "cs", sign: /^\s*using\s+System\b|\bConsole\.(ReadLine|Write)/m },
  { name: "Java", suffix: "java", sign: /\bvoid\s+main\s*\(\s*String|^import\s+java\.|\b(int|long)(\[\])+\s+\w+/m },
  { name: "Go", suffix: "go", sign: /^package\s+main\b/m },
  { name: "Rust", suffix: "rs", sign: /\bfn\s+main\s*\(/ },
  { name: "C++", suffix: "cpp", sign: /#\s*include\s*<(bits\/|\w+>)|\busing\s+namespace\b|\bstd::|\bvector\s*<|^\s*(template\s*<|public:)/m },
  { name: "C", suffix: "c", sign: /#\s*include\s*[<"]|\b(int|void)\s+main\s*\(|^(static\s+)?(int|void)[\s*]+\w+\s*\(/m },
  { name: "JavaScript", suffix: "js", sign: /\brequire\s*\(|\bconsole\.log\b|\bprocess\.std|^import\b.*\bfrom\s*["']|^(function\s+\w+\s*\(|(const|let)\s+\w+\s*=)/m },
  { name: "Python", suffix: "py", sign: /^/ },
];
/** @type {Record<string, string>} */
const OTHER_SUFFIXES = { cc: "cpp", cxx: "cpp", "c++": "cpp", cjs: "js", mjs: "js" };

/** @param {string} text */
export const detect = (text) => LANGUAGES.find(({ sign }) => sign.test(text)) ?? LANGUAGES[0];

/** @param {string} name */
export function languageOfFile(name) {
  const suffix = name.toLowerCase().split(".").slice(1).pop() ?? "";
  return LANGUAGES.find((language) => language.suffix === (OTHER_SUFFIXES[suffix] ?? suffix));
}

/** @param {File} file @returns {Promise<string | null>} null if it is no source file */
export async function textOf(file) {
  if (file.size > MOST_BYTES) return null;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  let text;
  try {
    text = new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("euc-kr").decode(bytes); // in browsers, this is all of CP949
  }
  return text.includes("\0") ? null : text.replace(/\r\n?/g, "\n");
}
