// What page.py wrote into the page: the game with its tree, and the tree's figures.

import { Game } from "../solver/game.js";

export const data = JSON.parse(document.getElementById("data").textContent);
/** The game with the tree's own mode and weights. */
export const game = new Game(data.game);

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
/** The way that the tiles of a row run. */
export const direction = RIGHT_TO_LEFT.test(game.words.at(-1)) ? "rtl" : "ltr";
export const ALL_GREY = "B".repeat(game.length);
export const ALL_GREEN = "G".repeat(game.length);
