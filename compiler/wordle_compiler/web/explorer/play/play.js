// The Play view: its controls and keys, and the notes about the day.

import { formatRows } from "../../solver/colours.js";
import { today } from "../../solver/dates.js";
import { LEVELS } from "../../solver/hints.js";
import { byId, count, dayName, element, fill, link, textButton } from "../elements.js";
import { isPlayable } from "../state/formats.js";
import { historyOn } from "../state/records.js";
import { amend, dropAside, isUnfinished, isUntouched, phase, restart, saved, state, turnTo, undo } from "../state/saved.js";
import { choose, setting } from "../state/settings.js";
import { changed } from "../state/storage.js";
import { STALE_AFTER_DAYS } from "../views/past.js";
import { copyResult, reviewOf, reviewParts } from "../views/review.js";
import { showBoard } from "./board.js";
import { showHelp } from "./choices.js";
import { allGrey, clearEntry, entry, openWord, passOver, submit, win } from "./entry.js";
import { thinker } from "./help.js";
import { showStatus } from "./status.js";

const box = byId("typed");
let drawn;

export function showPlay() {
  showControls();
  showBoard();
  showStatus();
  showHelp();
  fill("notes", [...dayNotes(), staleNote()]);
  const { recorded } = saved();
  fill("result", recorded && ["won", "lost"].includes(phase()) ? reviewParts(recorded, reviewOf(recorded, thinker)) : []);
  // A new instruction, error or win must be seen, wherever the player had scrolled to.
  const said = byId("status").textContent;
  if (drawn && drawn !== said) byId("status").scrollIntoView({ block: "nearest" });
  drawn = said;
}

function showControls() {
  const [now, isEditing, hintsOnly] = [phase(), entry.editing !== null, setting("hintsOnly")];
  const isOver = (now === "won" || now === "lost") && !isEditing;
  const isOpen = now === "open" && !isEditing;
  const shown = {
    entry: isOpen || isEditing || (now === "lost" && !state().answer),
    hint: isOpen && hintsOnly,
    skip: isOpen && !hintsOnly,
    grey: !isOver, won: !isOver, next: !isOver, again: isOver, share: isOver,
    restart: !isOver && !isUntouched(),
  };
  const usable = {
    undo: isEditing || saved().steps.length > 1,
    hint: state().level < LEVELS,
    skip: openWord() !== null && !box.value,
    grey: isOpen, won: isOpen, next: isOpen || isEditing,
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  for (const [id, isUsable] of Object.entries(usable)) byId(id).disabled = !isUsable;
  fill("undo", [isEditing ? "Cancel" : "Undo"]);
  fill("next", [isEditing ? `Change row ${entry.editing + 1}` : "Next guess"]);
  fill("again", [saved().day === today() ? "New game" : "Today's game"]);
  fill("hint", [state().level ? "Next hint" : "Hint"]);
  box.placeholder = isEditing ? "The word of this row" : now === "lost" ? "The answer" : hintsOnly ? "Type your guess" : "Type another word";
  box.setAttribute("aria-label", box.placeholder);
  byId(hintsOnly ? "hints" : "tell").checked = true;
}

const note = (...content) => element("p", { className: "note" }, ...content);

const shortName = (date) => dayName(date, { day: "numeric", month: "long" });

function dayNotes() {
  const { aside, day } = saved();
  const waiting = aside.filter((each) => isUnfinished(each) && (each.day !== today() || !isPlayable(each)));
  return [day !== today() && note(`This is your game of ${shortName(day)}. `, textButton("Go to today's", anew(() => turnTo(today())))), ...waiting.map(asideNote)];
}

function asideNote(waiting) {
  const [name, drop] = [`Your game of ${shortName(waiting.day)}`, textButton("Drop it", () => dropAside(waiting))];
  if (isPlayable(waiting)) return note(`${name} is unfinished. `, textButton("Finish it", anew(() => turnTo(waiting.day))), " ", drop);
  return note(`${name} has a word that this version of the app does not allow. It is kept: ${formatRows(waiting.steps.at(-1).rows)}. `, drop);
}

function staleNote() {
  const missing = setting("usePast") && !state().rows.length ? historyOn(saved().day).missing : 0;
  return missing > STALE_AFTER_DAYS && note(`Knowing past answers makes the advice better, and ${count(missing, "day is", "days are")} missing. `, link("#settings", "Add them"));
}

/** An action that leaves the row that was being typed. */
const anew = (act) => () => {
  clearEntry();
  act();
  changed();
};

/** Typing anywhere goes to the text box. Enter and Space keep their meaning on a control, and Backspace only ever deletes text. */
function onKey(event) {
  if (byId("play-view").hidden || event.altKey || event.isComposing) return;
  const isOnControl = event.target !== box && event.target.matches("a, button");
  if (event.ctrlKey || event.metaKey) {
    if (event.key === "z" && !box.value) anew(undo)();
  } else if (event.key === "Enter" && !isOnControl) {
    event.preventDefault();
    if (!event.repeat) enter();
  } else if (event.key === "Escape") anew(() => {})();
  else if (event.key !== " " && ([...event.key].length === 1 || event.key === "Backspace")) box.focus();
}

/** A phone's keyboard is put away once the word is taken, because the tiles are tapped next. */
function enter() {
  submit();
  if (!box.value && matchMedia("(hover: none)").matches) box.blur();
}

export function startPlay() {
  const clicks = {
    undo: () => anew(entry.editing === null ? undo : () => {})(),
    grey: allGrey, won: win, next: submit, skip: passOver,
    again: anew(restart), restart: anew(restart),
    share: () => copyResult(saved().recorded, reviewOf(saved().recorded, thinker), byId("share")),
    hint: () => amend({ level: state().level + 1, hints: state().hints + 1 }),
    tell: () => choose("hintsOnly", false),
    hints: () => choose("hintsOnly", true),
  };
  for (const [id, onclick] of Object.entries(clicks)) byId(id).onclick = onclick;
  box.value = "";
  box.oninput = () => {
    Object.assign(entry, { refusal: null, needsColours: false });
    changed();
  };
  byId("entry").onsubmit = (event) => {
    event.preventDefault();
    enter();
  };
  document.addEventListener("keydown", onKey);
  thinker.start();
}
