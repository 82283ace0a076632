// Which rows are to blame when no word fits the colours, and how a slip could be mended.

import { isWon } from "./colours.js";
import { listOf } from "./errors.js";
import { groupBy } from "./sums.js";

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
  const weight = numbers.reduce((total, number) => total + game.weightOf(game.words[number]), 0);
  return { at, word, colours, slips, weight, count: numbers.length };
}

/** The mends that change the fewest tiles. Those that leave likelier words come first. */
function nearMends(all) {
  const mends = all.filter(({ word, colours }) => !isWon([[word, colours]]));
  mends.sort((a, b) => a.slips - b.slips || b.weight - a.weight || b.count - a.count);
  const near = mends.filter(({ slips }) => slips <= Math.max(1, mends[0].slips));
  return near.slice(0, MOST_MENDS).map(({ at, word, colours }) => ({ at, word, colours }));
}
