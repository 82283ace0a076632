// What the solver has to say about the game on the board. A reply is undefined while it is worked out.

import { formatRows } from "../../solver/colours.js";
import { data, game } from "../data.js";
import { rulesOn } from "../state/records.js";
import { gameUnder } from "../state/rules.js";
import { modeNow, phase, saved, state } from "../state/saved.js";
import { setting } from "../state/settings.js";
import { Thinker } from "../thinking.js";

const CHOICES = 4;

export const thinker = new Thinker();
const rules = () => rulesOn(saved().day, modeNow());
/** The game with the player's mode, and the weights of its day. */
export const gameToday = () => gameUnder(game, rules());

function options() {
  const { rows, avoid } = state();
  const isOverridden = data.overrides.some(({ position }) => position === formatRows(rows));
  return { avoid, everyday: setting("everyday") && !isOverridden, followTree: true };
}

/** The ranked guesses for the open row, or null if there are none to give. */
export function advice() {
  if (setting("hintsOnly") || phase() !== "open") return null;
  const { rows, avoid } = state();
  const position = game.tree.at(rows);
  // The first guess needs no thought, so it is there as soon as the page is.
  if (!rows.length && !avoid.includes(position.guess)) return { results: [{ word: position.guess }], isFirst: true };
  return thinker.ask("advise", rules(), rows, { ...options(), top: CHOICES });
}

export const advisedWord = () => advice()?.results?.[0].word ?? null;

/** The hints that were asked for on the open row. The list ends with the first that is not ready. */
export function hintsGiven() {
  const given = [];
  const { rows, level } = state();
  while (given.length < level && !given.includes(undefined)) given.push(thinker.ask("hint", rules(), rows, given.length + 1, options()));
  return given;
}
