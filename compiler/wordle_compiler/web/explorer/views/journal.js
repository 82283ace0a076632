// The Journal view: the player's statistics, their games, and copies of them.

import { today } from "../../solver/dates.js";
import { attempt, counted, size } from "../../solver/errors.js";
import { compareJournals, withoutLines } from "../../solver/journal.js";
import { isWonInTime, scoreOf, stats } from "../../solver/results.js";
import { game } from "../data.js";
import { copy, share } from "../device.js";
import {
  bars, busy, byId, dayName, element, figures, fill, firstOf, heading, link, masked, named, number, paragraph, percent, refusal, setEach, smallPrint, textButton, withPickedText,
} from "../elements.js";
import { journal, journalText } from "../state/diary.js";
import { revise } from "../state/saved.js";
import { setDrafts } from "../state/storage.js";
import { REVIEWS_KEPT, addressOf, isReviewVeiled, reviewOf } from "./review.js";

const GAMES_SHOWN = 20;
/** The length of every other list. */
const SHOWN = 5;

export function showJournal() {
  const { games, faults } = journal();
  fill("record", games.length ? record(games) : [
    heading("No games yet"),
    paragraph("Each game that you finish is added here, with its review. ", link("#play", "Play today's")),
  ]);
  fill("habits", games.length ? [...judgement(games.slice(-REVIEWS_KEPT)), ...openers(games)] : []);
  fill("games", [games.length > 0 && heading("Games"), ...firstOf("games", [...games].reverse(), GAMES_SHOWN, (some) => some.map(gameLine)), ...faultList(faults)]);
  showBackup();
}

function record(games) {
  const { won, average, histogram, streak, best_streak: best } = stats(game, games);
  const longest = Math.max(Math.min(game.limit, 10), ...Object.keys(histogram).map(Number));
  const counts = Array.from({ length: longest }, (_, at) => [at + 1, histogram[at + 1] ?? 0]);
  return [
    element("dl", { className: "figures across" }, ...figures([
      ["Played", number(games.length)], ["Won", percent(won / games.length)], ["Average", won ? average.toFixed(2) : "–"],
      ["Streak", streak], ["Best streak", best],
    ])),
    heading("Games won in so many guesses"),
    ...bars([...counts, ["Lost", games.length - won, true]]),
  ];
}

/** Choice and luck, from the reviews. They are worked out one by one, the latest game first. */
function judgement(games) {
  const reviewed = [];
  for (const entry of [...games].reverse()) {
    const review = reviewOf(entry);
    if (!review) return [heading("Choice and luck"), busy(`Reviewing game ${reviewed.length + 1} of ${games.length}…`)];
    reviewed.push([entry, review]);
  }
  const sound = reviewed.filter(([, review]) => !review.fault);
  if (!sound.length) return [];
  const { cost, luck, score, par } = stats(game, sound.map(([entry]) => entry).reverse(), sound.map(([, review]) => review).reverse());
  return [
    heading("Choice and luck"),
    element("dl", { className: "figures across" }, ...figures([
      ["You took", score?.toFixed(2) ?? "–"], ["Par", par?.toFixed(2) ?? "–"],
      [cost < 0 ? "Choices saved" : "Choices added", size(cost)], [luck < 0 ? "Bad luck added" : "Good luck saved", size(luck)],
    ])),
    smallPrint(`These are guesses per game, over your last ${counted(sound.length, "game")}. `,
      `The first two cover the games whose answer is known, with a loss as ${game.limit + 1}. `,
      "Par is what an ordinary player takes for those answers. Your choices are measured against the best words, ",
      "and luck is how much more, or less, the colours helped than they usually do."),
    ...costliest(sound.filter(([entry]) => !isReviewVeiled(entry))),
  ];
}

function costliest(reviewed) {
  const turns = reviewed.flatMap(([entry, review]) => review.turns.map((turn) => ({ ...turn, entry })));
  const worst = turns.filter(({ cost }) => cost >= 0.1).sort((a, b) => b.cost - a.cost).slice(0, 3);
  const lines = worst.map(({ entry, guess, cost, best, everyday }) => element("a", { className: "item", href: addressOf(entry) },
    element("span", {}, named(guess), " in place of ", named(everyday ?? best)), element("b", {}, `added ${cost.toFixed(2)}`)));
  return lines.length ? [heading("Your costliest guesses"), ...lines] : [];
}

const openers = (games) => [
  heading("Your first guesses"),
  ...stats(game, games).openers.slice(0, SHOWN).map(({ word, games: played }) =>
    element("div", { className: "item" }, named(word), element("span", { className: "quiet" }, counted(played, "game")))),
];

const gameLine = (entry) => element("a", { className: "item game", href: addressOf(entry) },
  element("span", {}, dayName(entry.date, { day: "numeric", month: "short", year: "numeric" })),
  named(masked(entry.answer ?? "?")),
  element("b", { className: isWonInTime(game, entry) ? "" : "alarm" }, scoreOf(game, entry)));

const faultList = (faults) => (faults.length ? [
  heading(`${counted(faults.length, "line")} that cannot be read`),
  ...faults.slice(0, SHOWN).map((fault) => refusal(fault)),
  smallPrint("Such lines stay in the journal, and are in the file that you export. ",
    textButton("Remove them", () => revise("journal", "The lines that cannot be read are removed.", { journal: withoutLines(journalText(), journal().faultyLines) }))),
] : []);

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
    ...faults.slice(0, SHOWN).map((fault) => refusal(fault)),
    paragraph(element("b", {}, "Merge"), ` adds ${counted(added.length, "game")}, and keeps all that the journal says.`,
      doubled > 0 && ` ${counted(doubled, "day")} would then have more than one game. If you edited the file, choose Replace.`),
    paragraph(element("b", {}, "Replace"), ` makes the file your journal. It adds ${counted(added.length, "game")}, changes ${number(differing.length)}`,
      ` and removes ${counted(missing.length, "line")}.`),
  ];
}

/** The card that takes the journal out of the app and brings one in. Nothing is imported until the player has seen what differs. */
function showBackup() {
  const { value, fault } = incoming().trim() ? attempt(comparison) : {};
  fill("journal-preview", value ? preview(value) : [refusal(fault)]);
  setEach("hidden", { "journal-merge": !value, "journal-replace": !value, "journal-cancel": !incoming(), "journal-share": !navigator.share });
  for (const id of ["journal-out", "journal-share", "journal-copy"]) byId(id).disabled = !journalText();
}

const offer = (text) => setDrafts({ "journal-text": text });

function take(message, text) {
  revise("journal", message, { journal: text });
  offer("");
}

setEach("onclick", {
  "journal-out": () => element("a", { href: URL.createObjectURL(journalFile()), download: journalFile().name }).click(),
  "journal-share": () => share([{ files: [journalFile()] }, { text: journalText() }], journalText(), byId("journal-share")),
  "journal-copy": () => copy(journalText(), byId("journal-copy")),
  "journal-merge": () => take(`Added ${counted(comparison().added.length, "game")}.`, comparison().merged),
  "journal-replace": () => take("The file is now your journal.", incoming()),
  "journal-cancel": () => offer(""),
});
byId("journal-in").onchange = withPickedText("journal-status", offer);
