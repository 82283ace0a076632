// The Play view: its board, its controls and keys, and the notes about the day.

import { formatRows } from "../../solver/colours.js";
import { today } from "../../solver/dates.js";
import { counted } from "../../solver/errors.js";
import { LEVELS } from "../../solver/hints.js";
import { game } from "../data.js";
import { COLOUR_NAMES, byId, dayName, element, fill, link, setEach, textButton } from "../elements.js";
import { historyOn } from "../state/diary.js";
import { isPlayable } from "../state/formats.js";
import { amend, canUndo, conflictOf, isUnfinished, isUntouched, keep, phase, restart, revise, saved, state, step, turnTo, undo } from "../state/saved.js";
import { choose, setting } from "../state/settings.js";
import { think } from "../thinking.js";
import { copyResult, reviewOf, reviewParts } from "../views/review.js";
import { STALE_AFTER_DAYS } from "../views/settings.js";
import { showHelp, showStatus } from "./guidance.js";
import { action, activeRow, allGrey, box, cancel, isEditing, openWord, passOver, shownRow, startEditing, submit, tapTile, win } from "./input.js";

let drawn;

export function showPlay() {
  showControls();
  showBoard();
  showStatus();
  showHelp();
  fill("notes", [...dayNotes(), staleNote()]);
  const { recorded } = saved();
  fill("result", recorded && ["won", "lost"].includes(phase()) ? reviewParts(recorded, reviewOf(recorded, think)) : []);
  // A new instruction, error or win must be seen, wherever the player had scrolled to.
  const said = byId("status").textContent;
  if (drawn && drawn !== said) byId("status").scrollIntoView({ block: "nearest" });
  drawn = said;
}

/** The rows that were played, and the open row. */
function showBoard() {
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
    element("div", { ...(isOpen && { id: "open-row" }), className: "row", dir: game.direction }, ...buttons),
    !isOpen && element("button", { id: `edit-${at}`, className: "edit", ariaLabel: `Change the word of row ${at + 1}`, onclick: () => startEditing(at) }));
}

function showControls() {
  if (box.value !== saved().typed) box.value = saved().typed;
  const [now, editing, hintsOnly] = [phase(), isEditing(), setting("hintsOnly")];
  const isOver = (now === "won" || now === "lost") && !editing;
  const isOpen = now === "open" && !editing;
  setEach("hidden", {
    entry: !isOpen && !editing && (now !== "lost" || Boolean(state().answer)),
    hint: !isOpen || !hintsOnly,
    skip: !isOpen || hintsOnly,
    "play-on": now !== "lost" || editing || Boolean(state().answer),
    grey: isOver, won: isOver, next: isOver, again: !isOver, share: !isOver,
    restart: isOver || isUntouched(),
  });
  setEach("disabled", {
    undo: !editing && !canUndo(),
    hint: state().level >= LEVELS,
    skip: openWord() === null || box.value !== "",
    grey: !isOpen, won: !isOpen, next: !isOpen && !editing,
  });
  fill("undo", [editing ? "Cancel" : "Undo"]);
  fill("next", [editing ? `Change row ${saved().editing + 1}` : "Next guess"]);
  fill("again", [saved().day === today() ? "New game" : "Today's game"]);
  fill("hint", [state().level === LEVELS - 1 ? "Show the word" : state().level ? "Next hint" : "Hint"]);
  box.placeholder = editing ? "The word of this row" : now === "lost" ? "The answer" : hintsOnly ? "Type your guess" : "Type another word";
  box.ariaLabel = box.placeholder;
  byId(hintsOnly ? "hints" : "tell").checked = true;
}

const note = (...content) => element("p", { className: "note" }, ...content);

const shortName = (date) => dayName(date, { day: "numeric", month: "long" });

function dayNotes() {
  const { aside, day } = saved();
  const waiting = aside.filter((each) => isUnfinished(each) && (each.day !== today() || !isPlayable(each)));
  return [day !== today() && note(`This is your game of ${shortName(day)}. `, textButton("Go to today's", action(() => turnTo(today())))), ...waiting.map(asideNote)];
}

function asideNote(waiting) {
  const name = `Your game of ${shortName(waiting.day)}`;
  const drop = textButton("Drop it", () => revise("play", `${name} is dropped.`, { dropped: waiting }));
  if (isPlayable(waiting)) return note(`${name} is unfinished. `, textButton("Finish it", action(() => turnTo(waiting.day))), " ", drop);
  return note(`${name} has a word that this version of the app does not allow. It is kept: ${formatRows(waiting.steps.at(-1).rows)}. `, drop);
}

function staleNote() {
  const missing = setting("usePast") && !state().rows.length ? historyOn(saved().day).missing : 0;
  return missing > STALE_AFTER_DAYS && note(`Knowing past answers makes the advice better, and ${counted(missing, "day is", "days are")} missing. `, link("#settings", "Add them"));
}

/** Typing anywhere goes to the text box. Enter and Space keep their meaning on a control, and Backspace only ever deletes text. */
function onKey(event) {
  if (byId("play-view").hidden || event.target.matches("textarea") || event.altKey || event.isComposing) return;
  const isOnControl = event.target.matches("a, button");
  if (event.ctrlKey || event.metaKey) {
    if (event.key === "z" && !box.value) action(undo)();
  } else if (event.key === "Enter" && !isOnControl) enter(event);
  else if (event.key === "Escape") cancel();
  else if (event.key !== " " && ([...event.key].length === 1 || event.key === "Backspace")) box.focus();
}

/** A phone's keyboard is put away once the word is taken, because the tiles are tapped next. */
function enter(event) {
  event.preventDefault();
  submit();
  if (!box.value && matchMedia("(hover: none)").matches) box.blur();
}

setEach("onclick", {
  undo: action(() => (isEditing() ? cancel() : undo())),
  grey: allGrey, won: win, next: submit, skip: passOver,
  again: action(() => (saved().day === today() ? restart(0) : turnTo(today()))),
  restart: action(() => restart(state().hints)),
  "play-on": action(() => step({ playsOn: true })),
  share: () => copyResult(saved().recorded, reviewOf(saved().recorded, think), byId("share")),
  hint: () => amend({ level: state().level + 1, hints: state().hints + 1 }, {}),
  tell: () => choose("hintsOnly", false),
  hints: () => choose("hintsOnly", true),
});
box.oninput = action(() => keep({ typed: box.value }));
byId("entry").onsubmit = enter;
document.addEventListener("keydown", onKey);
