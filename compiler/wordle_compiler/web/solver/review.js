// A finished game, turn by turn. The measures are those of the compiler's player/reviewer.py, from a narrower search.

import { candidatesAfter, findBest, offerable, plannedGuess } from "./advice.js";
import { isWon } from "./colours.js";
import { conflictIn } from "./conflicts.js";
import { InputError } from "./errors.js";
import { checkMode } from "./modes.js";
import { par } from "./par.js";
import { Ranking } from "./ranking.js";
import { sum } from "./sums.js";
import { NOTICEABLE, summaryOf, textOf } from "./wording.js";

/** The work, in the scanner's steps, for playing out a guess, and for finding an everyday one. Any play that the first misses is charged to the player. */
const WORK = { played: 150e6, everyday: 20e6 };
/** Up to so many answers, the best first word is soon found. */
const MOST_FOR_FIRST_WORD = 100;

/**
 * `game` is that of the day. `expected`, plus `cost`, less `luck`, is the number of `guesses` plus those that were `stillNeeded`.
 *
 * That last figure is 0 if the answer was found. Otherwise it is what the best play would still have taken, on average.
 */
export function review(game, rows, { answer: shown = null } = {}) {
  const conflict = conflictIn(game, rows);
  if (conflict) throw new InputError(conflict.message);
  checkMode(game, rows);
  const answer = isWon(rows) ? rows.at(-1)[0] : shown;
  const whole = game.withAnswers(answer ? [answer] : candidatesAfter(game, rows).candidates);
  const rateTurn = (word, earlier) => rate(whole, earlier, word, followsSolver(game, earlier, word));
  // The first turn takes longest, and is the same in every game that opens with its word.
  const rated = rows.map(([word], turn) => (turn ? rateTurn(word, rows.slice(0, turn)) : whole.keep(`opening ${word}`, () => rateTurn(word, []))));
  const stillNeeded = isWon(rows) ? 0 : rate(whole, rows).best.expected;
  const turns = rated.map((turn, at) => {
    const { played, best, everyday } = turn;
    const luck = played.expected - 1 - (rated[at + 1]?.best.expected ?? stillNeeded);
    const figures = { guess: played.word, colours: rows[at][1], candidates: turn.candidates, cost: played.expected - best.expected, luck };
    return { ...figures, best: best.word, everyday: everyday?.word ?? null, text: textOf({ ...turn, ...figures }, at + 1, game.limit) };
  });
  const result = {
    won: isWon(rows) && rows.length <= game.limit,
    guesses: rows.length,
    answer,
    par: answer && par(game, answer),
    expected: rated[0].best.expected,
    cost: sum(turns.map(({ cost }) => cost)),
    luck: sum(turns.map(({ luck }) => luck)),
    stillNeeded,
    turns,
  };
  return { ...result, summary: summaryOf(result, game.limit) };
}

/** Whether the daily solver plays this word. It keeps to its opener, and gives up a little to be safe from rare words. */
function followsSolver(game, rows, word) {
  const position = game.tree.at(rows);
  return game.isDaily && position?.guess === word && (game.tree.isInOpener(position) || game.suitsTreeAfter(rows));
}

/** The played word beside the best one, and beside the best everyday word if that is clearly better too. */
function rate(game, rows, word, follows) {
  const candidates = game.likeliestFirst(game.wordsThatFit(rows).filter((each) => game.weightOf(each)));
  const ranking = new Ranking(game, rows, candidates);
  const accepts = offerable(game, ranking, candidates);
  const planned = plannedGuess(game, rows, ranking, candidates, accepts);
  const rating = (each) => ({ word: each, ...ranking.figuresOf(each) });
  // Searching for the best first word would take minutes, so the tree's own stands in for it.
  const isFirst = !rows.length && planned !== undefined && candidates.length > MOST_FOR_FIRST_WORD;
  const proven = !isFirst && findBest(ranking, accepts);
  for (const each of new Set([isFirst && planned.word, word].filter(Boolean))) ranking.playOut(each, WORK.played);
  const [found] = ranking.ranked(accepts);
  if (!word) return { best: rating(found) };
  const played = rating(word);
  const isPlanned = follows && (!rows.length || ranking.costOf(found) < ranking.costOf(word));
  const best = !isPlanned && ranking.costOf(found) < ranking.costOf(word) ? rating(found) : played;
  const isClearlyBetter = (rival) => rival.lost < played.lost || (rival.lost === played.lost && played.expected - rival.expected >= NOTICEABLE);
  const isPlain = (each) => accepts(each) && game.isEveryday(each);
  if (!isFirst && isClearlyBetter(best) && !isPlain(best.word)) ranking.improve(isPlain, 1, WORK.everyday, ranking.costOf(word));
  const everyday = isClearlyBetter(best) ? ranking.ranked(isPlain).slice(0, 1).map(rating).find(isClearlyBetter) : undefined;
  return { candidates: candidates.length, played, best, everyday, proven, isPlanned, fits: game.wordsThatFit(rows).includes(word) };
}
