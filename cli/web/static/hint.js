// The picked card, its moves, and what the advice says of them.

const all = (selector) => [...document.querySelectorAll(selector)];

export function showMarks() {
  const hint = document.querySelector(".hint");
  if (!hint || document.querySelector(".trying")) return;
  for (const spot of hint.dataset.marks.split(" ")) {
    document.querySelector(`[data-spot="${spot}"]:not(.marked)`)?.classList.add("marked");
  }
  const best = all(".actions [data-line]").find((each) => each.dataset.line === hint.dataset.best);
  best?.classList.add("primary");
  const picked = document.querySelector("[data-spot][aria-pressed=true]");
  const card = picked ?? (best?.hidden && document.querySelector(".marked"));
  if (card) pickCard(card);
}

function answer(isMeant) {
  const found = all("[data-answers]").find(isMeant);
  for (const each of all("[data-answers]")) each.hidden = each !== found;
  for (const each of all("[data-unless-answered]")) each.hidden = Boolean(found);
  return found;
}

export function answerLine(line) {
  document.querySelector(".trying")?.classList.toggle(
    "answered",
    Boolean(answer((each) => each.dataset.answers === line)),
  );
}

export function pickCard(card) {
  const spot = card?.dataset.spot;
  for (const each of all("[data-spot]")) each.setAttribute("aria-pressed", each === card);
  const moves = all("[data-sometimes]").filter((each) => each.dataset.for === spot);
  for (const each of all("[data-sometimes]")) each.hidden = !moves.includes(each);
  if (moves.length === 1) moves[0].classList.add("primary");
  for (const each of all("[data-unless-picked]")) each.hidden = Boolean(card);
  if (!document.querySelector(".trying")) answer((each) => spot && each.dataset.about === spot);
}
