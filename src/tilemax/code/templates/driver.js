const tilemax_holds = (value, rank) =>
  rank ? Array.isArray(value) && value.every((item) => tilemax_holds(item, rank - 1)) : !(value instanceof Object);
const tilemax_moved = (result, given, rank) =>
  [result, ...Object.values(result ?? {}), given].find((one) => tilemax_holds(one, rank));
const tilemax_lines = require("fs").readFileSync("input.txt", "utf8").trim().split("\n");
const tilemax_size = Number(tilemax_lines[0]), tilemax_choice = Number(tilemax_lines[tilemax_size + 1]);
const tilemax_board = tilemax_lines.slice(1, -1).map((line) => line.split(" ").map(Number));
CALLS
process.exit(0);
