// The page shows what the server drew, and sends it the line of each tap.

import { carryOver, dropDraft, keepDraft, restoreDraft, restoreDrafts, wordsIn } from "./drafts.js";
import {
  keepSetting,
  settings,
  showFrames,
  showSettings,
  showUnseenSummary,
  tutor,
} from "./frames.js";
import { restoreFocus } from "./focus.js";
import { addName, addPoints, goOut, lineOf, showSums, subtractLast } from "./forms.js";
import { answerLine, hitsOn, movesFor, pickCard, showMarks } from "./hint.js";
import { isLaying, pickForLay, toggleLaying } from "./lay.js";
import { markNewCards, withMotion } from "./motion.js";
import { finish, openPad, pick, picksOn, setPicks, unpick } from "./pad.js";
import { expectSlowPage, load, parsed, request, sleep } from "./server.js";
import { beforeChange, identityOf, noteSent } from "./touch.js";

const LOOK_AGAIN = 1500; // milliseconds, for the moves of another device
const [STALE, REFUSED] = [409, 422];

const main = () => document.querySelector("main");
let isBusy = false;
let earlyTaps = []; // cards that were tapped while a line was on its way

async function fill(element, address) {
  if (!(await load(element, address))) return;
  for (const source of element.querySelectorAll("[data-copy-to]")) {
    document.getElementById(source.dataset.copyTo).textContent = `${source.textContent} to win`;
  }
  const place = element.querySelector("[data-address]")?.dataset.address;
  if (place) history.replaceState(null, "", place); // so that a reload keeps the place
  showMarks();
  restoreFocus();
  element.querySelectorAll("[data-load]").forEach((each) => fill(each, each.dataset.load));
}

// One at a time, because each may keep a thread of the server waiting for the compiler.
let queue = Promise.resolve();
const onceSeen = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    onceSeen.unobserve(target);
    queue = queue.then(() => load(target, target.dataset.whenSeen));
  }
}, { rootMargin: "100%" }); // a screen ahead, so that it is there when one scrolls to it

function askForHint() {
  const hint = document.querySelector("[data-on-demand]");
  if (hint) fill(hint, hint.dataset.onDemand);
}

function begin() {
  showSettings();
  restoreDrafts();
  showSums();
  main().querySelectorAll("[data-load]").forEach((each) => fill(each, each.dataset.load));
  main().querySelectorAll("[data-when-seen]").forEach((each) => onceSeen.observe(each));
  if (settings.hints || main().dataset.asked === "hint") askForHint();
  if (main().dataset.asked === "help") document.querySelector("#rules").showModal();
  showUnseenSummary();
}

function show(next) {
  const scrolled = main().querySelector(".side")?.scrollTop ?? 0;
  beforeChange();
  withMotion(() => {
    main().replaceWith(next);
    next.querySelector(".side")?.scrollTo(0, scrolled);
  });
  begin();
  restoreFocus();
}

async function exchange(line, version, source) {
  const body = new URLSearchParams({ line, version });
  if (source?.id === "typed-move") body.set("typed", "yes");
  const { status, text } = await request(location.pathname, { method: "POST", body });
  return [status, parsed(text).querySelector("main")];
}

function showProblem(place, ...content) {
  beforeChange();
  const problem = place.querySelector(".problem");
  problem.replaceChildren(...content);
  problem.hidden = false;
}

function sayNotSaved(source) {
  dropDraft(source);
  const words = document.createElement("p");
  words.textContent = `This was not saved: ${wordsIn(source)}.`;
  document.querySelector("#problem")?.append(words);
}

const buttonFor = (pad) =>
  document.querySelector(`[data-picks][data-line="${CSS.escape(pad.dataset.prefix)}"]`);

// Open again, on the new screen, the form or pad that was being filled in on the old one.
function reopen(source) {
  if (source.matches("#pad")) {
    const button = buttonFor(source);
    if (!button) return sayNotSaved(source);
    openPad(button);
    setPicks(document.querySelector("#pad"), picksOn(source));
    showProblem(document.querySelector("#pad"), "The game has moved on. Check these cards.");
  } else if (source.dataset.round) {
    const form = carryOver(source);
    if (!form) return sayNotSaved(source);
    const isSame = form.dataset.draft === source.dataset.draft;
    showSums();
    form.closest("dialog").showModal();
    showProblem(
      form,
      isSame
        ? "The game was changed on another device. Check this, and save it again."
        : "This round was saved on another device. Save replaces that with what you see here.",
    );
  } else if (source.matches("form")) sayNotSaved(source);
}

// The source is the form or the pad that the line came from. A refusal leaves it as it is.
async function send(line, source) {
  let [status, next] = await exchange(line, main().dataset.version, source);
  const refusal = status === REFUSED && next.querySelector("#problem:not(.question)");
  if (refusal && source?.querySelector(".problem")) {
    if (source.dataset.count === "1") unpick(source);
    keepDraft(source);
    showProblem(source, ...refusal.childNodes);
    return false;
  }
  if (status !== STALE) dropDraft(source);
  if (await tutor(next)) [, next] = await exchange("undo", next.dataset.version);
  const hasFrames = Boolean(next.querySelector("template.frame"));
  await showFrames(next);
  show(next);
  if (source && (status === STALE || source.id === "typed-move" && refusal)) restore(source);
  if (status === 200 && source?.matches(".repeats") && buttonFor(source)) {
    openPad(buttonFor(source));
  }
  return status === 200 && !hasFrames;
}

