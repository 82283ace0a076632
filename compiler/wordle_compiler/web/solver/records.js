// The tables in JSON. The rules are those of the compiler's reading/records.py, which also takes data that is not JSON.

import { InputError } from "./errors.js";
import { groupBy } from "./sums.js";
import { isHeading } from "./tables.js";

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
