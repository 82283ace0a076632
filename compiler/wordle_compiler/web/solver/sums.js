// Small helpers for arrays and functions.

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The mean, or null if there are no numbers. */
export const mean = (numbers) => (numbers.length ? sum(numbers) / numbers.length : null);

/** The items under their keys, each in the order given. */
export function groupBy(items, keyOf) {
  const groups = new Map();
  items.forEach((item, at) => {
    const key = keyOf(item, at);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  });
  return groups;
}

/** A function that does as `make` does, and keeps its last result until it is called with other arguments. */
export function keepingLast(make) {
  let last = {};
  return (...given) => {
    const key = JSON.stringify(given);
    if (last.key !== key) last = { key, result: make(...given) };
    return last.result;
  };
}

/** Compares two texts or numbers, for sorting. */
export const ascending = (a, b) => (a > b) - (a < b);
