// A double tap counts once. Its second tap would repeat the first, or land on whatever the first
// has moved under the thumb. A phone does not report one as such, so time and place must tell.

const WITHIN_MS = 500;
const WITHIN_PX = 30;
const CONTROL = "button, a, input, select, label, summary";
const REPEATABLE = "input, select, .repeatable";

let first = null;
let isIgnored = false;

const controlOf = ({ target }) => target.closest(CONTROL) ?? target;

const isNear = ({ x, y }) => first && Math.hypot(x - first.x, y - first.y) < WITHIN_PX;

function isSecondTap(event) {
  if (!isNear(event) || event.timeStamp - first.timeStamp > WITHIN_MS) return false;
  if (controlOf(event) === first.control) return !first.control.matches(REPEATABLE);
  // If nothing has moved, it is a quick tap on a neighbour, such as the next card of the deck.
  return !first.control.contains(document.elementFromPoint(first.x, first.y));
}

function noteTap(event) {
  const { x, y, timeStamp } = event;
  if (!isIgnored) first = { x, y, timeStamp, control: controlOf(event) };
}

function ignore(event) {
  if (!isIgnored || !event.detail) return; // A key's click has no count.
  event.preventDefault();
  event.stopPropagation();
}

export function ignoreSecondTaps() {
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  listen("pointerdown", (event) => (isIgnored = isSecondTap(event)));
  listen("pointerup", noteTap);
  listen("pointermove", (event) => isNear(event) || (first = null));
  listen("mousedown", ignore);
  listen("click", ignore);
}
