// The game under a day's *conditions*: its mode and its past answers. The page and its workers each keep the last one, as it takes a while to make.

let last = {};

export function gameUnder(game, { id, past, mode }) {
  if (last.id !== id) last = { id, game: game.withPast(past).withMode(mode) };
  return last.game;
}
