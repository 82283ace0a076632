// What the hard modes forbid.

import { InputError } from "./errors.js";
import { MODES } from "./game.js";

/** The first rule of the game's mode that a guess breaks after these rows, or "". */
export function brokenRule(game, guess, rows) {
  if (game.mode === "normal") return "";
  const letters = game.tilesOf(guess);
  const copies = (list, letter) => list.filter((each) => each === letter).length;
  for (const [index, [earlier, colours]] of rows.entries()) {
    const [played, row] = [game.tilesOf(earlier), index + 1];
    const moved = played.findIndex((letter, at) => colours[at] === "G" && letters[at] !== letter);
    if (moved >= 0) return `letter ${moved + 1} must be ${played[moved]}, which is green in row ${row}`;
    const found = played.filter((_, at) => colours[at] !== "B");
    const missing = found.find((letter) => copies(found, letter) > copies(letters, letter));
    const times = copies(found, missing) > 1 ? ` ${copies(found, missing)} times` : "";
    if (missing) return `it must use ${missing}${times}, which row ${row} found`;
    if (game.mode === "ultra" && game.score(earlier, guess) !== colours) return `it must fit all the colours of row ${row}`;
  }
  return "";
}

/** The first row that breaks the game's mode, as its place `at` and the `rule`, or undefined. */
export const illegalRow = (game, rows) =>
  rows.map(([word], at) => ({ at, rule: brokenRule(game, word, rows.slice(0, at)) })).find(({ rule }) => rule);

export function checkMode(game, rows) {
  const { at, rule } = illegalRow(game, rows) ?? {};
  if (rule) throw new InputError(`guess ${at + 1}, ${rows[at][0]}, is not legal in ${game.mode} mode: ${rule}`);
}

/** This mode or, if a guess broke its rules, the strictest one that none broke. */
export const modeKept = (game, mode, rows) =>
  MODES.slice(0, MODES.indexOf(mode) + 1).reverse().find((each) => !illegalRow(game.withMode(each), rows));
