// The saved game as it is stored, and the migrations from earlier formats. tests/golden/ has a file for each.
//
// Format 4 is { format, seen, aside, revision } and the fields of the game on the board.
//   seen      the date on which the page last showed it
//   aside     the games of other days
//   revision  null, or what Undo needs to take back the last change outside the board; see `revise` in saved.js
// A game is { day, steps, mode, recorded, note, typed, editing }.
//   steps     each state that Undo goes back to, and last the present one
//   mode      null until the game has ended
//   recorded  its entry in the journal, or null; `note` holds that entry's note while Undo has taken it out
//   typed     the text in the box, which is for the earlier row `editing`, or for the open row if that is null
//
// Format 3 had no `revision`, `typed` or `editing`, and its steps had no `advised`.
// Format 2 also had no `mode` or `note`, and its `aside` was one { day, steps } or null.

import { today } from "../../solver/dates.js";
import { ALL_GREY, data, game } from "../data.js";
import { ownName, recall, storedNames } from "./storage.js";

/**
 * `word` and `colours` belong to the open row, and are null until the player has typed or coloured it. Until then the row shows
 * the word that was `advised`, which is kept with the `question` that it answers. `answer` is what the real game showed after a
 * loss. `avoid` holds the words passed over. `level` is the last hint given for the open row, and `hints` counts them all.
 */
export const NEW_STATE = { rows: [], word: null, colours: null, advised: null, answer: null, avoid: [], level: 0, hints: 0, playsOn: false };
export const NOTHING_TYPED = { typed: "", editing: null };
export const SAVED = ownName("saved game");

export const newGame = (day) => ({ day, steps: [NEW_STATE], mode: null, recorded: null, note: "", ...NOTHING_TYPED });
export const savedWith = (onBoard, aside = [], seen = today(), revision = null) => ({ ...onBoard, format: 4, seen, aside, revision });

const isRow = (row) => Array.isArray(row) && typeof row[0] === "string" && /^[BYG]+$/.test(row[1]);
const isState = (state) => Array.isArray(state?.rows) && state.rows.every(isRow) && /^[BYG]+$/.test(state.colours ?? ALL_GREY);
const hasSteps = (saved) => Array.isArray(saved?.steps) && saved.steps.length > 0 && saved.steps.every(isState);
const isGame = (saved) => hasSteps(saved) && /^\d{4}-\d\d-\d\d$/.test(saved.day) && saved.steps.every(({ avoid }) => Array.isArray(avoid));

/** Whether this page allows all the words of a game. After an update it may not. */
export const isPlayable = ({ steps }) => steps.every(({ rows, word, answer }) =>
  rows.every(([guess, colours]) => game.allows(guess) && colours.length === game.length) && [word, answer].every((each) => !each || game.allows(each)));

/** Only the fields of a game, with those that earlier formats lacked. */
export const gameIn = ({ day, steps, recorded = null, mode = recorded?.mode ?? null, note = "", typed = "", editing = null }) =>
  ({ day, steps: steps.map((step) => ({ ...NEW_STATE, ...step })), mode, recorded, note, typed, editing });

/** What is stored, or null. A game that cannot be played with this page's words is kept aside. */
export function storedGame() {
  const saved = recall(SAVED);
  if (!isGame(saved)) return null;
  const [onBoard, aside] = [gameIn(saved), [saved.aside].flat().filter(isGame).map(gameIn)];
  return isPlayable(onBoard) ? savedWith(onBoard, aside, saved.seen, saved.revision) : savedWith(newGame(today()), [...aside, onBoard]);
}

/**
 * The game that a page of format 1 stored, as { steps, day } under the id of its tree. That item is left as it is.
 *
 * The id changes with the tree's answers, and a daily tree gets new ones with each history. So the page of a daily tree
 * that has no such game of its own takes the latest one that was played with its words.
 */
export function migratedGame() {
  if (recall(SAVED)) return null;
  const isOld = (saved) => hasSteps(saved) && isPlayable(saved) && !Number.isNaN(Date.parse(saved.day));
  const others = game.isDaily ? storedNames().filter((name) => /^game \w+$/.test(name)).map(recall).filter(isOld) : [];
  const old = [recall(`game ${data.id}`), ...others.sort((a, b) => Date.parse(b.day) - Date.parse(a.day))].find(isOld);
  if (!old) return null;
  const day = today(new Date(old.day));
  // Format 1 did not tell an all-grey row from one that had no colours yet.
  const steps = old.steps.map(({ rows, word, colours }) => ({ ...NEW_STATE, rows, word, colours: colours === ALL_GREY ? null : colours }));
  return savedWith({ ...newGame(day), steps }, [], day);
}
