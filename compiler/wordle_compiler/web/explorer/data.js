// What the page starts from: the game and the tree's figures, which page.py wrote into it, and the folder that it lives in.

import { Game } from "../solver/game.js";

export const data = JSON.parse(document.getElementById("data").textContent);
/** The game with the tree's own mode and weights. */
export const game = new Game(data.game);

export const ALL_GREY = "B".repeat(game.length);
export const ALL_GREEN = "G".repeat(game.length);

// A host may serve an app's folder at an address that lacks the final slash, which relative addresses need.
const folderOf = () => new URL(".", location).pathname;

/** The folder before the slash is added, which is the one above the app's. */
export const firstFolder = folderOf();

if (data.isApp && location.protocol !== "file:" && !/(\/|\/index|\.html?)$/.test(location.pathname)) {
  history.replaceState(history.state, "", `${location.pathname}/${location.search}${location.hash}`);
  for (const link of document.querySelectorAll("link[href]")) link.replaceWith(link.cloneNode());
}

export const folder = folderOf();
