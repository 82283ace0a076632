// Where the app lives. A host may serve its folder at an address that lacks the final slash, which relative addresses need.

import { data } from "./data.js";

const folderOf = () => new URL(".", location).pathname;

/** The folder before the slash is added, which is the one above the app's. Earlier releases stored their data under it. */
export const firstFolder = folderOf();

if (data.isApp && location.protocol !== "file:" && !/(\/|\/index|\.html?)$/.test(location.pathname)) {
  history.replaceState(history.state, "", `${location.pathname}/${location.search}${location.hash}`);
  for (const link of document.querySelectorAll("link[href]")) link.replaceWith(link.cloneNode());
}

export const folder = folderOf();
