// Ranks the guesses of one position, by ever wider searches until the work is spent or one is exact.

import { Losses } from "./losses.js";
import { EXACT, OutOfWork, Search } from "./search.js";
import { sum } from "./sums.js";

/** `first` is how many guesses are tried at the position itself. search.js explains the rest. */
const WIDTHS = [
  { first: 4, breadth: 1, whileLosing: 2, shortlist: 60 },
  { first: 20, breadth: 2, whileLosing: 10, shortlist: 150 },
  { first: 80, breadth: 6, whileLosing: 60, shortlist: 600 },
  { first: Infinity, ...EXACT },
];
/**
 * The passes of losses.js: how many guesses it tries at the position itself, and how many at each later one.
 * Finding the guesses that only equal the least loss is dear, so the first passes look just for ones that lose less.
 */
const RESCUE_PASSES = [
  { first: 60, breadth: 3, takesEqual: false },
  { first: 300, breadth: 20, takesEqual: false },
  { first: 10, breadth: 64, takesEqual: true },
  { first: 100, breadth: 4, takesEqual: true },
];
/** losses.js keeps the colours of every guess for every word, so it is not used where there would be more of them than this. */
const MOST_RESCUE_COLOURINGS = 6e6;
/** A rescue gets at most this much work for each pair of words. With few words the best play is soon found, and more work only tries to prove it. */
const RESCUE_WORK_FOR_PAIR = 60e3;
/** The shares of a rescue's work for playing out each guess that losses.js finds, and for comparing them at the end. */
const RESCUE_SHARES = { each: 0.02, end: 0.2 };
/** The scan of the position itself takes as many guesses as make so many colourings, but never fewer than `FEWEST_SCANNED`. */
const FIRST_COLOURINGS = 4e6;
const FEWEST_SCANNED = 300;

export class Ranking {
  /** `left` are the words to play for, and `rows` led here. The `rejected` words are never played. */
  constructor(game, rows, left, rejected = []) {
    const { lexicon } = game;
    const weights = new Float64Array(lexicon.size);
    for (const word of left) weights[game.numberOf(word)] = game.weightOf(word) || 1;
    const words = left.map((word) => game.numberOf(word)).sort((a, b) => weights[b] - weights[a]);
    let guesses = [...game.easiestFirst.guesses, ...words.filter((word) => !game.isProbe(game.words[word]))];
    if (rejected.length) guesses = guesses.filter((guess) => !rejected.includes(game.words[guess]));
    for (const [played] of game.mode === "normal" ? [] : rows) {
      guesses = lexicon.legalAfter(guesses, game.numberOf(played), words[0], game.mode);
    }
    this.game = game;
    this.isLate = rows.length >= game.limit;
    this.own = new Set(words);
    this.search = new Search(lexicon, weights, game.mode, { words, guesses, turns: this.isLate ? Infinity : game.limit - rows.length });
    this.root = this.search.root;
    /** The cost of the best play found so far for each guess that was played out. */
    this.costs = new Map();
    /** The guess whose cost is that of a plan, which no search may lower, and whether a search had found a cheaper play after it. */
    this.fixed = null;
    this.isPlanDearer = false;
  }

  /** The played-out words that pass the test, best first. Of equals, one that can win comes first, and then the easier one. */
  ranked(accepts) {
    const guesses = [...this.costs.keys()].filter((guess) => accepts(this.game.words[guess]));
    return guesses.sort((a, b) => this.costs.get(a) - this.costs.get(b) || this.byEase(a, b)).map((guess) => this.game.words[guess]);
  }

  byEase(a, b) {
    const { places } = this.game.easiestFirst;
    return this.own.has(b) - this.own.has(a) || places[a] - places[b];
  }

  costOf(word) {
    return this.costs.get(this.game.numberOf(word));
  }

  /** The guesses to expect with a played-out word, and the chance of a loss. */
  figuresOf(word) {
    const [cost, { loss }, { weight }] = [this.costOf(word), this.search, this.root];
    return { expected: (cost % loss) / weight, lost: this.isLate ? 1 : Math.floor(cost / loss) / weight };
  }

  /** Whether one of the words that pass the test can win, and tells all the others apart. */
  hasPerfectWord(accepts) {
    const { words } = this.root;
    const usable = words.length <= this.game.lexicon.winningCode ? words.filter((word) => accepts(this.game.words[word])) : [];
    return this.search.scanner.rate(words, usable, () => 0, true).length > 0;
  }

  /** Take note of the tree's play from here, if it starts with this word and is legal and whole in this game. Says whether it is. */
  addTreePlay(word, rows = []) {
    const [{ game, root }, { weights, loss }] = [this, this.search];
    const taken = root.words.map((each) => game.tree.winning.get(game.words[each])?.turn - rows.length);
    if (game.mode !== game.original.mode || game.tree.at(rows)?.guess !== word || taken.some(Number.isNaN)) return false;
    const cost = sum(root.words.map((each, at) => weights[each] * (taken[at] + (taken[at] > root.turns ? loss : 0))));
    this.costs.set(game.numberOf(word), Math.min(cost, this.costOf(word) ?? Infinity));
    return true;
  }

