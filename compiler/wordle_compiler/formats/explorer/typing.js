// What people type: a word, a row of colours, or both. The notations are those of the prompt.

class TypingError extends Error {}

const wordWithTiles = new Map(allWords.map((word) => [tilesOf(word).join(""), word]));
const usedTiles = new Set(allWords.flatMap(tilesOf));

/** The allowed word as typed, or in lower case by the usual rules or by the Turkish ones. */
function findWord(text) {
  const forms = [text, text.toLowerCase(), text.toLocaleLowerCase("tr")].map((form) => tilesOf(form.normalize("NFC")));
  // An accent that no word of the game has cannot be meant.
  const bare = (tile) => (usedTiles.has(tile) ? tile : tile.normalize("NFD").replace(/\p{M}/gu, ""));
  return [...forms, ...forms.map((form) => form.map(bare))].map((form) => wordWithTiles.get(form.join(""))).find(Boolean);
}

function withPlainSquares(text) {
  const codes = Object.entries(data.shortcodes);
  return codes.reduce((plain, [code, square]) => plain.replaceAll(code, square), text).replace(/[\ufe0e\ufe0f]/g, "");
}

/** The colour of each sign, and undefined for one that is no colour. */
const coloursIn = (text) => [...text.replace(/[\s,]/g, "")].map((sign) => data.signs[sign.toUpperCase()]);

/** The word and the colours as typed. Either may be missing. */
function splitTyped(text) {
  const plain = withPlainSquares(text).trim();
  const [, word, rest] = plain.match(/^([^\s:]*)(?:\s*:|\s)(.*)$/s) ?? [];
  const signs = coloursIn(plain);
  const isBare = signs.every(Boolean) && (word === undefined || signs.length < 2 * LENGTH);
  return isBare ? { colours: plain } : { word: word ?? plain, colours: rest };
}

/** The same, checked. Throws a `TypingError` that says what is wrong. */
function readTyped(text) {
  const { word, colours = "" } = splitTyped(text);
  const signs = coloursIn(colours);
  if (word === undefined && findWord(colours)) {
    throw new TypingError(`Type ${colours}: for the word, or :${colours} for the colours.`);
  }
  if (word && !findWord(word)) {
    const nor = colours ? "" : ", nor a row of colours such as GYB";
    throw new TypingError(`${word} is not an allowed word${nor}.`);
  }
  if (!signs.every(Boolean)) throw new TypingError(`${colours.trim()} is not a row of colours: use G, Y and B.`);
  if (signs.length && signs.length !== LENGTH) throw new TypingError(`Expected ${LENGTH} colours, found ${signs.length}.`);
  return { word: word && findWord(word), colours: signs.join("") };
}
