// The picked card, its moves, and what the advice says of them.

import { isLaying } from "./lay.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const pickedCard = () => document.querySelector("[data-spot][aria-pressed=true]");

export const movesFor = (spot) =>
  all(".dock .actions [data-for]").filter((each) => each.dataset.for === spot);

// Of the picked card, on one group.
export const hitsOn = (group) =>
  movesFor(pickedCard()?.dataset.spot).filter((move) => move.dataset.onto === group.dataset.group);

export function showMarks() {
  const hint = document.querySelector(".hint");
  if (!hint || document.querySelector(".trying")) return;
  for (const spot of hint.dataset.marks.split(" ")) {
    document.querySelector(`[data-spot="${spot}"]:not(.marked)`)?.classList.add("marked");
  }
  const best = all(".actions [data-line]").find((each) => each.dataset.line === hint.dataset.best);
  best?.classList.add("primary");
  if (best?.dataset.laid) best.hidden = false;
  const card = pickedCard() ?? (best?.hidden && document.querySelector(".marked"));
  if (card && !isLaying()) pickCard(card);
}

function answer(isMeant) {
  const found = all("[data-answers]").find(isMeant);
  for (const each of all("[data-answers]")) each.hidden = each !== found;
  for (const each of all("[data-unless-answered]")) each.hidden = Boolean(found);
  return found;
}

export function answerLine(line) {
  const isAnswered = Boolean(answer((each) => each.dataset.answers === line));
  document.querySelector(".trying").classList.toggle("answered", isAnswered);
  const playOn = document.querySelector("#play-on");
  if (!playOn) return;
  playOn.hidden = false;
  playOn.elements.line.value = line;
}

export function pickCard(card) {
  const spot = card?.dataset.spot;
  for (const each of all("[data-spot]")) each.setAttribute("aria-pressed", each === card);
  const moves = movesFor(spot);
  for (const each of all("[data-sometimes]")) each.hidden = !moves.includes(each);
  const [only, other] = moves.filter((move) => !("corrects" in move.dataset));
  if (!other) only?.classList.add("primary");
  for (const each of all("[data-group]")) each.classList.toggle("fits", hitsOn(each).length > 0);
  for (const each of all("[data-unless-picked]")) each.hidden = Boolean(card);
  if (!document.querySelector(".trying")) answer((each) => spot && each.dataset.about === spot);
}
