// The card that takes the journal out of the app and brings one in, in the Journal view.

import { today } from "../../solver/dates.js";
import { listOf, sentence } from "../../solver/errors.js";
import { mergeJournals } from "../../solver/revisions.js";
import { game } from "../data.js";
import { alarm, byId, count, dayName, element, fill, number, paragraph, pickedText, report, textButton } from "../elements.js";
import { copy, share } from "../sharing.js";
import { journalText } from "../state/records.js";
import { changeJournal } from "../state/saved.js";

const SHOWN = 5;

/** The journal's text from `before` and `after` the last import, which can be undone for as long as nothing else has changed it. */
let imported = {};

const journalFile = () => new File([journalText()], `wordle-journal-${today()}.txt`, { type: "text/plain" });

export function showBackup() {
  for (const id of ["journal-out", "journal-share", "journal-copy"]) byId(id).disabled = !journalText();
  fill("journal-undo", [imported.after === journalText() && imported.before !== imported.after && textButton("Undo the import", undoImport)]);
}

function undoImport() {
  changeJournal(imported.before);
  fill("journal-status", [paragraph("The journal is as it was before the import.")]);
}

function importJournal(incoming) {
  const { text, added, changed, known, faults } = mergeJournals(game, journalText(), incoming);
  imported = { before: journalText(), after: text };
  changeJournal(text);
  const days = changed.length <= SHOWN ? `, of ${listOf(changed.map(({ date }) => dayName(date)))}` : "";
  return [
    paragraph(`Added ${count(added, "game")}.`,
      changed.length > 0 && ` Corrected ${count(changed.length, "game")}${days}.`,
      known > 0 && ` The journal had ${number(known)} already.`),
    ...faults.slice(0, SHOWN).map((fault) => alarm(sentence(fault))),
  ];
}

export function startBackup() {
  const clicks = {
    "journal-out": () => element("a", { href: URL.createObjectURL(journalFile()), download: journalFile().name }).click(),
    "journal-share": () => share([{ files: [journalFile()] }, { text: journalText() }], journalText(), byId("journal-share")),
    "journal-copy": () => copy(journalText(), byId("journal-copy")),
    "journal-paste": () => report("journal-status", () => {
      const outcome = importJournal(byId("journal-text").value);
      byId("journal-text").value = "";
      return outcome;
    }),
  };
  for (const [id, onclick] of Object.entries(clicks)) byId(id).onclick = onclick;
  byId("journal-share").hidden = !navigator.share;
  byId("journal-in").onchange = () => report("journal-status", async () => importJournal(await pickedText(byId("journal-in"))));
}
