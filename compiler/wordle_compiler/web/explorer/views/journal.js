// The Journal view: the player's statistics and their games.

import { sentence } from "../../solver/errors.js";
import { withoutLines } from "../../solver/edits.js";
import { isWonInTime, stats } from "../../solver/stats.js";
import { game } from "../data.js";
import {
  alarm, smallPrint, bars, busy, count, dayName, element, figures, fill, heading, link, masked, named, number, paragraph, percent, textButton,
} from "../elements.js";
import { journal, journalText } from "../state/diary.js";
import { revise } from "../state/saved.js";
import { changed } from "../state/storage.js";
import { showBackup } from "./backup.js";
import { REVIEWS_KEPT, addressOf, isReviewVeiled, reviewOf } from "./review.js";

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
  const size = (value) => Math.abs(value).toFixed(2);
  return [
    heading("Choice and luck"),
    element("dl", { className: "figures across" }, ...figures([
      ["You took", score?.toFixed(2) ?? "–"], ["Par", par?.toFixed(2) ?? "–"],
      [cost < 0 ? "Choices saved" : "Choices added", size(cost)], [luck < 0 ? "Bad luck added" : "Good luck saved", size(luck)],
    ])),
    smallPrint(`These are guesses per game, over your last ${count(sound.length, "game")}. `,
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
  ...stats(game, games).openers.slice(0, OPENERS_SHOWN).map(({ word, games: played }) =>
    element("div", { className: "item" }, named(word), element("span", { className: "quiet" }, count(played, "game")))),
];

function gameList(games) {
  const lines = games.slice(-gamesShown).reverse().map((entry) => element("a", { className: "item game", href: addressOf(entry) },
    element("span", {}, dayName(entry.date, { day: "numeric", month: "short", year: "numeric" })),
    named(masked(entry.answer ?? "?")),
    element("b", { className: isWonInTime(game, entry) ? "" : "alarm" }, `${isWonInTime(game, entry) ? entry.rows.length : "X"}/${game.limit}${entry.mode === "normal" ? "" : "*"}`)));
  const more = textButton("Show older games", () => {
    gamesShown *= 5;
    changed();
  });
  return [heading("Games"), ...lines, games.length > gamesShown && more];
}

const faultList = (faults) => (faults.length ? [
  heading(`${count(faults.length, "line")} that cannot be read`),
  ...faults.slice(0, FAULTS_SHOWN).map((fault) => alarm(sentence(fault))),
  smallPrint("Such lines stay in the journal, and are in the file that you export. ",
    textButton("Remove them", () => revise("journal", "The lines that cannot be read are removed.", { journal: withoutLines(journalText(), journal().faultyLines) }))),
] : []);
