// What `wordle-tree export --format js` offers. docs/reference/api.md describes it.

import { advise as adviseIn } from "./advice.js";
import { coloursOf } from "./colours.js";
import { data } from "./data.js";
import { InputError, listOf, shown } from "./errors.js";
import { Game } from "./game.js";
import { hint as hintIn } from "./hints.js";
import { readPlayed } from "./played.js";
import { review as reviewIn } from "./review.js";
import { keepingLast } from "./sums.js";
import { findWord, plainWord, readRows, readWord } from "./typing.js";

const MOST_RESULTS = 10000;
const ownGame = new Game(data);

/** The colours of a guess, as "BGBYY". The words need not be allowed ones. */
export function score(guess, answer) {
  const [ours, theirs] = [guess, answer].map((word) => {
    if (typeof word !== "string" || !word.trim()) throw new InputError(`expected a word as text, not ${shown(word)}`);
    if (/[\s:]/.test(word.trim())) throw new InputError(`${shown(word)} is not one word`);
    return ownGame.tilesOf(findWord(ownGame, word) ?? plainWord(word.trim()));
  });
  if (ours.length !== theirs.length) throw new InputError(`${shown(guess)} and ${shown(answer)} differ in length`);
  return coloursOf(ours, theirs);
}

/** The best next guesses after `rows`, such as ["salet:BBBBG"]. */
export function advise(rows = [], options = {}) {
  const { game, top = 5, ...rest } = readOptions(options, ["top", "avoid", "past", "everyday", "opener"]);
  if (!Number.isInteger(top) || top < 1 || top > MOST_RESULTS) throw new InputError(`top must be a whole number from 1 to ${MOST_RESULTS}, not ${shown(top)}`);
  const { candidates, results, proven, widened, safety } = adviseIn(game, readRows(game, rows), { top, ...rest });
  return { candidates: [...candidates], results, proven, widened, safety };
}

/** A hint of a level from 1 to 4. Below 4 it names no word. */
export function hint(rows, level, options = {}) {
  const { game, ...rest } = readOptions(options, ["avoid", "past", "everyday", "opener"]);
  return hintIn(game, readRows(game, rows), level, rest);
}

/** What each guess of a finished game cost, and how lucky its colours were. A last word without colours is the answer. */
export function review(rows, options = {}) {
  const { game, opener } = readOptions(options, ["past", "opener"]);
  const played = readPlayed(game, rows);
  return reviewIn(game, played.rows, { answer: played.answer, opener });
}

function readOptions(options, names) {
  if (options === null || typeof options !== "object" || Array.isArray(options)) {
    throw new InputError(`expected the options as an object with ${listOf(names, "or")}, not ${shown(options)}`);
  }
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  const unknown = given.find(([name]) => !names.includes(name));
  if (unknown) throw new InputError(`unknown option ${shown(unknown[0])}: the options are ${listOf(names)}`);
  const { past, avoid = [], opener = [], everyday = false, ...rest } = Object.fromEntries(given);
  if (typeof everyday !== "boolean") throw new InputError(`everyday must be true or false, not ${shown(everyday)}`);
  const allowed = (words, name) => wordsIn(words, name).map((word) => readWord(ownGame, word));
  return { ...rest, everyday, avoid: allowed(avoid, "avoid"), opener: allowed(opener, "opener"), game: past === undefined ? ownGame : gameAfter(wordsIn(past, "past")) };
}

function wordsIn(given, name) {
  if (!Array.isArray(given) && !(given instanceof Set)) throw new InputError(`${name} must be an array of words, not ${shown(given)}`);
  const words = [...given];
  const wrong = words.findIndex((word) => typeof word !== "string");
  if (wrong >= 0) throw new InputError(`${name} must hold words as text, not ${shown(words[wrong])}`);
  return words;
}

/**
 * A bot gives the same history at every turn, so its game is kept.
 * A history may hold words that this tree does not allow, as the real one does for a short list. They change nothing.
 */
const gameAfter = keepingLast((past) => {
  const wrong = past.find((word) => !findWord(ownGame, word) && ownGame.tilesOf(plainWord(word.trim())).length !== ownGame.length);
  if (wrong !== undefined) throw new InputError(`past holds ${shown(wrong)}, but words have ${ownGame.length} letters`);
  return ownGame.withPast(past.map((word) => findWord(ownGame, word)).filter(Boolean));
});
