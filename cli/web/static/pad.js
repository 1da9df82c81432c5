// Picking cards: for a line, or into a field of a form.

const pickedOn = (pad) => pad.querySelector(".picked");

export const picksOn = (pad) => [...pickedOn(pad).children].map((card) => card.dataset.value);

// A word that is no key's, as typed into a field, is kept as text.
function add(pad, value) {
  const [name, meaning] = value.toUpperCase().split("=");
  const key = pad.querySelector(`.card[data-key="${CSS.escape(name)}"]`) ??
    pad.querySelector(`[data-key="${CSS.escape(value)}"]`);
  const copy = document.createElement("span");
  copy.className = key?.className ?? "";
  copy.dataset.value = value;
  copy.append(...(key?.matches(".card") ? key.cloneNode(true).childNodes : [value]));
  if (key && meaning) copy.firstChild.textContent = meaning.slice(0, 2);
  pickedOn(pad).append(copy);
}

export function setPicks(pad, values) {
  pickedOn(pad).replaceChildren();
  for (const value of values.filter(Boolean)) add(pad, value);
}

// It opens with the cards that are there so far.
export function openPad(button) {
  const pad = document.querySelector("#pad");
  const { line = "", picks, into = "", only = "", picked = "" } = button.dataset;
  const { title = button.textContent.replace("…", "") } = button.dataset;
  Object.assign(pad.dataset, {
    prefix: line,
    count: picks,
    into,
    draft: `${into} ${line} ${title}`,
  });
  pad.classList.toggle("with-groups", into ? "groups" in button.dataset : picks === "0" && !picked);
  pad.classList.toggle("repeats", "repeats" in button.dataset);
  for (const key of pad.querySelectorAll(".card[data-key]")) {
    key.hidden = Boolean(only) && !only.split(" ").includes(key.dataset.key);
  }
  pad.querySelector("h2").textContent = title;
  pad.querySelector(".problem").hidden = true;
  const text = into ? document.getElementById(into).value : picked;
  setPicks(pad, picks === "1" ? [] : text.replaceAll(";", " + ").split(/[\s,]+/));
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
  field.value = cards.replaceAll(" +", ";");
  field.dispatchEvent(new Event("input", { bubbles: true }));
  pad.close();
  return "";
}
