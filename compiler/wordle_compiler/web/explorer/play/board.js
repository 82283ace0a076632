// The board: the rows that were played, and the open row.

import { direction, game } from "../data.js";
import { COLOUR_NAMES, element, fill } from "../elements.js";
import { conflictOf, phase, state } from "../state/saved.js";
import { activeRow, shownRow, startEditing, tapTile } from "./input.js";

export function showBoard() {
  const { rows, word } = state();
  const hasOpenRow = phase() === "open" || (phase() === "conflict" && word !== null);
  fill("board", Array.from({ length: rows.length + hasOpenRow }, (_, at) => line(at)));
}

function line(at) {
  const [word, colours] = shownRow(at);
  const isOpen = at === state().rows.length;
  const inConflict = Boolean(conflictOf(state().rows)?.rows.includes(at));
  const letters = game.facesOf(word ?? "");
  const buttons = Array.from({ length: game.length }, (_, place) => element("button", {
    id: `tile-${at}-${place}`,
    className: `tile ${colours?.[place] ?? "blank"}`,
    ariaLabel: `${isOpen ? "Tile" : `Row ${at + 1}, tile`} ${place + 1}, ${letters[place] ?? "empty"}: ${COLOUR_NAMES[colours?.[place]] ?? "no colour yet"}`,
    onclick: () => tapTile(at, place),
  }, letters[place]));
  const classes = ["line", isOpen && "open", at === activeRow() && "active", inConflict && "conflict"];
  return element("div", { className: classes.filter(Boolean).join(" ") },
    inConflict && element("span", { className: "mark", role: "img", ariaLabel: `Row ${at + 1} is in conflict` }, "!"),
    element("div", { ...(isOpen && { id: "open-row" }), className: "row", dir: direction }, ...buttons),
    !isOpen && element("button", { id: `edit-${at}`, className: "edit", ariaLabel: `Change the word of row ${at + 1}`, onclick: () => startEditing(at) }));
}
