// Forms that make a line, and the keys that add up a round's points.

import { isChanged } from "./drafts.js";

// Each [data-of] element is one entry: its words, and then those of its fields.
export function lineOf(form) {
  const word = (input) =>
    ["checkbox", "radio"].includes(input.type) && !input.checked ? input.dataset.else : input.value;
  const entries = [...form.querySelectorAll("[data-of]")].map((entry) => {
    const fields = [...entry.querySelectorAll("input, select")];
    if ("ifChanged" in entry.dataset && !fields.some(isChanged)) return "";
    const words = fields.map(word).filter(Boolean);
    return words.length ? [entry.dataset.of, ...words].join(" ") : "";
  });
  return `${form.dataset.tells} ${entries.filter(Boolean).join(form.dataset.between ?? ", ")}`;
}

const fieldOf = (row) => row.querySelector("input[inputmode]");

// "3x5+10" is [[3, 5], [1, 10]]. What is no sum, such as cards, has no terms.
function termsOf(text) {
  if (!/^(\d+([x*]\d+)?(\+|$))*$/.test(text = text.replaceAll(" ", "").toLowerCase())) return [];
  return text.split("+").filter(Boolean).map((term) =>
    [1, ...term.split(/[x*]/).map(Number)].slice(-2)
  );
}

function write(row, terms) {
  const field = fieldOf(row);
  field.value = terms.map(([count, points]) => count > 1 ? `${count}x${points}` : points).join("+");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export function addPoints(row, points) {
  const terms = termsOf(fieldOf(row).value).filter(([, each]) => each);
  if (terms.at(-1)?.[1] === points) terms.at(-1)[0] += 1;
  else terms.push([1, points]);
  write(row, terms);
}

export function subtractLast(row) {
  const terms = termsOf(fieldOf(row).value);
  if (terms.length) terms.at(-1)[0] -= 1;
  write(row, terms.filter(([count]) => count > 0));
}

export const goOut = (row) => write(row, [[1, 0]]);

export function showSums() {
  for (const row of document.querySelectorAll(".points:has(.sum)")) {
    const terms = termsOf(fieldOf(row).value);
    const sum = terms.reduce((total, [count, points]) => total + count * points, 0);
    row.querySelector(".sum").value = terms.length ? sum : "";
    row.classList.toggle("is-made", terms.length > 0 && sum < Number(row.dataset.madeBelow));
  }
}

// A name from an earlier game goes into the first empty field.
export function addName(button) {
  const fields = [...button.form.querySelectorAll("[name=name]")];
  const empty = fields.find((field) => !field.value.trim());
  if (!empty || fields.some((field) => field.value === button.dataset.name)) return;
  empty.value = button.dataset.name;
  empty.closest("details")?.setAttribute("open", "");
}
