// Dates, written as 2026-03-10. In that form, < and > put them in order.

import { InputError } from "./errors.js";

const DAY = 86_400_000;
export const PUZZLE_0 = "2021-06-19";
const SPREADSHEET_0 = "1899-12-30";
const MONTHS = "january february march april may june july august september october november december".split(" ");
const NAMES = `${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|")}|sept`;
const MONTH = `(?<name>${NAMES})`;
const [ORDINAL, YEAR] = ["(?<day>\\d\\d?)(?:st|nd|rd|th)?", "(?<year>20\\d\\d)"];
const TIME = "(?:[T ]\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?: ?[AP]M)?(?:Z|[-+]\\d\\d:?\\d\\d)?)?";
/** The spellings of the compiler's reading/dates.py. The group `first` is for dates such as 3/10/26, which may begin with the month or with the day. */
const SPELLINGS = [
  `${YEAR}[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)`,
  `${YEAR}(?<month>[01]\\d)(?<day>[0-3]\\d)`,
  "(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?(?<year>(?:20)?\\d\\d)",
  "(?<first>\\d\\d?)[-/](?<day>\\d\\d?)[-/](?<year>(?:20)?\\d\\d)",
  `${MONTH}\\.? +${ORDINAL},? +${YEAR}`,
  `${ORDINAL}\\.?[ -](?:of )?${MONTH}\\.?,?[ -]${YEAR}`,
  `(?<day>\\d\\d?)-${MONTH}-(?<year>\\d\\d)`,
  `${MONTH}\\.? ${ORDINAL}`,
  `${ORDINAL}[ -]${MONTH}(?=\\W+\\w)`,
].map((spelling) => new RegExp(`(?<before>^|[^\\w#])${spelling}${TIME}(?!\\w)`, "gi"));

/** Matches a heading such as "March 2026", with its `month` and `year`, or a line that names a month `alone`. */
export const MONTH_HEADING = new RegExp(`\\b(?<month>${NAMES})\\.?,? +${YEAR}\\b|^\\W*(?<alone>${NAMES})\\W*$`, "i");

/** The date, or undefined if there is no such day. */
export function dateOf(year, month, day) {
  const moment = new Date(Date.UTC(year, month - 1, day));
  return moment.getUTCMonth() === month - 1 && moment.getUTCDate() === Number(day) ? moment.toISOString().slice(0, 10) : undefined;
}

/** The player's date, and not that of Greenwich. */
export const today = (now = new Date()) => dateOf(now.getFullYear(), now.getMonth() + 1, now.getDate());

export const addDays = (date, days) => new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);

/** The date that a spreadsheet means by a number, or undefined if it is too far from our time. */
export const dateOfSerial = (number) => (number >= 44000 && number < 60000 ? addDays(SPREADSHEET_0, number) : undefined);

/** How many days `later` is after `earlier`. */
export const daysBetween = (earlier, later) => Math.round((Date.parse(later) - Date.parse(earlier)) / DAY);

/** The dates that are `written` in a line, and the `rest` of it. `place` names the line in errors. */
export function takeDates(line, place) {
  const written = [];
  const rest = SPELLINGS.reduce((text, spelling) => text.replace(spelling, (found, ...more) => {
    const [at, , { before, name, first, month = first, day, year }] = more.slice(-3);
    const number = name ? 1 + MONTHS.findIndex((each) => each.startsWith(name.toLowerCase())) : Number(month);
    written.push({ at, place, text: found.slice(before.length), year, month: number, day: Number(day), isEitherWay: Boolean(first) });
    return before.padEnd(found.length);
  }), line);
  return { written: written.sort((a, b) => a.at - b.at), rest };
}

/** The dates of one file as 2026-03-10, or null where the year is missing. A date such as 13/03 settles the order of day and month for all. */
export function settleDates(written) {
  const doubtful = written.filter(({ isEitherWay, month, day }) => isEitherWay && month !== day);
  const [dayFirst, monthFirst] = [doubtful.find(({ month }) => month > 12), doubtful.find(({ day }) => day > 12)];
  if (doubtful.length && !dayFirst === !monthFirst) {
    const { place, text } = monthFirst ?? doubtful[0];
    const cause = dayFirst ? `has its month first, but ${dayFirst.text} has its day first` : "may have its day or its month first";
    throw new InputError(`${place}: ${text} ${cause}; write dates as 2026-01-31`);
  }
  return written.map(({ place, text, year, month, day, isEitherWay }) => {
    if (!year) return null;
    const date = dateOf(2000 + (year % 100), ...(isEitherWay && dayFirst ? [day, month] : [month, day]));
    if (!date) throw new InputError(`${place}: there is no such date as ${text}`);
    return date;
  });
}
