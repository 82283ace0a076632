// The Browse view: the branches of one position, and the path of any word.

/** The address names the position by its colours, so that Back goes up again. */
function browse(path) {
  const position = path.reduce((at, colours) => at.branches.get(colours) ?? at, root);
  byId("position").textContent = `Guess ${position.turn}: ${position.guess}`;
  fill("trail", lineTo(position).slice(1).map(stepBack));
  byId("size").textContent = `${wordsLeft(position)} left, all won by guess ${position.deepest}.`;
  const branches = [...position.branches.values()];
  branches.sort((a, b) => b.answers - a.answers || b.others - a.others);
  fill("branches", branches.map(branchRow));
  byId("branch-table").hidden = branches.length === 0;
}

/** A button that opens a position, from whichever view. */
function browseButton(position, className, label) {
  const onclick = () => {
    location.hash = ["browse", ...rowsTo(position).map(([, colours]) => colours)].join("/");
    showView();
    byId("position").focus();
  };
  return element("button", { className, onclick }, label);
}

function stepBack({ parent, colours }) {
  const button = browseButton(parent, "bare", tiles(parent.guess, colours, "small"));
  return Object.assign(button, { title: `Back to guess ${parent.turn}` });
}

function branchRow(position) {
  const cells = [
    tiles(position.parent.guess, position.colours, "small"),
    browseButton(position, "link word", position.guess),
    number(position.answers),
    number(position.others),
    position.worst || "–",
  ];
  return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
}

function lookUp() {
  const text = byId("word").value.trim().normalize("NFC");
  const position = winning.get(findWord(text));
  if (!position) {
    if (tilesOf(text).length < LENGTH) return fill("found", [paragraph(`Type a word of ${LENGTH} letters.`, "quiet")]);
    const message = findWord(text) ? `This tree does not reach ${text}.` : `${text} is not an allowed word.`;
    return fill("found", [paragraph(message, "alarm")]);
  }
  const rows = [...rowsTo(position), [position.guess, ALL_GREEN]];
  const steps = lineTo(position).map((step, at) => browseButton(step, "bare", tiles(...rows[at])));
  const kind = position.kind === ANSWER ? "A listed answer" : "Not a listed answer";
  const late = position.turn > data.limit ? ", past the limit" : "";
  fill("found", [...steps, paragraph(`${kind}: ${count(position.turn, "guess", "guesses")}${late}.`)]);
}

function startBrowse() {
  byId("word").oninput = lookUp;
  lookUp();
}
