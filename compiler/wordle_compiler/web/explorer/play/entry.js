// Entering a row. What the board shows is what is taken: the text box only ever changes one row of the board.
//
// A row is recorded only once the player has given it colours. So a second tap or a second Enter records nothing.

import { InputError } from "../../solver/errors.js";
import { brokenRule } from "../../solver/modes.js";
import { coloursIn, findWord, readColours, readWord, splitTyped } from "../../solver/typing.js";
import { ALL_GREEN, ALL_GREY, game } from "../data.js";
import { byId, messageOf } from "../elements.js";
import { amend, phase, state, step } from "../state/saved.js";
import { changed } from "../state/storage.js";
import { advisedWord, gameToday } from "./help.js";

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
const box = byId("typed");

/** `editing` is the earlier row that the box is changing, or null. `refusal` says why the last action did nothing. */
export const entry = { editing: null, refusal: null, needsColours: false };

/** The word of the open row. One that a correction or a new mode has made illegal gives way to the advice, unless it has colours. */
export function openWord() {
  const { rows, word, colours } = state();
  return word && (colours || !brokenRule(gameToday(), word, rows)) ? word : advisedWord();
}

/** The row that the box types into. */
export const activeRow = () => entry.editing ?? state().rows.length;

const spelling = (text) => game.tilesOf(text.toLowerCase().normalize("NFC")).join("");
const beginsWord = (text) => {
  const start = spelling(text);
  return game.words.some((word) => game.tilesOf(word).join("").startsWith(start));
};

/** The word and the colours in the box, as text. Letters such as b, g and y are a word for as long as they can be one. */
function draft() {
  const text = box.value.trim();
  if (text && (findWord(game, text) || beginsWord(text))) return { word: text, colours: "" };
  const { word = "", colours = "" } = splitTyped(game, text);
  return { word, colours };
}

/** A row with what is typed for it. Its word may be unfinished, and either part may be null. */
export function shownRow(at) {
  const [word, colours] = state().rows[at] ?? [openWord(), state().colours];
  if (at !== activeRow()) return [word, colours];
  const typed = draft();
  const signs = coloursIn(game, typed.colours);
  return [
    typed.word ? findWord(game, typed.word) ?? typed.word : word,
    signs.length && signs.every(Boolean) ? signs.join("").slice(0, game.length) : colours,
  ];
}

/** Throws an `InputError` if the real game would not have taken this word in the active row. */
function checkedWord(text) {
  const word = readWord(game, text);
  const rule = phase() !== "lost" || entry.editing !== null ? brokenRule(gameToday(), word, state().rows.slice(0, activeRow())) : "";
  if (rule) throw new InputError(`${gameToday().mode} mode does not allow ${word}: ${rule}`);
  return word;
}

/** What is wrong with the word being typed, as soon as it is long enough to tell. */
export function typingFault() {
  const { word } = draft();
  try {
    if (game.tilesOf(word).length >= game.length) checkedWord(word);
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

/** The active row as it is shown, checked. */
function takenRow() {
  const typed = draft();
  const [word, colours] = state().rows[activeRow()] ?? [openWord(), state().colours];
  if (!typed.word && !word) throw new InputError("first type the word that you played");
  return [checkedWord(typed.word || word), typed.colours ? readColours(game, typed.colours) : colours];
}

export function clearEntry() {
  Object.assign(entry, { editing: null, refusal: null, needsColours: false });
  box.value = "";
}

/** An action of the player. If it is refused, what was typed stays there to be mended. */
const action = (act) => (...given) => {
  try {
    act(...given);
  } catch (error) {
    entry.refusal = messageOf(error);
    changed();
  }
};

function record(word, colours) {
  clearEntry();
  step({ rows: [...state().rows, [word, colours]], word: null, colours: null, level: 0 }, { word, colours });
}

/** Change an earlier row. The open row keeps its word, which the player may have played already. */
export function correct(at, row) {
  const word = phase() === "open" ? findWord(game, shownRow(state().rows.length)[0] ?? "") ?? openWord() : state().word;
  const rows = state().rows.map((old, place) => (place === at ? row : old));
  clearEntry();
  step({ rows, word: rows.length === game.limit && !state().playsOn ? null : word, answer: null });
}

export const tapTile = action((at, place) => {
  const isOpen = at === state().rows.length;
  if (isOpen && entry.editing !== null) clearEntry();
  if (isOpen && game.tilesOf(shownRow(at)[0] ?? "").length < game.length) return box.focus();
  const [word, given] = at === activeRow() ? takenRow() : shownRow(at);
  const colours = [...(given ?? ALL_GREY)].map((colour, own) => (own === place ? NEXT_COLOUR[colour] : colour)).join("");
  if (!isOpen) return correct(at, [word, colours]);
  clearEntry();
  return amend({ word, colours });
});

export const allGrey = action(() => {
  const [word] = takenRow();
  clearEntry();
  amend({ word, colours: ALL_GREY });
});

export const win = action(() => phase() === "open" && record(takenRow()[0], ALL_GREEN));

/** Put a word on the open row. */
export function pick(word) {
  clearEntry();
  step({ word });
}

/** Name the answer of a lost game. */
export const reveal = action((text) => {
  const answer = readWord(game, text);
  const misfit = state().rows.findIndex(([word, colours]) => game.score(word, answer) !== colours);
  if (misfit >= 0) {
    const [word] = state().rows[misfit];
    throw new InputError(`row ${misfit + 1} does not fit ${answer}, which gives ${word}:${game.score(word, answer)}`);
  }
  clearEntry();
  step({ answer });
});

/** Enter, or the main button. */
export const submit = action(() => {
  if (entry.editing !== null) return correct(entry.editing, takenRow());
  if (phase() === "lost" && box.value.trim()) return reveal(box.value.trim());
  if (phase() !== "open") return undefined;
  const typed = draft();
  if (!box.value.trim() && !state().colours) {
    entry.needsColours = true;
    return changed();
  }
  const [word, colours] = takenRow();
  return typed.word && !typed.colours ? pick(word) : record(word, colours);
});

export function passOver() {
  const word = openWord();
  clearEntry();
  step({ avoid: [...state().avoid, word], word: null, colours: null });
}

export function startEditing(at) {
  clearEntry();
  entry.editing = at;
  box.value = state().rows[at][0];
  changed();
  box.focus();
  box.select();
}
