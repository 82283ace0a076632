// The Journal view: the player's statistics, their games, and the journal's file.

import { isWon } from "../../solver/colours.js";
import { today } from "../../solver/dates.js";
import { InputError, sentence } from "../../solver/errors.js";
import { mergeJournals } from "../../solver/journal.js";
import { stats } from "../../solver/stats.js";
import { game } from "../data.js";
import {
  alarm, aside, bars, busy, byId, count, dayName, element, figures, fill, heading, link, masked, named, number,
  paragraph, percent, pickedText, report, textButton,
} from "../elements.js";
import { journal, journalText, keepJournal } from "../state/records.js";
import { changed } from "../state/storage.js";
import { REVIEWS_KEPT, addressOf, reviewOf } from "./review.js";

const FAULTS_SHOWN = 5;
const OPENERS_SHOWN = 5;
let gamesShown = 20;

export function showJournal() {
  const { games, faults } = journal();
  fill("record", games.length ? record(games) : [
    heading("No games yet"),
    paragraph("Each game that you finish is added here, with its review. ", link("#play", "Play today's")),
  ]);
  fill("habits", games.length ? [...judgement(games.slice(-REVIEWS_KEPT)), ...openers(games)] : []);
  fill("games", [...(games.length ? gameList(games) : []), ...faultList(faults)]);
  byId("journal-out").disabled = !journalText();
}

function record(games) {
  const { won, average, histogram, streak, best_streak: best } = stats(game, games);
  const longest = Math.max(Math.min(game.limit, 10), ...Object.keys(histogram).map(Number));
  const counts = Array.from({ length: longest }, (_, at) => [at + 1, histogram[at + 1] ?? 0]);
  return [
    element("dl", { className: "figures five" }, ...figures([
      ["Played", number(games.length)], ["Won", percent(won / games.length)], ["Average", won ? average.toFixed(2) : "–"],
      ["Streak", streak], ["Best streak", best],
    ])),
    heading("Games by guesses"),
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
  const { cost, luck, par } = stats(game, sound.map(([entry]) => entry).reverse(), sound.map(([, review]) => review).reverse());
  const size = (value) => Math.abs(value).toFixed(2);
  return [
    heading("Choice and luck"),
    element("dl", { className: "figures three" }, ...figures([
      ["Par", par === null ? "–" : par.toFixed(2)], ["Choices cost", size(cost)], [luck < 0 ? "Luck cost" : "Luck saved", size(luck)],
    ])),
    aside(`These are guesses per game, over your last ${count(sound.length, "game")}. Par is what ordinary players need for the same answers. `,
      "A choice costs what the best guess would have saved on average. Luck is how much better or worse the colours were than average."),
    ...costliest(sound),
  ];
}

function costliest(reviewed) {
  const turns = reviewed.flatMap(([entry, review]) => review.turns.map((turn) => ({ ...turn, entry })));
  const worst = turns.filter(({ cost }) => cost >= 0.1).sort((a, b) => b.cost - a.cost).slice(0, 3);
  const lines = worst.map(({ entry, word, cost, better }) => element("a", { className: "item", href: addressOf(entry) },
    element("span", {}, named(word), ...(better ? [" in place of ", named(better)] : [])), element("b", {}, `+${cost.toFixed(2)}`)));
  return lines.length ? [heading("Your costliest guesses"), ...lines] : [];
}

const openers = (games) => [
  heading("Your first guesses"),
  ...stats(game, games).openers.slice(0, OPENERS_SHOWN).map(({ word, games: played }) =>
    element("div", { className: "item" }, named(word), element("span", { className: "quiet" }, count(played, "game")))),
];

function gameList(games) {
  const lines = games.slice(-gamesShown).reverse().map((entry) => element("a", { className: "item game", href: addressOf(entry) },
    element("span", {}, dayName(entry.date, { day: "numeric", month: "short", year: "numeric" })),
    named(masked(entry.answer ?? "?")),
    element("b", { className: isWon(entry.rows) ? "" : "alarm" }, `${isWon(entry.rows) ? entry.rows.length : "X"}/${game.limit}${entry.mode === "normal" ? "" : "*"}`)));
  const more = textButton("Show older games", () => {
    gamesShown *= 5;
    changed();
  });
  return [heading("Games"), ...lines, games.length > gamesShown && more];
}

const faultList = (faults) => (faults.length ? [
  heading(`${count(faults.length, "line")} that cannot be read`),
  ...faults.slice(0, FAULTS_SHOWN).map((fault) => alarm(sentence(fault))),
  aside("Such lines stay in the journal, and are in the file that you export."),
] : []);

function exportJournal() {
  const href = URL.createObjectURL(new Blob([journalText()], { type: "text/plain;charset=utf-8" }));
  element("a", { href, download: `wordle-journal-${today()}.txt` }).click();
}

async function importJournal() {
  const incoming = await pickedText(byId("journal-in"));
  const { text, added, known, faults } = mergeJournals(game, journalText(), incoming);
  if (!added && !known) throw new InputError(faults[0] ?? "this file holds no games");
  keepJournal(text);
  changed();
  return [
    paragraph(`Added ${count(added, "game")}.`, known > 0 && ` The journal had ${number(known)} already.`),
    ...faults.slice(0, FAULTS_SHOWN).map((fault) => alarm(sentence(fault))),
  ];
}

export function startJournal() {
  byId("journal-out").onclick = exportJournal;
  byId("journal-in").onchange = () => report("journal-status", importJournal);
}
