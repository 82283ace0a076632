// What people and programs type: a word, a row of colours, or both. The notations are those of the terminal.

import { InputError, listOf, shown } from "./errors.js";

const SUGGESTIONS = 4;
const MOST_ROWS = 63;
/** A capital I may be a Turkish ı, and SS a German ß. */
const SPELLINGS = { I: ["i", "ı"], İ: ["i"], SS: ["ss", "ß"] };

/** The text without the signs that editors and web pages leave in it, with plain spaces, and with its letters composed. */
export const visible = (text) => text.replace(/[\ufeff\u200b\u200e\u200f\u2060\xad]/g, "").replaceAll("\x1a", "").replaceAll("\xa0", " ").normalize("NFC");

/** The text as a game holds its words: composed and in lower case. */
export const plainWord = (text) => text.normalize("NFC").replaceAll("İ", "i").toLowerCase().normalize("NFC");

function spellings(text) {
  const parts = text.normalize("NFC").match(/SS|[^]/gu) ?? [];
  return parts.reduce((forms, part) => forms.flatMap((form) => (SPELLINGS[part] ?? [part]).map((each) => form + each)), [""]).map(plainWord);
}

/** The allowed words that the text may spell. */
function wordsSpelled(game, text) {
  const typed = text.trim().normalize("NFC");
  if (game.allows(typed)) return [typed];
  if (typed.length > 2 * game.length || typed.match(/I|SS/g)?.length > game.length) return [];
  const byTiles = game.original.keep("byTiles", () => new Map(game.words.map((word) => [game.tilesOf(word).join(""), word])));
  const usedTiles = game.original.keep("usedTiles", () => new Set(game.tiles.flat()));
  // If no word of the game has a letter such as é, it is read without its accent.
  const bare = (tile) => (usedTiles.has(tile) ? tile : tile.normalize("NFD").replace(/\p{M}/gu, ""));
  const forms = spellings(typed).map((form) => game.tilesOf(form));
  const wordsOf = (lists) => [...new Set(lists.map((tiles) => byTiles.get(tiles.join(""))).filter(Boolean))].sort();
  return wordsOf(forms).length ? wordsOf(forms) : wordsOf(forms.map((tiles) => tiles.map(bare)));
}

/** The one allowed word that the text spells, in any letter case, or undefined. */
export function findWord(game, text) {
  const found = wordsSpelled(game, text);
  return found.length === 1 ? found[0] : undefined;
}

/** As `findWord`, but it throws an error that says why there is none. */
export function readWord(game, text) {
  if (typeof text !== "string") throw new InputError(`expected a word as text, not ${shown(text)}`);
  const found = wordsSpelled(game, text);
  if (found.length > 1) throw new InputError(`${shown(text)} may be ${listOf(found, "or")}: write it in lower case`);
  if (found.length) return found[0];
  const tiles = game.tilesOf(plainWord(text.trim().slice(0, 40)));
  if (tiles.length !== game.length) throw new InputError(`${shown(text)} is not an allowed word (words have ${game.length} letters)`);
  const near = nearWords(game, tiles);
  throw new InputError(`${shown(text)} is not an allowed word${near.length ? `; did you mean ${listOf(near, "or")}?` : ""}`);
}

/** The words in which one letter differs, or two have changed places. */
function nearWords(game, tiles) {
  const near = game.words.filter((word) => {
    const own = game.tilesOf(word);
    const [a, b, ...more] = [...own.keys()].filter((at) => own[at] !== tiles[at]);
    return !game.isNeverSuggested(word) && (b === undefined || (!more.length && own[a] === tiles[b] && own[b] === tiles[a]));
  });
  return game.likeliestFirst(near).slice(0, SUGGESTIONS);
}

/** The text with squares for shortcodes such as :green_square:, and without what phones append to squares. */
export function withPlainSquares(game, text) {
  return text.replace(/:[a-z_]+_square:/gi, (code) => game.data.shortcodes[code.toLowerCase()] ?? code).replace(/[\ufe0e\ufe0f]/g, "");
}

/** The colour of each sign, and undefined for one that is no colour. */
export const coloursIn = (game, text) => [...withPlainSquares(game, text).replace(/[\s,]/g, "")].map((sign) => game.data.signs[sign.toUpperCase()]);

/** One row of colours in any notation, as the letters G, Y and B. */
export function readColours(game, text) {
  if (typeof text !== "string") throw new InputError(`expected colours as text such as "BYG", not ${shown(text)}`);
  const colours = coloursIn(game, text);
  if (!colours.every(Boolean)) throw new InputError(`${shown(text.trim())} is not a row of colours: use G (green), Y (yellow) and B (grey)`);
  if (colours.length !== game.length) throw new InputError(`expected ${game.length} colours, found ${colours.length} in ${shown(text.trim())}`);
  return colours.join("");
}

/** The word and the colours of a row that is still being typed. Either may be missing. */
export function splitTyped(game, text) {
  const plain = withPlainSquares(game, text).trim();
  const [, word, rest] = plain.match(/^([^\s:]*)(?:\s*:|\s)(.*)$/s) ?? [];
  const signs = coloursIn(game, plain);
  const isBare = signs.every(Boolean) && (word === undefined || signs.length < 2 * game.length);
  return isBare ? { colours: plain } : { word: word ?? plain, colours: rest };
}

/** The guesses and colours in a text, however they are spaced, as typed. A guess without colours has "". */
export function splitRows(game, text) {
  const spaced = withPlainSquares(game, text).replace(/[🟩🟧🟨🟦⬛⬜]/gu, " $& ").replace(/\s*:\s*/g, " :");
  const joined = new RegExp(`^(.{${game.length}})[=/](.{${game.length}})$`, "u");
  const parts = spaced.split(/[\s,;|"]+/).flatMap((part) => part.replace(joined, "$1 :$2").split(" ")).filter((part) => part && part !== ":").reverse();
  const bare = (part) => part.replace(/^:+/, "");
  const isColours = (part) => coloursIn(game, part).every(Boolean);
  const rows = [];
  while (parts.length) {
    const [guess, next] = [bare(parts.pop()), parts.at(-1) ?? ""];
    // Without a colon, a word that is spelled with the letters of colours, such as boggy, is the next guess.
    const row = [guess, next.startsWith(":") || (next && isColours(next) && !findWord(game, next)) ? bare(parts.pop()) : ""];
    while (row[1] && parts.length && [...row[1]].length < game.length && isColours(parts.at(-1))) row[1] += parts.pop();
    rows.push(row);
  }
  return rows;
}

/** The rows as typed, from a text, or from an array of texts or of [guess, colours]. */
export function typedRows(game, given) {
  const items = typeof given === "string" ? [given] : given;
  if (!Array.isArray(items)) throw new InputError(`expected the rows as an array such as ["GUESS:COLOURS"], not ${shown(given)}`);
  const rows = Array.from(items).flatMap((item) => {
    if (Array.isArray(item) && item.length === 2) return [item];
    if (typeof item === "string") return splitRows(game, item);
    throw new InputError(`expected a row as "GUESS:COLOURS" or [guess, colours], not ${shown(item)}`);
  });
  if (rows.length > MOST_ROWS) throw new InputError(`${rows.length} rows are more than the limit of ${MOST_ROWS}`);
  return rows;
}

/** The rows of `typedRows`, checked. Each must have its colours. */
export function readRows(game, given) {
  return typedRows(game, given).map(([guess, colours]) => {
    if (colours === "") throw new InputError(`expected GUESS:COLOURS, found only ${shown(guess)}`);
    return [readWord(game, guess), readColours(game, colours)];
  });
}
