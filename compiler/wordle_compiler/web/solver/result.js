// A game's result as text to share. It gives away no letter.

import { counted } from "./errors.js";
import { isWonInTime } from "./stats.js";

const SQUARES = { G: "🟩", Y: "🟨", B: "⬛" };
const CONTRAST_SQUARES = { G: "🟧", Y: "🟦", B: "⬛" };
/** Squares have no direction of their own. Between two of these marks they run from the right, wherever they are pasted. */
const RIGHT_TO_LEFT_MARK = "\u200f";

/** `par` is the word's par, and `hints` how many the player took. A star marks a hard mode, as in the real game. */
export function resultText(game, entry, { par = null, hints = 0, contrast = false } = {}) {
  const score = `${isWonInTime(game, entry) ? entry.rows.length : "X"}/${game.limit}${entry.mode === "normal" ? "" : "*"}`;
  const mark = game.direction === "rtl" ? RIGHT_TO_LEFT_MARK : "";
  const grid = entry.rows.map(([, colours]) => mark + [...colours].map((colour) => (contrast ? CONTRAST_SQUARES : SQUARES)[colour]).join("") + mark);
  const notes = [...(par === null ? [] : [`Par ${par.toFixed(1)}`]), ...(hints ? [counted(hints, "hint")] : [])];
  return [`Wordle ${entry.date} ${score}`, "", ...grid, ...(notes.length ? ["", notes.join(", ")] : [])].join("\n");
}
