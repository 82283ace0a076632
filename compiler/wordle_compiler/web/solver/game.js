// A game: its words, their weights, its mode and its limit. web/solver_data.py writes the data.

import { coloursOf } from "./colours.js";
import { Lexicon } from "./lexicon.js";
import { dailyWeights, discountUsed } from "./past.js";
import { ascending, keepingLast } from "./sums.js";
import { Tree } from "./tree.js";

export const MODES = ["normal", "hard", "ultra"];

/** With each day of history the unused answers gain a little weight. The tree is followed until a weight has changed by this share. */
const WEIGHT_DRIFT = 1 / 3;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

const wordsIn = (text) => (text ? text.split(" ") : []);

/** A map from each word to its number, from pairs of a number and its words. */
const byWord = (pairs) => new Map(pairs.flatMap(([number, words]) => wordsIn(words).map((word) => [word, number])));

export class Game {
  constructor(data) {
    const { limit, mode, isWeighted, isDaily, knowsEveryday } = data;
    Object.assign(this, { data, limit, mode, isWeighted, isDaily, knowsEveryday });
    /** For each allowed word: its `level` in SCOWL, whether it `isPlain` (no inflected form), `isEveryday` and `isExtra`, and its `rarity`. */
    this.kinds = new Map(data.kinds.flatMap((kind) => wordsIn(kind.words).map((word) => [word, kind])));
    this.words = [...this.kinds.keys()].sort();
    this.numbers = new Map(this.words.map((word, number) => [word, number]));
    this.tiles = this.words.map((word) => this.tilesOf(word));
    this.neverSuggested = new Set(wordsIn(data.neverSuggested));
    this.length = this.tiles[0].length;
    /** The way that the tiles of a row run. */
    this.direction = RIGHT_TO_LEFT.test(this.words.at(-1)) ? "rtl" : "ltr";
    this.weights = byWord(data.weights);
    /** The answers that the game lists. Where the daily model applies, each has its level in SCOWL. */
    this.listed = data.listed ? byWord(data.listed) : this.weights;
    /** The past answers that the tree was built on, and those of the real game, which a pasted list must fit. Each has `words` and their last day, `until`. */
    [this.bundledPast, this.truePast] = [data.bundledPast, data.truePast].map((past) => past && { ...past, words: wordsIn(past.words) });
    /** The game as the tree has it. `withPast` and `withMode` make others from it. */
    this.original = this;
    this.kept = new Map();
  }

  /** What `make` returns. It is made only once for each game and name. */
  keep(name, make) {
    if (!this.kept.has(name)) this.kept.set(name, make());
    return this.kept.get(name);
  }

  get lexicon() {
    return this.original.keep("lexicon", () => new Lexicon(this.tiles));
  }

  get tree() {
    return this.original.keep("tree", () => new Tree(this.original, this.data));
  }

  /** The words that have a weight, likeliest first. */
  get answers() {
    return this.keep("answers", () => this.likeliestFirst([...this.weights.keys()]));
  }

  /** The `guesses` that the solver may play as probes, as numbers, beginning with those that a player would sooner type. `places` is the inverse. */
  get easiestFirst() {
    return this.keep("easiestFirst", () => {
      const keys = this.words.map((word) => [this.kinds.get(word).level, this.rarityOf(word), this.weightOf(word)]);
      const guesses = [...keys.keys()].filter((number) => this.isProbe(this.words[number]));
      guesses.sort((a, b) => keys[a][0] - keys[b][0] || keys[a][1] - keys[b][1] || keys[b][2] - keys[a][2]);
      const places = new Int32Array(this.words.length).fill(this.words.length);
      guesses.forEach((number, place) => (places[number] = place));
      return { guesses, places };
    });
  }

  /** Whether the tree is still right after these rows: no word that fits has become much more or less likely. */
  suitsTreeAfter(rows) {
    const { original } = this;
    const isAsLikely = (word) => Math.abs(this.weightOf(word) - original.weightOf(word)) <= WEIGHT_DRIFT * original.weightOf(word);
    return this.wordsThatFit(rows).every(isAsLikely);
  }

  /** The game in which these words were answers before. They replace the tree's own history, and null keeps that. */
  withPast(words) {
    const { original, data } = this;
    const weights = words === null ? original.weights : this.weightsAfter(new Set(words));
    const isSame = weights.size === original.weights.size && [...weights].every(([word, weight]) => original.weightOf(word) === weight);
    return this.with(isSame ? { weights: original.weights, isWeighted: data.isWeighted } : { weights, isWeighted: true });
  }

