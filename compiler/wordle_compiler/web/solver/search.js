// The search for the cheapest play: the compiler's branch and bound (docs/search.md), with a limited breadth.
//
// A play's *cost* is the weighted total of its guesses, plus a penalty for each word that is won too late.
// A position's *own* words are those that can still win, and a *probe* is any other guess.
// A *budget* is a cost to stay below. A cost below the budget is always that of a real play.

import { Scanner } from "./scanner.js";
import { groupBy, sum } from "./sums.js";

/** Thrown when the search has done all the work that it was given. */
export class OutOfWork extends Error {}

/** No play has more guesses than this, beyond one for each word. */
const LONGEST_GAME = 128;

/** A search that leaves nothing out. */
export const EXACT = { breadth: Infinity, whileLosing: Infinity, shortlist: Infinity };

/** The words that are left, heaviest first, with the turns that are left and the guesses that are legal. Equal `rule`s allow the same guesses. */
class Position {
  constructor(search, words, turns, rule, findGuesses) {
    Object.assign(this, { words, turns, rule, findGuesses });
    this.weight = sum(words.map((word) => search.weights[word]));
  }

  get guesses() {
    return (this.found ??= this.findGuesses());
  }

  get key() {
    return (this.name ??= `${this.words} ${this.turns} ${this.rule}`);
  }
}

export class Search {
  /** `words` are left, heaviest first, and `guesses` are legal. `turns` is Infinity once the game is past its limit. */
  constructor(lexicon, weights, mode, { words, guesses, turns }) {
    Object.assign(this, { lexicon, weights, mode });
    this.scanner = new Scanner(lexicon, weights, words.length);
    this.root = new Position(this, words, turns, "", () => guesses);
    /** The penalty for each unit of weight that is lost. It is more than any total of guesses, even of a play that wastes some. */
    this.loss = this.root.weight * (words.length + LONGEST_GAME);
    /** At each position a `shortlist` of guesses is scanned, and `breadth` of them are tried, or up to `whileLosing` if some lose a word. */
    this.width = EXACT;
    /** The scanner's count of work at which the search throws `OutOfWork`. */
    this.lastWork = Infinity;
    /** How often something was left out. A result is exact if this did not rise while it was found. */
    this.cuts = 0;
    /** For each position: the cost of the `best` play found, and a `bound` that holds for searches of this `breadth`. */
    this.known = new Map();
    /** The search of losses.js, once it has been called in. */
    this.losses = null;
  }

  /** Count some work, and stop the search if that was the last of it. */
  spend(work) {
    if ((this.scanner.work += work) > this.lastWork) throw new OutOfWork();
  }

  /** A cost that no play of a rated guess goes below: its own word takes one guess, the heaviest of each group two, and the others three. */
  boundOf({ weight, turns }, { own, later }) {
    const lost = turns === 1 ? weight - own : turns === 2 ? later : 0;
    return 2 * weight - own + later + this.loss * lost;
  }

  /** Those of the guesses that could stay below the budget, the most promising first. Either all of them can win here, or none can. */
  rate(position, guesses, budget, isOneEnough = false) {
    const price = position.turns === 2 ? 1 + this.loss : 1;
    const mostLater = (own) => (budget - 1 - this.boundOf(position, { own, later: 0 })) / price;
    return this.scanner.rate(position.words, guesses, mostLater, isOneEnough).sort(this.byPromise(position));
  }

  byPromise(position) {
    const lost = (rated) => Math.floor(this.boundOf(position, rated) / this.loss);
    return (a, b) => (position.turns <= 2 && lost(a) - lost(b)) || a.estimate - b.estimate;
  }

  /** The most promising so many of the guesses, less the position's own words. */
  probes(position, guesses, most) {
    const chosen = this.scanner.shortlist(position.words, guesses, most);
    if (chosen.length < guesses.length) this.cuts++;
    const own = new Set(position.words);
    return chosen.filter((guess) => !own.has(guess));
  }

