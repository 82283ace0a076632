// A finished game, turn by turn. The measures and the sentences are those of the compiler's review, from a narrower search.
// In the sentences a figure is never negative: the words around it say which way it goes.

import { NOTICEABLE, candidatesAfter, findBest, offerable, planAt } from "./advice.js";
import { checkColours, checkMode } from "./checks.js";
import { isWon } from "./colours.js";
import { counted, inGuesses, size } from "./errors.js";
import { par } from "./par.js";
import { Ranking } from "./ranking.js";
import { sum } from "./sums.js";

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
  checkColours(game, rows);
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

/** A guess gets the first grade whose cost it is below. */
const GRADES = [[0.05, "an excellent"], [0.15, "a good"], [0.35, "a fair"], [Infinity, "a costly"]];
const SOME_LUCK = 0.1;
const MUCH_LUCK = 0.5;

const chance = (share) => (share < 0.01 ? "under 1%" : `${Math.round(100 * share)}%`);
const isWin = ({ colours }) => /^G+$/.test(colours);

function textOf(turn, number, limit) {
  const left = turn.candidates === 1 ? "Only 1 word was left." : `${counted(turn.candidates, "word")} were left.`;
  return [left, ...choice(turn, number), luckOf(turn, number >= limit)].filter(Boolean).join(" ");
}

function choice(turn, number) {
  const { candidates, played, best, everyday, cost, proven } = turn;
  if (candidates === 1 && isWin(turn)) return ["You found it."];
  if (turn.planned === "own") return [`${played.word} is your own opener, so it is not charged.`];
  if (turn.planned && number === 1) return [`The solver opens with ${played.word} too.`];
  if (turn.planned) {
    const price = turn.safety >= NOTICEABLE ? ` That costs ${inGuesses(turn.safety)} on average.` : "";
    return [`The solver plays ${played.word} here too, to be safe from rare words.${price}`];
  }
  if (candidates === 1) return [`It was ${best.word}, so ${played.word} cost you a whole guess.`];
  const isRisky = played.lost > best.lost;
  if (!isRisky && cost < NOTICEABLE) return [`${proven ? "No guess was better" : "No better guess was found"} than ${played.word}.`];
  const [, grade] = GRADES.find(([most]) => cost < most);
  const verdict = isRisky
    ? risk(turn)
    : `Playing ${played.word} was ${grade} choice: it cost ${turn.isPlayedExact ? "" : "about "}${inGuesses(cost)} against the best one${proven ? "" : " found"}, ${best.word}.`;
  const gain = everyday && (everyday.lost < played.lost ? "been safer" : `saved ${inGuesses(played.expected - everyday.expected)}`);
  return [
    verdict,
    !turn.fits && "Your word did not fit the earlier colours, so it could not win.",
    everyday && everyday.word !== best.word && `The everyday word ${everyday.word} would have ${gain}.`,
  ];
}

function risk({ played, best, cost, isPlayedExact }) {
  const rival = best.lost ? `With ${best.word} it was lower.` : `With ${best.word} you were sure to win.`;
  const price = cost > 0 ? ` Your choice also cost ${inGuesses(cost)}.` : ` On average, though, your choice saved ${inGuesses(cost)}.`;
  const danger = isPlayedExact ? "was risky: your chance of losing was" : "may have been risky: with the best play found after it, your chance of losing was";
  return `Playing ${played.word} ${danger} ${chance(played.lost)}. ${rival}${Math.abs(cost) >= NOTICEABLE ? price : ""}`;
}

function luckOf(turn, isLast) {
  if (turn.candidates === 1) return "";
  if (isWin(turn)) return `It was the answer.${turn.luck >= NOTICEABLE ? ` That luck saved you ${inGuesses(turn.luck)}.` : ""}`;
  if (isLast) return `It was not the answer.${turn.luck <= -NOTICEABLE ? ` That bad luck cost you ${inGuesses(turn.luck)}.` : ""}`;
  if (Math.abs(turn.luck) < SOME_LUCK) return "The colours were neither lucky nor unlucky.";
  const very = Math.abs(turn.luck) >= MUCH_LUCK ? "very " : "";
  return `The colours were ${very}${turn.luck > 0 ? "lucky: they saved" : "unlucky: they cost"} you ${inGuesses(turn.luck)}.`;
}

/** `opener` is the first word if it was not charged, and else null. */
function summaryOf(review, limit, opener) {
  const change = (amount) => `${amount > 0 ? "added" : "saved"} ${size(amount)}`;
  const choices = Math.abs(review.cost) >= NOTICEABLE ? change(review.cost) : "added nothing";
  const chances = Math.abs(review.luck) >= NOTICEABLE ? `${review.luck > 0 ? "good" : "bad"} luck ${change(-review.luck)}` : "luck played no part";
  const { guesses: made, stillNeeded } = review;
  const rest = stillNeeded ? ` That makes ${size(made + stillNeeded)}: the ${made} that you played, and ${size(stillNeeded)} more to find the answer.` : "";
  const best = `The best play${review.proven ? "" : " found"}${opener ? ` after ${opener}` : ""} takes ${size(review.expected - review.safety)} guesses on average.`;
  const safety = review.safety >= NOTICEABLE ? `playing safe added ${size(review.safety)}, ` : "";
  return `${outcomeOf(review, limit)} ${best} Your choices ${choices}, ${safety}and ${chances}.${rest}`;
}

function outcomeOf({ won, guesses: taken, stillNeeded, answer, par }, limit) {
  const outcome = won ? `You won in ${taken}.` : stillNeeded && taken < limit ? "The game is not over." : "The game was lost.";
  if (par === null) return outcome;
  const gap = Number(par.toFixed(1)) - taken;
  const against = gap ? `${Math.abs(gap).toFixed(1)} ${gap > 0 ? "better" : "worse"} than par` : "level with par";
  return `${outcome} Par for ${answer} is ${par.toFixed(1)}${won ? `, so you were ${against}` : ""}.`;
}
