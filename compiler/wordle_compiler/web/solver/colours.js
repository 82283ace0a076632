// The rule that colours a guess.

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

export const isWon = (rows) => rows.length > 0 && /^G+$/.test(rows.at(-1)[1]);

/** The rows as people write them. */
export const formatRows = (rows) => rows.map((row) => row.join(":")).join(" ");
