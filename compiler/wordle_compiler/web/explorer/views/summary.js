// The Summary view: the tree's figures, its proof, its overrides and its hardest endgames.

import { sentence } from "../../solver/errors.js";
import { mean } from "../../solver/sums.js";
import { ANSWER, rowsTo } from "../../solver/tree.js";
import { data, direction, game } from "../data.js";
import { alarm, aside, bars, count, element, figures, fill, named, number, paragraph, tiles } from "../elements.js";
import { addressOf } from "./browse.js";

const ENDGAMES_SHOWN = 10;
const LARGEST_ENDGAME = 15;

function headline() {
  const { count: answers, average, weightedAverage } = data.answers;
  const mean = `${(weightedAverage ?? average).toFixed(3)} guesses on ${weightedAverage ? "weighted " : ""}average`;
  return `This tree plays ${count(answers, "answer")} in ${mean}, in ${game.mode} mode. It was built with the ${data.strategy} strategy.`;
}

function treeFigures() {
  const { count: all, solved, total, average, weightedAverage, worst } = data.answers;
  return figures([
    ...(weightedAverage ? [["Average, with likelier answers counting for more", weightedAverage.toFixed(4)]] : []),
    ["Average, with each answer counting once", average.toFixed(4)],
    ["Most guesses for one answer", worst],
    ["Guesses for all answers", number(total)],
    [`Won within ${game.limit}`, `${number(solved)} of ${number(all)}`],
  ]);
}

function otherWords() {
  const { count: all, reached, solved } = data.others;
  const words = count(all, "other allowed word");
  return all > 0 && aside(data.coversOthers
    ? `The game also accepts words that are not listed as answers. Of the ${words}, the tree reaches ${number(reached)} and wins ${number(solved)} within ${game.limit}.`
    : `The ${words} are not covered: the tree was built for the answers alone.`);
}

function overrides() {
  const rules = data.overrides.map(({ position, guess, comment, reached }) => {
    const rows = position.split(" ").filter(Boolean).map((row) => tiles(row.slice(0, -game.length - 1), row.slice(-game.length), "small"));
    const play = element("span", {}, "play ", named(guess), !reached && " (the tree never gets here)");
    return element("div", { className: "trail" }, rows.length ? "After" : "First", ...rows, play, element("span", { className: "quiet" }, comment));
  });
  return rules.length ? rules : [paragraph("This tree has none.")];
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
    last > game.limit ? alarm(`The tree loses ${share}.`) : aside(`${share} ${late.length > 1 ? "need" : "needs"} guess ${last}.`));
}

export function showSummary() {
  const histogram = Object.entries(data.answers.histogram).map(([turn, words]) => [turn > game.limit ? `${turn}, lost` : turn, words, turn > game.limit]);
  const endgames = hardestEndgames();
  fill("headline", [headline()]);
  fill("figures", treeFigures());
  fill("histogram", [...bars(histogram), otherWords()]);
  fill("proof", [paragraph(sentence(data.proof)), ...data.faults.map((fault) => alarm(`Fault: ${fault}`))]);
  fill("overrides", overrides());
  fill("endgames-key", [
    `An endgame is a position after the opening guesses where at most ${LARGEST_ENDGAME} answers are left. `,
    endgames.length ? "The words under each are those answers, and the bold ones take longest. The hardest endgames have the most answers that need the last guess, and then the longest games."
      : "This tree has none.",
  ]);
  fill("endgames", endgames.map(endgame));
}
