// What the player has typed into a form and not yet saved. It is stored as it is typed, so a reload or an update loses none of it.

import { byId } from "../elements.js";
import { changed, ownName, recall, remember } from "./storage.js";

const DRAFTS = ownName("drafts");
const fields = [...document.querySelectorAll("[data-draft]")];

/** Put these values into the fields with their ids, and store all the fields. */
export function setDrafts(values = {}) {
  for (const [id, value] of Object.entries(values)) byId(id).value = value;
  remember(DRAFTS, Object.fromEntries(fields.map(({ id, value }) => [id, value])));
}

export function startDrafts() {
  for (const field of fields) field.value = recall(DRAFTS)?.[field.id] ?? "";
  addEventListener("input", ({ target }) => {
    if (!fields.includes(target)) return;
    setDrafts();
    changed();
  });
}
