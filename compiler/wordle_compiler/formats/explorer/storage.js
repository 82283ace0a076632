// What outlasts a reload. A browser may refuse to store it, and the page then works on without.

function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`wordle-tree ${name}`));
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(`wordle-tree ${name}`, JSON.stringify(value));
  } catch {
    // It is kept in memory all the same.
  }
}