  /** The cost of the position's best play, or the budget or more if none stays below that. */
  cost(position, budget) {
    const bound = this.bound(position);
    if (position.words.length <= 2 || bound >= budget) return bound;
    const known = this.known.get(position.key) ?? { best: Infinity };
    if (known.best <= bound) return known.best;
    this.spend(0);
    const cutsBefore = this.cuts;
    const cost = this.tryGuesses(position, Math.min(budget, known.best));
    const best = cost < budget ? cost : known.best;
    this.known.set(position.key, { best, bound: cost, breadth: this.cuts === cutsBefore ? Infinity : this.width.breadth });
    return cost;
  }

  /** What is known without a search. For one or two words, it is the cost. */
  bound(position) {
    const known = position.words.length > 2 && this.known.get(position.key);
    if (!known || known.breadth < this.width.breadth) return this.boundOf(position, { own: this.weights[position.words[0]], later: 0 });
    if (known.breadth < Infinity) this.cuts++;
    return known.bound;
  }

  tryGuesses(position, budget) {
    const { breadth, whileLosing, shortlist } = this.width;
    const splits = new Set();
    // `losing` counts the guesses that were found to lose a word. They do not use up the breadth.
    let [best, losing] = [budget, 0];
    const tryEach = (ratings) => {
      for (const rated of ratings) {
        if (this.boundOf(position, rated) >= best) continue;
        if (splits.size >= whileLosing || (best < this.loss && splits.size - losing >= breadth)) return this.cuts++;
        const groups = this.split(position, rated.guess);
        const split = groups.map(({ words, rule }) => `${words} ${rule}`).join(";");
        if (splits.has(split)) continue;
        splits.add(split);
        const cost = this.costOfGroups(position, groups, best);
        losing += cost >= this.loss;
        best = Math.min(best, cost);
      }
    };
    // 1. If the budget is far above any total of guesses, first find a play that loses little. It sets a low budget for the others.
    const safest = best > this.loss / 2 && position.turns > 1 ? this.losses?.safestGuess(position, Math.ceil(best / this.loss)) : undefined;
    if (safest !== undefined) best = Math.min(best, this.costOfGuess(position, safest, best));
    // 2. Try the position's own words that no other guess could beat. Mostly that settles it.
    const leastForProbes = this.boundOf(position, { own: 0, later: 0 });
    const own = this.rate(position, position.words, best);
    const isStrong = (rated) => this.boundOf(position, rated) <= leastForProbes;
    tryEach(own.filter(isStrong));
    if (best <= leastForProbes) return best;
    // 3. Scan the other guesses, and try them together with the rest of the own words.
    const probes = this.rate(position, this.probes(position, position.guesses, shortlist), best, true);
    tryEach([...own.filter((rated) => !isStrong(rated)), ...probes].sort(this.byPromise(position)));
    return best;
  }

  /** The positions that a guess can lead to. */
  split(position, guess) {
    const { lexicon, mode } = this;
    const codes = lexicon.codes(guess, position.words);
    const groups = groupBy(position.words, (_, at) => codes[at]);
    groups.delete(lexicon.winningCode);
    this.scanner.work += 150 * position.words.length;
    const turns = position.turns > 1 ? position.turns - 1 : Infinity;
    return [...groups].map(([code, words]) => {
      if (mode === "normal" || words.length <= 2) return new Position(this, words, turns, "", () => position.guesses);
      const rule = mode === "ultra" ? `${position.rule} ${guess}:${code}` : lexicon.hardRule(guess, lexicon.lettersOf([words[0]]));
      return new Position(this, words, turns, rule, () => {
        this.scanner.work += 6 * position.guesses.length;
        return lexicon.legalAfter(position.guesses, guess, words[0], mode);
      });
    });
  }

  /** The cost of the guess that leaves these groups, or the budget or more. */
  costOfGroups(position, groups, budget) {
    groups.sort((a, b) => b.words.length - a.words.length);
    const bounds = groups.map((group) => this.bound(group));
    const lost = position.turns === 1 ? sum(groups.map((group) => group.weight)) : 0;
    let cost = position.weight + this.loss * lost + sum(bounds);
    for (let at = 0; at < groups.length && cost < budget; at++) {
      cost += this.cost(groups[at], budget - cost + bounds[at]) - bounds[at];
    }
    return cost;
  }

  costOfGuess(position, guess, budget) {
    return this.costOfGroups(position, this.split(position, guess), budget);
  }
}
