// Plays one day in the app, in a frame, and posts the outcome. It needs no driver, so it runs in any browser.
/* global document */

const frame = document.querySelector("iframe");
const find = (selector) => frame.contentDocument.querySelector(selector);

async function until(what, isMet) {
  for (const start = Date.now(); !isMet(); await new Promise((go) => setTimeout(go, 50))) {
    if (Date.now() - start > 60_000) throw new Error(`waited in vain for ${what}`);
  }
}

const shows = (selector, text) => until(text, () => find(selector)?.textContent.includes(text));

function type(text) {
  find("#typed").value = text;
  find("#typed").dispatchEvent(new Event("input"));
}

async function play() {
  frame.src = "site/";
  await shows("#status", "play salet");
  type("crane");
  for (const place of [1, 4, 4]) find(`#tile-0-${place}`).click();
  find("#next").click();
  await shows("#choices", "pouis");
  find("#hints").click();
  find("#hint").click();
  await shows("#hints-given", "50 possible answers");
  type("rogue");
  find("#won").click();
  await shows("#result", "Par for rogue is 4.2");
  await until("the service worker", () => frame.contentWindow.navigator.serviceWorker.controller);
  frame.src = "site/index.html#journal";
  await shows("#games", "rogue");
}

const outcome = await play().then(() => "passed", String);
await fetch("outcome", { method: "POST", body: outcome });
