// Calls to the service, and the API key if it wants one. The key is kept only by this page.

import { ask, byId } from "./dom.js";
import { language, say } from "./words.js";

const PATIENCE_MS = 20_000;
const TOO_SLOW = say(
  "The service took too long to answer. Check the connection. Your round is still here.",
);
const OUT_OF_REACH = say(
  "The service cannot be reached. Check the connection. Your round is still here.",
);

// The service gave no answer about the round, so asking again may help.
export class Unanswered extends Error {}

let key = "";

async function askForKey() {
  byId("key-refused").hidden = !key;
  byId("key").value = key = "";
  byId("key").title = say("A key has only Latin letters, digits and signs.");
  if (!(await ask(byId("sign-in")))) throw new Unanswered(say("This service needs an API key."));
  key = byId("key").value.trim();
}

async function send(path, body) {
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  const request = {
    method: body ? "POST" : "GET",
    body,
    headers,
    signal: AbortSignal.timeout(PATIENCE_MS),
  };
  try {
    const response = await fetch(path, request);
    return {
      status: response.status,
      type: response.headers.get("Content-Type"),
      text: await response.text(),
    };
  } catch (error) {
    throw new Unanswered(error.name === "TimeoutError" ? TOO_SLOW : OUT_OF_REACH);
  }
}

// A proxy or a Wi-Fi login page may answer in the service's place.
const notOurs = (status) =>
  new Unanswered(
    say("The service is not answering as it should (status {status}). Your round is still here.", {
      status,
    }),
  );

async function call(path, body) {
  const reply = await send(path, body);
  if (reply.status !== 401) return reply;
  await askForKey();
  return call(path, body);
}

async function get(path) {
  const { status, type, text } = await call(path);
  if (status !== 200 || !type?.includes("json")) throw notOurs(status);
  return text;
}

export const example = () => get("static/example.json");

export async function rulesetNames() {
  return JSON.parse(await get("v1/rulesets")).rulesets.map(({ name }) => name);
}

// Gives the `answer` and its faults of play, or the `problem` that the body was refused for.
async function answerFrom(route, body) {
  const { status, type, text } = await call(`${route}?lang=${language()}`, body);
  if ([400, 413, 422].includes(status) && type?.includes("problem+json")) {
    const problem = JSON.parse(text);
    return { problem, errors: problem.errors ?? [] };
  }
  if (status !== 200 || !type?.includes("json")) throw notOurs(status);
  const answer = JSON.parse(text);
  const errors = (answer.violations ?? []).map((fault) => ({ ...fault, isFinding: true }));
  return { route, answer, errors };
}

// Until something is paid there is nothing to audit, so the round is settled.
export async function audit(body) {
  const found = await answerFrom("v1/audits", body);
  const isUnpaid = found.errors.some(({ code }) => code === "nothing_recorded");
  return isUnpaid ? answerFrom("v1/settlements", body) : found;
}

// A page that is only there to be shown. A statement's words are in the answer, as data.
async function paperFrom(address, body) {
  const { status, type, text } = await call(address, body);
  if (type?.includes("problem+json")) throw new Unanswered(JSON.parse(text).detail);
  const paper = new DOMParser().parseFromString(status === 200 ? text : "", "text/html");
  if (!paper.querySelector("style") || !paper.querySelector("article")) throw notOurs(status);
  return paper;
}

const asPaper = (route) => `${route}?lang=${language()}&format=html`;

export const rulesAddress = (name) => asPaper(`v1/rulesets/${encodeURIComponent(name)}`);

export const rulesSheet = (name) => paperFrom(rulesAddress(name));

// For the whole round, or for the player of one `box`.
export const statementFrom = (route, body, box) =>
  paperFrom(asPaper(route) + (box ? `&box=${box}` : ""), body);

// If the language is switched meanwhile, it asks again.
export async function auditWithStatement(body, box) {
  const askedIn = language();
  const found = await audit(body);
  const statement = found.answer && (await statementFrom(found.route, body, box));
  return askedIn === language() ? { ...found, statement } : auditWithStatement(body, box);
}
