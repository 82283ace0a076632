// Why a guess is advised. It speaks only of the colours that the guess can get, and promises nothing about later guesses.

import { counted, inGuesses, listOf } from "./errors.js";
import { groupBy } from "./sums.js";

const WORDS_NAMED = 6;
const EXAMPLES = 3;

/** `candidates` are the words to play for, likeliest first. `safety` is what this word costs to be safe from rare words, or 0. */
export function reasonFor(game, rows, word, candidates, safety = 0) {
  const groupsOf = (words) => [...groupBy(words, (each) => game.score(word, each)).values()];
  const [canWin, rest] = [candidates.includes(word), candidates.filter((each) => each !== word)];
  const fits = rows.every(([guess, colours]) => game.score(guess, word) === colours);
  const lead = canWin ? `${word} may be the answer, and` : `${word} ${fits ? "is not a likely answer" : "cannot win"}, but`;
  if (safety) {
    const rare = groupsOf([candidates[0], ...game.wordsLeft(rows).others.filter((each) => !candidates.includes(each))]).slice(1).map(([first]) => first);
    const example = rare.length && rest.length < WORDS_NAMED ? `: it tells ${candidates[0]} from ${listOf(rare.slice(0, EXAMPLES))}` : "";
    return `${lead} it keeps you safe from rare words${example}. That costs ${inGuesses(safety)} on average.`;
  }
  if (canWin && !rest.length) return `${word} is the only ${game.wordsThatFit(rows).length > 1 ? "likely " : ""}word left.`;
  if (canWin && rows.length + 1 >= game.limit) {
    const isLikeliest = game.weightOf(word) === game.weightOf(candidates[0]);
    return `${word} is ${isLikeliest ? "as likely as any" : "one"} of the ${counted(candidates.length, "word")} left, and there is no turn to spare for a test.`;
  }
  if (rest.length === 1) return `${lead} ${canWin ? "if it is not," : "it tests letters while"} ${rest[0]} is the only likely word left.`;
  const groups = groupsOf(rest);
  if (groups.length === rest.length) {
    return `${lead} its colours tell ${rest.length <= WORDS_NAMED ? listOf(rest) : `all ${counted(rest.length, canWin ? "other word" : "word")}`} apart.`;
  }
  const most = `at most ${Math.max(...groups.map((group) => group.length))} of the ${counted(candidates.length, "word")}`;
  if (canWin || !rows.length || groups.length < 2) return `${lead} its colours will leave ${most}.`;
  return `${lead} it tells ${listOf(groups.slice(0, EXAMPLES).map(([first]) => first))} apart, and will leave ${most}.`;
}
