// With Hints only, whatever would give the answer away stays hidden until the player asks for it.

import { element, paragraph } from "./elements.js";
import { setting } from "./state/settings.js";
import { changed } from "./state/storage.js";

const asked = new Set();

/** A `topic` names one hidden thing, with its date. Asking to see it leaves the others hidden. */
export const isVeiled = (topic) => setting("hintsOnly") && !asked.has(topic);

/** What stands in the place of a hidden thing: the reason, and a button to show it. */
export function veil(topic, reason, label) {
  const onclick = () => {
    asked.add(topic);
    changed();
  };
  return [paragraph(reason), element("div", { className: "buttons" }, element("button", { title: topic, onclick }, label))];
}
