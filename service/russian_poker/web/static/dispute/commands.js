// What the buttons do. A command that waits for the service drops its answer if the round has
// changed meanwhile.

import {
  ServiceError,
  audit,
  auditWithStatement,
  fetchRulesSheet,
  fetchRulesetNames,
} from "./api.js";
import { button, byId, element, showNotice, showWarning } from "./browser.js";
import { draft, isWithin, pointerTo, roundPlace } from "./draft.js";
import {
  errorCount,
  goToFirstError,
  hasErrorIn,
  hasErrors,
  keepErrorsStillReported,
  showErrors,
} from "./errors.js";
import { drawForm, setRulesets } from "./form.js";
import { toText } from "./formats.js";
import { say, sayAs, sayCount } from "./i18n.js";
import { isEqual, parse, pathOfChange, stringify } from "./json.js";
import { elementAt, nearestElement, reveal } from "./layout.js";
import { clearResult, currentSubject, replaceResult, showResult } from "./result.js";
import { canBeRuledOn, chooseRulings, offersForBoxes } from "./rulings.js";

let hasRulesets = false;
let pendingTasks = 0;

function showWaiting(change) {
  pendingTasks += change;
  byId("waiting").hidden = !pendingTasks;
}

// Runs a task that needs the service, shows that it is running, and offers a retry if it fails. The
// rulesets are fetched first, until that has once succeeded.
export async function runTask(task) {
  showNotice("");
  showWaiting(+1);
  try {
    if (!hasRulesets) setRulesets(await fetchRulesetNames());
    hasRulesets = true;
    await task?.();
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    const again = button(sayAs("a button", "Try again"), () => runTask(task));
    showWarning(error.message, again);
  } finally {
    showWaiting(-1);
  }
}

// Clears the notice, unless it holds the button that retries fetching the rulesets.
export function clearNotice() {
  if (hasRulesets) showNotice("");
}

// --- Checking and ruling

async function showOutcome({ statement, route, answer, problem, errors }) {
  drawForm();
  showErrors(errors);
  goToFirstError();
  if (statement) return showResult(statement, { route, answer });
  clearResult();
  if (errors.length) await announceErrors();
  else showWarning(problem.detail);
}

// Says that the round was refused, and offers a ruling if one would help.
async function announceErrors() {
  const count = sayCount(
    "The round was not checked: {count} error is marked.",
    "The round was not checked: {count} errors are marked.",
    errorCount(),
  );
  showWarning(count);
  const sent = draft.round;
  if ((await canBeRuledOn()) && sent === draft.round) {
    showWarning(
      count,
      button(sayAs("a button", "Rule on it"), () => runTask(makeRuling)),
    );
  }
}

export async function check() {
  const sent = draft.round;
  const outcome = await auditWithStatement(stringify(sent), { isCounted: true });
  if (sent !== draft.round) return;
  if (outcome.answer) draft.rememberTable();
  await showOutcome(outcome);
}

// Opens and checks a file. The service reads the file itself, so that parsing it here hides nothing
// that the service would refuse.
export async function openFile(file) {
  const refuse = (why) =>
    showWarning(say("{file} was not opened. {why}", { file: file.name, why }));
  if (!(await readText(file.slice(0, 1024))).trimStart().startsWith("{")) {
    return refuse(NOT_A_ROUND);
  }
  const outcome = await auditWithStatement(file, { isCounted: true });
  if (outcome.problem && !outcome.errors.length) return refuse(outcome.problem.detail);
  const round = await readRound(file).catch((error) => refuse(error.message));
  if (!round) return;
  draft.open(round);
  await showOutcome(outcome);
}

export async function makeRuling() {
  const sent = draft.round;
  const outcome = await audit(stringify(sent));
  const offers = await offersForBoxes(outcome);
  if (sent !== draft.round) return;
  if (await chooseRulings(offers)) await check();
  else if (outcome.problem) await showOutcome(outcome); // Its notice can reopen the dialog.
}

export async function showRules(ruleset) {
  showResult(await fetchRulesSheet(ruleset), { ruleset });
}

