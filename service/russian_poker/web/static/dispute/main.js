// The dispute page: what each button does, and what follows from a change to the round.

import { attempt, clearNotice } from "./attempt.js";
import { pathOfChange } from "./changes.js";
import { check, dropMendedErrors, open, reword, rule, showRules } from "./checking.js";
import { byId } from "./dom.js";
import { draft } from "./draft.js";
import { carryErrors, goToFirstError, hasErrors, redrawErrors, showErrors } from "./errors.js";
import { save } from "./files.js";
import { drawForm } from "./form.js";
import { tell } from "./notice.js";
import { showLess, unfoldAll } from "./panels.js";
import { dropPaper, onTurningBack, showTitle } from "./paper.js";
import { printPaper } from "./printing.js";
import { example } from "./service.js";
import { offerLanguages } from "./switch.js";
import { firstRound, nextRound } from "./table.js";
import { ignoreSecondTaps } from "./taps.js";
import { offerUndo, redo, undo } from "./undo.js";
import { say } from "./words.js";

const PAUSE_MS = 700;

let pause;

function startAnother() {
  showErrors([]);
  unfoldAll();
  showLess();
  draft.change(nextRound(draft.round));
  drawForm();
  tell(say("A new round at the same table. Undo brings back the last."));
}

function switchLanguage() {
  drawForm();
  redrawErrors();
  showTitle();
  attempt(reword);
}

draft.onchange = (before, isShown) => {
  dropPaper();
  if (!pathOfChange(before, draft.round).length) unfoldAll();
  if (!isShown) drawForm();
  carryErrors(before, draft.round);
  clearTimeout(pause);
  if (hasErrors()) pause = setTimeout(dropMendedErrors, PAUSE_MS);
  clearNotice();
  offerUndo();
};

byId("round").onsubmit = (event) => {
  event.preventDefault();
  attempt(check);
};
byId("round").addEventListener("focusin", () => draft.endTyping());
// The link alone could not send the API key.
byId("round").onclick = (event) => {
  const { ruleset } = event.target.dataset;
  if (!ruleset) return;
  event.preventDefault();
  attempt(() => showRules(ruleset));
};
byId("file").onchange = ({ target }) => {
  const [file] = target.files;
  target.value = ""; // So that the same file can be opened again.
  attempt(() => open(file));
};
byId("example").onclick = () =>
  attempt(async () => open(new File([await example()], "example.json")));
byId("open").onclick = () => byId("file").click();
byId("save").onclick = () => save(draft.round);
byId("new").onclick = startAnother;
byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("edit").onclick = () => history.back();
byId("print").onclick = () => attempt(printPaper);
byId("rule").onclick = byId("rule-again").onclick = () => attempt(rule);
for (const cancel of document.querySelectorAll(".cancel")) {
  cancel.onclick = () => cancel.closest("dialog").close();
}

ignoreSecondTaps();
onTurningBack(goToFirstError);
offerLanguages(switchLanguage);
draft.restore(firstRound());
showTitle();
drawForm();
offerUndo();
attempt();
