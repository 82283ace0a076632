// The Summary view: the tree's figures, its proof, its overrides and its hardest endgames.

import { listOf, sentence } from "../../solver/errors.js";
import { mean } from "../../solver/sums.js";
import { ANSWER, rowsTo } from "../../solver/tree.js";
import { data, direction, game } from "../data.js";
import { alarm, smallPrint, bars, count, element, figures, fill, heading, named, number, paragraph, tiles } from "../elements.js";
import { addressOf } from "./browse.js";

const LOST_NAMED = 8;
const ENDGAMES_SHOWN = 10;
const LARGEST_ENDGAME = 15;

function headline() {
  const { count: all, solved, average, weightedAverage } = data.answers;
  const won = solved === all ? `all ${count(all, "likely answer")}` : `${number(solved)} of the ${count(all, "likely answer")}`;
  return `This tree wins ${won}, in ${game.mode} mode. A game takes ${(weightedAverage ?? average).toFixed(2)} guesses on average.`;
}

function treeFigures() {
  const { count: all, solved, total, average, weightedAverage, worst } = data.answers;
  return figures([
    ...(weightedAverage ? [["Average guesses, with likelier answers counting for more", weightedAverage.toFixed(4)]] : []),
    ["Average guesses, with each answer counting once", average.toFixed(4)],
    ["Guesses in the longest game", worst],
    ["Guesses to play every answer once", number(total)],
    [`Answers won within ${game.limit} guesses`, `${number(solved)} of ${number(all)}`],
  ]);
}

/** What becomes of the words that the tree does not expect. */
function rareWords() {
  const [{ count: all, solved }, { count: likely, lost }] = [data.others, data.likely];
  if (!all) return [];
  const lead = `The game also accepts ${count(all, "rare word")}, and one of them may be the answer some day.`;
  if (!data.coversOthers) return [heading("Rare words"), paragraph(`${lead} The tree has no plan for them, but Play still gives advice.`)];
  const wins = solved === all ? "wins them all" : `wins ${number(solved)} of them, and runs out of guesses on the other ${number(all - solved)}`;
  const some = listOf([...lost.slice(0, LOST_NAMED), ...(lost.length > LOST_NAMED ? [`${number(lost.length - LOST_NAMED)} more`] : [])]);
  return [
    heading("Rare words"),
    paragraph(`${lead} The tree ${wins}.`),
    likely > 0 && paragraph(`The daily game is most apt to pick ${number(likely)} of them. Of those, the tree ${lost.length ? `loses ${some}` : "wins every one"}.`),
    data.game.coversRareWords && smallPrint("To stay safe from rare words, it sometimes tests letters when it could have tried a likely answer."),
  ];
}

const proof = () => [
  data.points.length > 0 && paragraph(`This tree was built for points, and another may take fewer guesses. A win on each turn scores ${listOf(data.points.map(number))}.`),
  paragraph(data.isProven ? `A full search has proven that no tree with the same aims and fixed words ${data.points.length ? "scores more" : "does better"}.` : "A better tree may exist."),
  element("details", { className: "quiet" }, element("summary", {}, "The exact claim"), `${sentence(data.proof)} It was built with the ${data.strategy} strategy.`),
  ...data.faults.map((fault) => alarm(`Fault: ${fault}`)),
];

function overrides() {
  const lines = data.overrides.map(({ position, guess, comment, reached }) => {
    const rows = position.split(" ").filter(Boolean).map((row) => tiles(row.slice(0, -game.length - 1), row.slice(-game.length), "small"));
    const play = element("span", {}, "play ", named(guess), !reached && " (the tree never gets here)");
    return element("div", { className: "trail" }, rows.length ? "After" : "First", ...rows, play, element("span", { className: "quiet" }, comment));
  });
  return lines.length ? lines : [paragraph("This tree has none.")];
}

/** The first positions after the opener at which only a few answers are left. */
function endgamesBelow(position) {
  if (position.answers < 2) return [];
  if (position.answers <= LARGEST_ENDGAME && !game.tree.isInOpener(position)) return [position];
  return [...position.branches.values()].flatMap(endgamesBelow);
}

/** `late` holds the answers that need the endgame's last guess or, if it loses any, those that it loses. */
function hardestEndgames() {
  const endgames = endgamesBelow(game.tree.root).map((position) => {
    const words = game.offered(game.tree.wordsAt(position, ANSWER));
    const last = Math.min(position.worst, game.limit + 1);
    const average = mean(words.map((word) => game.tree.winning.get(word).turn));
    return { position, words, last, average, late: words.filter((word) => game.tree.winning.get(word).turn >= last) };
  });
  return endgames.sort((a, b) => b.last - a.last || b.late.length - a.late.length || b.average - a.average).slice(0, ENDGAMES_SHOWN);
}

function endgame({ position, words, last, late }) {
  const play = element("span", {}, "play ", element("a", { className: "link", href: addressOf(position) }, named(position.guess)));
  const listed = words.flatMap((word, at) => [at > 0 && " ", late.includes(word) ? element("b", {}, word) : word]);
  const share = `${late.length} of these ${words.length} answers`;
  return element("li", {},
    element("div", { className: "trail" }, "After", ...rowsTo(position).map((row) => tiles(...row, "small")), play),
    element("p", { className: "words", dir: direction }, ...listed),
    last > game.limit ? alarm(`The tree loses ${share}.`) : smallPrint(`${share} ${late.length > 1 ? "need" : "needs"} guess ${last}.`));
}

export function showSummary() {
  const histogram = Object.entries(data.answers.histogram).map(([turn, words]) => [turn > game.limit ? `${turn}, lost` : turn, words, turn > game.limit]);
  const endgames = hardestEndgames();
  fill("headline", [headline()]);
  fill("figures", treeFigures());
  fill("histogram", [...bars(histogram), ...rareWords()]);
  fill("proof", proof());
  fill("overrides", overrides());
  fill("endgames-key", [
    `In these spots at most ${LARGEST_ENDGAME} answers are left, but they are hard to tell apart. `,
    endgames.length ? "The words under each are those answers, and the bold ones take longest."
      : "This tree has none.",
  ]);
  fill("endgames", endgames.map(endgame));
}
