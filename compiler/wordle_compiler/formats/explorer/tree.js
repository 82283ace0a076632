// The tree in memory. The scripts are joined into one module, in the order that page.py gives.

const data = JSON.parse(document.getElementById("data").textContent);
const ANSWER = 1;
const OTHER = 2;

/** The position at which each word is won. */
const winning = new Map();

/** A position with its sizes. `worst` is the turn on which its last answer is won. */
function unpack([guess, weight, branches = {}], parent, colours) {
  const turn = parent ? parent.turn + 1 : 1;
  const kind = weight > 0 ? ANSWER : weight < 0 ? OTHER : 0;
  const position = {
    guess, kind, weight, parent, colours, turn,
    branches: new Map(),
    answers: Number(kind === ANSWER),
    others: Number(kind === OTHER),
    worst: kind === ANSWER ? turn : 0,
    deepest: turn,
  };
  if (kind) winning.set(guess, position);
  for (const [leading, packed] of Object.entries(branches)) {
    const below = unpack(packed, position, leading);
    position.branches.set(leading, below);
    position.answers += below.answers;
    position.others += below.others;
    position.worst = Math.max(position.worst, below.worst);
    position.deepest = Math.max(position.deepest, below.deepest);
  }
  return position;
}

const root = unpack(data.root, null, "");
const knownTiles = new Map();

/** The tiles that the game compares, for text that is composed and in lower case. */
function tilesOf(text) {
  if (!knownTiles.has(text)) {
    const apart = data.jamo ? text.replace(/[가-힣]/g, (syllable) => syllable.normalize("NFD")) : text;
    knownTiles.set(text, [...apart].map((letter) => data.same[letter] ?? letter));
  }
  return knownTiles.get(text);
}

/** What each tile shows: its letter as it is spelled, where a letter is a tile. */
const facesOf = (word) => ([...word].length === tilesOf(word).length ? [...word] : tilesOf(word));

const LENGTH = tilesOf(root.guess).length;
const ALL_GREEN = "G".repeat(LENGTH);

const opener = data.opener.length ? data.opener : [root.guess];

/** Each allowed word's weight, which is 0 if it is not a listed answer. */
const weightOf = new Map([...[...winning].map(([word, { weight }]) => [word, Math.max(0, weight)]), ...data.unreached]);
/** The likeliest first. */
const allWords = [...weightOf.keys()].sort().sort((a, b) => weightOf.get(b) - weightOf.get(a));

/** Whether the guess here is still a fixed word of the opener. */
const isInOpener = (position) => lineTo(position).every(({ guess, turn }) => guess === opener[turn - 1]);

/** The positions from the root to this one. */
function lineTo(position) {
  return position ? [...lineTo(position.parent), position] : [];
}

/** The guesses and colours that lead to a position. */
function rowsTo(position) {
  return lineTo(position).slice(1).map((step) => [step.parent.guess, step.colours]);
}

/** The words of one kind that are still possible at a position, likeliest first. */
function wordsAt(position, kind) {
  const positions = [position];
  for (const above of positions) positions.push(...above.branches.values());
  return positions.filter((below) => below.kind === kind).map((below) => below.guess).sort()
    .sort((a, b) => winning.get(b).weight - winning.get(a).weight);
}

/** The answers with their chances, if the tree has weights and there is a choice. */
function withChances(answers) {
  if (data.answers.weightedAverage === null || answers.length < 2) return answers;
  const total = answers.reduce((sum, word) => sum + weightOf.get(word), 0);
  return answers.map((word) => {
    const percent = (100 * weightOf.get(word)) / total;
    return `${word}\u202f${percent < 1 ? "<1" : percent > 99 ? ">99" : Math.round(percent)}%`;
  });
}
