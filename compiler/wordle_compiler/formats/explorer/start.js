// The frame of the page: its heading, its colours and the choice of a view.

function showView() {
  const links = [...document.querySelectorAll("nav a")];
  const [view, ...path] = location.hash.split("/");
  const current = links.find((link) => link.hash === view) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    byId(`${link.hash.slice(1)}-view`).hidden = link !== current;
  }
  if (current.hash === "#browse") browse(path);
  if (current.hash === "#summary") showSummary();
  if (current.hash === "#sheet") showSheet();
}

/** A checkbox that turns a class of its name on. It follows the system until it is first used. */
function startSwitch(name, query) {
  const box = byId(name);
  const apply = () => document.documentElement.classList.toggle(name, box.checked);
  box.checked = recall(name) ?? matchMedia(query).matches;
  box.onchange = () => remember(name, apply());
  apply();
}

function startHeader() {
  const { count: answers, average, weightedAverage } = data.answers;
  document.title = `${data.name} · Wordle tree`;
  byId("name").textContent = data.name;
  byId("headline").textContent = [
    count(answers, "answer"),
    `${(weightedAverage ?? average).toFixed(3)} guesses on ${weightedAverage ? "weighted " : ""}average`,
    `${data.mode} mode`,
    `${data.strategy} strategy`,
  ].join(" · ");
  startSwitch("dark", "(prefers-color-scheme: dark)");
  startSwitch("contrast", "(prefers-contrast: more)");
}

// Capitals would merge or split letters in some alphabets (ı and i, ß), so only a to z get them.
const plainLetters = allWords.every((word) => /^[a-z]+$/.test(word));
document.documentElement.classList.toggle("capitals", plainLetters);
document.documentElement.style.setProperty("--length", LENGTH);
document.documentElement.style.setProperty("--rows", Math.min(data.limit, 6));
startHeader();
startPlay();
startBrowse();
startSheet();
addEventListener("hashchange", showView);
showView();
