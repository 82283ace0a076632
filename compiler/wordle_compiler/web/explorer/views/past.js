// The card of past answers, in the Settings view.

import { today } from "../../solver/dates.js";
import { readPast } from "../../solver/history.js";
import { mergedDays } from "../../solver/past.js";
import { game } from "../data.js";
import { alarm, smallPrint, byId, count, dayName, fill, number, paragraph, pickedText, report } from "../elements.js";
import { setDrafts } from "../state/drafts.js";
import { addedDays, historyOn } from "../state/diary.js";
import { revise } from "../state/saved.js";
import { choose, setting } from "../state/settings.js";

export const STALE_AFTER_DAYS = 7;

export function showPast() {
  const { words, missing } = historyOn(today());
  const until = game.bundledPast?.until;
  fill("past-state", setting("usePast") ? [
    paragraph(`${count(words.length, "past answer is", "past answers are")} known. Each game in your journal adds its own.`),
    missing > STALE_AFTER_DAYS && alarm(`${count(missing, "day is", "days are")} missing.`),
    missing > STALE_AFTER_DAYS && smallPrint(until && `The list that came with this page ends on ${dayName(until)}. `, "An old list still helps, but a fresh one helps more."),
  ] : []);
  byId("past-forget").hidden = !addedDays().length;
}

const linesNamed = (lines) => `line ${lines[0]}${lines.length > 1 ? ` and ${number(lines.length - 1)} more` : ""}`;

/** It names no word, because a public list may hold the answers of today and of days to come. */
function addPast(text) {
  const { days, unknown, skipped } = readPast(game, text);
  const before = new Set(historyOn(today()).words);
  revise("settings", "The past answers are updated.", { past: mergedDays(days, addedDays()) });
  choose("usePast", true);
  const gained = historyOn(today()).words.filter((word) => !before.has(word)).length;
  const ahead = days.filter(({ date }) => date >= today()).length;
  return [
    paragraph(`Read ${count(days.length, "answer")}, with ${number(gained)} new.`),
    ahead > 0 && smallPrint(`Of those, ${count(ahead, "is", "are")} for today or later. Each stays hidden, and counts once its day has passed.`),
    skipped.length > 0 && smallPrint(`Skipped ${linesNamed(skipped)}, with a heading or with no single word of ${game.length} letters.`),
    unknown.length > 0 && alarm(`Left out ${linesNamed(unknown)}, with a word that the game does not allow.`),
  ];
}

export function startPast() {
  byId("past-add").onclick = () => report("past-status", () => {
    const outcome = addPast(byId("past-text").value);
    setDrafts({ "past-text": "" });
    return outcome;
  });
  byId("past-file").onchange = () => report("past-status", async () => addPast(await pickedText(byId("past-file"))));
  byId("past-forget").onclick = () => {
    fill("past-status", []);
    revise("settings", "The answers that you added are forgotten.", { past: [] });
  };
}
