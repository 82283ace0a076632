// The frame of the page: its colours, its heading, the focus, and the choice of a view by the address.

import { data, game } from "./data.js";
import { startApp } from "./device.js";
import { byId, changed, dayName, fill, notice, setEach, textButton } from "./elements.js";
import { showPlay } from "./play/play.js";
import { keep, modeNow, refreshGame, saved, undoRevision } from "./state/saved.js";
import { isVeiled, setting, veil } from "./state/settings.js";
import { openEditor, showEditor } from "./views/editor.js";
import { showJournal } from "./views/journal.js";
import { showPastGame } from "./views/review.js";
import { showSettings } from "./views/settings.js";
import { showBrowse, showSheet, showSummary } from "./views/tree.js";
import "./taps.js";

/** Each view with the function that draws it, and the tab that it is under. */
const VIEWS = new Map([
  ["play", [showPlay, "play"]],
  ["journal", [showJournal, "journal"]],
  ["review", [showPastGame, "journal"]],
  ["edit", [showEditor, "journal"]],
  ["settings", [showSettings, "settings"]],
  ["browse", [showBrowse, "browse"]],
  ["summary", [showSummary, "browse"]],
  ["sheet", [showSheet, "browse"]],
]);
const root = document.documentElement;

/** Unlike `decodeURIComponent`, it takes a link that was cut off inside an escape. The view then says that it is broken. */
const decoded = (part) => new URLSearchParams(`part=${part}`).get("part");

/** The `view` that is shown, and the `path` within it. It changes only in `navigate`, so no view is drawn before it has been opened. */
let route;

/** If drawing hides or disables what has the focus, the focus goes to the instruction in Play, and elsewhere to what lay around it. */
function show() {
  const around = [];
  for (let part = document.activeElement; part && part !== document.body; part = part.parentElement) around.push(part);
  drawView();
  const isThere = (part) => part.isConnected && !part.disabled && part.getClientRects().length > 0;
  if (!around.length || (document.activeElement !== document.body && isThere(document.activeElement))) return;
  moveFocus(route.view === "play" ? byId("status") : around.find(isThere));
}

function moveFocus(part, preventScroll = true) {
  if (part.tabIndex < 0) part.tabIndex = -1;
  part.focus({ preventScroll });
}

function drawView() {
  const { view, path } = route;
  const [draw, tab] = VIEWS.get(view);
  const topic = `the tree on ${saved().day}`;
  const isHidden = tab === "browse" && !saved().recorded?.answer && isVeiled(topic);
  fill("veil", isHidden ? veil(topic, "You are playing with Hints only. The tree shows the solver's guesses and the words that are left.", "Show the tree") : []);
  for (const name of ["dark", "contrast"]) root.classList.toggle(name, setting(name));
  byId("theme").content = getComputedStyle(root).getPropertyValue("--page");
  for (const name of VIEWS.keys()) byId(`${name}-view`).hidden = name !== view || isHidden;
  for (const [nav, current] of [["tabs", tab], ["tree-tabs", view]]) {
    for (const link of byId(nav).children) link.ariaCurrent = link.hash === `#${current}` ? "page" : null;
  }
  setEach("hidden", { "tree-tabs": tab !== "browse" || isHidden, help: view !== "play" });
  const day = dayName(saved().day, { weekday: "short", day: "numeric", month: "short" });
  fill("day", [modeNow() === "normal" ? day : `${day} · ${modeNow()}`]);
  const { revision } = saved();
  fill("revision", [revision?.tab === tab && notice([`${revision.message} `, textButton("Undo this", undoRevision)], () => keep({ revision: null }))]);
  document.title = `${byId(`${view}-view`).getAttribute("aria-label")} · ${data.name} · Wordle tree`;
  draw(path);
}

/** How far each entry of the browser's history was scrolled, so that Back returns to the same place in a list. */
const places = new Map();
let place;

/** Show the view of the address. Unless the page has just been loaded, the focus goes to it, so that a screen reader names it. */
function navigate(event) {
  const [asked, ...path] = location.hash.slice(1).split("/").filter(Boolean).map(decoded);
  route = { view: VIEWS.has(asked) ? asked : "play", path };
  places.set(place, scrollY);
  if (!history.state) history.replaceState(Math.random(), "");
  place = history.state;
  if (route.view === "edit") openEditor(route.path);
  show();
  scrollTo(0, places.get(place) ?? 0);
  const section = byId(`${route.view}-view`);
  if (section.hidden) moveFocus(byId("veil"));
  else if (location.hash.startsWith("#browse/")) moveFocus(byId("position"), places.has(place));
  else if (event) moveFocus(section);
}

// Capitals would merge or split letters in some alphabets (ı and i, ß), so only a to z get them.
root.classList.toggle("capitals", game.words.every((word) => /^[a-z]+$/.test(word)));
root.classList.toggle("long", game.length > 6);
history.scrollRestoration = "manual";
refreshGame();
if (data.isApp) startApp();
addEventListener("changed", show);
addEventListener("hashchange", navigate);
// A phone resumes the page without loading it, perhaps days later. So the date and the storage are checked at each sign of life.
for (const type of ["storage", "focus", "pageshow"]) addEventListener(type, refreshGame);
document.addEventListener("visibilitychange", refreshGame);
setInterval(refreshGame, 60_000);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed);
root.classList.add("running");
navigate();
