// The three views of the tree. Browse has the branches of one position, and the path of any word. Summary has the tree's figures,
// proof, overrides and hardest endgames. The cheat sheet has the guess that follows the opener, for each of its colours.

import { counted, listOf, sentence } from "../../solver/errors.js";
import { mean } from "../../solver/sums.js";
import { ANSWER, OTHER, lineTo, rowsTo } from "../../solver/tree.js";
import { findWord } from "../../solver/typing.js";
import { ALL_GREEN, data, game } from "../data.js";
import { offerLink } from "../device.js";
import { alarm, bars, byId, element, figures, fill, firstOf, guesses, heading, masked, named, number, paragraph, smallPrint, tiles } from "../elements.js";

/** Five letters give fewer branches than this, and long words give thousands. */
const BRANCHES_SHOWN = 250;

/** The address spells out the position, from its turn to its guess. So one that is cut off or from another tree names none here. */
const pathOf = (position) => [`guess-${position.turn}`, ...rowsTo(position).map((row) => row.join(":")), position.guess];
const linkTo = (position) => `#browse/${pathOf(position).map(encodeURIComponent).join("/")}`;

/** The position that a path leads to as far as it fits this tree, and a warning if it may not be the one that was meant. */
function follow(path) {
  // Links that earlier releases shared hold only the colours.
  const isBare = path.length > 0 && path.every((part) => /^[BYG]+$/.test(part));
  let position = game.tree.root;
  for (const part of isBare ? path : path.slice(1)) {
    const below = position.branches.get(part.slice(-game.length));
    if (!below || !(isBare || part === `${position.guess}:${below.colours}`)) break;
    position = below;
  }
  if (!path.length || pathOf(position).join("/") === path.join("/")) return { position };
  if (isBare && position.turn > path.length) return { position, warning: "This link holds colours but no words, so it may have been made for another tree." };
  return { position, warning: "This link is cut off, or it is from another tree. Here is the last position of it that this tree has." };
}

/** How many words of a kind the tree finds only after the limit. */
const lostAt = (position, kind) =>
  game.tree.wordsAt(position, kind).filter((word) => game.tree.winning.get(word).turn > game.limit).length;

function sizes(position) {
  const { answers, others, worst, turn } = position;
  const [lost, lostOthers] = [lostAt(position, ANSWER), lostAt(position, OTHER)];
  const loses = (words, all) => `The tree loses ${words === all ? (all > 1 ? "them all" : "it") : `${number(words)} of them`} in a game of ${guesses(game.limit)}.`;
  const wins = (all, by) => `The tree wins ${all > 1 ? "them all" : "it"} by guess ${by}.`;
  return [
    turn > game.limit && alarm(`The game is lost by now, because it ends after guess ${game.limit}.`),
    answers ? paragraph(`${counted(answers, "likely answer is", "likely answers are")} left. `, lost ? loses(lost, answers) : wins(answers, worst))
      : paragraph("No likely answer is left."),
    others > 0 && smallPrint(`${counted(others, "rare word also leads", "rare words also lead")} here. `,
      lostOthers ? loses(lostOthers, others) : wins(others, Math.min(position.deepest, game.limit))),
  ];
}

export function showBrowse(path) {
  const { position, warning } = follow(path);
  fill("link-fault", [warning && alarm(warning)]);
  fill("position", [`Guess ${position.turn}: `, named(position.guess)]);
  fill("trail", lineTo(position).slice(1).map(({ parent, colours }) =>
    element("a", { href: linkTo(parent), title: `Back to guess ${parent.turn}` }, tiles(parent.guess, colours, "small"))));
  fill("size", sizes(position));
  const branches = [...position.branches.values()].sort((a, b) => b.answers - a.answers || b.others - a.others);
  fill("branches", firstOf(linkTo(position), branches, BRANCHES_SHOWN, (some) => some.map(branch)));
  byId("branch-table").hidden = branches.length === 0;
}

function branch(position) {
  const { parent, colours, guess, answers, others, worst } = position;
  const isLost = worst > game.limit;
  const outcome = isLost ? `${number(lostAt(position, ANSWER))} lost` : worst || "–";
  const cell = (label, text, className = "") => element("span", { className }, element("span", { className: "unseen" }, ` ${label} `), text);
  return element("a", { className: "branch", href: linkTo(position) },
    tiles(parent.guess, colours, "small"),
    named(masked(guess)),
    cell("likely", number(answers)),
    cell("rare", number(others)),
    cell(isLost ? "with" : "won by", outcome, isLost ? "alarm" : ""));
}

