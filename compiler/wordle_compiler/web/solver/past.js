// What was known on the morning of a day.

import { daysBetween } from "./dates.js";

/**
 * The `words` that were answers before this date: the bundled ones, those that the player `added`, and those of their `games`.
 *
 * `missing` counts the days since the end of those lists that no game covers. It is 0 if a list has no dates, as it may be recent.
 */
export function pastOn(game, date, { added = [], games = [] } = {}) {
  // The bundled answers have no dates of their own. They all get the last one, so that none counts too early.
  const bundled = game.bundledPast?.words.map((word) => ({ word, date: game.bundledPast.until })) ?? [];
  const played = games.filter(({ answer }) => answer).map((entry) => ({ word: entry.answer, date: entry.date }));
  // An answer without a date may have been added after one of these later games.
  const later = new Set(played.filter((day) => day.date >= date).map(({ word }) => word));
  const isKnown = (day) => (day.date === null ? !later.has(day.word) : day.date < date);
  const [listed, own] = [[...bundled, ...added].filter(isKnown), played.filter(isKnown)];
  const end = listed.every((day) => day.date) && listed.reduce((latest, day) => (day.date > latest ? day.date : latest), "");
  const covered = new Set(own.filter((day) => day.date > end).map((day) => day.date));
  return { words: [...new Set([...listed, ...own].map(({ word }) => word))], missing: end ? daysBetween(end, date) - 1 - covered.size : 0 };
}
