// Shows the service's statement. A shadow root keeps its styles apart, as a frame would, and unlike
// a frame it prints over as many sheets as it needs.

import { byId } from "./dom.js";
import { say } from "./words.js";

const TITLE = say("Check a disputed hand · Russian Poker");
const root = byId("statement").attachShadow({ mode: "open" });
const paper = new CSSStyleSheet();
document.adoptedStyleSheets = [paper];

// A phone shows the form or the statement. Each is a step in its history, so that Back works.
function turn() {
  document.body.classList.toggle("reading", history.state === "statement" && root.hasChildNodes());
}
window.onpopstate = turn;

let answerShown = null;

// What the statement on show says, as data.
export const answerOnShow = () => answerShown;

// The page's own, unless it has a statement's.
export function showTitle() {
  if (!answerShown) document.title = TITLE;
}

// In place of the one on show, and without turning to it.
export function replaceStatement(statement, answer) {
  const style = statement.querySelector("style");
  root.replaceChildren(style, statement.querySelector(".statement"));
  answerShown = answer;
  // @page has no effect from within a shadow root.
  const pageRules = [...style.sheet.cssRules].filter((rule) => rule instanceof CSSPageRule);
  paper.replaceSync(pageRules.map((rule) => rule.cssText).join(""));
  document.title = statement.title;
  document.body.dataset.verdict = answer.verdict ?? "settled";
}

export function showStatement(statement, answer) {
  replaceStatement(statement, answer);
  if (history.state !== "statement") history.pushState("statement", "");
  turn();
  byId("result").focus({ preventScroll: true });
  byId("result").scrollTo(0, 0);
  window.scrollTo(0, 0);
}

export function dropStatement() {
  root.replaceChildren();
  answerShown = null;
  showTitle();
  delete document.body.dataset.verdict;
  turn();
}
