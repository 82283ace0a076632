// The allowed words as numbers, in a form that colours millions of guesses a second.
//
// A *piece* is one letter of a word with all the places that it has there: speed has the pieces
// s...., .p..., ..ee. and ....d. The colours of a piece depend only on where the answer has that
// letter. So the code of a whole row is the sum of its pieces' codes, which come from a small table.

import { codeOf, coloursOf } from "./colours.js";

export class Lexicon {
  /** `words` holds the tiles of each word. A word's number is its place there. */
  constructor(words) {
    const length = words[0].length;
    this.length = length;
    this.size = words.length;
    this.winningCode = codeOf("G".repeat(length));
    /** For each piece, the number of its letter, and its places as bits. Piece 0 is empty. */
    this.letterOf = [0];
    this.placesOf = [0];
    /** For each letter, its pieces. Letter 0 is that of the empty piece. */
    this.piecesOfLetter = [[]];
    /** `length` pieces for each word. A repeated letter leaves an empty one. */
    this.pieces = new Int32Array(words.length * length);
    this.pieceCodes = pieceCodes(length);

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
  }

  /** The code of the colours that a guess gets from an answer. */
  code(guess, answer) {
    const { length, pieces, letterOf, placesOf } = this;
    let code = 0;
    for (let at = guess * length; at < (guess + 1) * length; at++) {
      code += this.pieceCodes[(placesOf[pieces[at]] << length) | this.placesIn(answer, letterOf[pieces[at]])];
    }
    return code;
  }

  /** The places that a letter has in a word, as bits. */
  placesIn(word, letter) {
    const { length, pieces, letterOf } = this;
    for (let at = word * length; at < (word + 1) * length; at++) {
      if (letterOf[pieces[at]] === letter) return this.placesOf[pieces[at]];
    }
    return 0;
  }

  /** What hard mode asks after `played` got its colours from `answer`, as text that is the same for rows that ask the same. */
  hardRule(played, answer) {
    const asked = [];
    for (const piece of this.pieces.subarray(played * this.length, (played + 1) * this.length)) {
      const [ours, theirs] = [this.placesOf[piece], this.placesIn(answer, this.letterOf[piece])];
      if (theirs) asked.push(`${this.letterOf[piece]}.${ours & theirs}.${Math.min(bitsIn(ours), bitsIn(theirs))}`);
    }
    return asked.sort().join();
  }

  /** The guesses, less any that gets the same colours and the same rule of hard mode from each of these words as an earlier one. */
  unlike(guesses, words) {
    const piecesOf = (word) => [...this.pieces.subarray(word * this.length, (word + 1) * this.length)];
    const [places, copies, first] = [[], [], new Map()];
    for (const piece of words.flatMap(piecesOf).filter(Boolean)) {
      const letter = this.letterOf[piece];
      places[letter] |= this.placesOf[piece];
      copies[letter] = Math.max(copies[letter] ?? 0, bitsIn(this.placesOf[piece]));
    }
    for (const guess of guesses) {
      const telling = piecesOf(guess).map((piece) => [this.letterOf[piece], this.placesOf[piece]]).filter(([letter]) => places[letter]);
      const key = telling.map(([letter, ours]) => `${letter}.${ours & places[letter]}.${Math.min(bitsIn(ours), copies[letter])}`).sort().join();
      if (!first.has(key)) first.set(key, guess);
    }
    return [...first.values()];
  }

  /** Those of the guesses that a hard mode allows after `played` got its colours from `answer`. */
  legalAfter(guesses, played, answer, mode) {
    const { length, pieces, letterOf, placesOf, pieceCodes } = this;
    // Each letter that the row asks something of is a test. `passes` has a bit for each test that a piece passes.
    const passes = new Int32Array(letterOf.length);
    let [needed, banned] = [0, 0];
    for (let at = 0; at < length; at++) {
      const piece = pieces[played * length + at];
      const [ours, theirs] = [placesOf[piece], this.placesIn(answer, letterOf[piece])];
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

/** The code of one letter, by its places in the guess (the high bits) and in the answer (the low bits). */
function pieceCodes(length) {
  const spelled = (places, filler) => Array.from({ length }, (_, at) => ((places >> at) & 1 ? "letter" : filler));
  return Uint16Array.from({ length: 4 ** length }, (_, both) =>
    codeOf(coloursOf(spelled(both >> length, "ours"), spelled(both, "theirs"))));
}
