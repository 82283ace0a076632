// The Play view: the board, whose rows can be typed and changed, and the next guess.

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
const WORDS_SHOWN = 120;

/** The row that the text box is changing, or null for the open row. */
let editing = null;

const openWord = () => game().word ?? outlook(game().rows).guess;

/** A change that Undo can take back by itself, or one that is part of the present step. */
function change(changes, isStep = true) {
  keepSteps([...(isStep ? steps : steps.slice(0, -1)), { ...game(), ...changes }]);
  showGame();
}

function showGame() {
  const { rows } = game();
  const now = outlook(rows);
  const focused = document.activeElement?.closest("#board") && document.activeElement.id;
  const shown = rows.map(([word, colours], at) => boardRow(at, word, colours));
  if (!now.won && openWord()) shown.push(boardRow(rows.length, openWord(), typedColours()));
  fill("board", shown);
  byId("board").children[editing ?? shown.length - 1]?.classList.add("current");
  if (focused) byId(focused)?.focus();
  else byId("board").scrollTop = byId("board").scrollHeight;
  byId("next").disabled = Boolean(now.won) && editing === null;
  byId("next").textContent = editing === null ? "Next guess" : `Change row ${editing + 1}`;
  byId("undo").disabled = steps.length === 1;
  const illegal = rows.map(([word], at) => [at, brokenRule(word, rows.slice(0, at))]).filter(([, rule]) => rule);
  fill("warnings", illegal.map(([at, rule]) =>
    paragraph(`Guess ${at + 1}, ${rows[at][0]}, is not legal in ${data.mode} mode: ${rule}.`, "alarm")));
  announce(now.fault ?? instruction(now), now.fault ? "alarm" : "");
  showWordsLeft(now);
}

/** The open row's colours, with those that are being typed in place of them. */
function typedColours() {
  const signs = coloursIn(splitTyped(byId("typed").value).colours ?? "");
  const usable = editing === null && signs.length && signs.every(Boolean);
  return usable ? signs.join("").padEnd(LENGTH, "B").slice(0, LENGTH) : game().colours;
}

function instruction({ won, guess, fromTree }) {
  const turn = game().rows.length + !won;
  const late = turn > data.limit ? `, past the limit of ${data.limit}` : "";
  if (won) return `Won in ${count(turn, "guess", "guesses")}${late}.`;
  const source = fromTree ? "" : " This is off the tree: a good guess, not proven.";
  if (openWord() === guess) return `Guess ${turn}${late}: play ${guess}, then tap the tiles to match its colours.${source}`;
  return `Guess ${turn}${late}: tap the tiles to match the colours of ${openWord()}. The advice was ${guess}.${source}`;
}

function announce(text, className = "") {
  Object.assign(byId("status"), { textContent: text, className });
}

function boardRow(row, word, colours) {
  const isOpen = row === game().rows.length;
  const buttons = facesOf(word).map((letter, at) => element("button", {
    id: `tile-${row}-${at}`,
    className: `tile ${colours[at]}`,
    ariaLabel: `${isOpen ? "Tile" : `Row ${row + 1}, tile`} ${at + 1}, ${letter}: ${COLOUR_NAMES[colours[at]]}`,
    onclick: () => recolour(row, word, colours.slice(0, at) + NEXT_COLOUR[colours[at]] + colours.slice(at + 1)),
  }, letter));
  const edit = element("button", { className: "edit", ariaLabel: `Change the word of row ${row + 1}`, onclick: () => startEditing(row) });
  return element("div", { className: "line" }, element("div", { id: isOpen ? "open-row" : "", className: "row", dir: "auto" }, ...buttons), edit);
}

function recolour(row, word, colours) {
  stopEditing();
  const { rows } = game();
  if (row === rows.length) change({ word, colours }, false);
  else change({ rows: rows.map((old, at) => (at === row ? [word, colours] : old)) });
}

function startEditing(row) {
  editing = row < game().rows.length ? row : null;
  byId("typed").value = editing === null ? "" : game().rows[row].join(":");
  byId("typed").focus();
  byId("typed").setSelectionRange(0, game().rows[row]?.[0].length ?? 0);
  showGame();
}

function stopEditing() {
  editing = null;
  byId("typed").value = "";
}

/** Take what is typed, or else the open row as it stands. What is refused stays to be mended. */
function submit() {
  const { rows } = game();
  const text = byId("typed").value;
  try {
    const typed = readTyped(text);
    if (editing !== null) {
      const changed = rows.map((old, at) => (at === editing ? [typed.word || old[0], typed.colours || old[1]] : old));
      stopEditing();
      return change({ rows: changed });
    }
    if (outlook(rows).won) throw new TypingError("The game is won. Restart begins another.");
    const word = typed.word || openWord();
    if (!word) throw new TypingError(outlook(rows).fault);
    if (typed.word && !typed.colours) {
      stopEditing();
      return change({ word });
    }
    const row = [word, typed.colours || game().colours];
    const { fault } = outlook([...rows, row]);
    stopEditing();
    if (fault) {
      change({ word, colours: row[1] }, false);
      throw new TypingError(fault);
    }
    steps = [...steps.slice(0, -1), { rows, word, colours: row[1] }];
    change({ ...NEW_GAME, rows: [...rows, row] });
  } catch (error) {
    if (!(error instanceof TypingError)) throw error;
    if (document.activeElement === byId("typed")) byId("typed").select();
    announce(error.message, "alarm");
  }
}

function undo() {
  stopEditing();
  if (steps.length > 1) keepSteps(steps.slice(0, -1));
  showGame();
}

function restart() {
  stopEditing();
  change(NEW_GAME, JSON.stringify(game()) !== JSON.stringify(NEW_GAME));
  byId("next").focus(); // So that a later Enter does not restart again.
}

function showWordsLeft({ won, answers = [], others = [], fault }) {
  if (fault) return fill("left", [element("h2", {}, "No word fits"), paragraph("Tap a tile to change its colour, or undo.")]);
  if (won) return fill("left", [element("h2", {}, "The answer"), wordList([game().rows.at(-1)[0]])]);
  const listed = answers.length
    ? wordGroup(`${count(answers.length, "answer")} left`, withChances(answers))
    : [paragraph("No listed answer fits, so play goes on among the other allowed words.")];
  const heading = answers.length ? count(others.length, "other allowed word") : `${count(others.length, "word")} left`;
  fill("left", [...listed, ...(others.length ? wordGroup(heading, others) : [])]);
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

/** Typing anywhere goes to the text box. Enter and Space keep their meaning on any other control. */
function playKey(event) {
  if (byId("play-view").hidden || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const inBox = event.target === byId("typed");
  const onControl = !inBox && event.target.matches("a, button, input");
  if (event.key === "Enter" && event.target.type === "checkbox") event.target.click();
  else if (event.key === "Enter" && !onControl && !event.repeat) submit();
  else if (event.key === "Backspace" && !byId("typed").value && editing === null && !event.repeat) undo();
  else if (event.key === "Escape") startEditing(Infinity);
  else if (event.key !== " " && ([...event.key].length === 1 || event.key === "Backspace")) byId("typed").focus();
}

function startPlay() {
  resumeGame();
  Object.assign(byId("typed"), { oninput: showGame, value: "" });
  byId("next").onclick = submit;
  byId("undo").onclick = undo;
  byId("restart").onclick = restart;
  document.addEventListener("keydown", playKey);
  showGame();
}
