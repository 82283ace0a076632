// The rule that colours a guess. Every other module gets its colours from here.

/** The colours of a guess, from two arrays of tiles: greens first, then yellows from the left while copies remain. */
export function coloursOf(guess, answer) {
  const unmatched = answer.filter((tile, at) => tile !== guess[at]);
  let colours = "";
  for (const [at, tile] of guess.entries()) {
    const copy = unmatched.indexOf(tile);
    if (tile === answer[at]) colours += "G";
    else if (copy < 0) colours += "B";
    else {
      unmatched.splice(copy, 1);
      colours += "Y";
    }
  }
  return colours;
}

/** The colours as a number in base 3: B is 0, Y is 1, G is 2, and the first tile leads. */
export const codeOf = (colours) => [...colours].reduce((code, colour) => 3 * code + "BYG".indexOf(colour), 0);

export const isWon = (rows) => rows.length > 0 && /^G+$/.test(rows.at(-1)[1]);

/** The rows as people write them. */
export const formatRows = (rows) => rows.map((row) => row.join(":")).join(" ");
