// How past answers change the weights. This is the compiler's game/daily.py, and docs/playing.md explains the numbers.

import { sum } from "./sums.js";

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
