// Finds the guesses that lose least. It does not count guesses, and so it sees much further than search.js.
//
// A *trap* is a set of words that was found to lose some weight in so many turns, with certain guesses legal. Any legal guess
// that gives all those words the same colours leads to that trap, or to something worse. So one trap *refutes* many guesses
// without their being tried. In ultra mode that is only nearly so, which does no harm: this search proves nothing, and search.js
// plays out each guess that it finds. A set of guesses is a bit set here, and a word is its place among the words of the root.

/** The bits in each number of a bit set. Browsers store numbers of this size directly in a plain array, which is cheap to copy. */
const BLOCK = 30;
/** With up to so many turns left every guess is tried, and in any order, because sorting them would cost more than it saves. */
const FEW_TURNS = 3;
const NONE = [];

export class Losses {
  /** `search` is a `Search` of search.js. Its root is the position to solve, and its limit on work holds here too. */
  constructor(search) {
    const { lexicon, root: { words, guesses } } = search;
    Object.assign(this, { search, lexicon, words });
    this.weights = words.map((word) => search.weights[word]);
    this.guesses = search.mode === "ultra" ? guesses : lexicon.unlike([...words, ...guesses], words);
    this.bitOf = new Int32Array(lexicon.size).fill(-1);
    this.guesses.forEach((guess, bit) => (this.bitOf[guess] = bit));
    /** The colours by guess and then by word, and the other way round. */
    this.codes = this.guesses.map((guess) => new lexicon.Codes(lexicon.codes(guess, words)));
    this.columns = words.map((_, word) => new lexicon.Codes(this.codes.map((codes) => codes[word])));
    /** For each code of colours, roughly how much it narrows the legal guesses: each yellow counts twice, and each green three times. */
    this.strictness = [1];
    for (let code = 1; code <= lexicon.winningCode; code++) this.strictness.push(this.strictness[Math.floor(code / 3)] * ((code % 3) + 1));
    this.empty = Array.from({ length: Math.ceil(this.guesses.length / BLOCK) }, () => 0);
    /** What `apart`, `legalAfter` and `legalBy` have worked out. */
    [this.pairs, this.legalAfterWord, this.legalByRule] = [words.map((_, word) => new Array(word)), this.guesses.map(() => []), new Map()];
    /** By the turns left: the traps, under their first and last word, and the results that were below their budget. */
    [this.traps, this.solved] = [[], []];
    [this.counts, this.isHere] = [new Int32Array(this.strictness.length), new Uint8Array(words.length)];
    search.spend(20 * words.length * this.guesses.length);
  }

  /** Try so many guesses at each position with many turns. What a narrower search took for a loss there is forgotten. */
  widen(breadth) {
    this.breadth = breadth;
    this.solved.length = FEW_TURNS + 1;
  }

  /** Among the `count` most promising guesses at the root, each that loses no more than `mostLost()` does when it is tried. */
  *goodGuesses(count, mostLost) {
    const [words, legal] = [[...this.words.keys()], this.legalBy("", () => this.bitSet(this.guesses))];
    const open = legal.slice();
    for (const bit of this.byPromise(words, members(open)).slice(0, count)) {
      if (!has(open, bit) || mostLost() < 0) continue;
      const { loss, refutes } = this.lossAfter(words, legal, bit, this.search.root.turns, mostLost() + 1);
      if (loss > mostLost()) remove(open, refutes);
      else yield this.guesses[bit];
    }
  }

  /** The guess that loses least at a position of search.js, or undefined if any will do or none loses less than the budget. */
  safestGuess({ words, guesses, turns, rule }, budget) {
    const places = words.map((word) => this.words.indexOf(word));
    return this.guesses[this.lossOf(places, this.legalBy(rule, () => this.bitSet(guesses)), turns, budget).bit];
  }

  bitSet(guesses) {
    const bits = this.empty.slice();
    for (const guess of guesses) if (this.bitOf[guess] >= 0) bits[(this.bitOf[guess] / BLOCK) | 0] |= 1 << (this.bitOf[guess] % BLOCK);
    this.search.spend(4 * this.guesses.length);
    return bits;
  }

