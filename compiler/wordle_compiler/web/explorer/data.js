// What page.py wrote into the page: the game with its tree, and the tree's figures.

import { Game } from "../solver/game.js";

export const data = JSON.parse(document.getElementById("data").textContent);
/** The game with the tree's own mode and weights. */
export const game = new Game(data.game);

export const direction = game.direction;
export const ALL_GREY = "B".repeat(game.length);
export const ALL_GREEN = "G".repeat(game.length);
