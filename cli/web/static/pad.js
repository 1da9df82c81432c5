// Picking cards: for a line, or into a field of a form.

const pickedOn = (pad) => pad.querySelector(".picked");
const isPoints = (text) => /^[\d\s+x*]*$/.test(text);

export const picksOn = (pad) => [...pickedOn(pad).children].map((card) => card.dataset.value);

// A word that is no key's, as typed into a field, is kept as text.
function add(pad, value) {
  const key = pad.querySelector(`.card[data-key="${CSS.escape(value.toUpperCase())}"]`) ??
    pad.querySelector(`[data-key="${CSS.escape(value)}"]`);
  const copy = document.createElement("span");
  copy.className = key?.className ?? "";
  copy.dataset.value = value;
  copy.append(...(key?.matches(".card") ? key.cloneNode(true).childNodes : [value]));
  pickedOn(pad).append(copy);
}

export function setPicks(pad, values) {
  pickedOn(pad).replaceChildren();
  for (const value of values.filter(Boolean)) add(pad, value);
}

// It opens with the cards that are there so far.
export function openPad(button) {
  const pad = document.querySelector("#pad");
  const { line = "", picks = "0", into = "", title = button.textContent } = button.dataset;
  Object.assign(pad.dataset, {
    prefix: line,
    count: picks,
    into,
    draft: `${into} ${line} ${title}`,
  });
  pad.classList.toggle("with-groups", into ? "groups" in button.dataset : picks === "0");
  pad.querySelector("h2").textContent = title;
  pad.querySelector(".problem").hidden = true;
  const text = into ? document.getElementById(into).value : button.dataset.picked;
  const hasPoints = "orPoints" in button.dataset && isPoints(text);
  pad.dataset.points = hasPoints ? text : "";
  setPicks(pad, hasPoints ? [] : text.replaceAll(";", " + ").split(/[\s,]+/));
  pad.showModal();
  return pad;
}

export function unpick(pad, card = pickedOn(pad).lastChild) {
  card?.remove();
}

// Whether that was the last card that the pad waited for.
export function pick(pad, key) {
  add(pad, key.dataset.key);
  return picksOn(pad).length === Number(pad.dataset.count);
}

// The line, or nothing if the cards were for a field. They stay on the pad until it is taken.
export function finish(pad) {
  const cards = picksOn(pad).join(" ");
  if (!pad.dataset.into) return `${pad.dataset.prefix} ${cards}`;
  const field = document.getElementById(pad.dataset.into);
  field.value = cards.replaceAll(" +", ";") || pad.dataset.points;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  pad.close();
  return "";
}
