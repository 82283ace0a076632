// The Settings view.

import { sentence } from "../../solver/errors.js";
import { game } from "../data.js";
import { alarm, byId, fill } from "../elements.js";
import { deviceNotes } from "../install.js";
import { offerLink } from "../sharing.js";
import { choose, ownOpener, setting } from "../state/settings.js";
import { showPast, startPast } from "./past.js";

/** The setting that each switch stands for. */
const SWITCHES = { dark: "dark", contrast: "contrast", everyday: "everyday", "use-past": "usePast" };

export function showSettings() {
  for (const [id, name] of Object.entries(SWITCHES)) byId(id).checked = setting(name);
  byId("mode").value = setting("mode");
  if (byId("opener").value !== setting("opener")) byId("opener").value = setting("opener");
  const { fault } = ownOpener();
  fill("opener-status", [fault !== undefined && alarm(sentence(fault), " Until that is mended, the solver's opener is used.")]);
  showPast();
  fill("device", deviceNotes());
}

export function startSettings() {
  for (const [id, name] of Object.entries(SWITCHES)) {
    byId(id).onchange = () => choose(name, byId(id).checked);
    byId(id).addEventListener("keydown", ({ key }) => key === "Enter" && byId(id).click());
  }
  byId("mode").onchange = () => choose("mode", byId("mode").value);
  byId("opener").oninput = () => choose("opener", byId("opener").value);
  byId("opener").placeholder = game.tree.opener.join(" ");
  byId("everyday-setting").hidden = !game.knowsEveryday;
  offerLink(byId("share-app"), () => new URL(".", location).href);
  startPast();
}
