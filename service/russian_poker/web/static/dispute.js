// Sends the round for audit, and shows the statement or the errors that come back.

import { openDeck } from "./deck.js";
import { add, addDeckButtons, fill, parse, read, rekey } from "./form.js";

const byId = (id) => document.getElementById(id);
const form = byId("round");
const boxes = form.querySelector("[data-key=boxes]");
const rulesets = form.querySelector("[data-key=ruleset]");
const frame = document.querySelector("iframe");
let edits = 0; // An answer for an older state of the form is never shown.

async function call(path, body) {
  const key = byId("key").value.trim();
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  const response = await fetch(path, { method: body === undefined ? "GET" : "POST", body, headers });
  byId("sign-in").hidden = response.status !== 401;
  if (response.status !== 401) return response;
  byId("key").focus();
  throw new Error(key ? "That key was not accepted." : "Enter the API key at the top of the page.");
}

async function listRulesets() {
  const chosen = read(rulesets);
  const known = await (await call("v1/rulesets")).json();
  const options = known.rulesets.map(({ name, description }) =>
    Object.assign(new Option(name), { title: description ?? "" }),
  );
  rulesets.replaceChildren(new Option("Choose…", ""), ...options);
  fill(rulesets, chosen);
}

function clearErrors() {
  for (const error of form.querySelectorAll(".error")) error.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

function note(text) {
  return Object.assign(document.createElement("p"), { className: "error", textContent: text });
}

// Each error goes to the field that it points to, or else to the nearest part that holds it.
function showErrors(errors) {
  const parts = new Map([...form.querySelectorAll("[data-pointer]")].map((part) => [part.dataset.pointer, part]));
  errors.forEach(({ code, pointer, detail }, index) => {
    while (pointer && !parts.has(pointer)) pointer = pointer.replace(/\/[^/]*$/, "");
    const part = parts.get(pointer);
    const label = part?.closest("label");
    const error = note(label && code === "missing_field" ? "This is needed." : detail);
    error.id = `error-${index}`;
    if (label) {
      label.append(error);
      part.setAttribute("aria-invalid", "true");
      part.setAttribute("aria-describedby", error.id);
    } else if (part?.matches("li")) {
      part.append(error);
    } else {
      (part?.closest("fieldset") ?? byId("problems")).append(error);
    }
  });
  form.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
  form.querySelector(".error")?.scrollIntoView({ block: "center" });
}

function outdate() {
  edits += 1;
  byId("result").hidden = true;
}

async function show(response, asked) {
  const text = await response.text();
  if (asked !== edits) return;
  clearErrors();
  if (!response.ok) {
    const problem = JSON.parse(text);
    showErrors(problem.errors ?? [{ pointer: "", detail: problem.detail }]);
    return;
  }
  frame.srcdoc = text;
  byId("result").hidden = false;
  const violations = new DOMParser().parseFromString(text, "text/html").querySelectorAll("[data-pointer]");
  showErrors([...violations].map((item) => ({ pointer: item.dataset.pointer, detail: item.textContent })));
  if (!violations.length) byId("result").focus();
}

const audit = (body) => call("v1/audits?format=html", body);

async function check() {
  outdate();
  const asked = edits;
  await show(await audit(JSON.stringify(read(form))), asked);
}

// The service reads the file first, so that nothing it would refuse is tidied away by the form.
async function load(file) {
  const response = await audit(file);
  const readable = response.ok || response.status === 422;
  if (readable) start(parse(await file.text()));
  await show(response, edits);
}

function start(round) {
  outdate();
  clearErrors();
  fill(form, round);
  read(form);
}

function save() {
  const round = read(form);
  const file = new Blob([JSON.stringify(round, null, 2), "\n"], { type: "application/json" });
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: `${round.round_id ?? "round"}.json` }).click();
}

function edit({ target }) {
  const { add: type, deck, remove } = target.dataset;
  if (deck) openDeck(target.previousElementSibling, deck);
  if (type) {
    outdate();
    const action = add(target.parentElement.previousElementSibling, { type });
    if (type !== "bet") action.querySelector("label input")?.focus();
  }
  if (remove !== undefined) {
    outdate();
    const item = target.closest("li, .box");
    (item.matches("li") ? item.parentElement.nextElementSibling.firstElementChild : byId("add-box")).focus();
    item.remove();
  }
}

function addBox() {
  outdate();
  const taken = read(form).boxes.map((box) => Number(box.box) || 0);
  add(boxes, { box: Math.max(0, ...taken) + 1 }).querySelector("input").focus();
}

const reporting = (action) => async (event) => {
  event?.preventDefault();
  byId("problems").replaceChildren();
  try {
    await action();
  } catch (error) {
    byId("problems").replaceChildren(note(error.message));
  }
};

function fitFrame() {
  frame.style.height = `${frame.contentDocument.documentElement.offsetHeight + 2}px`;
}

form.onsubmit = reporting(check);
form.onclick = edit;
form.oninput = ({ target }) => {
  outdate();
  if ("chooses" in target.dataset) rekey(target);
};
byId("sign-in").onsubmit = reporting(listRulesets);
byId("add-box").onclick = addBox;
byId("example").onclick = reporting(async () => load(await (await fetch("static/example.json")).blob()));
byId("open").onclick = () => byId("file").click();
byId("file").onchange = reporting(() => load(byId("file").files[0]).finally(() => (byId("file").value = "")));
byId("save").onclick = save;
byId("clear").onclick = () => start({ ruleset: read(rulesets), table: read(form).table, boxes: [{ box: 1 }] });
byId("print").onclick = () => frame.contentWindow.print();
frame.onload = () => {
  fitFrame();
  if (document.activeElement === byId("result")) byId("result").scrollIntoView();
};
window.onresize = fitFrame;

addDeckButtons(form);
start({ boxes: [{ box: 1 }] });
reporting(listRulesets)();
