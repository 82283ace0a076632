// What outlasts a reload. If the browser refuses to store it, the page says so and works on from memory.

import { data, firstFolder, folder } from "../data.js";
import { byId, changed, notify } from "../elements.js";

const PREFIX = "wordle-tree ";
const unstored = new Map();

/**
 * The name of something that belongs to this app, and not to others on the same host.
 *
 * The name must survive a new export. An app is known by its folder. A file is known by its tree's name,
 * because a file that is sent again often gets another path.
 */
export const ownName = (name) => `${name} of ${data.isApp ? folder : data.name}`;

/** The stored value, or null. It is read anew each time, because another tab may have changed it. */
export function recall(name) {
  try {
    return JSON.parse(unstored.get(name) ?? localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + name, text);
    unstored.delete(name);
  } catch {
    if (!unstored.size) notify("storage", "This browser refuses to store anything. Export your journal before you close the page.");
    unstored.set(name, text);
  }
}

export const isStorageRefused = () => unstored.size > 0;

export function storedNames() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

// An earlier release stored its data under the folder above while the app's address lacked its final slash.
const namesIn = (place) => storedNames().filter((name) => name.endsWith(` of ${place}`));
if (firstFolder !== folder && !namesIn(folder).length) {
  for (const name of namesIn(firstFolder)) remember(name.slice(0, -firstFolder.length) + folder, recall(name));
}

/** What is typed into a form is stored at once, so a reload or an update loses none of it. */
const DRAFTS = ownName("drafts");
const fields = [...document.querySelectorAll("[data-draft]")];

/** Put these values into the fields with their ids, and store all the fields. */
export function setDrafts(values = {}) {
  for (const [id, value] of Object.entries(values)) byId(id).value = value;
  remember(DRAFTS, Object.fromEntries(fields.map(({ id, value }) => [id, value])));
  changed();
}

for (const field of fields) field.value = recall(DRAFTS)?.[field.id] ?? "";
addEventListener("input", ({ target }) => fields.includes(target) && setDrafts());
