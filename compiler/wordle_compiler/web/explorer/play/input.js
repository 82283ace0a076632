// Entering a row. What is typed shows on the board at once, in the *active* row, and Enter records what the board shows.
//
// A row is recorded only once the player has given it colours. So a second Enter records nothing.

import { brokenRule } from "../../solver/checks.js";
import { InputError, attempt } from "../../solver/errors.js";
import { keepingLast } from "../../solver/sums.js";
import { coloursIn, findWord, readColours, readWord, splitTyped } from "../../solver/typing.js";
import { ALL_GREEN, ALL_GREY, game } from "../data.js";
import { byId, changed } from "../elements.js";
import { NOTHING_TYPED } from "../state/formats.js";
import { amend, keep, phase, saved, state, step } from "../state/saved.js";
import { gameToday, offeredWord, question } from "../thinking.js";

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
export const box = byId("typed");

/** Why the player's last action did nothing: a `fault` in words, or that the row `needsColours`. */
export const remark = { fault: undefined, needsColours: false };

export const isEditing = () => saved().editing !== null;

/** The word of the open row. One that a correction or a new mode has made illegal gives way to the advice, unless it has colours. */
export function openWord() {
  const { rows, word, colours } = state();
  return word && (colours || !brokenRule(gameToday(), word, rows)) ? word : offeredWord();
}

/** The row that the box types into. */
export const activeRow = () => saved().editing ?? state().rows.length;

const spelling = (text) => game.tilesOf(text.toLowerCase().normalize("NFC")).join("");
const beginsWord = keepingLast((start) => game.tiles.some((tiles) => start.startsWith(tiles[0]) && tiles.join("").startsWith(start)));

/** The word and the colours in the box, as text. Letters such as b, g and y count as a word while some word begins with them, and else as colours. */
function draft() {
  const text = saved().typed.trim();
  if (text && (findWord(game, text) || beginsWord(spelling(text)))) return { word: text, colours: "" };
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
  const rule = phase() !== "lost" || isEditing() ? brokenRule(gameToday(), word, state().rows.slice(0, activeRow())) : "";
  if (rule) throw new InputError(`${gameToday().mode} mode does not allow ${word}: ${rule}`);
  return word;
}

/** What is wrong with the word being typed, as soon as it is long enough to tell. */
export function typingFault() {
  const { word } = draft();
  return game.tilesOf(word).length >= game.length ? attempt(() => checkedWord(word)).fault : undefined;
}

/** The active row as it is shown, checked. */
function takenRow() {
  const typed = draft();
  const [word, colours] = state().rows[activeRow()] ?? [openWord(), state().colours];
  if (!typed.word && !word) throw new InputError("first type the word that you played");
  return [checkedWord(typed.word || word), typed.colours ? readColours(game, typed.colours) : colours];
}

/** An action of the player. If it is refused, what was typed stays there to be mended. */
export const action = (act) => (...given) => {
  Object.assign(remark, { fault: undefined, needsColours: false });
  remark.fault = attempt(() => act(...given)).fault;
  if (remark.fault || remark.needsColours) changed();
};

const record = (word, colours) => step({ rows: [...state().rows, [word, colours]], word: null, colours: null, level: 0 }, { before: { word, colours } });

/** Change an earlier row. The open row keeps what the player typed or coloured, but its advice and hints were for the old rows. */
export const correct = action((at, row) => {
  const rows = state().rows.map((old, place) => (place === at ? row : old));
  step({ rows, answer: null, level: 0 }, isEditing() ? {} : { box: {} });
});

export const tapTile = action((at, place) => {
  const isOpen = at === state().rows.length;
  if (isOpen && isEditing()) cancel();
  if (isOpen && game.tilesOf(shownRow(at)[0] ?? "").length < game.length) return box.focus();
  const [word, given] = at === activeRow() ? takenRow() : shownRow(at);
  const colours = [...(given ?? ALL_GREY)].map((colour, own) => (own === place ? NEXT_COLOUR[colour] : colour)).join("");
  return isOpen ? amend({ word, colours }) : correct(at, [word, colours]);
});

export const allGrey = action(() => amend({ word: takenRow()[0], colours: ALL_GREY }));

export const win = action(() => phase() === "open" && record(takenRow()[0], ALL_GREEN));

/** Put one of the ranked guesses on the open row. Until it has colours it is advice like any other. */
export const pick = action((word) => step(state().colours ? { word } : { word: null, advised: { word, question: question() } }));

/** Name the answer of a lost game. */
export const reveal = action((text) => {
  const answer = readWord(game, text);
  const misfit = state().rows.findIndex(([word, colours]) => game.score(word, answer) !== colours);
  if (misfit >= 0) {
    const [word] = state().rows[misfit];
    throw new InputError(`row ${misfit + 1} does not fit ${answer}, which gives ${word}:${game.score(word, answer)}`);
  }
  step({ answer });
});

/** Enter, or the main button. */
export const submit = action(() => {
  if (isEditing()) return correct(saved().editing, takenRow());
  if (phase() === "lost" && saved().typed.trim()) return reveal(saved().typed.trim());
  if (phase() !== "open") return undefined;
  const typed = draft();
  remark.needsColours = !saved().typed.trim() && !state().colours;
  if (remark.needsColours) return undefined;
  const [word, colours] = takenRow();
  return typed.word && !typed.colours ? step({ word }) : record(word, colours);
});

export const passOver = action(() => step({ avoid: [...state().avoid, openWord()], word: null, colours: null }));

export const cancel = action(() => keep(NOTHING_TYPED));

export const startEditing = action((at) => {
  keep({ typed: state().rows[at][0], editing: at });
  box.focus();
  box.select();
});
