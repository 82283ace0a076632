// The rows of a game that was played, from typed guesses, a grid that was pasted from a chat or a forum, or both.
// The rules are those of the compiler's player/played.py and player/grids.py.

import { checkColours } from "./checks.js";
import { isWon } from "./colours.js";
import { PUZZLE_0, addDays, dateOf } from "./dates.js";
import { InputError, counted } from "./errors.js";
import { coloursIn, findWord, readColours, readWord, typedRows, visible, withPlainSquares } from "./typing.js";

/** The `rows`, and the `answer` or null. A last word with no colours is the answer, which gives the colours and checks any others. */
export function readPlayed(game, guesses, grid = null) {
  const typed = typedRows(game, guesses).map(([guess, colours]) => [readWord(game, guess), colours === "" ? "" : readColours(game, colours)]);
  const given = grid ? withGuessesOf(game, grid, typed) : typed;
  if (!given.length) throw new InputError("name the guesses of the game, and last the answer");
  const [last, lastColours] = given.at(-1);
  let answer = !lastColours || isWon(given) ? last : null;
  if (grid && !isWon(grid.rows) && given.length === grid.rows.length + 1) given.pop(); // The answer of a lost game was never played.
  else if (grid && given.length !== grid.rows.length) {
    throw new InputError(`the grid has ${counted(grid.rows.length, "row")}, but you gave ${counted(given.length, "word")}`);
  } else if (grid && !isWon(grid.rows) && !lastColours) answer = null;
  const rows = given.map(([guess, own], at) => {
    const [colours, ...others] = [answer && game.score(guess, answer), own, grid?.rows[at][1]].filter(Boolean);
    if (!colours) throw new InputError("give the colours of every guess, or end with the answer");
    const other = others.find((each) => each !== colours);
    if (other) throw new InputError(`row ${at + 1} has ${guess}:${other}, but ${answer ? `against ${answer} it gets` : "it is also given as"} ${colours}`);
    return [guess, colours];
  });
  checkColours(game, rows);
  return { rows, answer };
}

/** The guesses written in the grid, with the typed ones filling its gaps. People who share their guesses often leave out the answer. */
function withGuessesOf(game, grid, typed) {
  const written = grid.rows.map(([guess]) => guess);
  if (typed.length >= written.length || !written.some(Boolean)) {
    const at = written.findIndex((guess, turn) => findWord(game, guess) && findWord(game, guess) !== typed[turn][0]);
    if (at >= 0) throw new InputError(`guess ${at + 1} is ${findWord(game, written[at])} in the grid, but you typed ${typed[at][0]}`);
    return typed;
  }
  const rest = [...typed];
  const rows = written.map((guess, at) => {
    if (!guess && !rest.length) throw new InputError(`the grid does not say what guess ${at + 1} was: type it among your guesses`);
    return guess ? [readWord(game, guess), ""] : rest.shift();
  });
  return [...rows, ...rest.filter(([guess]) => guess !== rows.at(-1)[0])];
}

const SQUARE = /[🟩🟧🟨🟦⬛⬜]/gu;
const SQUARES = new RegExp(`${SQUARE.source}(?:[ \\t]?${SQUARE.source})*`, "gu");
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
