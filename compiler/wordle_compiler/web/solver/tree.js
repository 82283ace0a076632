// The tree that the solver was exported from, as positions that know their sizes.

import { formatRows } from "./colours.js";

/** What a position's guess is if it wins there: a listed answer, or another allowed word. */
export const ANSWER = 1;
export const OTHER = 2;

export class Tree {
  /** `game` has the tree's own weights. */
  constructor(game, { tree: packed, opener, overridden }) {
    this.game = game;
    this.overridden = new Set(overridden);
    /** The position at which each word is won. */
    this.winning = new Map();
    this.root = this.unpack(packed, null, "");
    this.opener = opener.length ? opener : [this.root.guess];
  }

  /** `worst` is the turn on which the position's last answer is won, and `deepest` the same for any word. */
  unpack([guess, wins, branches = {}], parent, colours) {
    const turn = parent ? parent.turn + 1 : 1;
    const kind = wins && (this.game.weightOf(guess) ? ANSWER : OTHER);
    const position = {
      guess, kind, parent, colours, turn,
      branches: new Map(),
      answers: Number(kind === ANSWER),
      others: Number(kind === OTHER),
      worst: kind === ANSWER ? turn : 0,
      deepest: turn,
    };
    if (kind) this.winning.set(guess, position);
    for (const [leading, packed] of Object.entries(branches)) {
      const below = this.unpack(packed, position, leading);
      position.branches.set(leading, below);
      position.answers += below.answers;
      position.others += below.others;
      position.worst = Math.max(position.worst, below.worst);
      position.deepest = Math.max(position.deepest, below.deepest);
    }
    return position;
  }

  /** The position after these rows, or undefined if they leave the tree. */
  at(rows) {
    return rows.reduce((position, [word, colours]) => (position?.guess === word ? position.branches.get(colours) : undefined), this.root);
  }

  /** Whether the guess here is still a fixed word of the opener. */
  isInOpener(position) {
    return lineTo(position).every(({ guess, turn }) => guess === this.opener[turn - 1]);
  }

  /** Whether whoever built the tree chose the guess after these rows. */
  isOverridden(rows) {
    return this.overridden.has(formatRows(rows));
  }

  /** The words of one kind that are won at a position or below it, likeliest first. */
  wordsAt(position, kind) {
    const positions = [position];
    for (const above of positions) positions.push(...above.branches.values());
    return this.game.likeliestFirst(positions.filter((below) => below.kind === kind).map((below) => below.guess));
  }
}

/** The positions from the root to this one. */
export const lineTo = (position) => (position ? [...lineTo(position.parent), position] : []);

/** The guesses and colours that lead to a position. */
export const rowsTo = (position) => lineTo(position).slice(1).map((step) => [step.parent.guess, step.colours]);
