// The one guard against acting twice by accident. An action often puts another word or another button under the finger.

const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };
/** A tile is the one thing that is tapped twice on purpose, to make it green. */
const GUARDED = "a, button:not(.tile)";

let last = null;

function onClick(event) {
  // A click that comes from the keyboard has no detail.
  if (!event.detail) return;
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const isSecond = last && time - last.time < DOUBLE_TAP.milliseconds && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels;
  if (isSecond) {
    event.preventDefault();
    event.stopPropagation();
  } else last = event.target.closest(GUARDED) && { time, x, y };
  // A button gives up the focus, so that a later Enter submits the row and does not press the button again.
  if (event.target.closest("#play-view button")) document.activeElement.blur();
}

/** A key that is held down presses once. */
function onKey(event) {
  if (!event.repeat || event.key !== "Enter" || event.target.matches("textarea")) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("click", onClick, true);
document.addEventListener("keydown", onKey, true);
