// Notices at the top of every view, about the page as a whole.

import { byId, element } from "./elements.js";

const notices = new Map();

/** Show a notice in place of any other on its topic, until the player closes it. */
export function notify(topic, ...content) {
  const close = element("button", { className: "close", ariaLabel: "Close this notice", onclick: () => dismiss(topic) }, "×");
  notices.set(topic, element("div", { className: "notice" }, element("p", {}, ...content), close));
  byId("notices").replaceChildren(...notices.values());
}

function dismiss(topic) {
  notices.get(topic).remove();
  notices.delete(topic);
}
