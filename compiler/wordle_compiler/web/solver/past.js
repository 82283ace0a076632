// Past answers: which were known on a day, whether a list of them can be true, and how they change the weights.
// This is the compiler's game/past_days.py and game/daily.py, and docs/playing.md explains the numbers.

import { PUZZLE_0, daysBetween, today } from "./dates.js";
import { counted } from "./errors.js";
import { sum } from "./sums.js";

/** The share of a true history that may be wrong. On a few days the game had two answers. */
const SLIPS = 0.02;

const wordsOf = (days) => days.map(({ word }) => word);
const without = (words, others) => [...new Set(words)].filter((word) => !others.has(word));

/**
 * The `words` that were answers before this date: the bundled ones, those that the player `added`, and those of their `games`.
 *
 * `missing` counts the earlier days whose answer is not among them.
 */
export function pastOn(game, date, { added = [], games = [] } = {}) {
  const played = games.filter(({ answer }) => answer).map((entry) => ({ word: entry.answer, date: entry.date }));
  const own = knownBefore([...added, ...played], date < today() ? date : today());
  // The bundled answers have no dates. So they count only after their last day, `until`, when all of them are surely past.
  const { words = [], until = null } = game.bundledPast ?? {};
  const bundled = until && date <= until ? [] : words;
  return { words: [...new Set([...bundled, ...wordsOf(own)])], missing: until && date > until ? missingSince(game.bundledPast, own, date) : 0 };
}

/** The `fresh` days, and the `old` ones of which they say nothing. A word that a list has twice was the answer twice. */
export function mergedDays(fresh, old) {
  const [dates, words] = [new Set(fresh.map(({ date }) => date)), new Set(wordsOf(fresh))];
  return [...old.filter(({ word, date }) => (date ? !dates.has(date) : !words.has(word))), ...fresh];
}

/** An answer without a date may be that of any day up to yesterday. So it counts on an earlier day only if all the answers since then are known. */
function knownBefore(days, date) {
  const later = days.filter((day) => day.date && day.date >= date);
  const isSure = new Set(later.map((day) => day.date).filter((each) => each < today())).size >= daysBetween(date, today());
  const laterWords = new Set(wordsOf(later));
  return days.filter((day) => (day.date ? day.date < date : isSure && !laterWords.has(day.word)));
}

function missingSince({ words, until }, own, date) {
  const dated = new Map(own.filter((day) => day.date).map((day) => [day.date, day.word]));
  const undated = wordsOf(own.filter((day) => !day.date));
  const known = [...dated.keys()].filter((each) => each > until).length + without(undated, new Set([...words, ...dated.values()])).length;
  return Math.max(0, daysBetween(until, date) - 1 - Math.max(known, undated.length - words.length));
}

/** Why these cannot be the daily game's answers, or "". It names none of them. */
export function contradiction({ words, until }, days) {
  const bundled = new Set(words);
  const early = days.filter(({ date }) => date && date <= until);
  const wrong = early.filter(({ word }) => !bundled.has(word));
  if (wrong.length > SLIPS * early.length) return `it has another answer on ${wrong.length} of its ${counted(early.length, "day")} up to ${until}`;
  const [undated, soFar] = [wordsOf(days.filter(({ date }) => !date)), daysBetween(PUZZLE_0, today())];
  if (undated.length > soFar) return `it has ${counted(undated.length, "answer")}, but there have been only ${counted(soFar, "day")}`;
  const recent = wordsOf(days.filter(({ date }) => date && date > until && date < today()));
  const [fresh, lacking] = [without([...recent, ...undated], bundled).length, without(words, new Set(undated)).length];
  const since = daysBetween(until, today()) - 1;
  if (fresh > since) return `it adds ${counted(fresh, "answer")}, but there have been only ${counted(since, "day")} since ${until}`;
  // A list that has most of the bundled answers is meant to be complete. If it lacks many and has as many others, it is another game's.
  const isSwapped = 2 * lacking < bundled.size && Math.min(fresh, lacking) > SLIPS * bundled.size;
  return isSwapped ? `it lacks ${counted(lacking, "known answer")}, and has ${counted(fresh, "other")}` : "";
}

/** The weight of a word that has been the answer before. */
const USED = 1;
/** [level of SCOWL, weight]: an unlisted word that is no inflected form takes the weight of the first level that is not below its own. */
const UNLISTED = [[40, 6], [50, 4], [60, 1]];
/** [level of SCOWL, steps]: a listed word weighs so many steps, by the same rule. A rarer one weighs one step. */
const STEPS = [[20, 3], [40, 2]];
/** The weight that the unused listed words share, in proportion to their steps. */
const LISTED_SHARE = 14000;
const LIGHTEST_LISTED = 8;
const HEAVIEST_STEP = 12;
/** In any other game, a word that was not used is this many times as likely as if it was. */
const FRESHNESS = 24;

const byLevel = (table, level, otherwise) => table.find(([highest]) => level <= highest)?.[1] ?? otherwise;

/** Python rounds a half to the even number. */
const rounded = (number) => (number % 1 === 0.5 ? 2 * Math.round(number / 2) : Math.round(number));

/** The daily model's weight for each word. `listed` and `plain` map words to their levels, and `used` is a set. */
export function dailyWeights(listed, plain, used) {
  const weights = new Map([...plain].map(([word, level]) => [word, byLevel(UNLISTED, level, 0)]));
  const steps = [...listed].filter(([word]) => !used.has(word)).map(([word, level]) => [word, byLevel(STEPS, level, 1)]);
  const step = Math.min(HEAVIEST_STEP, LISTED_SHARE / Math.max(1, sum(steps.map(([, count]) => count))));
  for (const [word, count] of steps) weights.set(word, Math.max(LIGHTEST_LISTED, rounded(step * count)));
  for (const word of used) weights.set(word, USED);
  return weights;
}

/** Any game's weights, with its used answers made unlikely. */
export function discountUsed(weights, used) {
  const fresh = used.size ? FRESHNESS : 1;
  return new Map([...weights].map(([word, weight]) => [word, weight * (used.has(word) ? 1 : fresh)]));
}
