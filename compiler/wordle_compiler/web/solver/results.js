// A player's results: the statistics of their journal, and one game as text to share.

import { isWon } from "./colours.js";
import { daysBetween, today } from "./dates.js";
import { counted } from "./errors.js";
import { ascending, groupBy, mean } from "./sums.js";

/** Whether the answer was found within the game's limit. */
export const isWonInTime = (game, { rows }) => isWon(rows) && rows.length <= game.limit;

/** `cost` and `luck` are means over the `reviews`, and `score` and `par` over those whose answer is known. Each is null without any. */
export function stats(game, games, reviews = []) {
  const won = games.filter((entry) => isWonInTime(game, entry));
  const histogram = Object.fromEntries([...groupBy(won, ({ rows }) => rows.length)].map(([guesses, each]) => [guesses, each.length]));
  const openers = [...groupBy(games, ({ rows }) => rows[0][0])].map(([word, each]) => ({ word, games: each.length }));
  const rated = reviews.filter(({ par }) => par !== null);
  return {
    games: games.length,
    won: won.length,
    average: mean(won.map(({ rows }) => rows.length)),
    histogram,
    ...streaks(game, games),
    openers: openers.sort((a, b) => b.games - a.games),
    cost: mean(reviews.map(({ cost }) => cost)),
    luck: mean(reviews.map(({ luck }) => luck)),
    score: mean(rated.map((review) => (review.won ? review.guesses : game.limit + 1))),
    par: mean(rated.map(({ par }) => par)),
  };
}

/** Days won in a row. A day counts by its first game, and a day without a game ends a streak, unless it is today. */
function streaks(game, games) {
  const days = [...groupBy(games, ({ date }) => date)].sort(([a], [b]) => ascending(a, b));
  let [streak, best, current] = [0, 0, 0];
  days.forEach(([date, [first]], at) => {
    const isNextDay = at > 0 && daysBetween(days[at - 1][0], date) === 1;
    streak = isWonInTime(game, first) ? 1 + (isNextDay ? streak : 0) : 0;
    best = Math.max(best, streak);
    if ([0, 1].includes(daysBetween(date, today()))) current = streak;
  });
  return { streak: current, best_streak: best };
}

const SQUARES = { G: "🟩", Y: "🟨", B: "⬛" };
const CONTRAST_SQUARES = { G: "🟧", Y: "🟦", B: "⬛" };
/** Squares have no direction of their own. Between two of these marks they run from the right, wherever they are pasted. */
const RIGHT_TO_LEFT_MARK = "\u200f";

/** Such as 3/6. A star marks a hard mode, as in the real game. */
export const scoreOf = (game, entry) => `${isWonInTime(game, entry) ? entry.rows.length : "X"}/${game.limit}${entry.mode === "normal" ? "" : "*"}`;

/** A game's result as text to share, which gives away no letter. `par` is the word's par, and `hints` how many the player took. */
export function resultText(game, entry, { par = null, hints, contrast }) {
  const mark = game.direction === "rtl" ? RIGHT_TO_LEFT_MARK : "";
  const grid = entry.rows.map(([, colours]) => mark + [...colours].map((colour) => (contrast ? CONTRAST_SQUARES : SQUARES)[colour]).join("") + mark);
  const notes = [...(par === null ? [] : [`Par ${par.toFixed(1)}`]), ...(hints ? [counted(hints, "hint")] : [])];
  return [`Wordle ${entry.date} ${scoreOf(game, entry)}`, "", ...grid, ...(notes.length ? ["", notes.join(", ")] : [])].join("\n");
}
