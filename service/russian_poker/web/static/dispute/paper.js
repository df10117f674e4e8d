// Shows a statement or a rules sheet. A shadow root keeps its styles apart, as a frame would, and
// unlike a frame it prints over as many sheets as it needs.

import { byId } from "./dom.js";
import { say } from "./words.js";

const TITLE = say("Check a disputed hand · Russian Poker");
const root = byId("paper").attachShadow({ mode: "open" });
const margins = new CSSStyleSheet();
document.adoptedStyleSheets = [margins];

// A phone shows the form or the paper. Each is a step in its history, so that Back works.
function turn() {
  document.body.classList.toggle("reading", history.state === "paper" && root.hasChildNodes());
}

export function onTurningBack(arrive) {
  history.scrollRestoration = "manual";
  window.onpopstate = () => {
    turn();
    if (history.state !== "paper") arrive();
  };
}

let subject = null;

// What the paper is about: a `ruleset`, or the `answer` from a `route`, perhaps for one `box`.
export const onShow = () => subject;

// The page's own, unless it has a paper's.
export function showTitle() {
  if (!subject) document.title = TITLE;
}

// In place of the one on show, and without turning to it.
export function replacePaper(paper, about) {
  const style = paper.querySelector("style");
  root.replaceChildren(style, paper.querySelector("article"));
  subject = about;
  // @page has no effect from within a shadow root.
  const pageRules = [...style.sheet.cssRules].filter((rule) => rule instanceof CSSPageRule);
  margins.replaceSync(pageRules.map((rule) => rule.cssText).join(""));
  document.title = paper.title;
  const { verdict, ruling, boxes = [] } = about.answer ?? {};
  const isRuled = ruling || boxes.some((box) => box.ruling);
  document.body.dataset.paper = verdict === "irregular" ? verdict : isRuled ? "ruled" : "plain";
}

export function showPaper(paper, about) {
  replacePaper(paper, about);
  if (history.state !== "paper") history.pushState("paper", "");
  turn();
  byId("result").focus({ preventScroll: true });
  byId("result").scrollTo(0, 0);
  window.scrollTo(0, 0);
}

export function dropPaper() {
  root.replaceChildren();
  subject = null;
  showTitle();
  delete document.body.dataset.paper;
  turn();
}