  /** The guesses that give two words different colours. */
  apart(one, other) {
    if (this.pairs[one][other]) return this.pairs[one][other];
    const [ours, theirs] = [this.columns[one], this.columns[other]];
    this.search.spend(ours.length);
    return (this.pairs[one][other] = this.empty.map((bits, block) => {
      for (let bit = Math.min(ours.length, BLOCK * (block + 1)) - 1; bit >= BLOCK * block; bit--) bits = (bits << 1) | (ours[bit] !== theirs[bit]);
      return bits;
    }));
  }

  /** The guesses that a rule of hard mode allows. Each rule has one bit set, so that the set can stand for the rule. */
  legalBy(rule, findBits) {
    if (!this.legalByRule.has(rule)) this.legalByRule.set(rule, findBits());
    return this.legalByRule.get(rule);
  }

  /** The guesses that are legal once one of these has got its colours from the word. */
  legalAfter(legal, bit, word) {
    const [{ lexicon, search: { mode } }, guess, answer] = [this, this.guesses[bit], this.words[word]];
    if (mode === "normal") return legal;
    const rule = () => (mode === "hard" ? lexicon.hardRule(guess, lexicon.lettersOf([answer])) : `${guess}:${this.codes[bit][word]}`);
    const own = (this.legalAfterWord[bit][word] ??= this.legalBy(rule(), () => this.bitSet(lexicon.legalAfter(this.guesses, guess, answer, mode))));
    // In hard mode the last row asks all that the earlier ones did.
    if (mode === "hard") return own;
    const both = own.map((bits, block) => bits & legal[block]);
    this.search.spend(100 + 10 * both.length);
    return this.legalBy(both.join(), () => both);
  }

  /** The legal guesses that give all these words the same colours. */
  leavingWhole(words, legal) {
    const whole = legal.slice();
    for (let at = 1; at < words.length; at++) remove(whole, this.apart(words[at], words[0]));
    return whole;
  }

  /**
   * The least `loss` found, with the `bit` of its guess, or else a loss of the budget or more.
   *
   * `refutes` has the guesses that, played a turn earlier, lead to that loss or a greater one.
   */
  lossOf(words, legal, turns, budget) {
    if (words.length <= turns) return { loss: 0 };
    if (turns === 2) return this.lossInTwo(words, legal, budget);
    const byRule = (this.solved[turns] ??= new Map());
    const [solved, key] = [byRule.get(legal) ?? byRule.set(legal, new Map()).get(legal), String.fromCharCode(...words)];
    if (solved.has(key)) return solved.get(key);
    const known = this.knownLoss(words, legal, turns, budget);
    if (known.loss >= budget) return known;
    const { loss, bit } = this.tryGuesses(words, legal, turns, budget, known.loss);
    const found = { loss, bit, refutes: loss > known.loss ? this.leavingWhole(words, legal) : known.refutes, words, legal };
    // With more turns, some guesses were not tried. Such a loss may be avoidable, so it must refute nothing elsewhere.
    if (loss > known.loss && turns === FEW_TURNS) (((this.traps[turns] ??= [])[words[0]] ??= new Array(this.words.length))[words.at(-1)] ??= []).push(found);
    if (loss < budget) solved.set(key, found);
    return found;
  }

  /** Only the heaviest word of each group is won. Words come heaviest first, so one is lost if it gets the colours of an earlier one. */
  lossInTwo(words, legal, budget) {
    // `pairs` has `apart` for each word up to `reached`, with each word before it.
    const pairs = [];
    let [loss, bit, reached, steps] = [budget, undefined, 0, 0];
    const follow = (block, guesses, at, lost) => {
      if (at === words.length) return void ([loss, bit] = [lost, lowestBit(block, guesses)]);
      if (at > reached) for (let before = 0; before < at; before++) pairs.push(this.apart(words[at], words[before]));
      reached = Math.max(reached, at);
      let distinct = guesses;
      for (let pair = (at * (at - 1)) >> 1, end = pair + at; pair < end; pair++) distinct &= pairs[pair][block];
      steps += 2 * at;
      if (distinct) follow(block, distinct, at + 1, lost);
      if (distinct !== guesses && lost + this.weights[words[at]] < loss) follow(block, guesses & ~distinct, at + 1, lost + this.weights[words[at]]);
    };
    for (let block = 0; block < legal.length && loss; block++) if (legal[block]) follow(block, legal[block], 1, 0);
    this.search.spend(steps);
    // The words that were not reached played no part in the loss, and a trap of fewer words refutes more guesses.
    return { loss, bit, refutes: loss && this.leavingWhole(words.slice(0, reached + 1), legal) };
  }

