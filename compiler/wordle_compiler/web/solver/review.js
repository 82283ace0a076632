// A finished game, turn by turn. The measures are those of the compiler's player/reviewer.py, from a narrower search.

import { NOTICEABLE, candidatesAfter, findBest, offerable, planAt } from "./advice.js";
import { isWon } from "./colours.js";
import { conflictIn } from "./conflicts.js";
import { InputError } from "./errors.js";
import { checkMode } from "./modes.js";
import { par } from "./par.js";
import { Ranking } from "./ranking.js";
import { sum } from "./sums.js";
import { summaryOf, textOf } from "./wording.js";

/**
 * The work, in the scanner's steps, for playing out a guess, for a first word that is not charged, and for finding an everyday word.
 * The first is generous, because any good play that it misses makes the guess look worse.
 */
const WORK = { played: 150e6, opener: 50e6, everyday: 20e6 };
/** Up to so many answers, the best first word is soon found. */
const MOST_FOR_FIRST_WORD = 100;

/**
 * `game` is that of the day. `expected`, plus `cost`, less `luck`, is the number of `guesses` plus those that were `stillNeeded`.
 *
 * That last figure is 0 if the answer was found. Otherwise it is what the best play would still have taken, on average.
 * A guess of the player's `opener`, or of the daily solver, is not charged: what it gives up is part of `expected`. `safety` is
 * the part that went on being safe from rare words.
 */
export function review(game, rows, { answer: shown = null, opener = [] } = {}) {
  const conflict = conflictIn(game, rows);
  if (conflict) throw new InputError(conflict.message);
  checkMode(game, rows);
  const answer = isWon(rows) ? rows.at(-1)[0] : shown;
  const whole = game.withAnswers(answer ? [answer] : candidatesAfter(game, rows).candidates);
  const rateTurn = (word, earlier) => rate(whole, earlier, word, plannedBy(game, earlier, word, opener));
  // The first turn takes longest, and is the same in every game that opens with its word.
  const rated = rows.map(([word], turn) => (turn ? rateTurn(word, rows.slice(0, turn)) : whole.keep(`opening ${word} ${word === opener[0]}`, () => rateTurn(word, []))));
  const stillNeeded = isWon(rows) ? 0 : rate(whole, rows).best.expected;
  const turns = rated.map((turn, at) => {
    const { played, best, everyday, planned } = turn;
    const extra = played.expected - best.expected;
    const luck = played.expected - 1 - (rated[at + 1]?.best.expected ?? stillNeeded);
    const figures = { guess: played.word, colours: rows[at][1], candidates: turn.candidates, cost: planned ? 0 : extra, luck };
    figures.safety = planned === "solver" ? Math.max(0, extra) : 0;
    return { ...figures, best: planned ? played.word : best.word, everyday: everyday?.word ?? null, text: textOf({ ...turn, ...figures }, at + 1, game.limit) };
  });
  const result = {
    won: isWon(rows) && rows.length <= game.limit,
    guesses: rows.length,
    answer,
    par: answer && par(game, answer),
    expected: rated[0].best.expected + sum(rated.map(({ planned, played, best }) => (planned ? played.expected - best.expected : 0))),
    safety: sum(turns.map(({ safety }) => safety)),
    proven: rated.every(({ proven }) => proven),
    cost: sum(turns.map(({ cost }) => cost)),
    luck: sum(turns.map(({ luck }) => luck)),
    stillNeeded,
    turns,
  };
  return { ...result, summary: summaryOf(result, game.limit, rated[0].planned && rows[0][0]) };
}

/** "own" if this word belongs to the player's opener, "solver" if the daily solver plays it here, and else null. */
function plannedBy(game, rows, word, opener) {
  const plan = planAt(game, rows, [word], { opener });
  if (!plan?.isFollowed || plan.word !== word) return null;
  return plan.isOpener && word === opener[rows.length] ? "own" : game.isDaily ? "solver" : null;
}

/** The played word beside the best one, and beside the best everyday word if that is clearly better too. */
function rate(game, rows, word, planner) {
  const candidates = game.likeliestFirst(game.wordsThatFit(rows).filter((each) => game.weightOf(each)));
  const ranking = new Ranking(game, rows, candidates);
  const accepts = offerable(game, ranking, candidates);
  const treeWord = game.tree.at(rows)?.guess;
  if (treeWord && accepts(treeWord)) ranking.addTreePlay(treeWord, rows);
  const rating = (each) => ({ word: each, ...ranking.figuresOf(each) });
  // Searching for the best first word would take minutes, so the tree's own stands in for it.
  const isFirst = !rows.length && accepts(treeWord) && candidates.length > MOST_FOR_FIRST_WORD;
  const isBestExact = !isFirst && findBest(ranking, accepts);
  if (isFirst && !planner && word !== treeWord) ranking.playOut(treeWord, WORK.played);
  const isPlayedExact = Boolean(word) && ranking.playOut(word, planner && !rows.length ? WORK.opener : WORK.played);
  const [found] = ranking.ranked(accepts);
  if (!word) return { best: rating(found) };
  const played = rating(word);
  const isBeaten = ranking.costOf(found) < ranking.costOf(word) && !(planner && !rows.length);
  const best = isBeaten ? rating(found) : played;
  // Where the solver's word is also the best, the review says that it is the best.
  const planned = isBeaten || !rows.length ? planner : null;
  const isClearlyBetter = (rival) =>
    !planned && (rival.lost < played.lost || (rival.lost === played.lost && played.expected - rival.expected >= NOTICEABLE));
  const isFamiliar = (each) => accepts(each) && game.isEveryday(each);
  if (!isFirst && isClearlyBetter(best) && !isFamiliar(best.word)) ranking.improve(isFamiliar, 1, WORK.everyday, ranking.costOf(word));
  const everyday = isClearlyBetter(best) ? ranking.ranked(isFamiliar).slice(0, 1).map(rating).find(isClearlyBetter) : undefined;
  const proven = isBestExact && (isPlayedExact || !isBeaten);
  return { candidates: candidates.length, played, best, everyday, proven, isPlayedExact, planned, fits: game.wordsThatFit(rows).includes(word) };
}
