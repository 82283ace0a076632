// A review in plain words, as the compiler's player/review.py gives it. A figure is never negative: the words around it say which way it goes.

import { NOTICEABLE } from "./advice.js";
import { counted } from "./errors.js";

/** A guess gets the first grade whose cost it is below. */
const GRADES = [[0.05, "an excellent"], [0.15, "a good"], [0.35, "a fair"], [Infinity, "a costly"]];
const SOME_LUCK = 0.1;
const MUCH_LUCK = 0.5;

const size = (amount) => Math.abs(amount).toFixed(2);
export const inGuesses = (amount) => `${size(amount)} ${size(amount).startsWith("0") ? "of a guess" : "guesses"}`;
const chance = (share) => (share < 0.01 ? "under 1%" : `${Math.round(100 * share)}%`);
const isWin = ({ colours }) => /^G+$/.test(colours);

export function textOf(turn, number, limit) {
  const left = turn.candidates === 1 ? "Only 1 word was left." : `${counted(turn.candidates, "word")} were left.`;
  return [left, ...choice(turn, number), luck(turn, number >= limit)].filter(Boolean).join(" ");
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

function luck(turn, isLast) {
  if (turn.candidates === 1) return "";
  if (isWin(turn)) return `It was the answer.${turn.luck >= NOTICEABLE ? ` That luck saved you ${inGuesses(turn.luck)}.` : ""}`;
  if (isLast) return `It was not the answer.${turn.luck <= -NOTICEABLE ? ` That bad luck cost you ${inGuesses(turn.luck)}.` : ""}`;
  if (Math.abs(turn.luck) < SOME_LUCK) return "The colours were neither lucky nor unlucky.";
  const very = Math.abs(turn.luck) >= MUCH_LUCK ? "very " : "";
  return `The colours were ${very}${turn.luck > 0 ? "lucky: they saved" : "unlucky: they cost"} you ${inGuesses(turn.luck)}.`;
}

/** `opener` is the first word if it was not charged, and else null. */
export function summaryOf(review, limit, opener) {
  const change = (amount) => `${amount > 0 ? "added" : "saved"} ${size(amount)}`;
  const choices = Math.abs(review.cost) >= NOTICEABLE ? change(review.cost) : "added nothing";
  const chances = Math.abs(review.luck) >= NOTICEABLE ? `${review.luck > 0 ? "good" : "bad"} luck ${change(-review.luck)}` : "luck played no part";
  const { guesses: made, stillNeeded } = review;
  const rest = stillNeeded ? ` That makes ${size(made + stillNeeded)}: the ${made} that you played, and ${size(stillNeeded)} more to find the answer.` : "";
  const best = `The best play${review.proven ? "" : " found"}${opener ? ` after ${opener}` : ""} takes ${size(review.expected - review.safety)} guesses on average.`;
  const safety = review.safety >= NOTICEABLE ? `playing safe added ${size(review.safety)}, ` : "";
  return `${score(review, limit)} ${best} Your choices ${choices}, ${safety}and ${chances}.${rest}`;
}

function score({ won, guesses: taken, stillNeeded, answer, par }, limit) {
  const outcome = won ? `You won in ${taken}.` : stillNeeded && taken < limit ? "The game is not over." : "The game was lost.";
  if (par === null) return outcome;
  const gap = Number(par.toFixed(1)) - taken;
  const against = gap ? `${Math.abs(gap).toFixed(1)} ${gap > 0 ? "better" : "worse"} than par` : "level with par";
  return `${outcome} Par for ${answer} is ${par.toFixed(1)}${won ? `, so you were ${against}` : ""}.`;
}
