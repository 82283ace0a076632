// The allowed words as numbers, in a form that colours millions of guesses a second.
//
// A *piece* is one letter of a word with all the places that it has there: speed has the pieces
// s...., .p..., ..ee. and ....d. The colours of a piece depend only on where the answer has that
// letter. So the code of a whole row is the sum of its pieces' codes, which come from a table.
// A *code* is the colours as a number in base 3: B is 0, Y is 1, G is 2, and the first tile leads.

import { groupBy } from "./sums.js";

export class Lexicon {
  /** `words` holds the tiles of each word. A word's number is its place there. */
  constructor(words) {
    const length = words[0].length;
    this.length = length;
    this.size = words.length;
    this.winningCode = 3 ** length - 1;
    /** The kind of array that holds codes. */
    this.Codes = this.winningCode < 2 ** 16 ? Uint16Array : Int32Array;
    /** For each piece, the number of its letter, and its places as bits. Piece 0 is empty. */
    this.letterOf = [0];
    this.placesOf = [0];
    /** For each letter, its pieces. Letter 0 is that of the empty piece. */
    this.piecesOfLetter = [[]];
    /** `length` pieces for each word. A repeated letter leaves an empty one. */
    this.pieces = new Int32Array(words.length * length);

    const letters = new Map();
    const known = new Map();
    words.forEach((tiles, word) => tiles.forEach((tile, at) => {
      if (tiles.indexOf(tile) < at) return;
      if (!letters.has(tile)) letters.set(tile, this.piecesOfLetter.push([]) - 1);
      const letter = letters.get(tile);
      const places = tiles.reduce((bits, other, place) => bits | ((other === tile) << place), 0);
      const key = (letter << length) | places;
      if (!known.has(key)) {
        known.set(key, this.letterOf.push(letter) - 1);
        this.placesOf.push(places);
        this.piecesOfLetter[letter].push(known.get(key));
      }
      this.pieces[word * length + at] = known.get(key);
    }));
    /** The code of one letter, by its places in the guess (the high bits) and in the answer (the low bits). Only places that occur are filled in. */
    this.pieceCodes = new this.Codes(4 ** length);
    const shapes = new Set(this.placesOf);
    for (const ours of shapes) for (const theirs of shapes) this.pieceCodes[(ours << length) | theirs] = pieceCode(ours, theirs, length);
    this.placesInGuess = new Int32Array(this.piecesOfLetter.length);
  }

  piecesOf(word) {
    return this.pieces.subarray(word * this.length, (word + 1) * this.length);
  }

  /** The codes of the colours that a guess gets from each of these answers. */
  codes(guess, answers) {
    const { length, pieces, letterOf, placesOf, pieceCodes } = this;
    const ours = this.placesInGuess.fill(0);
    for (let at = guess * length; at < (guess + 1) * length; at++) ours[letterOf[pieces[at]]] = placesOf[pieces[at]] << length;
    return answers.map((answer) => {
      let code = 0;
      for (let at = answer * length; at < (answer + 1) * length; at++) code += pieceCodes[ours[letterOf[pieces[at]]] | placesOf[pieces[at]]];
      return code;
    });
  }

  /** For each letter of these words, all the `places` that they have it in, and the most `copies` in one of them. */
  lettersOf(words) {
    const [places, copies] = [[], []];
    for (const word of words) {
      for (const piece of this.piecesOf(word)) {
        places[this.letterOf[piece]] |= this.placesOf[piece];
        copies[this.letterOf[piece]] = Math.max(copies[this.letterOf[piece]] ?? 0, bitsIn(this.placesOf[piece]));
      }
    }
    return { places, copies };
  }

  /** What hard mode asks after a guess got its colours from a word with these `lettersOf`, as text that is the same for rows that ask the same. */
  hardRule(guess, { places, copies }) {
    const asked = [];
    for (const piece of this.piecesOf(guess)) {
      const [letter, ours] = [this.letterOf[piece], this.placesOf[piece]];
      if (places[letter]) asked.push(`${letter}.${ours & places[letter]}.${Math.min(bitsIn(ours), copies[letter])}`);
    }
    return asked.sort().join();
  }

  /** The guesses, less any that gets the same colours and the same rule of hard mode from each of these words as an earlier one. */
  unlike(guesses, words) {
    const letters = this.lettersOf(words);
    return [...groupBy(guesses, (guess) => this.hardRule(guess, letters)).values()].map(([first]) => first);
  }

  /** Those of the guesses that a hard mode allows after `played` got its colours from `answer`. */
  legalAfter(guesses, played, answer, mode) {
    const { length, pieces, letterOf, placesOf, pieceCodes } = this;
    // Each letter that the row asks something of is a test. `passes` has a bit for each test that a piece passes.
    const passes = new Int32Array(letterOf.length);
    const inAnswer = this.lettersOf([answer]).places;
    let [needed, banned] = [0, 0];
    for (let at = 0; at < length; at++) {
      const piece = pieces[played * length + at];
      const [ours, theirs] = [placesOf[piece], inAnswer[letterOf[piece]] ?? 0];
      const [green, copies] = [ours & theirs, Math.min(bitsIn(ours), bitsIn(theirs))];
      if (copies) needed |= 1 << at;
      else if (mode === "ultra") banned |= 1 << at;
      for (const other of this.piecesOfLetter[letterOf[piece]]) {
        const places = placesOf[other];
        const obeys = mode === "ultra"
          ? pieceCodes[(ours << length) | places] === pieceCodes[(ours << length) | theirs]
          : (places & green) === green && bitsIn(places) >= copies;
        if (obeys || !copies) passes[other] = 1 << at;
      }
    }
    const legal = [];
    for (const guess of guesses) {
      let passed = 0;
      for (let at = guess * length; at < (guess + 1) * length; at++) passed |= passes[pieces[at]];
      if ((passed & (needed | banned)) === needed) legal.push(guess);
    }
    return legal;
  }
}

const bitsIn = (bits) => (bits ? (bits & 1) + bitsIn(bits >> 1) : 0);

/** The rule of colours.js for one letter, which has these places in the guess and in the answer. */
function pieceCode(ours, theirs, length) {
  let [code, spare] = [0, bitsIn(theirs & ~ours)];
  for (let place = 1; place < 1 << length; place <<= 1) code = 3 * code + (ours & theirs & place ? 2 : ours & place && spare-- > 0 ? 1 : 0);
  return code;
}
