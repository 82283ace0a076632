// Hints that go one step further each time. These are the rules and the sentences of the compiler's player/hints.py.

import { advise, candidatesAfter } from "./advice.js";
import { counted, InputError, listOf, shown } from "./errors.js";
import { ascending, groupBy, sum } from "./sums.js";

export const LEVELS = 4;
const SMALLEST_TRAP = 3;
const LETTERS_NAMED = 4;

/** The hint of a level from 1 to 4. Below 4 it names no word. `options` are those of `advise`. */
export function hint(game, rows, level, options = {}) {
  if (!Number.isInteger(level) || level < 1 || level > LEVELS) throw new InputError(`a hint's level is 1 to ${LEVELS}, not ${shown(level)}`);
  const { candidates } = candidatesAfter(game, rows, options.avoid);
  const left = candidates.map((word) => ({ tiles: game.tilesOf(word), weight: game.weightOf(word) || 1 }));
  const played = new Set(rows.flatMap(([guess]) => game.tilesOf(guess)));
  const bestGuess = () => advise(game, rows, { ...options, top: 1 }).results[0].word;
  const texts = [
    () => count(game, rows, left),
    () => (left.length > 1 ? letters(left, played) : shape(left[0].tiles, played)),
    () => opening(game, rows, bestGuess()),
    () => `Play ${bestGuess()}.`,
  ];
  return { level, text: texts[level - 1](), words_left: left.length };
}

const weightOf = (words) => sum(words.map(({ weight }) => weight));

/** A letter stays as it is if its capital would be read as another, as for ß and ı. */
const capital = (letter) => (letter.toUpperCase().toLowerCase() === letter ? letter.toUpperCase() : letter);

function count(game, rows, left) {
  if (left.length === 1) return "Only 1 possible answer is left.";
  const text = `${counted(left.length, "possible answer")} are left.`;
  const turns = game.limit - rows.length;
  if (turns === 1) return `${text} This is your last turn, so play one that can win.`;
  const trapped = trapSize(left, turns);
  if (!trapped) return `${text} You are not in a trap.`;
  const trap = `${text} It is a trap: ${trapped} of them differ in just one letter.`;
  if (game.mode !== "normal") return `${trap} Test as many of the missing letters as this mode lets you.`;
  return `${trap} Play a word with many of the missing letters, even if it cannot win.`;
}

/**
 * The size of the heaviest set of words that differ in one place, if it calls for a probe.
 *
 * It does if it holds a third of the weight, and trying its words one by one would run out of turns,
 * or take more than the two guesses that a probe and the answer take.
 */
function trapSize(left, turns) {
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
function letters(left, played) {
  const [held, total] = [new Map(), weightOf(left)];
  for (const { tiles, weight } of left) {
    for (const letter of new Set(tiles)) held.set(letter, (held.get(letter) ?? 0) + weight);
  }
  const unevenness = (letter) => Math.abs(2 * held.get(letter) - total);
  const telling = [...held.keys()].filter((letter) => !played.has(letter) && held.get(letter) < total);
  const named = telling.sort((a, b) => unevenness(a) - unevenness(b) || ascending(a, b)).slice(0, LETTERS_NAMED).map(capital);
  if (!named.length) return "No new letter will help. Try the letters that you know in a new way.";
  return named.length > 1 ? `The best letters to test are ${listOf(named)}.` : `The best letter to test is ${named[0]}.`;
}

/** With one word left, its letters would give it away. */
function shape(tiles, played) {
  const fresh = new Set(tiles.filter((tile) => !played.has(tile))).size;
  const repeats = new Set(tiles).size < tiles.length ? "a letter" : "no letter";
  return `The answer has ${fresh ? counted(fresh, "letter") : "no letter"} that you have not yet used, and ${repeats} is in it more than once.`;
}

/** The guess up to its first letter that is not green yet, unless that completes it. */
function opening(game, rows, guess) {
  const tiles = game.tilesOf(guess);
  const isGreen = (at) => rows.some(([played, colours]) => colours[at] === "G" && game.tilesOf(played)[at] === tiles[at]);
  const unknown = [...tiles.keys()].filter((at) => !isGreen(at));
  if (unknown.length > 1) {
    const faces = game.facesOf(guess).slice(0, unknown[0] + 1);
    return `The best word to play has the opening ${faces.length > 1 ? "letters" : "letter"} ${faces.map(capital).join(", ")}.`;
  }
  if (!unknown.length) return "You know all the letters of the best word to play.";
  const letter = tiles[unknown[0]];
  const gap = /^[a-z]$/.test(letter) ? ` It is one of ${letter <= "m" ? "A to M" : "N to Z"}.` : "";
  return `You know all but letter ${unknown[0] + 1} of the best word to play.${gap}`;
}
