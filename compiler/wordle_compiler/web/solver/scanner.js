// Judges many guesses at once on one set of words, by the groups that they make, with no search.

/** A rough estimate of the extra guesses that a word needs if `place` heavier words share its group. It only orders the guesses. */
const laterGuesses = (place) => (place ? 1 + 0.16 * Math.log2(place) : 0);
/** `shortlist` grades each guess with a whole number below this, so that it can pick the best by counting and not by sorting. */
const GRADES = 256;

export class Scanner {
  /** `weights` has the weight of each word of the lexicon, and no set has more than `mostWords`. */
  constructor(lexicon, weights, mostWords) {
    this.lexicon = lexicon;
    this.weights = weights;
    /** Roughly the steps taken so far. The search is bounded by this, and never by the clock. */
    this.work = 0;
    this.laterGuesses = Float64Array.from({ length: mostWords }, (_, place) => laterGuesses(place));
    this.counts = new Float64Array(lexicon.winningCode + 1);
    this.countsFrom = 0;
    this.grades = new Uint8Array(lexicon.size);
    this.codes = new lexicon.Codes(1 << 16);
    this.starts = new Int32Array(lexicon.letterOf.length);
  }

  /**
   * For each guess that splits the words (heaviest first), `{ guess, own, later, estimate }`.
   *
   * `own` is the guess's weight if it is one of the words. `later` is the weight of the words that are not
   * the heaviest of their group, and so need two more guesses at least; it may be at most `mostLater(own)`.
   * A lower `estimate` promises a cheaper play. With `isOneEnough`, a guess that tells all apart ends the scan.
   */
  rate(words, guesses, mostLater, isOneEnough) {
    const { length, pieces, winningCode } = this.lexicon;
    const { starts, counts, laterGuesses } = this;
    const size = words.length;
    const weights = Float64Array.from(words, (word) => this.weights[word]);
    const codes = this.colourPieces(words, guesses);
    const isOwn = new Set(words);
    const [rated, forOthers] = [[], mostLater(0)];
    const areOwn = guesses.length <= size && guesses.every((guess) => isOwn.has(guess));
    let steps = 0;
    for (let index = 0; index < guesses.length; index++) {
      const guess = guesses[index];
      const first = guess * length;
      const most = areOwn ? mostLater(this.weights[guess]) : forOthers;
      // `a` to `e` say where the codes of the guess's pieces start. A word's colours are the sum of its five codes.
      const a = starts[pieces[first]];
      const b = starts[pieces[first + 1]];
      const c = starts[pieces[first + 2]];
      const d = length > 3 ? starts[pieces[first + 3]] : 0;
      const e = length > 5 ? this.sumOfRest(first, size) : length > 4 ? starts[pieces[first + 4]] : 0;
      // `counts[code] - from` is the size of a group so far. `from` rises with each guess, so the counts never need clearing.
      const from = (this.countsFrom += this.lexicon.size);
      let [later, estimate, at] = [0, 0, 0];
      for (; at < size && later <= most; at++) {
        const code = codes[a + at] + codes[b + at] + codes[c + at] + codes[d + at] + codes[e + at];
        const place = counts[code] - from;
        if (place > 0) {
          later += weights[at];
          estimate += weights[at] * laterGuesses[place | 0];
          counts[code]++;
        } else counts[code] = from + 1;
      }
      steps += at;
      if (later > most || counts[codes[a] + codes[b] + codes[c] + codes[d] + codes[e]] - from === size && !areOwn) continue;
      const own = counts[winningCode] > from ? this.weights[guess] : 0;
      rated.push({ guess, own, later, estimate: estimate - own });
      if (isOneEnough && !later) break;
    }
    this.work += 2 * steps + 8 * guesses.length + 30 * rated.length;
    return rated;
  }

