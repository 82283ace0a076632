// Notices at the top of every view, about the page as a whole.

import { byId, element } from "./elements.js";

const notices = new Map();

export const notice = (content, onclick) =>
  element("div", { className: "notice" }, element("p", {}, ...content), element("button", { className: "close", ariaLabel: "Close this notice", onclick }, "×"));

/** Show a notice in place of any other on its topic, until the player closes it. */
export function notify(topic, ...content) {
  notices.get(topic)?.remove();
  notices.set(topic, byId("notices").appendChild(notice(content, () => notices.get(topic).remove())));
}
