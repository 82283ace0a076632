// The Browse view: the branches of one position of the tree, and the path of any word.

import { ANSWER, OTHER, lineTo, rowsTo } from "../../solver/tree.js";
import { findWord } from "../../solver/typing.js";
import { ALL_GREEN, game } from "../data.js";
import { alarm, smallPrint, byId, count, element, fill, guesses, masked, named, number, paragraph, tiles } from "../elements.js";
import { offerLink } from "../sharing.js";

/** The address spells out the position, from its turn to its guess. So one that is cut off or from another tree names none here. */
const pathOf = (position) => [`guess-${position.turn}`, ...rowsTo(position).map((row) => row.join(":")), position.guess];
export const addressOf = (position) => `#browse/${pathOf(position).map(encodeURIComponent).join("/")}`;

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
    answers ? paragraph(`${count(answers, "likely answer is", "likely answers are")} left. `, lost ? loses(lost, answers) : wins(answers, worst))
      : paragraph("No likely answer is left."),
    others > 0 && smallPrint(`${count(others, "rare word also leads", "rare words also lead")} here. `,
      lostOthers ? loses(lostOthers, others) : wins(others, Math.min(position.deepest, game.limit))),
  ];
}

export function showBrowse(path) {
  const { position, warning } = follow(path);
  fill("link-fault", [warning && alarm(warning)]);
  fill("position", [`Guess ${position.turn}: `, named(position.guess)]);
  fill("trail", lineTo(position).slice(1).map(({ parent, colours }) =>
    element("a", { href: addressOf(parent), title: `Back to guess ${parent.turn}` }, tiles(parent.guess, colours, "small"))));
  fill("size", sizes(position));
  const branches = [...position.branches.values()].sort((a, b) => b.answers - a.answers || b.others - a.others);
  fill("branches", branches.map(branch));
  byId("branch-table").hidden = branches.length === 0;
}

function branch(position) {
  const { parent, colours, guess, answers, others, worst } = position;
  const isLost = worst > game.limit;
  const outcome = isLost ? `${number(lostAt(position, ANSWER))} lost` : worst || "–";
  const cell = (label, text, className = "") => element("span", { className }, element("span", { className: "unseen" }, ` ${label} `), text);
  return element("a", { className: "branch", href: addressOf(position) },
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
  const steps = lineTo(position).map((step, at) => element("a", { href: addressOf(step) }, tiles(...rows[at])));
  const kind = position.kind === ANSWER ? "This is one of the likely answers." : "This is a rare word.";
  const outcome = position.turn > game.limit
    ? alarm(`${kind} The tree loses it: it needs ${guesses(position.turn)}, and the game allows ${game.limit}.`)
    : paragraph(`${kind} The tree wins it in ${guesses(position.turn)}.`);
  return [...steps, outcome];
}

export function startBrowse() {
  byId("word").oninput = () => fill("found", lookUp());
  offerLink(byId("share-position"), () => location.href);
}
