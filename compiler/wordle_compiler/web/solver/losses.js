// Finds the guesses that lose least in hard mode. It does not count guesses, and so it sees much further than search.js.
//
// A *loser* is a set of words that was found to lose some weight in so many turns, with certain guesses legal. Any legal guess
// that gives all those words the same colours leads to that loser, or to something worse. So one loser *refutes* many guesses
// without their being tried. A set of guesses is a bit set here, and a word is its place among the words of the root.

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
    this.guesses = lexicon.unlike([...words, ...guesses], words);
    this.codes = this.guesses.map((guess) => Uint16Array.from(words, (word) => lexicon.code(guess, word)));
    /** For each code of colours, roughly how much it narrows the legal guesses. */
    this.strictness = Array.from({ length: lexicon.winningCode + 1 }, (_, code) => [...code.toString(3)].reduce((all, colour) => all * (Number(colour) + 1), 1));
    /** What `apart`, `legalAfter` and `legalBy` have worked out. */
    [this.pairs, this.legalAfterWord, this.legalByRule] = [words.map(() => []), this.guesses.map(() => []), new Map()];
    /** By the turns left: the losers, under their first and last word, and the results that were below their budget. */
    [this.losers, this.solved] = [[], []];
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
    const [words, open] = [[...this.words.keys()], this.bitSet(() => true)];
    for (const bit of this.byPromise(words, members(open)).slice(0, count)) {
      if (!has(open, bit) || mostLost() < 0) continue;
      const { loss, refutes } = this.lossAfter(words, bit, this.search.root.turns, mostLost() + 1);
      if (loss > mostLost()) remove(open, refutes);
      else yield this.guesses[bit];
    }
  }

  /** The guess that loses least at a position of search.js, or undefined if any will do or none loses less than the budget. */
  safestGuess({ words, guesses, turns, rule }, budget) {
    const places = words.map((word) => this.words.indexOf(word));
    return this.guesses[this.lossOf(places, this.legalBy(rule, () => guesses), turns, budget).bit];
  }

  bitSet(isMember) {
    const bits = Array.from({ length: Math.ceil(this.guesses.length / BLOCK) }, () => 0);
    for (let bit = 0; bit < this.guesses.length; bit++) if (isMember(bit)) bits[(bit / BLOCK) | 0] |= 1 << (bit % BLOCK);
    this.search.spend(2 * this.guesses.length);
    return bits;
  }

  /** The guesses that give two words different colours. */
  apart(one, other) {
    return (this.pairs[one][other] ??= this.bitSet((bit) => this.codes[bit][one] !== this.codes[bit][other]));
  }

  /** The guesses that a rule of hard mode allows. Each rule has one bit set, so that the set can stand for the rule. */
  legalBy(rule, findGuesses) {
    if (!this.legalByRule.has(rule)) {
      const legal = new Set(findGuesses());
      this.legalByRule.set(rule, this.bitSet((bit) => legal.has(this.guesses[bit])));
    }
    return this.legalByRule.get(rule);
  }

  legalAfter(bit, word) {
    const [{ lexicon }, guess, answer] = [this, this.guesses[bit], this.words[word]];
    return (this.legalAfterWord[bit][word] ??= this.legalBy(lexicon.hardRule(guess, answer), () => lexicon.legalAfter(this.guesses, guess, answer, "hard")));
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
    if (loss > known.loss && turns === FEW_TURNS) (((this.losers[turns] ??= [])[words[0]] ??= new Array(this.words.length))[words.at(-1)] ??= []).push(found);
    if (loss < budget) solved.set(key, found);
    return found;
  }

  /** Only the heaviest word of each group is won. Words come heaviest first, so one is lost if it gets the colours of an earlier one. */
  lossInTwo(words, legal, budget) {
    // `pairs` has `apart` for each word up to `reached`, with each word before it.
    const pairs = [];
    let [loss, bit, reached, steps] = [budget, undefined, 0, 0];
    const follow = (block, guesses, at, lost) => {
      if (!guesses || lost >= loss) return;
      if (at === words.length) return void ([loss, bit] = [lost, lowestBit(block, guesses)]);
      if (at > reached) for (let before = 0; before < at; before++) pairs.push(this.apart(words[at], words[before]));
      reached = Math.max(reached, at);
      let distinct = guesses;
      for (let pair = (at * (at - 1)) >> 1, end = pair + at; pair < end; pair++) distinct &= pairs[pair][block];
      steps += 2 * at;
      follow(block, distinct, at + 1, lost);
      follow(block, guesses & ~distinct, at + 1, lost + this.weights[words[at]]);
    };
    for (let block = 0; block < legal.length && loss; block++) if (legal[block]) follow(block, legal[block], 1, 0);
    this.search.spend(steps);
    // The words that were not reached played no part in the loss, and a loser of fewer words refutes more guesses.
    return { loss, bit, refutes: loss && this.leavingWhole(words.slice(0, reached + 1), legal) };
  }

  /** The losers of so many turns whose words are all among these. */
  losersAmong(words, turns) {
    const [{ isHere }, found] = [this, []];
    let steps = 0;
    for (const word of words) isHere[word] = 1;
    for (const first of words) {
      const byLast = this.losers[turns]?.[first];
      for (const last of byLast ? words : NONE) {
        for (const loser of byLast[last] ?? NONE) {
          let at = loser.words.length - 2;
          while (at && isHere[loser.words[at]]) at--;
          if (!at) found.push(loser);
          steps += 10;
        }
      }
    }
    for (const word of words) isHere[word] = 0;
    this.search.spend(steps);
    return found;
  }

  /** The loss that follows from the losers. More words or fewer legal guesses never lose less, and the losses of separate sets add up. */
  knownLoss(words, legal, turns, budget) {
    const [used, known] = [new Set(), { loss: 0 }];
    for (const loser of this.losersAmong(words, turns).sort((a, b) => b.loss - a.loss)) {
      if (known.loss >= budget || loser.words.some((word) => used.has(word)) || legal.some((bits, block) => bits & ~loser.legal[block])) continue;
      for (const word of loser.words) used.add(word);
      add(known, loser);
    }
    return known;
  }

  /** Try the guesses that are not refuted, until one loses no more than the `least` that any can. */
  tryGuesses(words, legal, turns, budget, least) {
    const open = legal.slice();
    remove(open, this.leavingWhole(words, legal));
    for (const loser of this.losersAmong(words, turns - 1)) if (loser.loss >= budget) remove(open, loser.refutes);
    this.search.spend(open.length * (4 + words.length));
    const best = { loss: budget, bit: undefined };
    let spare = turns > FEW_TURNS ? this.breadth : Infinity;
    for (const bit of turns > FEW_TURNS ? this.byPromise(words, members(open)) : members(open)) {
      if (!has(open, bit)) continue;
      if (best.loss <= least || !spare--) break;
      const { loss, refutes } = this.lossAfter(words, bit, turns, best.loss);
      if (loss < best.loss) Object.assign(best, { loss, bit });
      if (loss) remove(open, refutes);
    }
    return best;
  }

  /** A guess promises well if it leaves small groups, and colours that leave many guesses legal. */
  byPromise(words, bits) {
    const rated = bits.map((bit) => {
      const codes = this.codes[bit];
      let risk = 0;
      for (const word of words) risk += this.counts[codes[word]]++ * this.strictness[codes[word]];
      for (const word of words) this.counts[codes[word]] = 0;
      return { bit, risk };
    });
    this.search.spend(bits.length * (20 + 2 * words.length));
    return rated.sort((a, b) => a.risk - b.risk).map(({ bit }) => bit);
  }

  /** The sum of `lossOf` over the groups that a guess leaves. A group with fewer words than `turns` cannot lose. */
  lossAfter(words, bit, turns, budget) {
    const [codes, { counts }, large, total] = [this.codes[bit], this, [], { loss: 0 }];
    for (const word of words) if (++counts[codes[word]] === turns) large.push(codes[word]);
    large.sort((a, b) => counts[b] - counts[a]);
    for (const word of words) counts[codes[word]] = 0;
    this.search.spend(60 + 4 * words.length);
    for (let at = 0; at < large.length && total.loss < budget; at++) {
      const group = words.filter((word) => codes[word] === large[at]);
      add(total, this.lossOf(group, this.legalAfter(bit, group[0]), turns - 1, budget - total.loss));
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
