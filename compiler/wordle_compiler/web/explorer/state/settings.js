// The player's choices. Each has a default until it is first changed.

import { attempt } from "../../solver/errors.js";
import { MODES } from "../../solver/game.js";
import { readWord } from "../../solver/typing.js";
import { game } from "../data.js";
import { changed, element, paragraph } from "../elements.js";
import { ownName, recall, remember } from "./storage.js";

const SETTINGS = {
  dark: { key: "dark", usual: () => matchMedia("(prefers-color-scheme: dark)").matches },
  contrast: { key: "contrast", usual: () => matchMedia("(prefers-contrast: more)").matches },
  hintsOnly: { key: ownName("hints only"), usual: () => false },
  everyday: { key: ownName("everyday"), usual: () => true },
  // A history replaces the tree's weights, so the page of any other tree follows its tree until the player asks.
  usePast: { key: ownName("use past"), usual: () => game.isDaily },
  mode: { key: ownName("mode"), values: MODES, usual: () => game.mode },
  opener: { key: ownName("opener"), usual: () => "" },
};

export function setting(name) {
  const { key, values, usual } = SETTINGS[name];
  const stored = recall(key);
  return (values?.includes(stored) ?? typeof stored === typeof usual()) ? stored : usual();
}

export function choose(name, value) {
  remember(SETTINGS[name].key, value);
  changed();
}

/** The `words` of the player's own opener. If its text cannot be read there are none, and `fault` says why. */
export function ownOpener() {
  const { value = [], fault } = attempt(() => setting("opener").split(/[\s,;]+/).filter(Boolean).map((text) => readWord(game, text)));
  return { words: value, fault };
}

const asked = new Set();

/** With Hints only, whatever would give the answer away stays hidden until the player asks for it. A `topic` names one such thing, with its date. */
export const isVeiled = (topic) => setting("hintsOnly") && !asked.has(topic);

/** What stands in the place of a hidden thing: the reason, and a button to show it. */
export const veil = (topic, reason, label) =>
  [paragraph(reason), element("div", { className: "buttons" }, element("button", { title: topic, onclick: () => asked.add(topic) && changed() }, label))];
