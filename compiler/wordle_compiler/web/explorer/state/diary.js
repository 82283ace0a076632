// The player's journal and past answers, and the conditions of a day that follow from them.

import { today } from "../../solver/dates.js";
import { parseJournal } from "../../solver/journal.js";
import { pastOn } from "../../solver/past.js";
import { game } from "../data.js";
import { setting } from "./settings.js";
import { ownName, recall, remember } from "./storage.js";

/** The journal is stored as the text of its file, so it keeps comments and lines that cannot be read. */
export function journalText() {
  const stored = recall(ownName("journal"));
  return typeof stored === "string" ? stored : "";
}

export const keepJournal = (text) => remember(ownName("journal"), text);

/** The answers that the player pasted or picked, each with its date or null. */
export function addedDays() {
  const stored = recall(ownName("past"));
  return Array.isArray(stored) ? stored.filter((day) => typeof day?.word === "string") : [];
}

export const keepAddedDays = (days) => remember(ownName("past"), days);

let known = {};

/** What is worked out from the stored records lasts until one of them changes, or the date. */
function records() {
  const [text, added] = [journalText(), addedDays()];
  const source = JSON.stringify([text, added, today()]);
  if (known.source !== source) known = { source, journal: parseJournal(game, text), added, histories: new Map() };
  return known;
}

/** The journal's `games`, and `faults` for its lines that cannot be read. */
export const journal = () => records().journal;

/** The `words` that were answers before a date, and how many days are `missing` from them. */
export function historyOn(date) {
  const { journal: { games }, added, histories } = records();
  if (!histories.has(date)) {
    const history = pastOn(game, date, { added, games });
    histories.set(date, { ...history, id: checksum(history.words.join()) });
  }
  return histories.get(date);
}

/** What `Game.withPast` and `Game.withMode` need to make the game of a date, with an `id` that stands for both. */
export function conditionsOn(date, mode) {
  if (!setting("usePast")) return { id: mode, mode, past: game.isDaily ? [] : null };
  const { words, id } = historyOn(date);
  return { id: `${mode} ${id}`, mode, past: words };
}

const checksum = (text) => [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) | 0, 0);
