// What to play at a position. Advice, hints and reviews all ask here, so they name one word.

import { brokenRule, checkColours } from "./checks.js";
import { isWon } from "./colours.js";
import { InputError } from "./errors.js";
import { Ranking } from "./ranking.js";
import { groupBy, sum } from "./sums.js";

/**
 * The work, in the scanner's steps, for the best guess, for each further list of guesses, and for avoiding a loss.
 * A later position that is searched only for the figures of a plan gets less of the last, since there are many of them.
 */
const WORK = { best: 20e6, more: 8e6, rescue: 500e6, laterRescue: 25e6 };
/** An everyday word is preferred if it costs less than so many guesses more than the best one. */
const EVERYDAY_MARGIN = 0.02;
/** A smaller difference in expected guesses is shown as 0.00, and is not worth a remark. */
export const NOTICEABLE = 0.005;

/**
 * The `top` guesses after these rows. The first is the one to play: that of the player's `opener` or of the tree, or else the best.
 *
 * `avoid` has words not to offer now, and `rejected` words that the player's game does not have at all. Where there is no plan
 * to follow, `everyday` prefers an everyday word that is nearly as good.
 * In the result, `safety` is what the first word costs to be safe from rare words, or 0.
 */
export function advise(game, rows, options = {}) {
  const { top = 5, everyday = false } = options;
  const { candidates, widened, isWhole } = candidatesAfter(game, rows, options);
  const ranking = new Ranking(game, rows, candidates, options.rejected);
  const accepts = offerable(game, ranking, candidates, options.avoid);
  const isFamiliar = (word) => accepts(word) && game.isEveryday(word);
  const plan = planAt(game, rows, candidates, options);
  let proven = !(plan?.isFixed && top === 1) && findBest(ranking, accepts, options.rescueWork);
  const safety = plan?.isCautious ? priceOf(ranking, plan.word, accepts) : 0;
  if (plan) ratePlan(game, rows, ranking, candidates, plan, options);

  const [best] = ranking.ranked(accepts);
  let first = [best];
  if (plan?.isFollowed) first = [plan.word];
  // Unlisted words all count the same in the search, but on the last turn the commoner ones are the better bet.
  else if (widened && rows.length + 1 === game.limit) first = playedOut(ranking, candidates.filter(accepts).slice(0, top));
  else if (everyday) first = [nearlyAsGood(ranking, isFamiliar, best) ?? best];

  // The first word is settled before the others are looked for, so that it does not depend on `top`.
  if (top > 1) proven = ranking.improve(accepts, top, WORK.more) && proven;
  const words = [...new Set([...first, ...ranking.ranked(accepts)])].slice(0, top);
  if (everyday && game.knowsEveryday && top > 1 && !words.some((word) => game.isEveryday(word))) {
    // The player always gets one familiar word to choose, if there is any.
    ranking.improve(isFamiliar, 1, WORK.more);
    for (const word of ranking.ranked(isFamiliar).slice(0, 1)) words[Math.min(words.length, top - 1)] = word;
  }
  proven &&= isWhole && !ranking.isPlanDearer && words.every((word, at) => ranking.costOf(word) === ranking.costOf(ranking.ranked(accepts)[at]));
  const results = words.map((word) => ({ word, ...ranking.figuresOf(word), everyday: game.isEveryday(word), canWin: candidates.includes(word) }));
  return { candidates, results, proven, widened, safety, isPlanned: Boolean(plan?.isFollowed) };
}

/** The words to play for: the listed answers that fit or, if none does but those to avoid, the other words that fit. */
export function candidatesAfter(game, rows, { avoid = [], rejected = [] } = {}) {
  checkColours(game, rows);
  if (isWon(rows)) throw new InputError(`the game is already won with ${rows.at(-1)[0]}`);
  const { answers, others } = game.wordsLeft(rows);
  const fitting = game.wordsThatFit(rows);
  const kinds = [answers, others, fitting].map((words) => words.filter((word) => !rejected.includes(word)));
  const candidates = kinds.find((words) => words.some((word) => !avoid.includes(word)));
  // A hint may show this message, so it names no word.
  if (!candidates) throw new InputError("every word that fits has been ruled out");
  const widened = !game.weightOf(candidates[0]);
  // `wordsLeft` hides slurs and extra words while others fit. If it hid one of this kind, a search of the rest proves nothing.
  const isWhole = candidates.length === fitting.filter((word) => !widened === game.weightOf(word) > 0 && !rejected.includes(word)).length;
  return { candidates, widened, isWhole };
}

