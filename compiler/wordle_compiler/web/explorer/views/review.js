// The review of one game, and its result to copy. Play shows it after a game, and the journal for any game.

import { formatEntry, withoutLines } from "../../solver/journal.js";
import { resultText } from "../../solver/results.js";
import { keepingLast } from "../../solver/sums.js";
import { data, game } from "../data.js";
import { copy } from "../device.js";
import { busy, byId, dayName, element, fill, heading, link, paragraph, refusal, smallPrint, tiles } from "../elements.js";
import { conditionsOn, journal, journalText } from "../state/diary.js";
import { revise, saved, state } from "../state/saved.js";
import { isVeiled, ownOpener, setting, veil } from "../state/settings.js";
import { ownName, recall, remember } from "../state/storage.js";
import { newThinker } from "../thinking.js";

/** So many reviews are stored, and the journal judges so many of the latest games. */
export const REVIEWS_KEPT = 100;
/** The journal has a worker of its own, so that Play never waits for it. It starts when it is first needed. */
const reviewer = keepingLast(newThinker);

const stored = recall(ownName("reviews"));
const reviews = new Map(stored?.version === data.version ? Object.entries(stored.reviews ?? {}) : []);

/** A game's review, by what was known on its day. It is undefined while it is worked out. */
export function reviewOf(entry, ask = (...job) => reviewer()(...job)) {
  const [conditions, opener] = [conditionsOn(entry.date, entry.mode), ownOpener().words];
  const key = `${conditions.id} ${opener} ${formatEntry(entry)}`;
  if (reviews.has(key)) return reviews.get(key);
  const review = ask("review", conditions, entry.rows, { answer: entry.answer, opener });
  if (review && !review.fault) {
    reviews.set(key, review);
    remember(ownName("reviews"), { version: data.version, reviews: Object.fromEntries([...reviews].slice(-REVIEWS_KEPT)) });
  }
  return review;
}

/** The journal does not hold hints, so they are known only for the game on the board. */
const hintsOf = (entry) => (saved().recorded && formatEntry(saved().recorded) === formatEntry(entry) ? state().hints : 0);
const resultOf = (entry, review) => resultText(game, entry, { par: review?.par, hints: hintsOf(entry), contrast: setting("contrast") });
export const copyResult = (entry, review, button) => copy(resultOf(entry, review), button);

/** A review names the words that were left, so it would give away an answer that the player has not seen. */
export const isReviewVeiled = (entry) => !entry.answer && isVeiled(formatEntry(entry));

const MEANINGS = [
  "The best play is that of a solver which always picks the best word.",
  "A choice costs the extra guesses that your word takes on average, compared with the best word.",
  "Luck is how much more, or less, the colours helped than they usually do.",
];

function verdict(entry, review) {
  if (isReviewVeiled(entry)) return veil(formatEntry(entry), "The review names words that may be the answer.", "Show the review");
  if (!review) return [busy("Reviewing your game…")];
  if (review.fault) return [refusal(review.fault)];
  const turns = review.turns.map(({ guess, colours, text }) => element("li", {}, tiles(guess, colours, "small"), paragraph(text)));
  return [
    element("p", { className: "verdict" }, review.summary),
    smallPrint(review.par !== null && "Par is how many guesses an ordinary player takes for this word. ", MEANINGS.join(" ")),
    element("ol", { className: "turns" }, ...turns),
  ];
}

export const reviewParts = (entry, review) => [
  heading("Review"),
  ...verdict(entry, review),
  heading("Your result"),
  element("pre", { className: "result" }, resultOf(entry, review)),
  smallPrint(`This game is in your journal, in ${entry.mode} mode. `, link(addressOf(entry, "edit"), "Correct it")),
];

/** The address of a game's review or form holds its line. */
export const addressOf = (entry, view = "review") => `#${view}/${formatEntry(entry).split(" ").map(encodeURIComponent).join("/")}`;
export const entryAt = (path) => journal().games.find((each) => formatEntry(each) === path.join(" "));

/** The view of one game of the journal. Back may lead to a game that has since been corrected or removed, and then shows the list. */
export function showPastGame(path) {
  const entry = entryAt(path);
  if (!entry) return location.replace("#journal");
  const copier = element("button", { id: "copy", onclick: () => copyResult(entry, reviewOf(entry), byId("copy")) }, "Copy result");
  const remove = element("button", { onclick: () => removeEntry(entryAt(path)) }, "Remove game");
  return fill("past-game", [
    smallPrint(dayName(entry.date)),
    Boolean(entry.note) && element("p", { className: "hint", dir: "auto" }, entry.note),
    ...reviewParts(entry, reviewOf(entry)),
    element("div", { className: "buttons", title: formatEntry(entry) }, copier, remove),
  ]);
}

const removeEntry = ({ date, line }) => revise("journal", `The game of ${dayName(date)} is removed.`, { journal: withoutLines(journalText(), [line]) });