// Audits the round for the sake of the errors that are marked. A box that is half entered would stop
// the service before it came to them, so an empty void box is sent in its place.
async function auditMarkedBoxes() {
  const outcome = await audit(stringify(draft.round));
  const list = roundPlace.at("boxes");
  if (!outcome.problem || !Array.isArray(list.value)) return outcome;
  const isHalfEntered = (place) =>
    !hasErrorIn(place) && outcome.errors.some(({ pointer }) => isWithin(pointer, place.pointer));
  const boxes = list.value.map((box, at) =>
    isHalfEntered(list.at(at)) ? { box: box?.box, ante: "1", cards: "", ruling: "void" } : box,
  );
  return isEqual(boxes, list.value) ? outcome : audit(stringify(list.roundWith(boxes)));
}

// Asks the service which errors remain, since editing one field can fix an error at another. If it
// cannot be reached, the errors stay until the next check.
export async function clearFixedErrors() {
  const sent = draft.round;
  const outcome = await auditMarkedBoxes().catch(() => null);
  if (outcome && sent === draft.round) keepErrorsStillReported(outcome);
}

// Fetches the result and the errors again after a switch of language, since the service words them.
export async function reloadInLanguage() {
  const [sent, subject] = [draft.round, currentSubject()];
  if (!subject && !hasErrors()) return;
  const outcome = await auditWithStatement(stringify(sent), { box: subject?.box });
  const html = subject?.ruleset ? await fetchRulesSheet(subject.ruleset) : outcome.statement;
  if (sent !== draft.round || subject !== currentSubject()) return;
  keepErrorsStillReported(outcome);
  if (subject && html) replaceResult(html, subject);
  else clearResult();
  if (outcome.problem && hasErrors()) await announceErrors();
}

// --- Reading and saving files

// The service's answers have boxes too. Each answer has one of these keys, and no round has.
const ONLY_IN_ANSWERS = ["round_digest", "complete"];
const NOT_A_ROUND = say(
  "It is not one round, as Save writes it. This page cannot open a spreadsheet or a log.",
);
const DOWNLOAD_STARTS_WITHIN_MS = 2000;

// Reads a file's text. Unlike Blob.text, a FileReader honours the byte order mark of UTF-16.
function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

// Returns the round in a file that the service has read as JSON, or throws an error that says why
// it is not one.
async function readRound(file) {
  let round;
  try {
    round = parse(await readText(file));
  } catch {
    throw new Error(say("Save it as UTF-8, or as UTF-16 with a byte order mark."));
  }
  if (!("boxes" in round)) throw new Error(NOT_A_ROUND);
  if (ONLY_IN_ANSWERS.some((key) => key in round)) {
    throw new Error(say("It is the service's answer about a round. Open the round itself."));
  }
  return round;
}

export function saveFile(round) {
  const content = new Blob([stringify(round, 2), "\n"], { type: "application/json" });
  const name = toText(round.round_id ?? "").trim() || "round";
  const href = URL.createObjectURL(content);
  element("a", { href, download: `${name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_WITHIN_MS);
}

// --- Undo and Redo

const FIELD_INPUT = ":scope > label + .control > input:not([type=checkbox])";

const inputAt = (pointer) => elementAt(pointer)?.querySelector(FIELD_INPUT);

function describeChange(input, was) {
  const values = { field: input.labels[0].textContent, was, now: input.value };
  if (!was) return say("“{field}” is {now} again.", values);
  if (!input.value) return say("“{field}” was {was}, and is now empty.", values);
  return say("“{field}” was {was}, and is now {now}.", values);
}

// Runs `step`, which leads to this state. It scrolls to the change, which may be far off, and names it.
function stepAndShow({ round }, step, fallback) {
  const pointer = pointerTo(pathOfChange(draft.round, round));
  const was = inputAt(pointer)?.value;
  step();
  const input = inputAt(pointer);
  showNotice(input ? describeChange(input, was) : fallback);
  if (!pointer) return;
  const target = nearestElement(pointer);
  reveal(target);
  target.classList.add("changed");
  target.scrollIntoView({ block: "nearest" });
}

export function undo() {
  stepAndShow(draft.past.at(-1), () => draft.undo(), say("The last change is undone."));
}

export function redo() {
  stepAndShow(draft.future.at(-1), () => draft.redo(), say("The change is made again."));
}

export function updateUndoButtons() {
  byId("undo").disabled = !draft.past.length;
  byId("redo").disabled = !draft.future.length;
}
