// The game on the player's real board, and what follows from it.

const ALL_GREY = "B".repeat(LENGTH);
const STEPS_KEPT = 50;
/** `word` is the open row's word once the player has chosen or coloured it. */
const NEW_GAME = { rows: [], word: null, colours: ALL_GREY };

/** Every state that Undo goes back to, and last the present one. */
let steps = [NEW_GAME];
const game = () => steps.at(-1);
const today = () => new Date().toDateString();

function keepSteps(kept) {
  steps = kept.slice(-STEPS_KEPT);
  remember(`game ${data.id}`, { steps, day: today() });
}

function isState(state) {
  const isRow = ([word, colours]) => weightOf.has(word) && new RegExp(`^[BYG]{${LENGTH}}$`).test(colours);
  const rows = Array.isArray(state?.rows) ? [...state.rows, [state.word ?? root.guess, state.colours]] : [0];
  return rows.every((row) => Array.isArray(row) && isRow(row));
}

/** Take up the stored game. One that was won on an earlier day gives way to a new one. */
function resumeGame() {
  const stored = recall(`game ${data.id}`);
  if (!Array.isArray(stored?.steps) || !stored.steps.length || !stored.steps.every(isState)) return;
  steps = stored.steps;
  if (stored.day !== today() && outlook(game().rows).won) keepSteps([...steps, NEW_GAME]);
}

const outlooks = new Map();

/** A `fault`; or `won`; or the words left, the `guess`, and whether it is `fromTree`. */
function outlook(rows) {
  const key = JSON.stringify(rows);
  if (!outlooks.has(key)) outlooks.set(key, workOut(rows));
  return outlooks.get(key);
}

function workOut(rows) {
  const winningRow = rows.findIndex(([, colours]) => colours === ALL_GREEN) + 1;
  if (winningRow && winningRow < rows.length) return { fault: `Row ${winningRow} is all green, but rows follow it.` };
  const left = wordsThatFit(allWords, rows);
  if (!left.length) return { fault: describeConflict(rows) };
  if (winningRow) return { won: true };
  const [answers, others] = [true, false].map((listed) => left.filter((word) => weightOf.get(word) > 0 === listed));
  const position = rows.reduce((at, [word, colours]) => (at?.guess === word ? at.branches.get(colours) : null), root);
  const guess = position?.guess ?? goodGuess(answers.length ? answers : others, rows);
  return { answers, others, guess, fromTree: Boolean(position) };
}
