// The page shows what the server drew, and sends it the line of each tap.

import { keepSetting, settings, showFrames, showSettings, tutor } from "./frames.js";
import { answerLine, pickCard, showMarks } from "./hint.js";
import { finish, openPad, pick, unpick } from "./pad.js";
import { expectWait, load, parsed, request, sleep } from "./server.js";

const DOUBLE_TAP = 300; // milliseconds within which a second tap is the same one
const LOOK_AGAIN = 1500; // for the moves of another device

const main = () => document.querySelector("main");
let isBusy = false;
let lastTap = -Infinity;

async function fill(element, address) {
  if (!(await load(element, address))) return;
  for (const source of element.querySelectorAll("[data-copy-to]")) {
    document.getElementById(source.dataset.copyTo).textContent = `${source.textContent} to win`;
  }
  showMarks();
  element.querySelectorAll("[data-load]").forEach((each) => fill(each, each.dataset.load));
}

function askForHint() {
  const hint = document.querySelector("[data-on-demand]");
  if (hint) fill(hint, hint.dataset.onDemand);
}

function begin() {
  showSettings();
  main().querySelectorAll("[data-load]").forEach((each) => fill(each, each.dataset.load));
  if (settings.hints) askForHint();
}

function show(next) {
  const wasTyping = document.activeElement.id === "typed";
  const hadKeys = document.activeElement.matches(":focus-visible");
  main().replaceWith(next);
  begin();
  const first = wasTyping ? "#typed" : ".dock button:not([hidden])";
  if (hadKeys || wasTyping) next.querySelector(first)?.focus({ preventScroll: true });
}

async function exchange(line, version) {
  const body = new URLSearchParams({ line, version });
  const { status, text } = await request(location.pathname, { method: "POST", body });
  return [status, parsed(text).querySelector("main")];
}

async function tell(line, form) {
  if (isBusy) return;
  isBusy = true;
  document.body.setAttribute("aria-busy", true);
  try {
    let [status, next] = await exchange(line, main().dataset.version);
    const problem = form?.querySelector(".problem");
    if (status === 422 && problem) { // what was entered stays there
      problem.replaceChildren(...next.querySelector("#problem").childNodes);
      problem.hidden = false;
      return;
    }
    if (await tutor(next)) [, next] = await exchange("undo", next.dataset.version);
    await showFrames(next);
    show(next);
  } finally {
    await sleep(Math.max(lastTap + DOUBLE_TAP - performance.now(), 0));
    isBusy = false;
    document.body.removeAttribute("aria-busy");
  }
}

function lineOf(form) {
  const word = (input) =>
    ["checkbox", "radio"].includes(input.type) && !input.checked ? input.dataset.else : input.value;
  const entries = [...form.querySelectorAll("[data-of]")].map((entry) => {
    const words = [...entry.querySelectorAll("input, select")].map(word).filter(Boolean);
    return words.length ? [entry.dataset.of, ...words].join(" ") : "";
  });
  return `${form.dataset.tells} ${entries.filter(Boolean).join(", ")}`;
}

function finishPad(pad) {
  const line = finish(pad);
  if (line) tell(line);
}

function tap(target) {
  const { line, picks, into, key, spot, opens, step, do: deed } = target.dataset;
  const pad = target.closest(".pad");
  if (into || picks) openPad(target);
  else if (line && target.closest(".trying")) answerLine(line);
  else if (line) tell(line);
  else if (spot) pickCard(target.getAttribute("aria-pressed") === "true" ? null : target);
  else if (opens) document.getElementById(opens).showModal();
  else if (step) fill(document.querySelector("#step"), step);
  else if (deed === "hint") askForHint();
  else if (deed === "unpick") unpick(pad);
  else if (deed === "picked" || (key && pick(pad, target))) finishPad(pad);
}

document.addEventListener("click", (event) => {
  if (event.target.closest("a[href^='/game/']:not([href*=download])")) expectWait();
  const target = event.target.closest("button, [data-step]");
  if (!target || isBusy) return;
  lastTap = event.detail ? event.timeStamp : -Infinity; // a key is never pressed twice by accident
  tap(target);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method === "post") expectWait();
  if (!("tells" in form.dataset || form.dataset.asks)) return;
  event.preventDefault();
  if (!form.dataset.asks) return tell(lineOf(form), form);
  const answer = document.querySelector("#answer");
  const address = `${form.dataset.asks}?${new URLSearchParams(new FormData(form))}`;
  fill(answer, address).then(() => answer.scrollIntoView());
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.setting) keepSetting(target);
  if (target.dataset.setting === "hints" && settings.hints) askForHint();
  if ("submits" in target.dataset) target.form.submit();
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  document.querySelector(`[data-arrow="${CSS.escape(event.key)}"]`)?.click();
  if (/^[\w?]$/.test(event.key)) document.querySelector("#typed")?.focus();
});

async function follow() {
  while (main().dataset.version) {
    await sleep(LOOK_AGAIN);
    const shown = main();
    const { text } = await request("version", {}, true);
    if (isBusy || shown !== main() || text === shown.dataset.version) continue;
    if (document.querySelector("dialog[open]")) continue; // it is refused if it is sent
    const next = parsed((await request(location.pathname)).text).querySelector("main");
    if (!isBusy && shown === main()) show(next);
  }
}

begin();
follow();
