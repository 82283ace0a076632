// The Summary view: figures, histogram, proof, overrides and the hardest endgames.

const ENDGAMES_SHOWN = 10;
const ENDGAME_SIZE = 4;
const LARGEST_ENDGAME = 15;

function figures() {
  const { count: all, solved, total, average, weightedAverage, worst } = data.answers;
  const pairs = [
    ...(weightedAverage ? [["Weighted average", weightedAverage.toFixed(4)]] : []),
    ["Average", average.toFixed(4)],
    ["Worst", worst],
    ["Total", number(total)],
    [`Won within ${data.limit}`, `${number(solved)} of ${number(all)}`],
  ];
  return pairs.map(([label, value]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, value)));
}

function histogram() {
  const tallest = Math.max(...Object.values(data.answers.histogram));
  return Object.entries(data.answers.histogram).map(([guesses, words]) => {
    const bar = element("span", { className: guesses > data.limit ? "bar late" : "bar" });
    bar.style.width = `${(75 * words) / tallest}%`;
    return element("div", {}, element("b", {}, guesses), bar, number(words));
  });
}

function otherWords() {
  const { count: all, reached, solved } = data.others;
  const words = count(all, "other allowed word");
  const text = data.coversOthers
    ? `Of the ${words}, the tree reaches ${number(reached)} and wins ${number(solved)} within ${data.limit}.`
    : `The ${words} are not covered: the tree was built for the answers alone.`;
  return all ? [paragraph(text, "quiet")] : [];
}

const proof = () => `${data.proof[0].toUpperCase()}${data.proof.slice(1)}.`;

function overrides() {
  const rules = data.overrides.map(({ position, guess, comment, reached }) => {
    const rows = position.split(" ").filter(Boolean).map((row) => tiles(row.slice(0, -LENGTH - 1), row.slice(-LENGTH), "small"));
    const play = element("b", { className: "word" }, guess);
    const note = element("span", { className: "quiet" }, comment);
    return element("div", { className: "trail" }, ...rows, "play", play, reached ? "" : "(not reached)", note);
  });
  return rules.length ? rules : [paragraph("None.", "quiet")];
}

const isEndgame = (position) => position && position.answers <= LARGEST_ENDGAME && !isInOpener(position);

/** The last positions after the opener with a few answers left, those with the longest games first. */
function hardestEndgames() {
  const endgames = new Set();
  const answers = [...winning.values()].filter((position) => position.kind === ANSWER);
  for (let position of answers.sort((a, b) => b.turn - a.turn)) {
    const turn = position.turn;
    while (position.answers < ENDGAME_SIZE && isEndgame(position.parent)) position = position.parent;
    if (position.worst === turn && position.answers > 1 && isEndgame(position)) endgames.add(position);
  }
  const hardest = [...endgames].sort((a, b) => b.worst - a.worst || b.answers - a.answers);
  return hardest.slice(0, ENDGAMES_SHOWN);
}

function endgame(position) {
  const rows = rowsTo(position).map((row) => tiles(...row, "small"));
  const play = browseButton(position, "link word", position.guess);
  const length = `up to ${count(position.worst, "guess", "guesses")}`;
  const note = element("span", { className: position.worst > data.limit ? "alarm" : "quiet" }, length);
  const trail = element("div", { className: "trail" }, ...rows, play, note);
  return element("li", {}, trail, wordList(wordsAt(position, ANSWER)));
}

function showSummary() {
  fill("figures", figures());
  fill("histogram", [...histogram(), ...otherWords()]);
  const faults = data.faults.map((fault) => paragraph(`Fault: ${fault}`, "alarm"));
  fill("proof", [paragraph(proof()), ...faults]);
  fill("overrides", overrides());
  fill("endgames", hardestEndgames().map(endgame));
}