function lookUp() {
  const text = byId("word").value.trim().normalize("NFC");
  const word = findWord(game, text);
  const position = game.tree.winning.get(word);
  if (!position) {
    if (game.tilesOf(text).length < game.length) return [];
    return [alarm(word ? `This tree does not reach ${text}.` : `${text} is not an allowed word.`)];
  }
  const rows = [...rowsTo(position), [position.guess, ALL_GREEN]];
  const steps = lineTo(position).map((step, at) => element("a", { href: linkTo(step) }, tiles(...rows[at])));
  const kind = position.kind === ANSWER ? "This is one of the likely answers." : "This is a rare word.";
  const outcome = position.turn > game.limit
    ? alarm(`${kind} The tree loses it: it needs ${guesses(position.turn)}, and the game allows ${game.limit}.`)
    : paragraph(`${kind} The tree wins it in ${guesses(position.turn)}.`);
  return [...steps, outcome];
}

byId("word").oninput = () => fill("found", lookUp());
offerLink(byId("share-position"), () => location.href);

const LOST_NAMED = 8;
const ENDGAMES_SHOWN = 10;
const LARGEST_ENDGAME = 15;

function headline() {
  const { count: all, solved, average } = data.answers;
  const won = solved === all ? `all ${counted(all, "likely answer")}` : `${number(solved)} of the ${counted(all, "likely answer")}`;
  return `This tree wins ${won}, in ${game.mode} mode. A game takes ${(data.weightedAverage ?? average).toFixed(2)} guesses on average.`;
}

function treeFigures() {
  const { count: all, solved, total, average, worst } = data.answers;
  return figures([
    ...(data.weightedAverage ? [["Average guesses, with likelier answers counting for more", data.weightedAverage.toFixed(4)]] : []),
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
  const lead = `The game also accepts ${counted(all, "rare word")}, and one of them may be the answer some day.`;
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
  const play = element("span", {}, "play ", element("a", { className: "link", href: linkTo(position) }, named(position.guess)));
  const listed = words.flatMap((word, at) => [at > 0 && " ", late.includes(word) ? element("b", {}, word) : word]);
  const share = `${late.length} of these ${words.length} answers`;
  return element("li", {},
    element("div", { className: "trail" }, "After", ...rowsTo(position).map((row) => tiles(...row, "small")), play),
    element("p", { className: "words", dir: game.direction }, ...listed),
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

const PAGE_CHARACTERS = 100;
const PAGE_LINES = 56;

const firstFreePositions = (position) => (game.tree.isInOpener(position) ? [...position.branches.values()].flatMap(firstFreePositions) : [position]);

/** Colours are spelled out, so that the sheet survives a black-and-white printer. They run the way that the tiles do. */
const patternOf = (position) => element("bdo", { dir: game.direction }, rowsTo(position).map(([, colours]) => colours).join(" "));
const openerWords = () => game.tree.opener.flatMap((word, at) => [at > 0 && ", then ", named(word)]);

const sheetRow = (position) => element("li", {}, patternOf(position), " ", named(masked(position.guess)), !position.branches.size && "*");

/** Each part fills one printed page, and has a heading of its own. */
function sheetPages(positions) {
  const width = (game.length + 1) * (game.tree.opener.length + 1) + 1;
  const columns = Math.max(1, Math.floor(PAGE_CHARACTERS / (width + 2)));
  const [size, pages] = [columns * PAGE_LINES, Math.ceil(positions.length / (columns * PAGE_LINES))];
  return Array.from({ length: pages }, (_, page) => {
    const own = positions.slice(page * size, (page + 1) * size);
    const list = element("ul", { dir: game.direction }, ...own.map(sheetRow));
    list.style.columns = `${width}ch ${columns}`;
    const span = [element("bdi", {}, patternOf(own[0])), " to ", element("bdi", {}, patternOf(own.at(-1)))];
    return element("section", {}, heading(...openerWords(), ` · page ${page + 1} of ${pages} · `, ...span), list);
  });
}

export function showSheet() {
  const positions = firstFreePositions(game.tree.root);
  const shown = positions.filter((free) => byId("sheet-others").checked || free.answers);
  const isWhole = shown.length === positions.length && game.tree.winning.size === game.words.length;
  const last = game.tree.opener.length + 1;
  fill("sheet-key", [
    "Play ", ...openerWords(), `. Find your colours below (B is grey, G green and Y yellow), and play the word beside them as guess ${last}. `,
    game.direction === "rtl" && "The colours are written as the tiles stand, with the first letter's on the right. ",
    `The sheet stops at guess ${last}. After that you are on your own, or can use Play. `,
    "A star marks the only word that the tree has left there.",
    !isWhole && " Colours that only a rare word gives are left out.",
    ` This is the tree ${data.name}, in ${game.mode} mode.`,
  ]);
  fill("sheet-rows", sheetPages(shown));
}

byId("sheet-others").onchange = showSheet;
byId("print").onclick = () => print();
addEventListener("beforeprint", showSheet);
