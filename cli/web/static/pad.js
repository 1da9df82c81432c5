// Picking cards: for a line, or into a field of a form.

const pickedOn = (pad) => pad.querySelector(".picked");

export function openPad(button) {
  const pad = document.querySelector("#pad");
  const { line = "", picks = "0", into = "", title = button.textContent } = button.dataset;
  Object.assign(pad.dataset, { prefix: line, count: picks, into });
  pad.classList.toggle("with-groups", into ? "groups" in button.dataset : picks === "0");
  pad.querySelector("h2").textContent = title;
  pickedOn(pad).replaceChildren();
  pad.showModal();
}

export function unpick(pad) {
  pickedOn(pad).lastChild?.remove();
}

// Whether that was the last card that the pad waited for.
export function pick(pad, key) {
  const copy = document.createElement("span");
  copy.className = key.className;
  copy.dataset.value = key.dataset.key;
  copy.append(...(key.matches(".card") ? key.cloneNode(true).childNodes : [key.dataset.key]));
  pickedOn(pad).append(copy);
  return pickedOn(pad).children.length === Number(pad.dataset.count);
}

// The line, or nothing if the cards were for a field.
export function finish(pad) {
  const cards = [...pickedOn(pad).children].map((card) => card.dataset.value).join(" ");
  pickedOn(pad).replaceChildren();
  pad.close?.();
  if (!pad.dataset.into) return `${pad.dataset.prefix} ${cards}`;
  document.getElementById(pad.dataset.into).value = cards.replaceAll(" +", ";");
  return "";
}
