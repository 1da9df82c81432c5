// Talking to the server, which may be slow, or gone.

import { beforeChange } from "./touch.js";

const waiting = document.querySelector("#waiting");
const SLOW = 700;
const GETTING_READY = "Getting ready. The first time takes a while.";

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

function say(text) {
  waiting.hidden = !text;
  waiting.lastElementChild.textContent = text;
}

// A game's first screen may have to wait for the compiler.
const expectWait = () => setTimeout(say, SLOW, GETTING_READY);

// After Back the browser wakes this page as it was left, timers and all.
let leaving;
export function expectSlowPage() {
  clearTimeout(leaving);
  leaving = expectWait();
}
addEventListener("pageshow", () => {
  clearTimeout(leaving);
  say("");
});

export function parsed(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

// A line names the version that it was meant for, so sending it again can do no harm.
export async function request(address, options = {}, isQuiet = false) {
  const slow = !isQuiet && expectWait();
  try {
    for (;;) {
      try {
        const response = await fetch(address, options);
        return { status: response.status, text: await response.text() };
      } catch {
        clearTimeout(slow);
        say("No connection. Nothing is lost; trying again…");
        isQuiet = false;
        await sleep(1000);
      }
    }
  } finally {
    clearTimeout(slow);
    if (!isQuiet) say("");
  }
}

// Fill an element with the answer to slow work, and with its progress until then.
export async function load(element, address) {
  element.dataset.wants = address;
  for (;;) {
    const { status, text } = await request(address, {}, true);
    if (!element.isConnected || element.dataset.wants !== address) return false;
    const page = parsed(text);
    const parts = status < 400 ? page.body.childNodes : page.querySelectorAll("#problem");
    if (status !== 202) beforeChange();
    element.replaceChildren(...(status === 409 ? [] : parts));
    if (status !== 202) return status === 200;
    await sleep(100);
  }
}
