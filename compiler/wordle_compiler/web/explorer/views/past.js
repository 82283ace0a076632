// The card of past answers, in the Settings view.

import { today } from "../../solver/dates.js";
import { readPast } from "../../solver/history.js";
import { game } from "../data.js";
import { alarm, aside, byId, count, dayName, fill, number, paragraph, pickedText, report } from "../elements.js";
import { addedDays, historyOn, keepAddedDays } from "../state/records.js";
import { choose, setting } from "../state/settings.js";
import { changed } from "../state/storage.js";

export const STALE_AFTER_DAYS = 7;
const SKIPPED_SHOWN = 5;

export function showPast() {
  const { words, missing } = historyOn(today());
  const until = game.bundledPast?.until;
  fill("past-state", setting("usePast") ? [
    paragraph(`${count(new Set(words).size, "past answer is", "past answers are")} known. Each game in your journal adds its own.`),
    missing > STALE_AFTER_DAYS && alarm(`${count(missing, "day is", "days are")} missing.`),
    missing > STALE_AFTER_DAYS && aside(until && `The list that came with this page ends on ${dayName(until)}. `, "An old list still helps, but a fresh one helps more."),
  ] : []);
  byId("past-forget").hidden = !addedDays().length;
}

/** It names no answer, because a public list may hold those of today and of days to come. */
function addPast(text) {
  const { days, skipped } = readPast(game, text);
  const before = new Set(historyOn(today()).words).size;
  keepAddedDays([...new Map([...addedDays(), ...days].map((day) => [`${day.date} ${day.word}`, day])).values()]);
  choose("usePast", true);
  const gained = new Set(historyOn(today()).words).size - before;
  const ahead = days.filter(({ date }) => date >= today()).length;
  const some = skipped.slice(0, SKIPPED_SHOWN).join(", ") + (skipped.length > SKIPPED_SHOWN ? ", …" : "");
  return [
    paragraph(`Read ${count(days.length, "answer")}, with ${number(gained)} new.`),
    ahead > 0 && aside(`Of those, ${count(ahead, "is", "are")} for today or later. Each stays hidden, and counts once its day has passed.`),
    skipped.length > 0 && alarm(`Left out ${count(skipped.length, "word")} that the game does not allow: ${some}.`),
  ];
}

export function startPast() {
  byId("past-add").onclick = () => report("past-status", () => {
    const outcome = addPast(byId("past-text").value);
    byId("past-text").value = "";
    return outcome;
  });
  byId("past-file").onchange = () => report("past-status", async () => addPast(await pickedText(byId("past-file"))));
  byId("past-forget").onclick = () => {
    keepAddedDays([]);
    fill("past-status", [paragraph("The answers that you added are forgotten. Your journal is as it was.")]);
    changed();
  };
}
