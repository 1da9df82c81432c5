// The bots' turns, one at a time, and the tutor before them.

import { withMotion } from "./motion.js";
import { load, sleep } from "./server.js";
import { forThisGame, lasting } from "./storage.js";
import { beforeChange } from "./touch.js";

export const settings = {
  hints: false,
  tutor: false,
  pace: "900",
  ...lasting.get("settings"),
};

export function showSettings() {
  for (const input of document.querySelectorAll("[data-setting]")) {
    input[input.type === "checkbox" ? "checked" : "value"] = settings[input.dataset.setting];
  }
}

export function keepSetting(input) {
  settings[input.dataset.setting] = input.type === "checkbox" ? input.checked : input.value;
  lasting.set("settings", settings);
  showSettings();
}

function answerTo(dialog) {
  beforeChange();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((done) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      done(dialog.returnValue);
    });
  });
}

// After a reload, or a move on another device, the round that ended there has not been seen.
export async function showUnseenSummary() {
  const summary = document.querySelector("#summary");
  if (!summary || forThisGame.get("summary") === summary.dataset.ofRound) return;
  if (document.querySelector("dialog.summary")) return;
  await answerTo(document.importNode(summary.content, true).querySelector("dialog"));
  noteSeen(summary);
}

const noteSeen = (summary) => forThisGame.set("summary", summary?.dataset.ofRound);

// Whether the player wants the move back.
export async function tutor(next) {
  const address = next.querySelector("#lesson")?.dataset.address;
  if (!address || !settings.tutor) return false;
  const place = document.querySelector(".dock .talk");
  await load(place, address);
  const dialog = place.querySelector("dialog");
  return Boolean(dialog) && (await answerTo(dialog)) === "undo";
}

export async function showFrames(next) {
  const main = document.querySelector("main");
  const frames = [...next.querySelectorAll("template.frame")];
  let isHurried = settings.pace === "0";
  const hurried = new Promise((hurry) => main.addEventListener("pointerdown", hurry));
  hurried.then(() => isHurried = true);
  if (!frames.length) return;
  main.querySelectorAll(".side > .news, .dock > .actions").forEach((each) =>
    each.replaceChildren()
  );
  for (const frame of frames) {
    const parts = document.importNode(frame.content, true);
    const dialog = parts.querySelector("dialog");
    main.querySelector(".talk").replaceChildren(dialog ? "" : parts.querySelector(".news"));
    withMotion(() => {
      for (const selector of [".felt", ".hand"]) {
        const part = parts.querySelector(selector);
        if (part) main.querySelector(selector)?.replaceWith(part);
      }
    });
    if (dialog) await answerTo(dialog);
    else if (!isHurried) await Promise.race([sleep(Number(settings.pace)), hurried]);
  }
  noteSeen(next.querySelector("#summary"));
}
