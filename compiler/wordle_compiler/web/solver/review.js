// A finished game, turn by turn. The measures are those of the compiler's player/reviewer.py, from a narrower search.

import { candidatesAfter, findBest, offerable, plannedGuess } from "./advice.js";
import { isWon } from "./colours.js";
import { conflictIn } from "./conflicts.js";
import { InputError } from "./errors.js";
import { brokenRule } from "./modes.js";
import { par } from "./par.js";
import { Ranking } from "./ranking.js";
import { sum } from "./sums.js";
import { NOTICEABLE, summaryOf, textOf } from "./wording.js";

/** The work, in the scanner's steps, for playing out one guess. */
const WORK = 20e6;

/** `game` is that of the day. The number of guesses is `expected`, plus `cost`, less `luck`. */
export function review(game, rows, { answer: shown = null } = {}) {
  const conflict = conflictIn(game, rows);
  if (conflict) throw new InputError(conflict.message);
  rows.forEach(([word], turn) => {
    const rule = brokenRule(game, word, rows.slice(0, turn));
    if (rule) throw new InputError(`guess ${turn + 1}, ${word}, is not legal in ${game.mode} mode: ${rule}`);
  });
  const answer = isWon(rows) ? rows.at(-1)[0] : shown;
  const whole = game.withAnswers(answer ? [answer] : candidatesAfter(game, rows).candidates);
  const rated = rows.map(([word], turn) => rate(whole, rows.slice(0, turn), word));
  const onward = isWon(rows) ? 0 : rate(whole, rows).best.expected;
  const turns = rated.map((turn, at) => {
    const { played, best, everyday } = turn;
    const luck = played.expected - 1 - (rated[at + 1]?.best.expected ?? onward);
    const figures = { word: played.word, colours: rows[at][1], candidates: turn.candidates, cost: played.expected - best.expected, luck };
    return { ...figures, better: (everyday ?? best).word, text: textOf({ ...turn, ...figures }, at + 1 >= game.limit) };
  });
  const result = {
    won: isWon(rows) && rows.length <= game.limit,
    guesses: rows.length,
    answer,
    par: answer && par(game, answer),
    expected: rated[0].best.expected,
    cost: sum(turns.map(({ cost }) => cost)),
    luck: sum(turns.map(({ luck }) => luck)),
    turns,
  };
  return { ...result, summary: summaryOf(result) };
}

/** The played word beside the best one, and beside the best everyday word if that is clearly better too. */
function rate(game, rows, word) {
  const candidates = game.likeliestFirst(game.wordsThatFit(rows).filter((each) => game.weightOf(each)));
  const ranking = new Ranking(game, rows, candidates);
  const accepts = offerable(game, ranking, candidates);
  const planned = plannedGuess(game, rows, ranking, candidates, accepts);
  const rating = (each) => ({ word: each, ...ranking.figuresOf(each) });
  // Searching for the best first word would take minutes, so the tree's own stands in for it.
  const isFirst = !rows.length && planned !== undefined;
  const proven = !isFirst && findBest(ranking, accepts);
  for (const each of new Set([isFirst && planned.word, word].filter(Boolean))) ranking.playOut(each, WORK);
  const [found] = ranking.ranked(accepts);
  if (!word) return { best: rating(found) };
  const played = rating(word);
  const isPlanned = planned?.isBinding && planned.word === word && game.isDaily && ranking.costOf(found) < ranking.costOf(word);
  const best = !isPlanned && ranking.costOf(found) < ranking.costOf(word) ? rating(found) : played;
  const isClearlyBetter = (rival) => rival.lost < played.lost || (rival.lost === played.lost && played.expected - rival.expected >= NOTICEABLE);
  const isPlain = (each) => accepts(each) && game.isEveryday(each);
  if (!isFirst && isClearlyBetter(best) && !isPlain(best.word)) ranking.improve(isPlain, 1, WORK, ranking.costOf(word));
  const everyday = isClearlyBetter(best) ? ranking.ranked(isPlain).slice(0, 1).map(rating).find(isClearlyBetter) : undefined;
  return { candidates: candidates.length, played, best, everyday, proven, isPlanned, fits: game.wordsThatFit(rows).includes(word) };
}