  /** The traps of so many turns whose words are all among these. */
  trapsAmong(words, turns) {
    const [{ isHere }, found] = [this, []];
    let steps = 0;
    for (const word of words) isHere[word] = 1;
    for (const first of words) {
      const byLast = this.traps[turns]?.[first];
      for (const last of byLast ? words : NONE) {
        for (const trap of byLast[last] ?? NONE) {
          let at = trap.words.length - 2;
          while (at && isHere[trap.words[at]]) at--;
          if (!at) found.push(trap);
          steps += 10;
        }
      }
    }
    for (const word of words) isHere[word] = 0;
    this.search.spend(steps);
    return found;
  }

  /** The loss that follows from the traps. More words or fewer legal guesses never lose less, and the losses of separate sets add up. */
  knownLoss(words, legal, turns, budget) {
    const [used, known] = [new Set(), { loss: 0 }];
    for (const trap of this.trapsAmong(words, turns).sort((a, b) => b.loss - a.loss)) {
      if (known.loss >= budget || trap.words.some((word) => used.has(word)) || legal.some((bits, block) => bits & ~trap.legal[block])) continue;
      for (const word of trap.words) used.add(word);
      add(known, trap);
    }
    return known;
  }

  /** Try the guesses that are not refuted, until one loses no more than the `least` that any can. */
  tryGuesses(words, legal, turns, budget, least) {
    const open = legal.slice();
    remove(open, this.leavingWhole(words, legal));
    for (const trap of this.trapsAmong(words, turns - 1)) if (trap.loss >= budget) remove(open, trap.refutes);
    this.search.spend(open.length * (4 + words.length));
    const best = { loss: budget, bit: undefined };
    let spare = turns > FEW_TURNS ? this.breadth : Infinity;
    for (const bit of turns > FEW_TURNS ? this.byPromise(words, members(open)) : members(open)) {
      if (!has(open, bit)) continue;
      if (best.loss <= least || !spare--) break;
      const { loss, refutes } = this.lossAfter(words, legal, bit, turns, best.loss);
      if (loss < best.loss) Object.assign(best, { loss, bit });
      if (loss) remove(open, refutes);
    }
    return best;
  }

  /** A guess promises well if it leaves small groups, and colours that leave many guesses legal. */
  byPromise(words, bits) {
    const { counts, strictness } = this;
    const rated = bits.map((bit) => {
      const codes = this.codes[bit];
      let risk = 0;
      for (const word of words) risk += counts[codes[word]]++ * strictness[codes[word]];
      for (const word of words) counts[codes[word]] = 0;
      return { bit, risk };
    });
    this.search.spend(bits.length * (20 + 2 * words.length));
    return rated.sort((a, b) => a.risk - b.risk).map(({ bit }) => bit);
  }

  /** The sum of `lossOf` over the groups that a guess leaves. A group with fewer words than `turns` cannot lose. */
  lossAfter(words, legal, bit, turns, budget) {
    const [codes, { counts }, large, total] = [this.codes[bit], this, [], { loss: 0 }];
    for (const word of words) if (++counts[codes[word]] === turns) large.push(codes[word]);
    large.sort((a, b) => counts[b] - counts[a]);
    for (const word of words) counts[codes[word]] = 0;
    this.search.spend(60 + 4 * words.length);
    for (let at = 0; at < large.length && total.loss < budget; at++) {
      const group = words.filter((word) => codes[word] === large[at]);
      add(total, this.lossOf(group, this.legalAfter(legal, bit, group[0]), turns - 1, budget - total.loss));
    }
    return total;
  }
}

const has = (bits, bit) => bits[(bit / BLOCK) | 0] & (1 << (bit % BLOCK));
const lowestBit = (block, bits) => BLOCK * block + 31 - Math.clz32(bits & -bits);

function remove(bits, others) {
  for (let block = 0; block < bits.length; block++) bits[block] &= ~others[block];
}

function members(bits) {
  const found = [];
  for (let block = 0; block < bits.length; block++) for (let rest = bits[block]; rest; rest &= rest - 1) found.push(lowestBit(block, rest));
  return found;
}

/** Add the loss of a separate set of words to a total. The sum refutes only the guesses that both refute. */
function add(total, { loss, refutes }) {
  if (!loss) return;
  total.refutes = total.loss ? total.refutes.map((bits, block) => bits & refutes[block]) : refutes;
  total.loss += loss;
}
