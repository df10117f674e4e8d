// The dispute page: what each button does, and what follows from a change to the round.

import { byId } from "./dom.js";
import { draft, emptyBox } from "./draft.js";
import {
  dropErrorsAt,
  goToFirstError,
  hasErrors,
  keepErrorsAmong,
  redrawErrors,
  showErrors,
} from "./errors.js";
import { roundIn, save } from "./files.js";
import { drawForm, offerRulesets } from "./form.js";
import { write } from "./json.js";
import { tell, warn } from "./notice.js";
import { chooseRuling } from "./rulings.js";
import { Unanswered, audit, auditWithStatement, example, rulesetNames } from "./service.js";
import {
  answerOnShow,
  dropStatement,
  replaceStatement,
  showStatement,
  showTitle,
} from "./statement.js";
import { offerLanguages } from "./switch.js";
import { say, sayCount } from "./words.js";

const PAUSE_MS = 700;

let hasRulesets = false;
let waitingFor = 0;
let pause;

// Runs a task that needs the service, shows that it is running, and offers it again if it fails.
async function attempt(task) {
  clearTimeout(pause);
  tell("");
  showWaiting(+1);
  try {
    if (!hasRulesets) offerRulesets(await rulesetNames());
    hasRulesets = true;
    await task?.();
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    warn(error.message, () => attempt(task));
  } finally {
    showWaiting(-1);
  }
}

function showWaiting(change) {
  waitingFor += change;
  byId("waiting").hidden = !waitingFor;
}

function show({ statement, answer, problem, errors }) {
  drawForm();
  showErrors(errors);
  if (statement) return showStatement(statement, answer);
  dropStatement();
  if (!errors.length) return warn(problem.detail);
  goToFirstError();
  warn(
    sayCount(
      "The round was not checked: {count} error is marked.",
      "The round was not checked: {count} errors are marked.",
      errors.length,
    ),
  );
}

async function check() {
  const asked = draft.round;
  const found = await auditWithStatement(write(asked));
  if (asked === draft.round) show(found); // Or it is about a round that has changed since.
}

// The service reads the file first, so that the page tidies away nothing that it would refuse.
async function open(file) {
  const refuse = (why) => warn(say("{file} was not opened. {why}", { file: file.name, why }));
  const found = await auditWithStatement(file);
  if (found.problem && !found.errors.length) return refuse(found.problem.detail);
  const round = await roundIn(file).catch((error) => refuse(error.message));
  if (!round) return;
  draft.change(round);
  show(found);
}

function startAnother() {
  const { ruleset, table, currency } = draft.round;
  draft.change({ ruleset, table, currency, boxes: [emptyBox(1)] });
  tell(say("A new round at the same table. Undo brings back the last."));
}

// One field can mend an error at another, and only the service can tell. If it cannot be reached,
// the errors stay until the next check, which will say so.
async function dropMendedErrors() {
  const asked = draft.round;
  const found = await audit(write(asked)).catch(() => null);
  if (found && asked === draft.round) keepErrorsAmong(found.errors);
}

// The statement and the errors are in the service's words, so it is asked for them again.
async function reword() {
  const asked = draft.round;
  if (!answerOnShow() && !hasErrors()) return;
  const { statement, answer, errors } = await auditWithStatement(write(asked));
  if (asked !== draft.round) return;
  keepErrorsAmong(errors);
  if (statement && answerOnShow()) replaceStatement(statement, answer);
  else dropStatement();
}

function switchLanguage() {
  drawForm();
  redrawErrors();
  showTitle();
  attempt(reword);
}

function showHistory() {
  byId("undo").disabled = !draft.past.length;
  byId("redo").disabled = !draft.future.length;
}

draft.onchange = (pointer, isShown) => {
  dropStatement();
  if (!isShown) drawForm();
  dropErrorsAt(pointer);
  clearTimeout(pause);
  if (hasErrors()) pause = setTimeout(dropMendedErrors, PAUSE_MS);
  if (hasRulesets) tell(""); // Until then, the notice holds the button that fetches them.
  showHistory();
};

byId("round").onsubmit = (event) => {
  event.preventDefault();
  attempt(check);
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
byId("undo").onclick = () => draft.undo();
byId("redo").onclick = () => draft.redo();
byId("edit").onclick = () => history.back();
byId("print").onclick = () => print();
byId("rule").onclick = async () => (await chooseRuling(answerOnShow())) && attempt(check);
for (const cancel of document.querySelectorAll(".cancel")) {
  cancel.onclick = () => cancel.closest("dialog").close();
}

offerLanguages(switchLanguage);
draft.restore();
showTitle();
drawForm();
showHistory();
attempt();
