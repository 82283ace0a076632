// Shared grids, as people paste them from the game, a chat or a forum. The rules are those of the compiler's player/grids.py.

import { PUZZLE_0, addDays, dateOf } from "./dates.js";
import { InputError } from "./errors.js";
import { coloursIn, readColours, visible, withPlainSquares } from "./typing.js";

const SQUARE = /[🟩🟧🟨🟦⬛⬜]/gu;
const SQUARES = new RegExp(`${SQUARE.source}(?:[ \\t\\xa0]?${SQUARE.source})*`, "gu");
const SPOILER = /\|\|(.+?)\|\||>!(.+?)!<|\[spoiler\](.+?)\[\/spoiler\]/i;
const SCORE = String.raw`(?<score>\d\d?|X)/\d\d?(?![\d/])(?<stars>(?:\\?\*)*)`;
const DAY = String.raw`(?<date>\d{4}-\d\d-\d\d)|(?<number>\d[^\w/]?\d{3}|\d{1,3})`;
const WORDLE_HEADING = new RegExp(String.raw`(?:^|[^a-z\d*]|(?=\*))(?<bold>\**)wordle\W*(?:(?:archive|no|nr|puzzle)\W+)?(?:${DAY})\W*?[^\w/]${SCORE}`, "gi");
const OTHER_HEADING = new RegExp(String.raw`^[^\p{L}\d_]*?(?<bold>\**)[\p{L}\d_].*\s${SCORE}`, "gimu");
const MARKUP = /^[\s"'`*_~,;:|.=()[\]“”‘’>-]+|[\s"'`*_~,;:|.=()[\]“”‘’>-]+$/g;
const ESCAPED = { "&gt;": ">", "&lt;": "<", "&amp;": "&", "&nbsp;": " " };

/** The `rows`, each with its guess as it is written or with "". `isHard` tells of the star of hard mode, and `date` is the puzzle's, or null. */
export function parseGrid(game, pasted) {
  let text = visible(withPlainSquares(game, pasted.replace(/&\w+;/g, (name) => ESCAPED[name] ?? name)));
  const headingsIn = (part, pattern) => [...part.matchAll(pattern)].map(({ groups }) => groups);
  const named = headingsIn(text, WORDLE_HEADING);
  const [date = null, ...otherDates] = new Set(named.map(dateIn));
  if (otherDates.length) throw new InputError("the paste has the grids of several puzzles: give one at a time");
  const headings = date ? named : headingsIn(text.split(SQUARES)[0], OTHER_HEADING);
  // Blue usually stands for yellow. But if the winning row is all blue, this grid has blue for green and orange for yellow.
  const isLost = headings.some(({ score }) => /x/i.test(score));
  if (!isLost && text.match(SQUARE)?.join("").endsWith("🟦".repeat(game.length))) text = text.replaceAll("🟦", "🟩").replaceAll("🟧", "🟨");
  const rows = text.split(/[\n\r\u2028\u2029]/).flatMap((line) => rowsOfSquares(game, line) ?? rowsOfSigns(game, line));
  if (!rows.length) throw new InputError("the grid has no rows of colours");
  if (date && !isLost && Number(headings[0].score) !== rows.length) {
    throw new InputError(`the heading says ${headings[0].score} guesses, but the grid has ${rows.length} rows`);
  }
  // In **Wordle 1 3/6** the stars close Markdown's bold type. Only a further star marks hard mode.
  return { rows, date, isHard: headings.some(({ stars, bold }) => ![0, bold.length].includes(stars.replaceAll("\\", "").length)) };
}

/** The game gives the number of the puzzle, and our app gives its date. */
function dateIn({ number, date }) {
  if (number) return addDays(PUZZLE_0, Number(number.replace(/\D/g, "")));
  if (!dateOf(...date.split("-"))) throw new InputError(`the grid's heading has ${date}, which is no date`);
  return date;
}

/** A line has one row, or several if the paste has lost its line breaks. It is null without squares, or with only a few in a remark. */
function rowsOfSquares(game, line) {
  const [runs, [before, ...after]] = [(line.match(SQUARES) ?? []).map((run) => run.match(SQUARE)), line.split(SQUARES)];
  if (!runs.length || (runs.every((run) => run.length < game.length) && /[\p{L}\d_]/u.test(before))) return null;
  const rows = [];
  runs.forEach((run, at) => {
    const size = run.length % game.length ? run.length : game.length;
    while (run.length) rows.push(["", readColours(game, run.splice(0, size).join(""))]);
    rows.at(-1)[0] = guessIn(game, after[at]) || (rows.length === 1 ? guessIn(game, before) : "");
  });
  return rows;
}

function rowsOfSigns(game, line) {
  const bare = line.replace(/^[>\s]*["`*]*|["`*]*\s*$/g, "");
  const isRow = bare && coloursIn(game, bare).every(Boolean) && (bare.length === game.length || /[^-_. \d,]/.test(bare));
  return isRow ? [["", readColours(game, bare)]] : [];
}

/** The word in a spoiler, or else the only word beside the row, if it has the right length. */
function guessIn(game, text) {
  const spoiler = text.match(SPOILER);
  if (spoiler) return spoiler.slice(1).join("").replace(MARKUP, "");
  const words = text.replace(/\([^)]*\)/g, " ").split(/\s+/).map((word) => word.replace(MARKUP, "")).filter((word) => /[^\d,]/.test(word));
  return words.length === 1 && [...words[0]].length === game.length && /^\p{L}+$/u.test(words[0]) ? words[0] : "";
}
