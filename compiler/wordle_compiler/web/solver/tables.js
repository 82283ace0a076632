// The tables in a text or in JSON, each as a `header` and `rows` of a `line` and its `cells`.
// The rules are those of the compiler's reading/tables.py and reading/records.py, which also takes data that is not JSON.

import { takeDates } from "./dates.js";
import { InputError } from "./errors.js";
import { groupBy } from "./sums.js";

const HEADING = /^(word|guess|answer|solution|term|lemma|equation|palabra|palavra|mot|wort|wörter|worte|woord|woorden|parola|parole|kelime|слово|слова)(e?s)?$/i;
const NUMBER = /^[-+−(<$€£]?\.?\d[\d.,'’/:\s-]*([eE][-+]?\d+)?[%)$€£kKM]?$/;
const HEADER_LINES = 12;
const SAMPLE_LINES = 200;

/** Whether the text is a usual name for a column of words. */
export const isHeading = (text) => HEADING.test(text);
/** Dates and times count too. */
export const isNumber = (cell) => NUMBER.test(cell);
export const isDate = (cell) => !cell.includes("://") && takeDates(cell).written.length > 0;
const isFigure = (cell) => isNumber(cell.replace(/^#/, "")) || isDate(cell);

/** The columns in which most of the cells that are filled pass the test. */
export function columns({ rows }, test) {
  const sample = rows.filter((_, at) => at % (1 + Math.floor(rows.length / SAMPLE_LINES)) === 0);
  return [...Array(Math.max(...sample.map(({ cells }) => cells.length))).keys()].filter((at) => {
    const filled = sample.map(({ cells }) => cells[at]).filter(Boolean);
    return filled.length > 0 && 2 * filled.filter((cell) => test(cell)).length >= filled.length;
  });
}

export const columnsNamed = ({ header }, test) => [...header.keys()].filter((at) => test(header[at]));

/** Whether most rows have a value of their own in this column. */
export const varies = ({ rows }, at) => 2 * new Set(rows.map(({ cells }) => cells[at])).size > rows.length;

/** The rows below any title and header, or null if these lines are no table with a delimiter. Each has its number `line` and its `text`. */
export function readTable(lines) {
  const texts = lines.slice(0, SAMPLE_LINES).map(({ text }) => text);
  // In `crane 0,25` the comma belongs to the number.
  const plain = texts.map((text) => (/^[^,]*[^,\s] +[-+]?\d[\d.]*,\d/.test(text) ? text.replace(/(\d),(?=\d)/g, "$1") : text));
  const delimiter = [..."\t;|,"].find((sign) => 2 * plain.filter((text) => text.includes(sign)).length >= plain.length);
  if (!delimiter || !lines.length) return null;
  const sample = texts.map((text) => cellsOf(text, delimiter));
  const start = afterHeader(sample) || firstWithNumbers(sample);
  if (start < 0) return null;
  const titles = new Set(texts.slice(0, start));
  const rows = lines.slice(start).filter(({ text }) => !titles.has(text)).map(({ line, text }) => ({ line, cells: cellsOf(text, delimiter) }));
  return rows.length ? { header: sample[start - 1] ?? [], rows } : null;
}

function cellsOf(text, delimiter) {
  const cell = new RegExp(`[${delimiter}] *(?:"((?:[^"]|"")*)"?)?([^${delimiter}]*)`, "g");
  return [...(delimiter + text).matchAll(cell)].map(([, quoted = "", rest]) => (quoted.replaceAll('""', '"') + rest).trim());
}

/** The first row of data if a header names the column of words, and else 0. */
const afterHeader = (rows) => 1 + rows.slice(0, HEADER_LINES).findIndex((header, at) => {
  const [body, named] = [rows.slice(at + 1), header.filter(isHeading).length];
  if (!named || header.filter(Boolean).length < 2 || header.some(isFigure)) return false;
  const isAligned = 2 * body.filter((row) => row.length === header.length).length > body.length;
  // A row of answers may hold `guess` or `words` by chance. It is then no header, which shows in all cells having one length.
  const isUnlike = new Set([header, ...body].flat().filter(Boolean).map((cell) => cell.length)).size > 1;
  return isAligned && (body.flat().some(isFigure) || (isUnlike && named === 1));
});

/** The first row of data if most rows mix words and numbers, and else -1. */
function firstWithNumbers(rows) {
  const texts = rows.map((row) => [...row.keys()].filter((at) => row[at] && !isNumber(row[at])));
  const mixed = [...rows.keys()].filter((at) => texts[at].length && rows[at].some(isNumber));
  if (2 * mixed.length < rows.length) return -1;
  const [alike] = [...groupBy(mixed, (at) => texts[at].join()).values()].sort((a, b) => b.length - a.length);
  const usual = texts[alike[0]];
  let [start] = alike;
  // A row above that lacks only its number is data too, unless it is the first line, which is taken for a header.
  while (start > 1 && texts[start - 1].join() === usual.join() && !isHeading(rows[start - 1][usual[0]])) start--;
  return usual.length === 1 || alike.length > 1 ? start : -1;
}

const OPENING = /^(?:[^#[{\n]|\[\])*[[{](?:[\s[{]|(?:\/\/|#)[^\n]*\n|\/\*[^*]*\*\/){0,200}(?:\w+:\s*(?:\[\s*)?)?["'`“‘]/m;

/** Whether the text looks like JSON: an opening bracket, and then a quoted string or a key with one. */
export const holdsRecords = (text) => /[[{]/.test(text) && OPENING.test(text);

const isGroup = (value) => value !== null && typeof value === "object";
const isObject = (value) => isGroup(value) && !Array.isArray(value);
const textOf = (value) => (value === null || typeof value === "boolean" ? "" : String(value).trim());
const cellsIn = (group) => Object.entries(group).filter(([, item]) => !isGroup(item));

/** The tables that may hold the words. A row's `line` is its place in its table. */
export function readRecords(text) {
  const tables = [...groupBy(rowsIn(parse(text), "", []), ({ path }) => path).values()].map((found) => {
    const rows = found.map(({ row }) => new Map(row));
    const header = [...new Set(rows.flatMap((row) => [...row.keys()]))];
    return { header, rows: rows.map((row, at) => ({ line: at + 1, cells: header.map((name) => textOf(row.get(name) ?? "")) })) };
  });
  // Prefer a table with a column such as "word". Next prefer any that is not made from an object's keys, which is often only metadata.
  const choices = [tables.filter(({ header }) => header.some(isHeading)), tables.filter(({ header }) => !header.includes("key 1"))];
  return choices.find((some) => some.length) ?? tables;
}

/** It also takes an assignment, single quotes and a comma before a closing bracket, as in a list from a program. */
function parse(text) {
  const data = text.match(/^[\w\s=]*([[{][^]*[\]}])[\s;]*$/)?.[1] ?? "";
  try {
    return JSON.parse((data.includes('"') ? data : data.replaceAll("'", '"')).replace(/,(?=\s*[\]}])/g, ""));
  } catch {
    throw new InputError("the text has brackets and quotes, but it is not whole JSON; give a date and a word on each line");
  }
}

/** Each `row` in a value, as pairs of a name and a cell, with the `path` of keys to it. A key that is itself data becomes a cell. */
function rowsIn(value, path, row) {
  if (!isGroup(value)) return [{ path, row: [...row, ["value", value]] }];
  if (Array.isArray(value)) {
    const hasText = value.some((item) => typeof item === "string");
    return value.flatMap((item) => {
      if (isGroup(item) && recordOf(item).length) return [{ path, row: [...row, ...recordOf(item)] }];
      return isGroup(item) || typeof item === "string" || !hasText ? rowsIn(item, path, row) : [];
    });
  }
  const [cells, groups] = [cellsIn(value), Object.entries(value).filter(([, item]) => isGroup(item))];
  if (cells.some(([name, cell]) => row.length || (isHeading(name) && /^\p{L}+$/u.test(textOf(cell))))) return [{ path, row: [...row, ...cells] }];
  if (areNames(groups)) return groups.flatMap(([name, item]) => rowsIn(item, name.length === 1 ? path : `${path}\n${name}`, row));
  return Object.entries(value).flatMap(([key, item]) => rowsIn(item, path, [...row, [`key ${row.length + 1}`, key]]));
}

/** An array's item as one row, if it is an object with fields or a tuple such as [word, 5]. */
function recordOf(group) {
  const cells = cellsIn(group);
  if (isObject(group)) return [...Object.values(group).filter(isObject).flatMap(recordOf), ...cells];
  const kinds = new Set(cells.map(([, cell]) => `${typeof cell === "string"} ${/\d/.test(cell)}`));
  return kinds.size > 1 ? cells.map(([, cell], at) => [`column ${at + 1}`, cell]) : [];
}

/** Whether an object's keys are mere labels, as in {"answers": [...]}. Otherwise they are data, as in {"2026-03-10": {...}}. */
function areNames(groups) {
  const hasList = (group) => Object.values(group).some((item) => (isGroup(item)
    ? hasList(item) || (Array.isArray(group) && isObject(item))
    : Array.isArray(group) && typeof item === "string" && !/\d[-/.]\d+[-/.]/.test(item)));
  const isWrapper = groups.length === 1 && isObject(groups[0][1]);
  return !groups.every(([key]) => /^\d/.test(key)) && (isWrapper || groups.some(([, group]) => hasList(group)));
}
