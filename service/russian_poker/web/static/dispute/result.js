// Shows and prints the result: a statement or a rules sheet, which the service renders as HTML.

import { fetchStatement } from "./api.js";
import { button, byId, showDialog } from "./browser.js";
import { draft } from "./draft.js";
import { boxNumber, toText } from "./formats.js";
import { say } from "./i18n.js";
import { stringify } from "./json.js";

const TITLE = say("Check a disputed hand · Russian Poker");
// A shadow root isolates the result's styles as a frame would, but prints over several pages.
const shadowRoot = byId("result-content").attachShadow({ mode: "open" });
const pageStyles = new CSSStyleSheet();
document.adoptedStyleSheets = [pageStyles];

// Shows the form or the result on a phone. Each is an entry in its history, so that Back works.
function updateView() {
  const isShown = history.state === "result" && shadowRoot.hasChildNodes();
  document.body.classList.toggle("showing-result", isShown);
}

export function onReturnToForm(callback) {
  history.scrollRestoration = "manual";
  window.onpopstate = () => {
    updateView();
    if (history.state !== "result") callback();
  };
}

let shownSubject = null;

// Returns what the result is about: a `ruleset`, or a `route`'s `answer`, perhaps for one `box`.
export const currentSubject = () => shownSubject;

// Restores the page's own title, unless a result has set one.
export function resetTitle() {
  if (!shownSubject) document.title = TITLE;
}

// Replaces the result, without switching a phone to it.
export function replaceResult(html, subject) {
  const style = html.querySelector("style");
  shadowRoot.replaceChildren(style, html.querySelector("article"));
  shownSubject = subject;
  // @page has no effect from within a shadow root.
  const pageRules = [...style.sheet.cssRules].filter((rule) => rule instanceof CSSPageRule);
  pageStyles.replaceSync(pageRules.map((rule) => rule.cssText).join(""));
  document.title = html.title;
  const { verdict, ruling, boxes = [] } = subject.answer ?? {};
  const isRuled = ruling || boxes.some((box) => box.ruling);
  document.body.dataset.result = verdict === "irregular" ? verdict : isRuled ? "ruled" : "plain";
}

export function showResult(html, subject) {
  replaceResult(html, subject);
  if (history.state !== "result") history.pushState("result", "");
  updateView();
  byId("result").focus({ preventScroll: true });
  byId("result").scrollTo(0, 0);
  window.scrollTo(0, 0);
}

export function clearResult() {
  shadowRoot.replaceChildren();
  shownSubject = null;
  resetTitle();
  delete document.body.dataset.result;
  updateView();
}

// --- Printing

const WHOLE_ROUND = "all";

// Returns each `player` with their `first` box, and the `box` by which to ask for their statement.
// That is undefined if all their numbers are someone else's too. A box with no player is its own.
function players() {
  const boxes = draft.round.boxes.map((box) => ({
    number: boxNumber(box),
    player: toText(box.player ?? "").trim(),
  }));
  const isSamePlayer = (one, other) => one === other || (one.player && one.player === other.player);
  const isShared = (box) =>
    boxes.some((other) => other.number === box.number && !isSamePlayer(box, other));
  return boxes.flatMap((each) => {
    const own = boxes.filter((other) => isSamePlayer(each, other));
    const box = own.find((box) => !isShared(box))?.number;
    return each === own[0] ? { player: each.player, first: each.number, box } : [];
  });
}

// Returns whether the whole round's statement may show other players or the staff's notes.
function hasPrivateDetails() {
  const { round } = draft;
  const hasReason = [round, ...round.boxes].some((each) => each.reason);
  return players().length > 1 || hasReason || Object.keys(round.labels ?? {}).length > 0;
}

function chooseReader() {
  const choice = (name, value) => button(name, null, { type: "submit", value, disabled: !value });
  const nameOf = ({ player, first }) =>
    player ? say("Player {player}", { player }) : say("Box {number}", { number: first });
  const readers = players();
  byId("shared-number").hidden = readers.every(({ box }) => box);
  byId("readers").replaceChildren(
    ...readers.map((each) => choice(nameOf(each), each.box)),
    choice(say("The whole round"), WHOLE_ROUND),
  );
  return showDialog(byId("printing"));
}

// Prints the result, first asking whose statement it is if that matters. The chosen statement stays
// on screen, since a phone does not report when it has printed.
export async function printResult() {
  const subject = currentSubject();
  if (subject.answer && hasPrivateDetails()) {
    const reader = await chooseReader();
    if (!reader) return;
    const box = reader === WHOLE_ROUND ? undefined : reader;
    const statement = await fetchStatement(subject.route, stringify(draft.round), box);
    if (subject !== currentSubject()) return;
    showResult(statement, { ...subject, box });
  }
  print();
}
