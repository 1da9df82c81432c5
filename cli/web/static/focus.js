// A keyboard keeps its place when a part of the page is replaced.

import { identityOf } from "./touch.js";

let usesKeys = false;
let focused = "";

addEventListener("keydown", () => usesKeys = true, true);
addEventListener("pointerdown", () => usesKeys = false, true);
addEventListener("focusin", ({ target }) => {
  if (!target.closest("dialog")) focused = target.id === "typed" ? "typed" : identityOf(target);
});

export function restoreFocus() {
  if (!usesKeys || document.activeElement !== document.body) return;
  const controls = [...document.querySelectorAll(".dock button:enabled, .dock a, .felt button")]
    .filter((control) => control.checkVisibility());
  const same = focused === "typed"
    ? document.querySelector("#typed")
    : controls.find((control) => identityOf(control) === focused);
  (same ?? controls.find((control) => control.closest(".dock")))?.focus({ preventScroll: true });
}
