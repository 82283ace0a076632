// The rows of a game that was played, from typed guesses, a pasted grid, or both. This is the compiler's player/played.py.

import { isWon } from "./colours.js";
import { conflictIn } from "./conflicts.js";
import { InputError, counted } from "./errors.js";
import { findWord, readColours, readWord, typedRows } from "./typing.js";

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
  const conflict = conflictIn(game, rows);
  if (conflict) throw new InputError(conflict.message);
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
