// Cards that move between two screens fly there, and the ones that are new in the hand are marked.

import { forThisGame } from "./storage.js";

const DURATION = 260; // milliseconds
const MOST_MOVED = 12; // more than that is a new deal
const MOST_NEW = 3;

function cardsNow() {
  const zones = [...document.querySelectorAll(".game :is(.hand, .piles figure, .place)")];
  return zones.flatMap((zone) => {
    const name = zone.querySelector("figcaption, h3 bdi")?.textContent ?? "hand";
    return [...zone.querySelectorAll("[data-card]")].map((card) => ({
      card,
      name: card.dataset.card,
      place: `${name} ${card.dataset.card}`,
      box: card.getBoundingClientRect(),
    }));
  });
}

// Removes the first that fits from the list, and returns it.
function takeFrom(list, fits) {
  const index = list.findIndex(fits);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}

const boxOf = (selector) => document.querySelector(selector)?.getBoundingClientRect();

// A copy flies, because the table and the hand each clip what leaves them.
function fly({ card, box }, from) {
  const copy = document.createElement("span");
  copy.className = `${card.className} flying`;
  copy.ariaHidden = true;
  copy.append(...card.cloneNode(true).childNodes);
  const at = ({ left, top }) => ({ left: `${left}px`, top: `${top}px` });
  Object.assign(copy.style, at(box), { width: `${box.width}px`, height: `${box.height}px` });
  copy.style.fontSize = getComputedStyle(card).fontSize;
  document.body.append(copy);
  card.animate({ opacity: [0, 0] }, DURATION);
  const path = [at(from), at(box)];
  copy.animate(path, { duration: DURATION, easing: "ease-out" }).onfinish = () => copy.remove();
}

// Makes the change. A card that appears from nowhere comes from the hidden pile if it is in my
// hand, and else from whoever was to play.
export function withMotion(change) {
  const gone = cardsNow();
  const origins = { hand: boxOf(".card.back"), table: boxOf(".place.to-play") };
  change();
  markNewCards();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const arrived = cardsNow().filter((each) => !takeFrom(gone, (old) => old.place === each.place));
  for (const each of arrived.length > MOST_MOVED ? [] : arrived) {
    const from = takeFrom(gone, (old) => old.name === each.name)?.box ??
      origins[each.card.closest(".hand") ? "hand" : "table"];
    if (from) fly(each, from);
  }
}

// They stay marked until the hand next changes, also after a reload.
export function markNewCards() {
  const cards = [...document.querySelectorAll("[data-version] .hand [data-card]")];
  if (!cards.length) return;
  const hand = cards.map((card) => card.dataset.card);
  const { held = [], fresh: marked = [] } = forThisGame.get("hand") ?? {};
  const left = [...held];
  const gained = hand.filter((name) => !takeFrom(left, (old) => old === name));
  const fresh = gained.length > MOST_NEW ? [] : gained.length || left.length ? gained : marked;
  forThisGame.set("hand", { held: hand, fresh });
  for (const name of fresh) {
    takeFrom(cards, (card) => card.dataset.card === name)?.classList.add("fresh");
  }
}
