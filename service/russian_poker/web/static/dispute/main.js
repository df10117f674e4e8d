// The dispute page's entry point. It connects the buttons to their commands, updates the page
// whenever the round changes, and draws it for the first time.

import { fetchExample } from "./api.js";
import { byId, ignoreSecondTaps, showNotice } from "./browser.js";
import {
  check,
  clearFixedErrors,
  clearNotice,
  makeRuling,
  openFile,
  redo,
  reloadInLanguage,
  runTask,
  saveFile,
  showRules,
  undo,
  updateUndoButtons,
} from "./commands.js";
import { draft } from "./draft.js";
import { goToFirstError, hasErrors, moveErrors, redrawErrors, showErrors } from "./errors.js";
import { drawForm, showTableInUse } from "./form.js";
import { initLanguageSwitch, say } from "./i18n.js";
import { pathOfChange } from "./json.js";
import { expandAll, focusOnForm, hideRareFields } from "./layout.js";
import { clearResult, onReturnToForm, printResult, resetTitle } from "./result.js";

const RECHECK_DELAY_MS = 700;

let recheckTimer;

function startNewRound() {
  showErrors([]);
  expandAll();
  hideRareFields();
  draft.startNext();
  drawForm();
  showNotice(say("A new round at your own table. Undo brings back the last."));
}

function switchLanguage() {
  drawForm();
  redrawErrors();
  resetTitle();
  runTask(reloadInLanguage);
}

draft.onchange = (before, isShown) => {
  clearResult();
  if (!pathOfChange(before, draft.round).length) expandAll();
  if (isShown) showTableInUse();
  else drawForm();
  moveErrors(before, draft.round);
  clearTimeout(recheckTimer);
  if (hasErrors()) recheckTimer = setTimeout(clearFixedErrors, RECHECK_DELAY_MS);
  clearNotice();
  updateUndoButtons();
};

byId("round").onsubmit = (event) => {
  event.preventDefault();
  runTask(check);
};
byId("round").addEventListener("focusin", () => draft.endTyping());
// The link to the rules sheet is fetched by script, since following it could not send the API key.
byId("round").onclick = (event) => {
  const { ruleset } = event.target.dataset;
  if (!ruleset) return;
  event.preventDefault();
  runTask(() => showRules(ruleset));
};
byId("file").onchange = ({ target }) => {
  const [file] = target.files;
  target.value = ""; // So that the same file can be opened again.
  runTask(() => openFile(file));
};
byId("example").onclick = () =>
  runTask(async () => openFile(new File([await fetchExample()], "example.json")));
byId("open").onclick = () => byId("file").click();
byId("save").onclick = () => saveFile(draft.round);
byId("new").onclick = startNewRound;
byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("edit").onclick = () => history.back();
byId("print").onclick = () => runTask(printResult);
byId("rule").onclick = byId("rule-again").onclick = () => runTask(makeRuling);
for (const cancel of document.querySelectorAll(".cancel")) {
  cancel.onclick = () => cancel.closest("dialog").close();
}

ignoreSecondTaps();
onReturnToForm(() => (hasErrors() ? goToFirstError() : focusOnForm()));
initLanguageSwitch(switchLanguage);
draft.restore();
resetTitle();
drawForm();
updateUndoButtons();
runTask();
