// Shows the service's statement. A shadow root keeps its styles apart, as a frame would, and unlike
// a frame it prints over as many sheets as it needs.

import { byId } from "./dom.js";

const TITLE = document.title;
const root = byId("statement").attachShadow({ mode: "open" });
const paper = new CSSStyleSheet();
document.adoptedStyleSheets = [paper];

// A phone shows the form or the statement. Each is a step in its history, so that Back works.
function turn() {
  document.body.classList.toggle("reading", history.state === "statement" && root.hasChildNodes());
}
window.onpopstate = turn;

export function showStatement(statement) {
  const style = statement.querySelector("style");
  const article = statement.querySelector(".statement");
  root.replaceChildren(style, article);
  // @page has no effect from within a shadow root.
  const pageRules = [...style.sheet.cssRules].filter((rule) => rule instanceof CSSPageRule);
  paper.replaceSync(pageRules.map((rule) => rule.cssText).join(""));
  document.title = statement.title;
  document.body.dataset.verdict = article.dataset.verdict ?? "settled";
  if (history.state !== "statement") history.pushState("statement", "");
  turn();
  byId("result").focus({ preventScroll: true });
  byId("result").scrollTo(0, 0);
  window.scrollTo(0, 0);
}

export function dropStatement() {
  root.replaceChildren();
  document.title = TITLE;
  delete document.body.dataset.verdict;
  turn();
}

// The boxes that a ruling can close, each with those rulings and what they would come to.
export function irregularBoxes() {
  const texts = (within, selector) =>
    [...within.querySelectorAll(selector)].map((part) => part.textContent);
  const ruling = (row) => ({
    ruling: row.dataset.ruling,
    name: `${texts(row, "b")}: ${texts(row, "th > span, td").join(" ")}`,
    effect: row.nextElementSibling.textContent,
  });
  return [...root.querySelectorAll("[data-box]:has([data-ruling])")].map((box) => ({
    number: Number(box.dataset.box),
    faults: texts(box, "[data-pointer]"),
    rulings: [...box.querySelectorAll("[data-ruling]")].map(ruling),
  }));
}
