// The cheat sheet: the first free guess for each pattern of the opener.

const PAGE_CHARACTERS = 100;
const PAGE_LINES = 58;

function firstFreePositions(position) {
  return isInOpener(position) ? [...position.branches.values()].flatMap(firstFreePositions) : [position];
}

const patternOf = (position) => rowsTo(position).map(([, row]) => row).join(" ");

/** Colours are spelled out here, so that the sheet survives a black-and-white printer. */
function sheetRow(position) {
  const guess = element("b", { className: "word" }, position.guess);
  return element("li", {}, element("code", {}, patternOf(position)), " ", guess, position.branches.size ? "" : "*");
}

/** Each part fills one printed page, and has a heading of its own. */
function sheetPages(positions) {
  const width = (LENGTH + 1) * (opener.length + 1) + 1;
  const columns = Math.max(1, Math.floor(PAGE_CHARACTERS / (width + 2)));
  const [size, pages] = [columns * PAGE_LINES, Math.ceil(positions.length / (columns * PAGE_LINES))];
  return Array.from({ length: pages }, (_, page) => {
    const own = positions.slice(page * size, (page + 1) * size);
    const list = element("ul", {}, ...own.map(sheetRow));
    list.style.columns = `${width}ch ${columns}`;
    const span = `${patternOf(own[0])} to ${patternOf(own.at(-1))}`;
    return element("section", {}, element("h2", {}, `${opener.join(", ")} · page ${page + 1} of ${pages} · ${span}`), list);
  });
}

function showSheet() {
  const positions = firstFreePositions(root);
  const shown = positions.filter((free) => byId("sheet-others").checked || free.answers);
  const isWhole = shown.length === positions.length && winning.size === allWords.length;
  byId("sheet-key").textContent =
    `Play ${opener.join(", ")}. Find the colours (B grey, G green, Y yellow) and play the word ` +
    "beside them. A star marks the only word that is left in the tree." +
    (isWhole ? "" : " Colours that only an unlisted answer gives are left out.");
  fill("sheet-rows", sheetPages(shown));
}

function startSheet() {
  byId("sheet-others").onchange = showSheet;
  byId("print").onclick = () => print();
  addEventListener("beforeprint", showSheet);
}
