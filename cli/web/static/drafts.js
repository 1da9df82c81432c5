// What has been entered and not yet sent. It outlives a new screen, and a reload.

import { picksOn, setPicks } from "./pad.js";
import { forThisGame } from "./storage.js";

const fieldsOf = (form) => [...form.querySelectorAll("input, select")];
const propertyOf = (field) => ["checkbox", "radio"].includes(field.type) ? "checked" : "value";

export function isChanged(field) {
  if (field.matches("select")) {
    return field.selectedIndex !==
      Math.max([...field.options].findIndex((o) => o.defaultSelected), 0);
  }
  return field.value !== field.defaultValue || field.checked !== field.defaultChecked;
}

// A field that was left alone is null, so that it can take a value from another device.
function entered(place) {
  if (place.matches(".pad")) return picksOn(place);
  return fieldsOf(place).map((field) => isChanged(field) ? field[propertyOf(field)] : null);
}

function fillIn(place, values) {
  if (place.matches(".pad")) return setPicks(place, values);
  const fields = fieldsOf(place);
  if (fields.length !== values.length) return;
  fields.forEach((field, index) =>
    field[propertyOf(field)] = values[index] ?? field[propertyOf(field)]
  );
}

export function keepDraft(element) {
  const place = element.closest("[data-draft]");
  if (place && place.dataset.count !== "1") forThisGame.set(place.dataset.draft, entered(place));
}

export function dropDraft(place) {
  if (place?.dataset.draft) forThisGame.set(place.dataset.draft, null);
}

export function restoreDrafts() {
  document.querySelectorAll("[data-draft]").forEach(restoreDraft);
}

export function restoreDraft(place) {
  const values = forThisGame.get(place.dataset.draft) ?? place.dataset.picked?.split(" ");
  if (values) fillIn(place, values);
}

export const wordsIn = (place) => entered(place).filter((value) => value?.length).join(", ");

// The form on the new screen for the same round, with the fields that were changed on the old one.
// If another device has ended that round, this is the form that corrects it.
export function carryOver(form) {
  const twin = document.querySelector(`form[data-round="${CSS.escape(form.dataset.round)}"]`);
  if (!twin) return null;
  fillIn(twin, entered(form));
  if (twin.dataset.draft !== form.dataset.draft) dropDraft(form);
  return twin;
}
