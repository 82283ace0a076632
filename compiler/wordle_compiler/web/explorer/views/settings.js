// The Settings view.

import { game } from "../data.js";
import { byId, fill } from "../elements.js";
import { deviceNotes } from "../install.js";
import { offerLink } from "../sharing.js";
import { choose, setting } from "../state/settings.js";
import { showPast, startPast } from "./past.js";

/** The setting that each switch stands for. */
const SWITCHES = { dark: "dark", contrast: "contrast", everyday: "everyday", "use-past": "usePast" };

export function showSettings() {
  for (const [id, name] of Object.entries(SWITCHES)) byId(id).checked = setting(name);
  byId("mode").value = setting("mode");
  showPast();
  fill("device", deviceNotes());
}

export function startSettings() {
  for (const [id, name] of Object.entries(SWITCHES)) {
    byId(id).onchange = () => choose(name, byId(id).checked);
    byId(id).onkeydown = (event) => event.key === "Enter" && byId(id).click();
  }
  byId("mode").onchange = () => choose("mode", byId("mode").value);
  byId("everyday-setting").hidden = !game.knowsEveryday;
  offerLink(byId("share-app"), () => new URL(".", location).href);
  startPast();
}