function restore(source) {
  if (source.id !== "typed-move") return reopen(source);
  const field = document.querySelector("#typed");
  if (field) field.value = source.querySelector("input").value;
}

async function tell(line, source) {
  if (isBusy) return;
  isBusy = true;
  noteSent();
  document.body.setAttribute("aria-busy", true);
  let goesOn = false;
  try {
    goesOn = await send(line, source);
  } finally {
    isBusy = false;
    document.body.removeAttribute("aria-busy");
  }
  const taps = goesOn ? earlyTaps : [];
  earlyTaps = [];
  for (const identity of taps) {
    const cards = [...document.querySelectorAll(".dock .card")];
    cards.find((card) => identityOf(card) === identity)?.click();
  }
}

function finishPad(pad) {
  const line = finish(pad);
  if (line) tell(line, pad);
}

// A card that can only be corrected opens the pad at once.
function tapCard(card) {
  const [only, other] = movesFor(card.dataset.spot);
  if (isLaying() && card.closest(".hand")) pickForLay(card);
  else if (only && !other && "corrects" in only.dataset) tap(only);
  // The advice picks its own card, and a tap that agrees must not put that down.
  else pickCard(card.matches("[aria-pressed=true]:not(.marked)") ? null : card);
}

// It takes the picked card. Otherwise the tap is to correct it.
function tapGroup(group) {
  const hits = hitsOn(group);
  const [only, other] = hits.length ? hits : movesFor(group.dataset.group);
  if (only && !other) tap(only);
}

async function tellAndStay(button) {
  const { id } = button.closest("dialog");
  await tell(button.dataset.line);
  if (!document.querySelector("#problem")) document.getElementById(id)?.showModal();
}

const DEEDS = {
  hint: askForHint,
  lay: () => (pickCard(null), toggleLaying()),
  unpick: (button) => unpick(button.closest(".pad")),
  picked: (button) => finishPad(button.closest(".pad")),
  out: (button) => goOut(button.closest(".points")),
  subtract: (button) => subtractLast(button.closest(".points")),
};

function tap(target) {
  const { line, picks, key, spot, group, opens, step, value, adds, name } = target.dataset;
  const pad = target.closest(".pad");
  const form = target.closest("form[data-tells]");
  if (picks) restoreDraft(openPad(target));
  else if (line && target.closest(".trying")) answerLine(line);
  else if (form && "insists" in target.dataset) tell(`${lineOf(form)} anyway`, form);
  else if ("stays" in target.dataset) tellAndStay(target);
  else if (line) tell(line);
  else if (spot) tapCard(target);
  else if (group) tapGroup(target);
  else if (opens) document.getElementById(opens).showModal();
  else if (step) fill(document.querySelector("#step"), step);
  else if (adds) addPoints(target.closest(".points"), Number(adds));
  else if (name) addName(target);
  else if (value) unpick(pad, target);
  else if (key && pick(pad, target)) finishPad(pad);
  else DEEDS[target.dataset.do]?.(target);
  if (pad?.matches("div, [open]")) keepDraft(pad);
}

document.addEventListener("click", (event) => {
  if (event.target.closest("a[href^='/game/']:not([href*=download])")) expectSlowPage();
  const target = event.target.closest("button, [data-step], .picked > *");
  if (target && !isBusy) tap(target);
  else if (target?.matches(".dock .card")) earlyTaps.push(identityOf(target));
});

document.addEventListener("input", ({ target }) => {
  keepDraft(target);
  showSums();
  target.closest("form")?.querySelector("[data-insists]")?.remove(); // it was for other points
});

// A pad or a correction that is cancelled shows what is saved when it is next opened.
document.addEventListener("close", ({ target }) => {
  const form = target.querySelector("form[data-tells^=fix]");
  form?.reset();
  showSums();
  dropDraft(target.matches("#pad") ? target : form);
}, true);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method === "post") expectSlowPage();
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
  if ("submits" in target.dataset) Object.assign(target.form, { method: "get" }).submit();
});

document.addEventListener("keydown", (event) => {
  if (
    event.target.closest("input, select, dialog[open]") || event.ctrlKey || event.metaKey ||
    event.altKey
  ) {
    return;
  }
  document.querySelector(`[data-arrow="${CSS.escape(event.key)}"]`)?.click();
  if (/^[\w?]$/.test(event.key)) document.querySelector("#typed")?.focus();
});

const isEntering = () =>
  document.querySelector("dialog[open]") || document.querySelector("#typed")?.value;

async function follow() {
  while (main().dataset.version) {
    await sleep(LOOK_AGAIN);
    const shown = main();
    const { text } = await request("version", {}, true);
    if (isBusy || shown !== main() || text === shown.dataset.version) continue;
    if (isEntering()) continue; // it is refused if it is sent, and then opened again
    const next = parsed((await request(location.pathname)).text).querySelector("main");
    if (!isBusy && shown === main() && !isEntering()) show(next);
  }
}

begin();
markNewCards();
follow();
