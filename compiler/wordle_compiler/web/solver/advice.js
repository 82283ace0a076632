// The best next guesses from any position.

import { isWon } from "./colours.js";
import { conflictIn } from "./conflicts.js";
import { InputError } from "./errors.js";
import { Ranking } from "./ranking.js";

/** The work, in the scanner's steps, for the best guess, for each further list of guesses, and for avoiding a loss. */
const WORK = { best: 20e6, more: 8e6, rescue: 600e6 };
/** An everyday word is preferred if it costs less than so many guesses more than the best one. */
export const EVERYDAY_MARGIN = 0.02;

/**
 * The `top` best guesses after these rows, other than the words to `avoid`.
 *
 * `everyday` puts first the everyday words that cost under 0.02 more. `followTree` puts first the word that the
 * tree has here: within its opener always, and later only where the tree still suits the game.
 */
export function advise(game, rows, { top = 5, avoid = [], everyday = false, followTree = false } = {}) {
  const { candidates, widened, isWhole } = candidatesAfter(game, rows, avoid);
  const ranking = new Ranking(game, rows, candidates);
  const accepts = offerable(game, ranking, candidates, avoid);
  const planned = plannedGuess(game, rows, ranking, candidates, usable(game, candidates, avoid));
  const follows = followTree && planned?.isBinding;
  const isSettled = follows && top === 1 && (planned.isOpener || !everyday || game.isEveryday(planned.word));

  let proven = !isSettled && findBest(ranking, accepts);
  if (follows && ranking.costOf(planned.word) === undefined) ranking.playOut(planned.word, WORK.more);
  if (top > 1) proven = ranking.improve(accepts, top, WORK.more) && proven;
  const [best] = ranking.ranked(accepts);
  let first = follows ? [planned.word] : [];
  if (everyday && !(follows && (planned.isOpener || game.isEveryday(planned.word)))) {
    first = [...nearlyAsGood(ranking, (word) => accepts(word) && game.isEveryday(word), first[0] ?? best, top), ...first];
  }
  // Unlisted words all count the same in the search, but on the last turn the commoner ones are the better bet.
  if (widened && rows.length + 1 === game.limit) first = playedOut(ranking, candidates.filter(accepts).slice(0, top));
  const words = [...new Set([...first, ...ranking.ranked(accepts)])].slice(0, top);
  if (everyday && game.knowsEveryday && top > 1 && !words.some((word) => game.isEveryday(word))) {
    // The player always gets one familiar word to choose, if there is any.
    const isPlain = (word) => accepts(word) && game.isEveryday(word);
    ranking.improve(isPlain, 1, WORK.more);
    for (const word of ranking.ranked(isPlain).slice(0, 1)) words[Math.min(words.length, top - 1)] = word;
  }
  // A proof is of the order given, among all allowed words but those to avoid.
  proven &&= isWhole && words.every((word, at) => ranking.costOf(word) === ranking.costOf(ranking.ranked(accepts)[at]));
  proven &&= isUnbeaten(ranking, (word) => game.isNeverSuggested(word) && !accepts(word) && !avoid.includes(word), best);
  const results = words.map((word) => ({ word, ...ranking.figuresOf(word), everyday: game.isEveryday(word), canWin: candidates.includes(word) }));
  // Past its opener, a proven tree plays a costlier word only to be safe from the rare words that it covers.
  const isCautious = follows && game.data.coversRareWords && !planned.isOpener && ranking.costOf(planned.word) > ranking.costOf(best ?? planned.word);
  return { candidates, results, proven, widened, cautious: isCautious ? planned.word : null };
}

/** The words to play for: the listed answers that fit or, if none does but those to avoid, the other words that fit. */
export function candidatesAfter(game, rows, avoid = []) {
  const conflict = conflictIn(game, rows);
  if (conflict) throw new InputError(conflict.message);
  if (isWon(rows)) throw new InputError(`the game is already won with ${rows.at(-1)[0]}`);
  const { answers, others } = game.wordsLeft(rows);
  const fitting = game.wordsThatFit(rows);
  const candidates = [answers, others, fitting].find((words) => words.some((word) => !avoid.includes(word)));
  if (!candidates) throw new InputError(`no word fits but ${fitting.join(", ")}, which is to be avoided`);
  const widened = !game.weightOf(candidates[0]);
  // Unless a word that is never suggested was left out, these are all the words that an exact search would play for.
  const isWhole = candidates.length === fitting.filter((word) => !widened === game.weightOf(word) > 0).length;
  return { candidates, widened, isWhole };
}

/** A test for the words that may be offered. If a word that can win tells all the others apart, only words that can win are. */
export function offerable(game, ranking, candidates, avoid = []) {
  const [left, isUsable] = [new Set(candidates), usable(game, candidates, avoid)];
  return ranking.hasPerfectWord(isUsable) ? (word) => left.has(word) && isUsable(word) : isUsable;
}

function usable(game, candidates, avoid) {
  const [left, avoided] = [new Set(candidates), new Set(avoid)];
  return (word) => !avoided.has(word) && (left.has(word) || !game.isNeverSuggested(word));
}

/** Look for the best guess, and for longer if all that were found can lose. Says whether the result is exact. */
export function findBest(ranking, accepts) {
  if (ranking.improve(accepts, 1, WORK.best)) return true;
  return ranking.figuresOf(ranking.ranked(accepts)[0]).lost > 0 && ranking.improve(accepts, 1, WORK.rescue);
}

/** The words that pass the test, lose no more than `best`, and cost less than the margin more. */
export function nearlyAsGood(ranking, accepts, best, top) {
  const below = ranking.costOf(best) + Math.ceil(EVERYDAY_MARGIN * ranking.root.weight);
  if (!accepts(best)) ranking.improve(accepts, 1, WORK.more, below);
  return ranking.ranked(accepts).filter((word) => ranking.costOf(word) < below).slice(0, top);
}

function playedOut(ranking, words) {
  for (const word of words) if (ranking.costOf(word) === undefined) ranking.playOut(word, WORK.more);
  return words;
}

const isUnbeaten = (ranking, accepts, best) =>
  ranking.improve(accepts, 1, WORK.more, ranking.costOf(best)) && !ranking.ranked(accepts).length;

/** The tree's word for these rows, if it has one that may be offered. Its play goes into the ranking if it wins every candidate. */
export function plannedGuess(game, rows, ranking, candidates, accepts) {
  const { tree } = game;
  const position = tree.at(rows);
  if (!position || !accepts(position.guess) || !ranking.root.guesses.includes(game.numberOf(position.guess))) return undefined;
  const isOpener = tree.isInOpener(position);
  if (game.mode === game.original.mode && candidates.every((word) => tree.winning.has(word))) {
    ranking.addPlay(position.guess, (word) => tree.winning.get(word).turn - rows.length);
  }
  return { word: position.guess, isOpener, isBinding: isOpener || game.suitsTreeAfter(rows) };
}
