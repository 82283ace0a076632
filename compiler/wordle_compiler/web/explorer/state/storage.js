// What outlasts a reload. If the browser refuses to store it, the page says so and works on from memory.

import { firstFolder, folder } from "../address.js";
import { data } from "../data.js";
import { notify } from "../notices.js";

const PREFIX = "wordle-tree ";
const unstored = new Map();
const watchers = [];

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

/** Copy what an earlier release stored while the app's address lacked its final slash, unless this folder has data already. */
export function takeOverFolder() {
  const namesIn = (place) => storedNames().filter((name) => name.endsWith(` of ${place}`));
  if (firstFolder === folder || namesIn(folder).length) return;
  for (const name of namesIn(firstFolder)) remember(name.slice(0, -firstFolder.length) + folder, recall(name));
}

/** Call a function whenever `changed` says that there is something new to show. */
export const watch = (watcher) => watchers.push(watcher);
export const changed = () => watchers.forEach((watcher) => watcher());