  weightsAfter(used) {
    if (!this.data.listed) return discountUsed(this.original.weights, used);
    const plain = new Map([...this.kinds].filter(([, kind]) => kind.isPlain).map(([word, kind]) => [word, kind.level]));
    const all = dailyWeights(this.listed, plain, used);
    return new Map([...all].filter(([word, weight]) => weight && this.allows(word) && this.isProbe(word)));
  }

  /** The game under a day's *conditions*: its mode and its past answers, with an `id` that stands for both. The last one is kept. */
  under({ id, past, mode }) {
    if (this.lastDay?.id !== id) this.lastDay = { id, game: this.withPast(past).withMode(mode) };
    return this.lastDay.game;
  }

  withMode(mode) {
    return this.with({ mode });
  }

  /** The game in which these words are answers too. A new one is as light as the lightest so far. */
  withAnswers(words) {
    const lightest = this.weightOf(this.answers.at(-1));
    const added = words.filter((word) => !this.weightOf(word)).map((word) => [word, lightest]);
    return added.length ? this.with({ weights: new Map([...this.weights, ...added]) }) : this;
  }

  with(changes) {
    const isSame = Object.entries(changes).every(([name, value]) => this[name] === value);
    return isSame ? this : Object.assign(Object.create(Game.prototype), this, changes, { kept: new Map() });
  }

  allows(word) {
    return this.numbers.has(word);
  }

  numberOf(word) {
    return this.numbers.get(word);
  }

  /** 0 for a word that is not a listed answer. */
  weightOf(word) {
    return this.weights.get(word) ?? 0;
  }

  /** Lower for a word that is likelier to be an answer one day, and 0 for a listed answer. */
  rarityOf(word) {
    return this.weights.has(word) ? 0 : this.kinds.get(word).rarity;
  }

  isEveryday(word) {
    return this.kinds.get(word)?.isEveryday ?? false;
  }

  /** Whether the tree does without this word, or plays it only when nothing else fits. A player may still type it. */
  isExtra(word) {
    return this.kinds.get(word).isExtra;
  }

  /** Whether the word is a slur. */
  isNeverSuggested(word) {
    return this.neverSuggested.has(word);
  }

  /** Whether the solver may play this word where it cannot win. */
  isProbe(word) {
    return !this.isExtra(word) && !this.isNeverSuggested(word);
  }

  /** The words to show of these: the extra ones, and then those that are never suggested, only if there is no other. */
  offered(words) {
    const decent = words.filter((word) => !this.isNeverSuggested(word));
    return [decent.filter((word) => !this.isExtra(word)), decent].find((some) => some.length) ?? words;
  }

  /** The tiles that the game compares, for text that is composed and in lower case. */
  tilesOf(text) {
    const { same, jamo } = this.data;
    const known = this.tiles?.[this.numberOf(text)];
    return known ?? [...(jamo ? text.replace(/[가-힣]/g, (syllable) => syllable.normalize("NFD")) : text)].map((letter) => same[letter] ?? letter);
  }

  /** What each tile shows: its letter as it is spelled, where a letter is a tile. */
  facesOf(text) {
    const tiles = this.tilesOf(text);
    return [...text].length === tiles.length ? [...text] : tiles;
  }

  score(guess, answer) {
    return coloursOf(this.tilesOf(guess), this.tilesOf(answer));
  }

  /** The allowed words that would have given all these colours, sorted. */
  wordsThatFit(rows) {
    if (!rows.length) return this.words;
    const find = (given) => this.wordsThatFit(given.slice(0, -1)).filter((word) => this.score(given.at(-1)[0], word) === given.at(-1)[1]);
    // A page asks many times about one position, so the last result for each number of rows is kept.
    return this.original.keep(`fitting ${rows.length}`, () => keepingLast(find))(rows);
  }

  /** The listed `answers` and the `others` that fit, likeliest first. They are those that are `offered`. */
  wordsLeft(rows) {
    const words = this.likeliestFirst(this.offered(this.wordsThatFit(rows)));
    return { answers: words.filter((word) => this.weightOf(word)), others: words.filter((word) => !this.weightOf(word)) };
  }

  likeliestFirst(words) {
    const keyed = words.map((word) => ({ word, weight: this.weightOf(word), rarity: this.rarityOf(word) }));
    return keyed.sort((a, b) => b.weight - a.weight || a.rarity - b.rarity || ascending(a.word, b.word)).map(({ word }) => word);
  }
}
