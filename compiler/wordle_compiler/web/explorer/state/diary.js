// The player's journal and past answers, and the conditions of a day that follow from them.

import { today } from "../../solver/dates.js";
import { parseJournal } from "../../solver/journal.js";
import { pastOn } from "../../solver/past.js";
import { keepingLast } from "../../solver/sums.js";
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

const parsed = keepingLast((text) => parseJournal(game, text));
/** The journal's `games`, and `faults` for its lines that cannot be read. It is read anew each day, since a fault may hide today's answer. */
export const journal = () => parsed(journalText(), today());

/** The histories by their dates. They last until the stored records change, or the day. */
const historiesOf = keepingLast(() => new Map());

/** The `words` that were answers before a date, and how many days are `missing` from them. */
export function historyOn(date) {
  const histories = historiesOf(journalText(), addedDays(), today());
  if (!histories.has(date)) {
    const history = pastOn(game, date, { added: addedDays(), games: journal().games });
    histories.set(date, { ...history, id: checksum(history.words.join()) });
  }
  return histories.get(date);
}

/** What `Game.under` needs to make the game of a date. */
export function conditionsOn(date, mode) {
  if (!setting("usePast")) return { id: mode, mode, past: game.isDaily ? [] : null };
  const { words, id } = historyOn(date);
  return { id: `${mode} ${id}`, mode, past: words };
}

const checksum = (text) => [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) | 0, 0);
