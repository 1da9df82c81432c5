// Laying a phase by picking its cards. Each lay has a hidden button, which lists them.

const MOST_OFFERED = 2; // before all of a lay's cards are picked

const all = (selector) => [...document.querySelectorAll(selector)];
const toggle = () => document.querySelector("[data-do=lay]");
export const isLaying = () => toggle()?.ariaPressed === "true";

// For each card of the lay, the picked one that stands there, if any. Null if some do not fit.
function placed(button, cards) {
  const slots = JSON.parse(button.dataset.laid).map(([name, spots]) => ({ name, spots }));
  const isListed = (card) => slots.some(({ name }) => name === card.dataset.card);
  for (const card of cards.toSorted((one, other) => isListed(other) - isListed(one))) {
    const free = slots.filter((slot) => !slot.card && slot.spots.includes(card.dataset.spot));
    if (!free.length) return null;
    (free.find(({ name }) => name === card.dataset.card) ?? free[0]).card = card;
  }
  return slots;
}

// At a real table the colours are those that were picked. Against bots the game chooses them.
function recolour(button, slots) {
  const names = slots.map(({ name, card }) => card?.dataset.card ?? name);
  button.dataset.usual ??= button.dataset.line;
  let next = 0;
  button.dataset.line = button.dataset.usual.split(" ").map((word) =>
    word.split("=")[0] === slots[next]?.name ? word.replace(slots[next].name, names[next++]) : word
  ).join(" ");
  button.querySelectorAll(".chip").forEach((chip, index) => {
    const card = document.querySelector(`.hand [data-card="${names[index]}"]`);
    chip.textContent = chip.textContent.replace(/^\S+/, names[index]);
    chip.className = ["chip", ...card.className.match(/(ink|suit)-\S+|wild|skip/g)].join(" ");
  });
}

function showLays() {
  const hand = all(".dock .hand [data-spot]");
  const picked = hand.filter((card) => card.ariaPressed === "true");
  const lays = all("[data-laid]");
  const fitting = isLaying() ? lays.filter((lay) => placed(lay, picked)) : [];
  for (const lay of lays) {
    const slots = fitting.includes(lay) && placed(lay, picked);
    lay.hidden = !(slots && (fitting.length <= MOST_OFFERED || slots.every(({ card }) => card)));
    if (!lay.hidden && "real" in document.querySelector("main").dataset) recolour(lay, slots);
  }
  for (const card of hand) {
    card.disabled = isLaying() && !picked.includes(card) &&
      !fitting.some((lay) => placed(lay, [...picked, card]));
  }
  toggle().textContent = isLaying() ? "Pick the cards to lay, or cancel" : "Lay my phase…";
}

export function toggleLaying() {
  toggle().ariaPressed = !isLaying();
  showLays();
}

export function pickForLay(card) {
  card.ariaPressed = card.ariaPressed !== "true";
  showLays();
}