  /** Give a word the cost that goes with these figures, for good. */
  fixFigures(word, { expected, lost }) {
    const { weight } = this.root;
    const cost = Math.round(expected * weight) + (this.isLate ? 0 : this.search.loss * Math.round(lost * weight));
    this.isPlanDearer = cost > this.costOf(word);
    this.fixed = this.game.numberOf(word);
    this.costs.set(this.fixed, cost);
  }

  /** Find the best play after one guess, however poor it is. It must be known to cost less than `below`. Says whether its cost is exact. */
  playOut(word, work, below = Infinity) {
    const guess = this.game.numberOf(word);
    return this.widen(work, () => this.costs.get(guess) < below, () => this.tryGuess(guess, below));
  }

  /** Look for the `top` words that pass the test and cost less than `below`. Says whether the result is exact. */
  improve(accepts, top, work, below = Infinity) {
    const { search, root, game } = this;
    const usable = (guesses) => guesses.filter((guess) => accepts(game.words[guess]));
    const [own, legal] = [usable(root.words), usable(root.guesses)];
    let leaders = [];
    const findLeaders = () => (leaders = this.ranked(accepts).slice(0, top).map((word) => game.numberOf(word)));
    const budgetFor = (guess) => {
      const last = leaders[top - 1];
      return Math.min(below, last === undefined ? Infinity : this.costs.get(last) + (this.byEase(guess, last) <= 0));
    };
    const most = Math.max(FEWEST_SCANNED, top, Math.floor(FIRST_COLOURINGS / root.words.length));
    const scan = (limit) => {
      const ownWords = search.scanner.shortlist(root.words, own, limit);
      const probes = search.probes(root, legal, limit);
      return [...search.rate(root, ownWords, below), ...search.rate(root, probes, below)].sort(search.byPromise(root));
    };
    const ratings = scan(most);
    findLeaders();
    return this.widen(work, () => leaders.length === top || below < Infinity, ({ first }) => {
      for (const guess of leaders) this.tryGuess(guess, below);
      findLeaders();
      // A scan cannot be stopped, so one of all the guesses is begun only if there is work left for it.
      const isComplete = first === Infinity && legal.length > most && search.scanner.work + legal.length * root.words.length * game.length < this.lastWork;
      for (const [place, rated] of (isComplete ? scan(Infinity) : ratings).entries()) {
        if (search.boundOf(root, rated) >= budgetFor(rated.guess)) continue;
        if (place >= Math.max(first, top)) return search.cuts++;
        if (this.tryGuess(rated.guess, budgetFor(rated.guess))) findLeaders();
      }
      if (legal.length > most && !isComplete) search.cuts++;
    });
  }

  /** Look again for the best word, when all that were found can lose. Says whether the result is exact. */
  rescue(accepts, mostWork) {
    const { search, game } = this;
    const { words, guesses, turns } = this.root;
    if (turns < 4 || words.length * guesses.length > MOST_RESCUE_COLOURINGS) return this.improve(accepts, 1, mostWork);
    const work = Math.min(mostWork, RESCUE_WORK_FOR_PAIR * words.length ** 2);
    const lastWork = search.scanner.work + (1 - RESCUE_SHARES.end) * work;
    const leastLost = () => Math.floor(this.costOf(this.ranked(accepts)[0]) / search.loss);
    search.known.clear();
    search.lastWork = Infinity;
    search.losses = new Losses(search);
    for (const { first, breadth, takesEqual } of RESCUE_PASSES) {
      search.losses.widen(breadth);
      const mostLost = () => leastLost() - !takesEqual;
      withinWork(() => {
        search.lastWork = lastWork;
        for (const guess of search.losses.goodGuesses(first, mostLost)) {
          if (accepts(game.words[guess])) this.playOut(game.words[guess], RESCUE_SHARES.each * work, (mostLost() + 1) * search.loss);
          search.lastWork = lastWork;
        }
      });
    }
    return this.improve(accepts, 1, RESCUE_SHARES.end * work);
  }

  /** Whether the guess was found to cost less than the budget, and less than was known. */
  tryGuess(guess, budget) {
    if (guess === this.fixed) return false;
    const below = Math.min(budget, this.costs.get(guess) ?? Infinity);
    this.search.lastWork = this.hasResult() ? this.lastWork : Infinity;
    this.search.spend(0);
    const cost = this.search.costOfGuess(this.root, guess, below);
    if (cost < below) this.costs.set(guess, cost);
    return cost < below;
  }

  /** Run a pass at each width. Until `hasResult()` is true, the limit on work does not apply. Says whether a pass was exact. */
  widen(work, hasResult, pass) {
    const { search } = this;
    this.lastWork = search.scanner.work + work;
    this.hasResult = hasResult;
    return withinWork(() => WIDTHS.some((width) => {
      const cutsBefore = search.cuts;
      search.width = width;
      pass(width);
      return search.cuts === cutsBefore;
    }));
  }
}

/** What a search returns, or false if it runs out of work. */
function withinWork(run) {
  try {
    return run();
  } catch (error) {
    if (error instanceof OutOfWork) return false;
    throw error;
  }
}