/** A test for the words that may be offered. If a word that can win tells all the others apart, only words that can win are. */
export function offerable(game, ranking, candidates, avoid = []) {
  const [left, avoided] = [new Set(candidates), new Set(avoid)];
  const isUsable = (word) => !avoided.has(word) && (left.has(word) || game.isProbe(word));
  return ranking.hasPerfectWord(isUsable) ? (word) => left.has(word) && isUsable(word) : isUsable;
}

/** Look for the best guess, and for longer if all that were found can lose. Says whether the result is exact. */
export function findBest(ranking, accepts, rescueWork = WORK.rescue) {
  if (ranking.improve(accepts, 1, WORK.best)) return true;
  return ranking.figuresOf(ranking.ranked(accepts)[0]).lost > 0 && ranking.rescue(accepts, rescueWork);
}

/**
 * The `word` that the player's opener or the tree has for these rows, if there is one and it may be played.
 *
 * It `isFollowed` unless the tree no longer suits the game. It `isFixed` if it belongs to an opener or an override, and
 * `isCautious` if the tree chose it with rare words in mind.
 */
export function planAt(game, rows, candidates, { opener = [], avoid = [], rejected = [] }) {
  const isPlayable = (word) => word && ![...avoid, ...rejected].includes(word) && !brokenRule(game, word, rows);
  const own = opener[rows.length];
  if (isPlayable(own) && rows.every(([guess], at) => guess === opener[at])) return { word: own, isFollowed: true, isFixed: true, isOpener: true };
  const position = game.tree.at(rows);
  if (!isPlayable(position?.guess) || (game.isNeverSuggested(position.guess) && !candidates.includes(position.guess))) return undefined;
  const isOpener = game.tree.isInOpener(position);
  if (!isOpener && game.mode !== game.original.mode) return undefined;
  const isFollowed = isOpener || game.suitsTreeAfter(rows);
  const isFixed = isOpener || (isFollowed && game.tree.isOverridden(rows));
  return { word: position.guess, isFollowed, isFixed, isOpener, isCautious: isFollowed && !isFixed && game.data.coversRareWords };
}

/** How many more guesses this word takes than the best one, if each is followed by the best play. */
function priceOf(ranking, word, accepts) {
  const [best] = ranking.ranked(accepts);
  if (word !== best) ranking.playOut(word, WORK.more);
  const price = ranking.figuresOf(word).expected - ranking.figuresOf(best).expected;
  return price >= NOTICEABLE ? price : 0;
}

/** Give the planned word its cost. A search would not keep to the plan afterwards, and so would promise too little. */
function ratePlan(game, rows, ranking, candidates, { word }, options) {
  const goesOn = game.tree.at(rows)?.guess === word || options.opener?.length > rows.length + 1;
  if (rows.length && goesOn) ranking.fixFigures(word, figuresOfPlay(game, rows, candidates, word, options));
  // From the first turn, following the advice would mean playing every game there is. The tree's own play stands in for that.
  else if (!ranking.addTreePlay(word, rows)) playedOut(ranking, [word]);
}

/** The guesses to expect, and the chance of a loss, if this word is played and the advice is followed from then on. */
function figuresOfPlay(game, rows, candidates, word, { everyday, opener, rejected }) {
  const options = { everyday, opener, rejected, top: 1, rescueWork: WORK.laterRescue };
  const weightOf = (words) => sum(words.map((each) => game.weightOf(each) || 1));
  const figures = { expected: 1, lost: rows.length >= game.limit ? weightOf(candidates.filter((each) => each === word)) / weightOf(candidates) : 0 };
  for (const [colours, words] of groupBy(candidates.filter((each) => each !== word), (each) => game.score(word, each))) {
    const later = [...rows, [word, colours]];
    const plan = planAt(game, later, words, options);
    const isSettled = plan ? plan.isFollowed : words.length === 1;
    const next = isSettled ? figuresOfPlay(game, later, words, plan?.word ?? words[0], options) : advise(game, later, options).results[0];
    for (const name of ["expected", "lost"]) figures[name] += (weightOf(words) / weightOf(candidates)) * next[name];
  }
  return figures;
}

/** The best word that passes the test, if it loses no more than `rival` and costs less than the margin more. */
function nearlyAsGood(ranking, accepts, rival) {
  const below = ranking.costOf(rival) + Math.ceil(EVERYDAY_MARGIN * ranking.root.weight);
  if (!accepts(rival)) ranking.improve(accepts, 1, WORK.more, below);
  return ranking.ranked(accepts).find((word) => ranking.costOf(word) < below);
}

function playedOut(ranking, words) {
  for (const word of words) if (ranking.costOf(word) === undefined) ranking.playOut(word, WORK.more);
  return words;
}
