// Small helpers for arrays.

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The mean, or null if there are no numbers. */
export const mean = (numbers) => (numbers.length ? sum(numbers) / numbers.length : null);

/** The items under their keys, each in the order given. */
export function groupBy(items, keyOf) {
  const groups = new Map();
  let at = 0;
  for (const item of items) {
    const key = keyOf(item, at++);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Compares two texts or numbers, for sorting. */
export const ascending = (a, b) => (a > b) - (a < b);
