// Helpers for the browser that know nothing of the game.

// --- Elements and dialogs

export const byId = (id) => document.getElementById(id);

// Creates an element. It never parses HTML, so whatever a round holds stays text.
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const button = (text, onclick, attributes) =>
  element("button", { type: "button", onclick, ...attributes }, text);

// Shows a dialog, and resolves to the value of the button that closed it, or to "" for Escape.
export function showDialog(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  dialog.scrollTo(0, 0);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

// --- The notice: the line above the buttons that says what was just done, or what went wrong

const notice = byId("notice");

export function showNotice(text) {
  notice.className = "";
  notice.replaceChildren(text);
}

export function showWarning(text, actionButton = "") {
  notice.className = "warning";
  notice.replaceChildren(element("span", {}, text), actionButton);
}

// --- Stored settings

// Returns a setting from an earlier visit, or null. The browser may forbid storage.
export function loadSetting(name) {
  try {
    return localStorage.getItem(`russian-poker ${name}`);
  } catch {
    return null;
  }
}

// Stores a setting for later visits, and returns whether the browser allowed it.
export function saveSetting(name, text) {
  try {
    localStorage.setItem(`russian-poker ${name}`, text);
    return true;
  } catch {
    return false;
  }
}

// --- Double taps

const WITHIN_MS = 500;
const WITHIN_PX = 30;
const CONTROL = "button, a, input, select, label, summary";
const REPEATABLE = "input, select, .repeatable";

let firstTap = null;
let isIgnored = false;

const controlOf = ({ target }) => target.closest(CONTROL) ?? target;

const isNear = ({ x, y }) => firstTap && Math.hypot(x - firstTap.x, y - firstTap.y) < WITHIN_PX;

function isSecondTap(event) {
  if (!isNear(event) || event.timeStamp - firstTap.timeStamp > WITHIN_MS) return false;
  if (controlOf(event) === firstTap.control) return !firstTap.control.matches(REPEATABLE);
  // If nothing has moved, it is a quick tap on a neighbour, such as the next card of the deck.
  return !firstTap.control.contains(document.elementFromPoint(firstTap.x, firstTap.y));
}

function recordTap(event) {
  const { x, y, timeStamp } = event;
  if (!isIgnored) firstTap = { x, y, timeStamp, control: controlOf(event) };
}

function cancelIfIgnored(event) {
  if (!isIgnored || !event.detail) return; // A click from the keyboard has no `detail`.
  event.preventDefault();
  event.stopPropagation();
}

// Makes a double tap count once. Its second tap would repeat the first, or land on whatever the
// first has moved there. A phone does not report double taps, so they are detected by time and
// position.
export function ignoreSecondTaps() {
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  listen("pointerdown", (event) => (isIgnored = isSecondTap(event)));
  listen("pointerup", recordTap);
  listen("pointermove", (event) => isNear(event) || (firstTap = null));
  listen("mousedown", cancelIfIgnored);
  listen("click", cancelIfIgnored);
}
