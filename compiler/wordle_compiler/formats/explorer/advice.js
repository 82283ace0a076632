// A good guess where the tree has none. Every legal word gets a quick estimate from the groups that
// it makes, and the best few are played out. The work is bounded by counts, never by the clock.

const MOST_COLOURINGS = 3e6;
const SHORTLIST = 200;
const PLAYED_OUT = 8;
const MOST_WORDS_PLAYED_OUT = 250;
const LOSS = 1000;

const numberOf = new Map(allWords.map((word, at) => [word, at]));
const letterCodes = Int32Array.from(allWords.flatMap(tilesOf), (letter) => letter.codePointAt(0));
const playWeights = allWords.map((word) => weightOf.get(word) || 1);
const WON = 3 ** LENGTH - 1;
const [groupSize, groupWeight, groupHeaviest, codesSeen] = [0, 1, 2, 3].map(() => new Int32Array(WON + 1));

/** `score` for word numbers, as a number in base 3. */
function colourCode(guess, answer) {
  const [ours, theirs] = [guess * LENGTH, answer * LENGTH];
  let green = 0;
  for (let at = 0; at < LENGTH; at++) green |= (letterCodes[ours + at] === letterCodes[theirs + at]) << at;
  let used = green;
  let code = 0;
  for (let at = 0; at < LENGTH; at++) {
    let copies = 0;
    for (let other = 0; other < LENGTH; other++) {
      copies |= (letterCodes[ours + at] === letterCodes[theirs + other]) << other;
    }
    const isGreen = (green >> at) & 1;
    copies = isGreen ? 0 : copies & ~used;
    used |= copies & -copies;
    code = 3 * code + 2 * isGreen + (copies !== 0);
  }
  return code;
}

/** Guesses for each word of a group of this size, beyond those of a perfect split. A rough fit. */
const surcharges = Float64Array.from({ length: allWords.length + 1 }, (_, size) => (size > 2 ? 0.04 * Math.log2(size) ** 1.45 : 0));

/** About what the words cost after this guess, with so many turns left before it. */
function estimate(guess, words, turns) {
  let groups = 0;
  for (const word of words) {
    const code = colourCode(guess, word);
    if (groupSize[code]++ === 0) codesSeen[groups++] = code;
    groupWeight[code] += playWeights[word];
    groupHeaviest[code] = Math.max(groupHeaviest[code], playWeights[word]);
  }
  let cost = groups === 1 && codesSeen[0] !== WON ? Infinity : 0;
  while (groups--) {
    const code = codesSeen[groups];
    const [weight, later] = [groupWeight[code], groupWeight[code] - groupHeaviest[code]];
    const lost = turns === 1 ? weight : turns === 2 ? later : 0;
    if (code !== WON) cost += weight + later + weight * surcharges[groupSize[code]] + LOSS * lost;
    groupSize[code] = groupWeight[code] = groupHeaviest[code] = 0;
  }
  return cost;
}

/** The best so many by a cost. Of equals the earlier come first. */
function cheapest(guesses, most, costOf) {
  const costs = guesses.map((guess) => [costOf(guess), guess]).filter(([cost]) => cost < Infinity);
  return costs.sort((a, b) => a[0] - b[0]).slice(0, most).map(([, guess]) => guess);
}

const legalAfter = (guesses, rows) => guesses.filter((guess) => !brokenRule(allWords[guess], rows));

/** What this guess costs, with the best estimate of the words and `probes` at each step after it. */
function playOut(guess, words, probes, turns) {
  const groups = new Map();
  let cost = 0;
  for (const word of words) {
    cost += playWeights[word] * (turns === 1 && word !== guess ? 1 + LOSS : 1);
    const code = colourCode(guess, word);
    if (word !== guess) (groups.get(code) ?? groups.set(code, []).get(code)).push(word);
  }
  for (const group of groups.values()) {
    const row = [allWords[guess], score(allWords[guess], allWords[group[0]])];
    const legal = group.length > 2 ? legalAfter(probes, [row]) : [];
    const [next] = cheapest([...group, ...legal], 1, (each) => estimate(each, group, turns - 1));
    cost += playOut(next, group, legal, turns - 1);
  }
  return cost;
}

/** For the words that are left after these rows, likeliest first. */
function goodGuess(left, rows) {
  if (left.length <= 2) return left[0];
  const [words, turns] = [left.map((word) => numberOf.get(word)), data.limit - rows.length];
  const guesses = [...new Set([...words, ...legalAfter([...allWords.keys()], rows)])];
  const stride = Math.ceil((words.length * guesses.length) / MOST_COLOURINGS);
  const sample = words.filter((_, at) => at % stride === 0);
  const probes = cheapest(guesses, SHORTLIST, (guess) => estimate(guess, sample, turns));
  const best = cheapest(probes, PLAYED_OUT, (guess) => estimate(guess, words, turns));
  if (words.length > MOST_WORDS_PLAYED_OUT) return allWords[best[0] ?? words[0]];
  return allWords[cheapest(best, 1, (guess) => playOut(guess, words, probes, turns))[0]];
}
