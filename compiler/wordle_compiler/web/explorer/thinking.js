// What the solver has to say about the game on the board, and the workers that work it out. A reply is undefined until then.

import { data, game } from "./data.js";
import { byId, changed } from "./elements.js";
import { conditionsOn } from "./state/diary.js";
import { keepAdvice, modeNow, phase, saved, state } from "./state/saved.js";
import { ownOpener, setting } from "./state/settings.js";

const NO_WORKER = { fault: "this browser or its host does not let the page think in the background" };
const replies = new Map();

/**
 * A function that asks a worker of its own for a job of thinker.js. A reply may be a `fault`.
 * It is kept, since a view asks again each time that it is drawn.
 */
export function newThinker() {
  const worker = new Worker(URL.createObjectURL(new Blob([byId("thinker").textContent], { type: "text/javascript" })));
  let [running, hasFailed] = [null, false];
  worker.postMessage({ packed: data.game });
  worker.onmessage = ({ data: reply }) => {
    replies.set(running, reply);
    running = null;
    changed();
  };
  worker.onerror = () => {
    hasFailed = true;
    changed();
  };
  return (job, conditions, ...given) => {
    const key = JSON.stringify([job, conditions.id, given]);
    if (!running && !replies.has(key)) {
      running = key;
      worker.postMessage({ job, conditions, given });
    }
    return replies.get(key) ?? (hasFailed ? NO_WORKER : undefined);
  };
}

const CHOICES = 4;

export const think = newThinker();
const conditions = () => conditionsOn(saved().day, modeNow());
/** The game with the player's mode, and the weights of its day. */
export const gameToday = () => game.under(conditions());

const options = () => ({ rejected: state().avoid, everyday: setting("everyday"), opener: ownOpener().words });

/** The ranked guesses for the open row, or null if there are none to give. */
export function advice() {
  if (setting("hintsOnly") || phase() !== "open") return null;
  const { rows, avoid } = state();
  const [word = game.tree.root.guess] = ownOpener().words;
  // The first guess needs no thought, so it is there as soon as the page is.
  if (!rows.length && !avoid.includes(word)) return { results: [{ word }], isFirst: true };
  return think("advise", conditions(), rows, { ...options(), top: CHOICES });
}

export const advisedWord = () => advice()?.results?.[0].word ?? null;

/** All that the player has done to bring about the advice. An update of the app, or a longer history, is not part of it. */
export const question = () => JSON.stringify([state().rows, modeNow(), setting("usePast"), options()]);

/** The advice for the open row as it was first shown. The player may have played it, so it stays until the question changes. */
export function offeredWord() {
  if (setting("hintsOnly") || phase() !== "open") return null;
  const { advised } = state();
  if (advised?.question === question() && game.allows(advised.word)) return advised.word;
  if (advisedWord()) keepAdvice({ word: advisedWord(), question: question() });
  return advisedWord();
}

/** The hints that were asked for on the open row. The list ends with the first that is not ready. */
export function hintsGiven() {
  const given = [];
  const { rows, level } = state();
  while (given.length < level && !given.includes(undefined)) given.push(think("hint", conditions(), rows, given.length + 1, options()));
  return given;
}
