// Hints that go one step further each time. These are the rules and the sentences of the compiler's player/hints.py.
//
// Below the last level a hint names no word. So that a program can check this, those sentences hold no English word of five letters.

import { advise, candidatesAfter } from "./advice.js";
import { InputError, counted, listOf, shown } from "./errors.js";
import { ascending, groupBy, sum } from "./sums.js";

export const LEVELS = 4;
const SMALLEST_TRAP = 3;
const LETTERS_NAMED = 4;

/**
 * The hint of a level from 1 to 4, as `text` and as facts: `trap` from level 1, `letters` from 2, `start` and `safety` from 3,
 * and `word` at 4. The facts of later levels are null. `options` are those of `advise`.
 */
export function hint(game, rows, level, options = {}) {
  if (!Number.isInteger(level) || level < 1 || level > LEVELS) throw new InputError(`a hint's level is 1 to ${LEVELS}, not ${shown(level)}`);
  const { candidates } = candidatesAfter(game, rows, options);
  const left = candidates.map((word) => ({ word, tiles: game.tilesOf(word), weight: game.weightOf(word) || 1 }));
  const played = new Set(rows.flatMap(([guess]) => game.tilesOf(guess)));
  const advice = level > 2 && advise(game, rows, { ...options, top: 1 });
  const steps = [() => danger(game, rows, left), () => lettersToTest(left, played), () => opening(game, rows, advice), () => wholeWord(advice)];
  const facts = { trap: null, letters: null, start: null, safety: null, word: null };
  return Object.assign({ level, text: "", words_left: left.length }, facts, ...steps.slice(0, level).map((step) => step()));
}

const weightOf = (words) => sum(words.map(({ weight }) => weight));

/** A letter stays as it is if its capital would be read as another, as for ß and ı. */
const capital = (letter) => (letter.toUpperCase().toLowerCase() === letter ? letter.toUpperCase() : letter);

/** It reassures only where plain play is seen to win every word, so it needs no search. */
function danger(game, rows, left) {
  if (left.length === 1) return { text: "Only 1 possible answer is left.", trap: false };
  const [count, turns] = [`${counted(left.length, "possible answer")} are left.`, game.limit - rows.length];
  const said = (remark, trap = true) => ({ text: `${count} ${remark}`.trim(), trap });
  if (turns === 1) return said("This is your last turn, so play one that can win.");
  const size = familySize(left, turns);
  const remedy = game.mode === "normal" ? "Play a word with many of the missing letters, even if it cannot win." : "Test as many of the missing letters as this mode lets you.";
  if (size) return said(`It is a trap: ${size} of them differ in just one letter. ${remedy}`);
  if (turns < 1) return said("", false);
  if (plainPlayWins(game, left.map(({ word }) => word), turns)) return said("You are not in a trap.", false);
  return said("Take care: if you just try the likeliest one each time, you can lose.");
}

/** Whether always playing the likeliest word left wins them all in time. The words come likeliest first. */
const plainPlayWins = (game, [guess, ...rest], turns) =>
  rest.length < turns || (turns > 1 && [...groupBy(rest, (word) => game.score(guess, word)).values()].every((words) => plainPlayWins(game, words, turns - 1)));

/**
 * The size of the heaviest set of words that differ in one place, if it calls for a probe.
 *
 * It does if it holds a third of the weight, and trying its words one by one would run out of turns,
 * or take more than the two guesses that a probe and the answer take.
 */
function familySize(left, turns) {
  const total = weightOf(left);
  const families = left[0].tiles.flatMap((_, at) => [...groupBy(left, ({ tiles }) => tiles.filter((_, place) => place !== at).join("")).values()]);
  const traps = families.filter((family) => {
    if (family.length < SMALLEST_TRAP || 3 * weightOf(family) < total) return false;
    const tries = sum(family.map(({ weight }) => weight).sort((a, b) => b - a).map((weight, before) => (before + 1) * weight));
    return (turns > 0 && turns < family.length) || tries > 2 * weightOf(family);
  });
  return traps.sort((a, b) => weightOf(b) - weightOf(a) || b.length - a.length)[0]?.length ?? 0;
}

/** The letters not yet played that come nearest to being in half of the weight. */
function lettersToTest(left, played) {
  if (left.length === 1) return { text: shape(left[0].tiles, played), letters: [] };
  const [held, total] = [new Map(), weightOf(left)];
  for (const { tiles, weight } of left) {
    for (const letter of new Set(tiles)) held.set(letter, (held.get(letter) ?? 0) + weight);
  }
  const unevenness = (letter) => Math.abs(2 * held.get(letter) - total);
  const telling = [...held.keys()].filter((letter) => !played.has(letter) && held.get(letter) < total);
  const letters = telling.sort((a, b) => unevenness(a) - unevenness(b) || ascending(a, b)).slice(0, LETTERS_NAMED);
  if (!letters.length) return { text: "No new letter will help. Try the letters that you know in a new way.", letters };
  return { text: `The best ${letters.length > 1 ? "letters to test are" : "letter to test is"} ${listOf(letters.map(capital))}.`, letters };
}

/** With one word left, its letters would give it away. */
function shape(tiles, played) {
  const fresh = new Set(tiles.filter((tile) => !played.has(tile))).size;
  const repeats = new Set(tiles).size < tiles.length ? "a letter" : "no letter";
  return `The answer has ${fresh ? counted(fresh, "letter") : "no letter"} that you have not yet used, and ${repeats} is in it more than once.`;
}

/** The guess up to its first letter that is not green yet. If that would complete it, `start` is empty. */
function opening(game, rows, advice) {
  const [{ word }] = advice.results;
  const tiles = game.tilesOf(word);
  const isGreen = (at) => rows.some(([played, colours]) => colours[at] === "G" && game.tilesOf(played)[at] === tiles[at]);
  const unknown = [...tiles.keys()].filter((at) => !isGreen(at));
  const said = (text, faces = []) => ({ text: text + caution(advice), start: faces.join(""), safety: advice.safety });
  if (unknown.length > 1) {
    const faces = game.facesOf(word).slice(0, unknown[0] + 1);
    return said(`The best word to play has the opening ${faces.length > 1 ? "letters" : "letter"} ${faces.map(capital).join(", ")}.`, faces);
  }
  if (!unknown.length) return said("You know all the letters of the best word to play.");
  const letter = tiles[unknown[0]];
  const gap = /^[a-z]$/.test(letter) ? ` It is one of ${letter <= "m" ? "A to M" : "N to Z"}.` : "";
  return said(`You know all but letter ${unknown[0] + 1} of the best word to play.${gap}`);
}

const caution = ({ safety, results: [{ canWin }] }) =>
  (safety ? ` It is ${canWin ? "" : "not a likely answer, and is "}played to be safe if the answer is a rare word. On average that adds ${safety.toFixed(2)} guesses.` : "");

function wholeWord(advice) {
  const [{ word, lost }] = advice.results;
  const doubt = lost > 0 && lost < 1 && !advice.proven && !advice.isPlanned ? " It can still lose, and the search for a safer word was cut short." : "";
  return { text: `Play ${word}.${caution(advice)}${doubt}`, word };
}
