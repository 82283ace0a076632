// The review of one game, and its result to copy. Play shows it after a game, and the journal for any game.

import { sentence } from "../../solver/errors.js";
import { addGame, formatEntry, removeGame } from "../../solver/journal.js";
import { resultText } from "../../solver/result.js";
import { data, game } from "../data.js";
import { alarm, aside, busy, byId, dayName, element, fill, heading, paragraph, textButton, tiles } from "../elements.js";
import { notify } from "../notices.js";
import { journal, journalText, keepJournal, rulesOn } from "../state/records.js";
import { changed, own, recall, remember } from "../state/storage.js";
import { Thinker } from "../thinking.js";

/** So many reviews are stored, and the journal judges so many of the latest games. */
export const REVIEWS_KEPT = 100;
/** The journal has a worker of its own, so that Play never waits for it. */
const reviewer = new Thinker();

const stored = recall(own("reviews"));
const reviews = new Map(stored?.version === data.version ? Object.entries(stored.reviews ?? {}) : []);

/** A game's review, by what was known on its day. It is undefined while it is worked out. */
export function reviewOf(entry, thinker = reviewer) {
  const rules = rulesOn(entry.date, entry.mode);
  const key = `${rules.id} ${formatEntry(entry)}`;
  if (reviews.has(key)) return reviews.get(key);
  const review = thinker.ask("review", rules, entry.rows, { answer: entry.answer });
  if (review && !review.fault) {
    reviews.set(key, review);
    remember(own("reviews"), { version: data.version, reviews: Object.fromEntries([...reviews].slice(-REVIEWS_KEPT)) });
  }
  return review;
}

const resultOf = (entry, review, hints) => resultText(game, entry, { par: review?.par, hints });

export function reviewParts(entry, review, hints) {
  const result = [heading("Your result"), element("pre", { className: "result" }, resultOf(entry, review, hints))];
  if (!review) return [heading("Review"), busy("Reviewing your game…"), ...result];
  if (review.fault) return [heading("Review"), alarm(sentence(review.fault)), ...result];
  const turns = review.turns.map(({ word, colours, text }) => element("li", {}, tiles(word, colours, "small"), paragraph(text)));
  return [
    heading("Review"),
    element("p", { className: "verdict" }, review.summary),
    element("ol", { className: "turns" }, ...turns),
    review.par !== null && aside("Par is the average number of guesses that a model of ordinary players needs for this answer."),
    ...result,
  ];
}

export async function copyResult(entry, review, hints, button) {
  try {
    await navigator.clipboard.writeText(resultOf(entry, review, hints));
    button.textContent = "Copied";
  } catch {
    const shown = button.closest("section").querySelector(".result");
    getSelection().selectAllChildren(shown);
    shown.scrollIntoView({ block: "center" });
    button.textContent = "Copy the selection";
  }
  setTimeout(() => { button.textContent = "Copy result"; }, 2500);
}

export const addressOf = (entry) => `#review/${formatEntry(entry).split(" ").map(encodeURIComponent).join("/")}`;

/** The view of one game of the journal, whose address holds its line. */
export function showPastGame(path) {
  const entry = journal().games.find((each) => formatEntry(each) === path.join(" "));
  if (!entry) return fill("past-game", [alarm("This game is not in the journal.")]);
  const copy = element("button", { id: "copy", onclick: () => copyResult(entry, reviewOf(entry), 0, byId("copy")) }, "Copy result");
  const remove = element("button", { onclick: () => removeEntry(entry) }, "Remove game");
  return fill("past-game", [
    aside(`${dayName(entry.date)}, ${entry.mode} mode`),
    ...reviewParts(entry, reviewOf(entry), 0),
    element("div", { className: "buttons", title: formatEntry(entry) }, copy, remove),
  ]);
}

function removeEntry(entry) {
  keepJournal(removeGame(game, journalText(), entry));
  location.replace("#journal");
  notify("removed", `The game of ${dayName(entry.date)} is removed. `, textButton("Put it back", () => {
    keepJournal(addGame(game, journalText(), entry).text);
    notify("removed", `The game of ${dayName(entry.date)} is back in the journal.`);
    changed();
  }));
}
