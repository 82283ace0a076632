// The worker that does the page's thinking, so that taps are answered meanwhile.

import { advise } from "../solver/advice.js";
import { Game } from "../solver/game.js";
import { hint } from "../solver/hints.js";
import { review } from "../solver/review.js";

const JOBS = { advise, hint, review };
let game;

// The first message holds the game. Each later one is a question, and gets one reply.
self.onmessage = ({ data: { packed, job, conditions, given } }) => {
  if (packed) return void (game = new Game(packed));
  try {
    self.postMessage(JOBS[job](game.under(conditions), ...given));
  } catch (error) {
    self.postMessage({ fault: error.message });
  }
};
