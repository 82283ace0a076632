// The player's choices. Each has a default until it is first changed.

import { game } from "../data.js";
import { changed, own, recall, remember } from "./storage.js";

const BOTH = [true, false];
const SETTINGS = {
  dark: { key: "dark", values: BOTH, usual: () => matchMedia("(prefers-color-scheme: dark)").matches },
  contrast: { key: "contrast", values: BOTH, usual: () => matchMedia("(prefers-contrast: more)").matches },
  hintsOnly: { key: own("hints only"), values: BOTH, usual: () => false },
  everyday: { key: own("everyday"), values: BOTH, usual: () => true },
  // A history replaces the tree's weights, so the page of any other tree follows its tree until the player asks.
  usePast: { key: own("use past"), values: BOTH, usual: () => game.isDaily },
  mode: { key: own("mode"), values: ["normal", "hard", "ultra"], usual: () => game.mode },
};

export function setting(name) {
  const { key, values, usual } = SETTINGS[name];
  const stored = recall(key);
  return values.includes(stored) ? stored : usual();
}

export function choose(name, value) {
  remember(SETTINGS[name].key, value);
  changed();
}
