// The card that takes the journal out of the app and brings one in, in the Journal view.
//
// A file that is picked goes into the text box. Nothing is imported until the player has seen what differs, and has chosen how.

import { today } from "../../solver/dates.js";
import { sentence } from "../../solver/errors.js";
import { compareJournals } from "../../solver/edits.js";
import { game } from "../data.js";
import { alarm, smallPrint, byId, count, element, fill, messageOf, number, paragraph, pickedText, report } from "../elements.js";
import { copy, share } from "../sharing.js";
import { setDrafts } from "../state/drafts.js";
import { journalText } from "../state/diary.js";
import { revise } from "../state/saved.js";
import { changed } from "../state/storage.js";

const SHOWN = 5;

const journalFile = () => new File([journalText()], `wordle-journal-${today()}.txt`, { type: "text/plain" });
const incoming = () => byId("journal-text").value;
const comparison = () => compareJournals(game, journalText(), incoming());

const listed = (title, lines) => (lines.length ? [
  element("h3", {}, `${title}: ${number(lines.length)}`),
  ...lines.slice(0, SHOWN).map((line) => element("p", { className: "lines" }, line)),
  lines.length > SHOWN && smallPrint(`And ${number(lines.length - SHOWN)} more.`),
] : []);

function preview({ added, differing, missing, doubled, faults }) {
  return [
    ...listed("Only in the file", added),
    ...listed("Written differently", differing.map(({ ours, theirs }) => `Journal: ${ours}\nFile: ${theirs}`)),
    ...listed("Only in the journal", missing),
    ...faults.slice(0, SHOWN).map((fault) => alarm(sentence(fault))),
    paragraph(element("b", {}, "Merge"), ` adds ${count(added.length, "game")}, and keeps all that the journal says.`,
      doubled > 0 && ` ${count(doubled, "day")} would then have more than one game. If you edited the file, choose Replace.`),
    paragraph(element("b", {}, "Replace"), ` makes the file your journal. It adds ${count(added.length, "game")}, changes ${number(differing.length)}`,
      ` and removes ${count(missing.length, "line")}.`),
  ];
}

export function showBackup() {
  for (const id of ["journal-out", "journal-share", "journal-copy"]) byId(id).disabled = !journalText();
  let isReadable = incoming().trim() !== "";
  try {
    fill("journal-preview", isReadable ? preview(comparison()) : []);
  } catch (error) {
    fill("journal-preview", [alarm(messageOf(error))]);
    isReadable = false;
  }
  for (const id of ["journal-merge", "journal-replace"]) byId(id).hidden = !isReadable;
  byId("journal-cancel").hidden = !incoming();
}

function offer(text) {
  setDrafts({ "journal-text": text });
  changed();
  return [];
}

function take(message, journal) {
  revise("journal", message, { journal });
  offer("");
}

export function startBackup() {
  const clicks = {
    "journal-out": () => element("a", { href: URL.createObjectURL(journalFile()), download: journalFile().name }).click(),
    "journal-share": () => share([{ files: [journalFile()] }, { text: journalText() }], journalText(), byId("journal-share")),
    "journal-copy": () => copy(journalText(), byId("journal-copy")),
    "journal-merge": () => take(`Added ${count(comparison().added.length, "game")}.`, comparison().merged),
    "journal-replace": () => take("The file is now your journal.", incoming()),
    "journal-cancel": () => offer(""),
  };
  for (const [id, onclick] of Object.entries(clicks)) byId(id).onclick = onclick;
  byId("journal-share").hidden = !navigator.share;
  byId("journal-in").onchange = () => report("journal-status", async () => offer(await pickedText(byId("journal-in"))));
}
