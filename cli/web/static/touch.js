// Tell a tap that is meant from one that lands on something that has just appeared.
//
// Before the screen changes we note where each control is. A tap soon after counts only if the
// control that it hits was there already.

const REACTION = 350; // milliseconds: nobody aims at something new in less
const SLOW_DOUBLE_TAP = 800; // milliseconds
const FINGER = 40; // pixels, within which a second tap is on the same spot
const CONTROLS = "button, a, summary, label, input, select, [data-step]";

let earlier = [{ time: performance.now(), places: [] }];
let lastTap = null; // which is not known of the page before
let pressedAt = 0;
let wasImpatient = false; // the last press came while the page was busy, and was for nothing on it
let settling;

// The same for a control and for its twin on the next screen.
export const identityOf = (control) =>
  [control.closest("dialog")?.id, control.tagName, control.ariaLabel ?? control.textContent].join();

// Tests wait for this mark to go. A page arrives with it, for its scripts may run late.
function markSettling(milliseconds) {
  document.body.dataset.settling = "";
  clearTimeout(settling);
  settling = setTimeout(() => delete document.body.dataset.settling, milliseconds);
}

export function beforeChange() {
  const now = performance.now();
  const top = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document;
  const places = [...top.querySelectorAll(CONTROLS)]
    .filter((control) => control.checkVisibility?.() ?? true)
    .map((control) => ({ identity: identityOf(control), box: control.getBoundingClientRect() }));
  earlier = [...earlier.filter(({ time }) => now - time < SLOW_DOUBLE_TAP), { time: now, places }];
  markSettling(lastTap ? REACTION : SLOW_DOUBLE_TAP);
}

function isAccident({ clientX: x, clientY: y }, control) {
  const identity = identityOf(control);
  const isSameSpot = !lastTap || Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER;
  const since = pressedAt - (isSameSpot ? SLOW_DOUBLE_TAP : REACTION);
  const wasThere = ({ identity: other, box }) =>
    other === identity && box.left - 2 <= x && x <= box.right + 2 &&
    box.top - 2 <= y && y <= box.bottom + 2;
  const isRepeat = lastTap?.hasSent && lastTap.identity === identity && lastTap.time > since;
  const isInBurst = lastTap?.wasImpatient && isSameSpot && lastTap.time > since;
  return isRepeat || isInBurst ||
    earlier.some(({ time, places }) => time > since && !places.some(wasThere));
}

// The last tap has sent a line, which a second tap on the same control must not send again.
export function noteSent() {
  if (lastTap) lastTap.hasSent = true;
}

// A tap that hurries the bots may lose its click, for what it hit is gone before the finger lifts.
addEventListener("pointerdown", ({ clientX: x, clientY: y, target }) => {
  pressedAt = performance.now();
  wasImpatient = document.body.hasAttribute("aria-busy") && !target.closest("dialog, button.card");
  if (wasImpatient) {
    lastTap = { x, y, time: pressedAt - 1, wasImpatient };
  }
}, true);

addEventListener("click", (event) => {
  const control = event.target.closest(CONTROLS);
  // A key is not pressed twice by accident, and a label passes on a click that was checked.
  const isPointed = event.detail && event.isTrusted && !(lastTap?.time >= pressedAt);
  if (isPointed && control && isAccident(event, control)) {
    if (lastTap?.wasImpatient) lastTap.time = performance.now();
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  if (isPointed) {
    const { clientX: x, clientY: y } = event;
    lastTap = {
      x,
      y,
      time: performance.now(),
      identity: control && identityOf(control),
      wasImpatient,
    };
  } else if (!event.detail && lastTap) lastTap = { x: -FINGER, y: -FINGER, time: -Infinity };
  beforeChange();
}, true);

markSettling(SLOW_DOUBLE_TAP);
