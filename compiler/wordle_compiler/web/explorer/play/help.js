// What the solver has to say about the game on the board. A reply is undefined while it is worked out.

import { game } from "../data.js";
import { conditionsOn } from "../state/diary.js";
import { gameUnder } from "../state/conditions.js";
import { keepAdvice, modeNow, phase, saved, state } from "../state/saved.js";
import { ownOpener, setting } from "../state/settings.js";
import { Thinker } from "../thinking.js";

const CHOICES = 4;

export const thinker = new Thinker();
const conditions = () => conditionsOn(saved().day, modeNow());
/** The game with the player's mode, and the weights of its day. */
export const gameToday = () => gameUnder(game, conditions());

const options = () => ({ rejected: state().avoid, everyday: setting("everyday"), opener: ownOpener().words });

/** The ranked guesses for the open row, or null if there are none to give. */
export function advice() {
  if (setting("hintsOnly") || phase() !== "open") return null;
  const { rows, avoid } = state();
  const [word = game.tree.root.guess] = ownOpener().words;
  // The first guess needs no thought, so it is there as soon as the page is.
  if (!rows.length && !avoid.includes(word)) return { results: [{ word }], isFirst: true };
  return thinker.ask("advise", conditions(), rows, { ...options(), top: CHOICES });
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
  while (given.length < level && !given.includes(undefined)) given.push(thinker.ask("hint", conditions(), rows, given.length + 1, options()));
  return given;
}
