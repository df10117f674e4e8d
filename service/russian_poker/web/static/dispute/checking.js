// Asks the service about the round and shows what it says, unless the round has changed meanwhile.

import { attempt } from "./attempt.js";
import { button } from "./dom.js";
import { draft } from "./draft.js";
import { goToFirstError, hasErrors, keepErrorsAmong, showErrors } from "./errors.js";
import { roundIn } from "./files.js";
import { drawForm } from "./form.js";
import { write } from "./json.js";
import { chooseRuling } from "./judging.js";
import { warn } from "./notice.js";
import { canBeRuledOn, offersForBoxes } from "./offers.js";
import { dropPaper, onShow, replacePaper, showPaper } from "./paper.js";
import { audit, auditWithStatement, rulesSheet } from "./service.js";
import { rememberTable } from "./table.js";
import { say, sayAs, sayCount } from "./words.js";

async function show({ statement, route, answer, problem, errors }) {
  drawForm();
  showErrors(errors);
  goToFirstError();
  if (statement) return showPaper(statement, { route, answer });
  dropPaper();
  if (!errors.length) return warn(problem.detail);
  const count = sayCount(
    "The round was not checked: {count} error is marked.",
    "The round was not checked: {count} errors are marked.",
    errors.length,
  );
  warn(count);
  const asked = draft.round;
  if ((await canBeRuledOn()) && asked === draft.round) {
    warn(
      count,
      button(sayAs("a button", "Rule on it"), () => attempt(rule)),
    );
  }
}

export async function check() {
  const asked = draft.round;
  const found = await auditWithStatement(write(asked));
  if (asked !== draft.round) return;
  if (found.answer) rememberTable(asked);
  await show(found);
}

// The service reads the file first, so that the page tidies away nothing that it would refuse.
export async function open(file) {
  const refuse = (why) => warn(say("{file} was not opened. {why}", { file: file.name, why }));
  const found = await auditWithStatement(file);
  if (found.problem && !found.errors.length) return refuse(found.problem.detail);
  const round = await roundIn(file).catch((error) => refuse(error.message));
  if (!round) return;
  draft.change(round);
  await show(found);
}

export async function rule() {
  const asked = draft.round;
  const found = await audit(write(asked));
  const offers = await offersForBoxes(found);
  if (asked !== draft.round) return;
  if (await chooseRuling(offers)) await check();
  else if (found.problem) await show(found); // Its notice holds the way back to the rulings.
}

export async function showRules(ruleset) {
  showPaper(await rulesSheet(ruleset), { ruleset });
}

// One field can mend an error at another, and only the service can tell. If it cannot be reached,
// the errors stay until the next check, which will say so.
export async function dropMendedErrors() {
  const asked = draft.round;
  const found = await audit(write(asked)).catch(() => null);
  if (found && asked === draft.round) keepErrorsAmong(found);
}

// The paper and the errors are in the service's words, so it is asked for them again.
export async function reword() {
  const [asked, about] = [draft.round, onShow()];
  if (!about && !hasErrors()) return;
  const found = await auditWithStatement(write(asked), about?.box);
  const paper = about?.ruleset ? await rulesSheet(about.ruleset) : found.statement;
  if (asked !== draft.round || about !== onShow()) return;
  keepErrorsAmong(found);
  if (about && paper) replacePaper(paper, about);
  else dropPaper();
}
