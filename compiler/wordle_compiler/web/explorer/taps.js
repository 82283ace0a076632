// A double tap counts once on a button of the class "once", whose action puts another word or another button under the finger.

const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };

let last = null;

function onClick(event) {
  // A click that comes from the keyboard has no detail.
  if (!event.detail) return;
  const isSecond = last && event.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP.pixels;
  if (isSecond) {
    event.preventDefault();
    event.stopPropagation();
  } else last = event.target.closest(".once") && event;
  // A button gives up the focus, so that a later Enter does not press it again.
  if (event.target.closest("#play-view button, #tabs a")) document.activeElement.blur();
}

export const startTaps = () => document.addEventListener("click", onClick, true);
