// The cheat sheet: the guess that follows the opener, for each of its colours.

import { rowsTo } from "../../solver/tree.js";
import { data, direction, game } from "../data.js";
import { byId, element, fill, heading, masked, named } from "../elements.js";

const PAGE_CHARACTERS = 100;
const PAGE_LINES = 56;

function firstFreePositions(position) {
  return game.tree.isInOpener(position) ? [...position.branches.values()].flatMap(firstFreePositions) : [position];
}

/** Colours are spelled out, so that the sheet survives a black-and-white printer. They run the way that the tiles do. */
const patternOf = (position) => element("bdo", { dir: direction }, rowsTo(position).map(([, colours]) => colours).join(" "));
const openerWords = () => game.tree.opener.flatMap((word, at) => [at > 0 && ", then ", named(word)]);

const sheetRow = (position) => element("li", {}, patternOf(position), " ", named(masked(position.guess)), !position.branches.size && "*");

/** Each part fills one printed page, and has a heading of its own. */
function sheetPages(positions) {
  const width = (game.length + 1) * (game.tree.opener.length + 1) + 1;
  const columns = Math.max(1, Math.floor(PAGE_CHARACTERS / (width + 2)));
  const [size, pages] = [columns * PAGE_LINES, Math.ceil(positions.length / (columns * PAGE_LINES))];
  return Array.from({ length: pages }, (_, page) => {
    const own = positions.slice(page * size, (page + 1) * size);
    const list = element("ul", { dir: direction }, ...own.map(sheetRow));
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
    direction === "rtl" && "The colours are written as the tiles stand, with the first letter's on the right. ",
    `The sheet stops at guess ${last}. After that you are on your own, or can use Play. `,
    "A star marks the only word that the tree has left there.",
    !isWhole && " Colours that only a rare word gives are left out.",
    ` This is the tree ${data.name}, in ${game.mode} mode.`,
  ]);
  fill("sheet-rows", sheetPages(shown));
}

export function startSheet() {
  byId("sheet-others").onchange = showSheet;
  byId("print").onclick = () => print();
  addEventListener("beforeprint", showSheet);
}
