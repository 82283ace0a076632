// Whether rows can have been played: what the hard modes forbid, and which rows are to blame when no word fits their colours.

import { isWon } from "./colours.js";
import { InputError, listOf } from "./errors.js";
import { MODES } from "./game.js";
import { groupBy, sum } from "./sums.js";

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

const MOST_MENDS = 4;

/** Null if a word fits. Otherwise the `rows` in conflict, the nearest `mends`, and a `message` that names both. */
export function conflictIn(game, rows) {
  const won = rows.slice(0, -1).findIndex((row) => isWon([row]));
  if (won >= 0) return { rows: [won], mends: [], message: `row ${won + 1} is all green, but rows follow it` };
  if (game.wordsThatFit(rows).length) return null;
  const given = rows.map(([guess]) => game.words.map((word) => game.score(guess, word)));
  const fitting = (places) => places.reduce((left, at) => left.filter((number) => given[at][number] === rows[at][1]), [...game.words.keys()]);
  const blamed = conflictingRows([...rows.keys()], (places) => !fitting(places).length);
  const mends = nearMends(blamed.flatMap((at) => {
    const groups = groupBy(fitting([...rows.keys()].filter((other) => other !== at)), (number) => given[at][number]);
    return [...groups].map(([colours, numbers]) => mendOf(game, rows, at, colours, numbers));
  }));
  const named = blamed.map((at) => `row ${at + 1} (${rows[at].join(":")})`);
  const cause = named.length > 1 ? `${listOf(named)} together: check their colours` : `${named[0]}: check its colours`;
  const offers = mends.map(({ at, word, colours }) => `row ${at + 1} as ${word}:${colours}`);
  return { rows: blamed, mends, message: `no allowed word fits ${cause}${mends.length ? `; a word fits with ${listOf(offers, "or")}` : ""}` };
}

export function checkColours(game, rows) {
  const conflict = conflictIn(game, rows);
  if (conflict) throw new InputError(conflict.message);
}

/** A set of rows that no word fits, but that some word fits once any one of them is left out. */
function conflictingRows(places, conflict) {
  const alone = places.find((at) => conflict([at]));
  const without = (kept, spared) => kept.filter((at) => at !== spared);
  return alone === undefined ? places.reduce((kept, at) => (conflict(without(kept, at)) ? without(kept, at) : kept), places) : [alone];
}

/** Other colours for one row. `slips` counts the tiles that change, except where two copies of a letter only swap their colours. */
function mendOf(game, rows, at, colours, numbers) {
  const [word, given] = rows[at];
  const coloured = (row) => game.tilesOf(word).map((tile, place) => tile + row[place]);
  const unused = coloured(colours);
  const slips = coloured(given).filter((tile) => !(unused.includes(tile) && unused.splice(unused.indexOf(tile), 1))).length;
  return { at, word, colours, slips, weight: sum(numbers.map((number) => game.weightOf(game.words[number]))), count: numbers.length };
}

/** The mends that change the fewest tiles. Those that leave likelier words come first. */
function nearMends(all) {
  const mends = all.filter(({ word, colours }) => !isWon([[word, colours]]));
  mends.sort((a, b) => a.slips - b.slips || b.weight - a.weight || b.count - a.count);
  const near = mends.filter(({ slips }) => slips <= Math.max(1, mends[0].slips));
  return near.slice(0, MOST_MENDS);
}