  /** The codes of each piece of the guesses for all the words, from `starts[piece]` on. */
  colourPieces(words, guesses) {
    const { length, pieces, letterOf, placesOf, pieceCodes, piecesOfLetter } = this.lexicon;
    const { starts } = this;
    const size = words.length;
    let end = 2 * size; // First come the zeros of the empty piece, and room for `sumOfRest`.
    starts.fill(0);
    for (let index = 0; index < guesses.length; index++) {
      for (let at = guesses[index] * length, stop = at + length; at < stop; at++) {
        if (pieces[at] && !starts[pieces[at]]) starts[pieces[at]] = (end += size) - size;
      }
    }
    if (end > this.codes.length) this.codes = new this.lexicon.Codes(2 * end);
    const codes = this.codes.fill(0, 0, end);
    for (let index = 0; index < size; index++) {
      for (let at = words[index] * length, stop = at + length; at < stop; at++) {
        const places = placesOf[pieces[at]];
        for (const piece of piecesOfLetter[letterOf[pieces[at]]]) {
          if (starts[piece]) codes[starts[piece] + index] = pieceCodes[(placesOf[piece] << length) | places];
        }
      }
    }
    this.work += 200 * size + starts.length;
    return codes;
  }

  /** For long words: adds up the codes of the fifth and later pieces, and says where the sums start. */
  sumOfRest(first, size) {
    const { codes, starts, lexicon } = this;
    codes.fill(0, size, 2 * size);
    for (let at = first + 4; at < first + lexicon.length; at++) {
      for (let index = 0, start = starts[lexicon.pieces[at]]; index < size; index++) codes[size + index] += codes[start + index];
    }
    this.work += (lexicon.length - 3) * size;
    return size;
  }

  /** So many of the guesses, whose pieces tell the most about the words when each is taken by itself. */
  shortlist(words, guesses, most) {
    if (guesses.length <= most) return guesses;
    const { length, pieces } = this.lexicon;
    const { grades } = this;
    const worth = this.worthOfPieces(words);
    const tally = new Int32Array(GRADES);
    for (let index = 0; index < guesses.length; index++) {
      let grade = 0;
      for (let at = guesses[index] * length, stop = at + length; at < stop; at++) grade += worth[pieces[at]];
      tally[(grades[index] = grade)]++;
    }
    let [lowest, spare] = [GRADES - 1, most];
    while (tally[lowest] < spare) spare -= tally[lowest--];
    const chosen = [];
    for (let index = 0; index < guesses.length; index++) {
      if (grades[index] > lowest || (grades[index] === lowest && spare-- > 0)) chosen.push(guesses[index]);
    }
    this.work += 6 * guesses.length;
    return chosen;
  }

  /** The entropy of each piece's colours, scaled so that a word's pieces add up to less than `GRADES`. */
  worthOfPieces(words) {
    const { length, pieces, letterOf, placesOf, pieceCodes, piecesOfLetter } = this.lexicon;
    const held = new Float64Array(letterOf.length);
    let total = 0;
    for (const word of words) {
      // The square root makes light words count for more than their weight, because they too can lose a game.
      const weight = Math.sqrt(this.weights[word]);
      total += weight;
      for (let at = word * length; at < (word + 1) * length; at++) held[pieces[at]] += weight;
    }
    const bits = (weight) => (weight > 1e-9 ? weight * Math.log2(total / weight) : 0);
    const entropies = new Float64Array(letterOf.length);
    for (const ofLetter of piecesOfLetter) {
      const present = ofLetter.filter((piece) => held[piece]);
      for (const piece of present.length ? ofLetter : []) {
        const [codes, weights] = [[0], [total]];
        for (const theirs of present) {
          const code = pieceCodes[(placesOf[piece] << length) | placesOf[theirs]];
          const at = codes.includes(code) ? codes.indexOf(code) : codes.push(code) - 1;
          weights[at] = (weights[at] ?? 0) + held[theirs];
          weights[0] -= held[theirs];
        }
        entropies[piece] = weights.reduce((sum, weight) => sum + bits(weight), 0);
        this.work += 40 + 10 * present.length;
      }
    }
    const highest = entropies.reduce((a, b) => Math.max(a, b), 1e-9);
    return Int32Array.from(entropies, (entropy) => (entropy / highest) * ((GRADES - 1) / length));
  }
}
