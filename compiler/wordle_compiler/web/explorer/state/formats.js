// The saved game as it is stored, and the migration from format 1. docs/phone.md describes what is kept.
//
// Format 2 is { format, day, seen, steps, recorded, aside }. `steps` holds each state that Undo goes back to, and last
// the present one. `seen` is the date on which the page last showed the game. `recorded` is the game's entry in the
// journal, if it has one. `aside` is an unfinished game of another day, as { day, steps }.

import { today } from "../../solver/dates.js";
import { ALL_GREY, data, game } from "../data.js";
import { own, recall, storedNames } from "./storage.js";

/**
 * `word` and `colours` belong to the open row, and are null until the player has chosen them. `answer` is what the real
 * game showed after a loss. `avoid` holds the words passed over. `level` is the last hint given for the open row.
 */
export const NEW_STATE = { rows: [], word: null, colours: null, answer: null, avoid: [], level: 0, hints: 0, playsOn: false };
export const SAVED = own("saved game");

export const newGame = (day, aside = null) => ({ format: 2, day, seen: today(), steps: [NEW_STATE], recorded: null, aside });

const isColours = (colours) => new RegExp(`^[BYG]{${game.length}}$`).test(colours);
const isRow = (row) => Array.isArray(row) && game.allows(row[0]) && isColours(row[1]);
const isState = (state) => Array.isArray(state?.rows) && state.rows.every(isRow) && isColours(state.colours ?? ALL_GREY) &&
  [state.word, state.answer].every((word) => !word || game.allows(word));
const hasSteps = (saved) => Array.isArray(saved?.steps) && saved.steps.length > 0 && saved.steps.every(isState);
const isGame = (saved) => hasSteps(saved) && /^\d{4}-\d\d-\d\d$/.test(saved.day) && saved.steps.every(({ avoid }) => Array.isArray(avoid));

/** The stored game, or null if there is none that can be played with this page's words. */
export function storedGame() {
  const saved = recall(SAVED);
  return isGame(saved) ? { ...saved, aside: isGame(saved.aside) ? saved.aside : null } : null;
}

/**
 * The game that a page of format 1 stored, as { steps, day } under the id of its tree. That item is left as it is.
 *
 * The id changes with the tree's answers, and a daily tree gets new ones with each history. So the page of a daily tree
 * that has no such game of its own takes the latest one that was played with its words.
 */
export function migratedGame() {
  if (recall(SAVED)) return null;
  const isOld = (saved) => hasSteps(saved) && !Number.isNaN(Date.parse(saved.day));
  const others = game.isDaily ? storedNames().filter((name) => /^game \w+$/.test(name)).map(recall).filter(isOld) : [];
  const old = [recall(`game ${data.id}`), ...others.sort((a, b) => Date.parse(b.day) - Date.parse(a.day))].find(isOld);
  if (!old) return null;
  const date = new Date(old.day);
  const day = [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
  // Format 1 did not tell an all-grey row from one that had no colours yet.
  const steps = old.steps.map(({ rows, word, colours }) => ({ ...NEW_STATE, rows, word, colours: colours === ALL_GREY ? null : colours }));
  return { ...newGame(day), seen: day, steps };
}
