// The Play view: set the colours, and get the next guess.

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
const TYPED_COLOURS = { g: "G", 2: "G", y: "Y", 1: "Y", b: "B", 0: "B", ".": "B" };
const WORDS_SHOWN = 120;

/** `typed` is the tile that the next key will colour. */
const game = { position: root, colours: [], typed: 0, won: false };

function playFrom(position, colours = "B".repeat(LENGTH), won = false) {
  Object.assign(game, { position, colours: [...colours], typed: 0, won });
  const played = rowsTo(position).map((row) => tiles(...row));
  fill("board", [...played, won ? tiles(position.guess, ALL_GREEN) : openRow(position.guess)]);
  if (!won) paintOpenRow();
  byId("next").disabled = won;
  byId("undo").disabled = position === root && !won;
  announce(won ? `Won in ${count(position.turn, "guess", "guesses")}.` : instruction(position));
  showWordsLeft();
}

function instruction({ turn, guess }) {
  const late = turn > data.limit ? `, past the limit of ${data.limit}` : "";
  return `Guess ${turn}${late}: play ${guess}, then tap the tiles to match its colours.`;
}

function announce(text, className = "") {
  Object.assign(byId("status"), { textContent: text, className });
}

function openRow(guess) {
  const buttons = [...guess].map((letter, at) =>
    element("button", { onclick: () => setColour(at, NEXT_COLOUR[game.colours[at]]) }, letter));
  return element("div", { id: "open-row", className: "row", dir: "auto" }, ...buttons);
}

function paintOpenRow() {
  [...byId("open-row").children].forEach((tile, at) => {
    tile.className = `tile ${game.colours[at]}${at === game.typed - 1 ? " typed" : ""}`;
    tile.ariaLabel = `Tile ${at + 1}, ${tile.textContent}: ${COLOUR_NAMES[game.colours[at]]}`;
  });
}

function setColour(at, colour) {
  game.colours[at] = colour;
  paintOpenRow();
}

function submit() {
  const colours = game.colours.join("");
  const next = game.position.branches.get(colours);
  if (colours === ALL_GREEN) return playFrom(game.position, colours, true);
  if (next) return playFrom(next);
  game.typed = 0;
  paintOpenRow();
  announce("No word in this tree gives these colours. Check this row, or undo an earlier one.", "alarm");
}

function undo() {
  const { position, won } = game;
  if (won) playFrom(position, ALL_GREEN);
  else if (position.parent) playFrom(position.parent, position.colours);
}

function showWordsLeft() {
  const { position, won } = game;
  if (won) return fill("left", [element("h2", {}, "The answer"), wordList([position.guess])]);
  const answers = wordGroup(`${count(position.answers, "answer")} left`, withChances(wordsAt(position, ANSWER)));
  const others = wordGroup(count(position.others, "other allowed word"), wordsAt(position, OTHER));
  fill("left", position.others ? [...answers, ...others] : answers);
}

function wordGroup(heading, words) {
  const list = wordList(words.slice(0, WORDS_SHOWN));
  const more = element("button", { className: "link" }, `Show all ${number(words.length)}`);
  more.hidden = words.length <= WORDS_SHOWN;
  more.onclick = () => {
    list.textContent = words.join(" ");
    more.remove();
  };
  return [element("h2", {}, heading), list, more];
}

/** Enter keeps its usual meaning on a link or a button, unless colours have just been typed. */
function playKey(event) {
  if (byId("play-view").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  const colour = TYPED_COLOURS[event.key.toLowerCase()];
  const onControl = event.target.matches("a, button:enabled:not(.tile)");
  if (event.key === "Backspace") erase();
  else if (game.won) return;
  else if (colour && game.typed < LENGTH) setColour(game.typed++, colour);
  else if (event.key === "Enter" && (game.typed || !onControl)) submit();
  else return;
  event.preventDefault();
}

function erase() {
  if (game.typed) setColour(--game.typed, "B");
  else undo();
}

function startPlay() {
  byId("next").onclick = submit;
  byId("undo").onclick = undo;
  byId("restart").onclick = () => playFrom(root);
  document.addEventListener("keydown", playKey);
  playFrom(root);
}
