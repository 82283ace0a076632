// The rules of the game, for any words: colours, what fits them, and what the modes forbid.

/** The colours of a guess: greens first, then yellows from the left while copies remain. */
function score(guess, answer) {
  const [ours, theirs] = [tilesOf(guess), tilesOf(answer)];
  const unmatched = theirs.filter((letter, at) => letter !== ours[at]);
  return ours.map((letter, at) => {
    if (letter === theirs[at]) return "G";
    const copy = unmatched.indexOf(letter);
    return copy < 0 ? "B" : unmatched.splice(copy, 1) && "Y";
  }).join("");
}

const wordsThatFit = (words, rows) =>
  words.filter((word) => rows.every(([guess, colours]) => score(guess, word) === colours));

/** The first rule of the mode that a guess breaks after these rows, or nothing. */
function brokenRule(guess, rows) {
  if (data.mode === "normal") return "";
  const letters = tilesOf(guess);
  const copies = (list, letter) => list.filter((each) => each === letter).length;
  for (const [index, [earlier, colours]] of rows.entries()) {
    const [played, row] = [tilesOf(earlier), index + 1];
    const moved = played.findIndex((letter, at) => colours[at] === "G" && letters[at] !== letter);
    if (moved >= 0) return `letter ${moved + 1} must be ${played[moved]}, which is green in row ${row}`;
    const found = played.filter((_, at) => colours[at] !== "B");
    const missing = found.find((letter) => copies(found, letter) > copies(letters, letter));
    const times = copies(found, missing) > 1 ? ` ${copies(found, missing)} times` : "";
    if (missing) return `it must use ${missing}${times}, which row ${row} found`;
    if (data.mode === "ultra" && score(earlier, guess) !== colours) return `it must fit all the colours of row ${row}`;
  }
  return "";
}

/** Names rows that no word fits together, of which none can be spared, and the nearest mend. */
function describeConflict(rows) {
  const without = (places, spared) => places.filter((at) => at !== spared);
  const fitting = (places) => wordsThatFit(allWords, places.map((at) => rows[at]));
  const all = [...rows.keys()];
  const alone = all.find((at) => !fitting([at]).length);
  let blamed = alone === undefined ? all : [alone];
  for (const at of blamed) if (!fitting(without(blamed, at)).length) blamed = without(blamed, at);
  const mends = blamed.flatMap((at) => {
    const [guess, given] = rows[at];
    const possible = new Set(fitting(without(all, at)).map((word) => score(guess, word)));
    possible.delete(ALL_GREEN);
    return [...possible].map((colours) => ({ at, colours, distance: slipSize(guess, given, colours) }));
  });
  const [nearest] = mends.sort((a, b) => a.distance - b.distance || b.at - a.at);
  const named = blamed.map((at) => `row ${at + 1} (${rows[at].join(":")})`);
  const last = named.pop();
  const mend = nearest ? ` The nearest row ${nearest.at + 1} that fits is ${rows[nearest.at][0]}:${nearest.colours}.` : "";
  return `No allowed word fits ${named.length ? `${named.join(", ")} and ${last} together` : last}.${mend}`;
}

/** A colour on the wrong copy of a letter is the smallest slip. */
function slipSize(guess, given, meant) {
  const coloured = (colours) => tilesOf(guess).map((letter, at) => letter + colours[at]);
  const unused = coloured(meant);
  const changed = coloured(given).filter((tile) => !(unused.includes(tile) && unused.splice(unused.indexOf(tile), 1)));
  return changed.length * LENGTH + [...given].filter((colour, at) => colour !== meant[at]).length;
}
