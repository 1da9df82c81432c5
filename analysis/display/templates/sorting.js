// A click on a heading sorts its table, and another turns the order round. Empty cells stay last.
const isEmpty = (text) => ["", "n/a"].includes(text);
const numberIn = (text) => parseFloat(text.replaceAll(",", ""));

function compared(one, other) {
  return numberIn(one) - numberIn(other) || one.localeCompare(other, "en", { numeric: true });
}

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement;
    const body = heading.closest("table").tBodies[0];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const text = (row) => row.cells[heading.cellIndex].textContent.trim();
    const order = (a, b) =>
      isEmpty(text(a)) - isEmpty(text(b)) || sign * compared(text(a), text(b));
    body.append(...[...body.rows].sort(order));
  });
}
