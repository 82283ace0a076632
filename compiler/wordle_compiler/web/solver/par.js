// Par: the guesses that an ordinary player takes. docs/results.md describes that player.
//
// The habits and the random numbers are those of the compiler's openers/habits.py and openers/kernels/games.py, so both give the same par.

import { keepingLast } from "./sums.js";

const HABITS = { spelling: 0.25, rarity: 0.75, repeat: 0.4, unlisted: 0.5, opening: 2, straying: 1 / 3 };
const GAMES = 2000;
const HIGHEST_LEVEL = 70;
const MISSING_LEVEL = 60;
/** Each simulated game has two random numbers for each of so many turns: one for whether to stray from the words that fit, and one for the word. */
const MOST_TURNS = 128;

/** The random number with this index, from 0 to below 1. The hash is Chris Wellons's lowbias32. */
function randomAt(index) {
  let bits = Math.imul(index ^ (index >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** The numbers of the words that the player knows, and the appeal of every word. */
function vocabularyOf(game) {
  const listed = new Set(game.listed.keys());
  const pairsOf = (word) => game.tilesOf(word).map((tile, at, tiles) => (tiles[at - 1] ?? "") + tile);
  const pairs = new Map();
  for (const pair of [...listed].flatMap(pairsOf)) pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
  const lightest = game.weightOf(game.answers.at(-1));
  const appeal = Float64Array.from(game.words, (word) => {
    const { level } = game.kinds.get(word);
    const spelling = pairsOf(word).reduce((product, pair) => product * (1 + (pairs.get(pair) ?? 0)), 1);
    const familiarity = game.knowsEveryday ? (level > HIGHEST_LEVEL ? MISSING_LEVEL : level) ** -HABITS.rarity : (game.weightOf(word) || lightest) ** 0.25;
    const repeats = game.length - new Set(game.tilesOf(word)).size;
    return spelling ** HABITS.spelling * familiarity * HABITS.repeat ** repeats * (listed.has(word) ? 1 : HABITS.unlisted);
  });
  const known = game.words.filter((word) => (listed.has(word) || game.isEveryday(word)) && game.isProbe(word));
  return { appeal, known: known.map((word) => game.numberOf(word)) };
}

/** The words to draw a guess from, with the running `sums` of their appeal. The answer is left out: `par` counts the chance of guessing it exactly. */
function poolOf(words, appeal, answer) {
  let total = 0;
  const sums = words.map((word) => (total += appeal[word]));
  return { words, sums, total, chanceToMiss: total / (total + appeal[answer]) };
}

function draw({ words, sums, total }, share) {
  let [low, high] = [0, words.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sums[middle] > share * total) high = middle;
    else low = middle + 1;
  }
  return words[low];
}

/** The mean number of guesses for this answer. A lost game counts as the limit plus one. */
export function par(game, word) {
  const { lexicon, limit, mode } = game;
  const { appeal, known: all } = game.original.keep("vocabulary", () => vocabularyOf(game.original));
  const answer = game.numberOf(word);
  const known = poolOf(all.filter((each) => each !== answer), appeal, answer);
  const openers = poolOf(known.words, appeal.map((each) => each ** HABITS.opening), answer);
  const narrowed = (words, guess) => {
    const [codes, [code]] = [lexicon.codes(guess, words), lexicon.codes(guess, [answer])];
    return words.filter((_, at) => codes[at] === code);
  };
  const afterOpener = keepingLast((guess) => narrowed(known.words, guess));
  let total = 0;
  for (let number = 0; number < GAMES; number++) {
    // `share` is the chance that the game is still open. Each turn adds it once.
    let share = openers.chanceToMiss;
    let guess = draw(openers, (number + 0.5) / GAMES);
    let fitting = share && afterOpener(guess);
    const greens = new Set();
    total += 1;
    for (let turn = 2; turn <= limit && share; turn++) {
      if (turn > 2) fitting = narrowed(fitting, guess);
      game.tiles[guess].forEach((tile, at) => tile === game.tiles[answer][at] && greens.add(at));
      const index = 2 * (number * MOST_TURNS + turn);
      const strays = turn < limit && mode !== "ultra" && randomAt(index) < HABITS.straying / 2 ** greens.size;
      const pool = !strays ? poolOf(fitting, appeal, answer) : mode === "normal" ? known : poolOf(lexicon.legalAfter(known.words, guess, answer, mode), appeal, answer);
      total += share;
      share *= pool.chanceToMiss;
      guess = draw(pool, randomAt(index + 1));
    }
    total += share;
  }
  return total / GAMES;
}
