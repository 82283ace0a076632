// The Play view: its controls and keys, and the notes about the day.

import { formatRows } from "../../solver/colours.js";
import { today } from "../../solver/dates.js";
import { LEVELS } from "../../solver/hints.js";
import { byId, count, dayName, element, fill, link, textButton } from "../elements.js";
import { isPlayable } from "../state/formats.js";
import { historyOn } from "../state/diary.js";
import { amend, canUndo, isUnfinished, isUntouched, keep, phase, restart, revise, saved, state, step, turnTo, undo } from "../state/saved.js";
import { choose, setting } from "../state/settings.js";
import { STALE_AFTER_DAYS } from "../views/past.js";
import { copyResult, reviewOf, reviewParts } from "../views/review.js";
import { showBoard } from "./board.js";
import { showHelp } from "./choices.js";
import { action, allGrey, cancel, isEditing, openWord, passOver, submit, win } from "./input.js";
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
  if (box.value !== saved().typed) box.value = saved().typed;
  const [now, editing, hintsOnly] = [phase(), isEditing(), setting("hintsOnly")];
  const isOver = (now === "won" || now === "lost") && !editing;
  const isOpen = now === "open" && !editing;
  const shown = {
    entry: isOpen || editing || (now === "lost" && !state().answer),
    hint: isOpen && hintsOnly,
    skip: isOpen && !hintsOnly,
    "play-on": now === "lost" && !editing && !state().answer,
    grey: !isOver, won: !isOver, next: !isOver, again: isOver, share: isOver,
    restart: !isOver && !isUntouched(),
  };
  const usable = {
    undo: editing || canUndo(),
    hint: state().level < LEVELS,
    skip: openWord() !== null && !box.value,
    grey: isOpen, won: isOpen, next: isOpen || editing,
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  for (const [id, isUsable] of Object.entries(usable)) byId(id).disabled = !isUsable;
  fill("undo", [editing ? "Cancel" : "Undo"]);
  fill("next", [editing ? `Change row ${saved().editing + 1}` : "Next guess"]);
  fill("again", [saved().day === today() ? "New game" : "Today's game"]);
  fill("hint", [state().level === LEVELS - 1 ? "Show the word" : state().level ? "Next hint" : "Hint"]);
  box.placeholder = editing ? "The word of this row" : now === "lost" ? "The answer" : hintsOnly ? "Type your guess" : "Type another word";
  box.setAttribute("aria-label", box.placeholder);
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
  return missing > STALE_AFTER_DAYS && note(`Knowing past answers makes the advice better, and ${count(missing, "day is", "days are")} missing. `, link("#settings", "Add them"));
}

/** Typing anywhere goes to the text box. Enter and Space keep their meaning on a control, and Backspace only ever deletes text. */
function onKey(event) {
  if (byId("play-view").hidden || event.target.matches("textarea") || event.altKey || event.isComposing) return;
  const isOnControl = event.target.matches("a, button");
  if (event.ctrlKey || event.metaKey) {
    if (event.key === "z" && !box.value) action(undo)();
  } else if (event.key === "Enter" && !isOnControl) {
    event.preventDefault();
    enter();
  } else if (event.key === "Escape") cancel();
  else if (event.key !== " " && ([...event.key].length === 1 || event.key === "Backspace")) box.focus();
}

/** A phone's keyboard is put away once the word is taken, because the tiles are tapped next. */
function enter() {
  submit();
  if (!box.value && matchMedia("(hover: none)").matches) box.blur();
}

export function startPlay() {
  const clicks = {
    undo: action(() => (isEditing() ? cancel() : undo())),
    grey: allGrey, won: win, next: submit, skip: passOver,
    again: action(() => (saved().day === today() ? restart(0) : turnTo(today()))),
    restart: action(() => restart(state().hints)),
    "play-on": action(() => step({ playsOn: true })),
    share: () => copyResult(saved().recorded, reviewOf(saved().recorded, thinker), byId("share")),
    hint: () => amend({ level: state().level + 1, hints: state().hints + 1 }, {}),
    tell: () => choose("hintsOnly", false),
    hints: () => choose("hintsOnly", true),
  };
  for (const [id, onclick] of Object.entries(clicks)) byId(id).onclick = onclick;
  box.oninput = action(() => keep({ typed: box.value }));
  byId("entry").onsubmit = (event) => {
    event.preventDefault();
    enter();
  };
  document.addEventListener("keydown", onKey);
  thinker.start();
}
