// The Settings view, with its card of past answers.

import { today } from "../../solver/dates.js";
import { counted } from "../../solver/errors.js";
import { readPast } from "../../solver/history.js";
import { mergedDays } from "../../solver/past.js";
import { game } from "../data.js";
import { deviceNotes, offerLink } from "../device.js";
import { alarm, byId, dayName, fill, number, paragraph, refusal, report, smallPrint, withPickedText } from "../elements.js";
import { addedDays, historyOn } from "../state/diary.js";
import { revise } from "../state/saved.js";
import { choose, ownOpener, setting } from "../state/settings.js";
import { setDrafts } from "../state/storage.js";

/** The setting that each switch stands for. */
const SWITCHES = { dark: "dark", contrast: "contrast", everyday: "everyday", "use-past": "usePast" };

export function showSettings() {
  for (const [id, name] of Object.entries(SWITCHES)) byId(id).checked = setting(name);
  byId("mode").value = setting("mode");
  if (byId("opener").value !== setting("opener")) byId("opener").value = setting("opener");
  fill("opener-status", [refusal(ownOpener().fault, " Until that is mended, the solver's opener is used.")]);
  showPast();
  fill("device", deviceNotes());
}

for (const [id, name] of Object.entries(SWITCHES)) {
  byId(id).onchange = () => choose(name, byId(id).checked);
  byId(id).addEventListener("keydown", ({ key }) => key === "Enter" && byId(id).click());
}
byId("mode").onchange = () => choose("mode", byId("mode").value);
byId("opener").oninput = () => choose("opener", byId("opener").value);
byId("opener").placeholder = game.tree.opener.join(" ");
byId("everyday-setting").hidden = !game.knowsEveryday;
offerLink(byId("share-app"), () => new URL(".", location).href);

export const STALE_AFTER_DAYS = 7;

function showPast() {
  const { words, missing } = historyOn(today());
  const until = game.bundledPast?.until;
  fill("past-state", setting("usePast") ? [
    paragraph(`${counted(words.length, "past answer is", "past answers are")} known. Each game in your journal adds its own.`),
    missing > STALE_AFTER_DAYS && alarm(`${counted(missing, "day is", "days are")} missing.`),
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
    paragraph(`Read ${counted(days.length, "answer")}, with ${number(gained)} new.`),
    ahead > 0 && smallPrint(`Of those, ${counted(ahead, "is", "are")} for today or later. Each stays hidden, and counts once its day has passed.`),
    skipped.length > 0 && smallPrint(`Skipped ${linesNamed(skipped)}, with a heading or with no single word of ${game.length} letters.`),
    unknown.length > 0 && alarm(`Left out ${linesNamed(unknown)}, with a word that the game does not allow.`),
  ];
}

byId("past-add").onclick = () => report("past-status", () => {
  const outcome = addPast(byId("past-text").value);
  setDrafts({ "past-text": "" });
  return outcome;
});
byId("past-file").onchange = withPickedText("past-status", addPast);
byId("past-forget").onclick = () => {
  fill("past-status", []);
  revise("settings", "The answers that you added are forgotten.", { past: [] });
};
