// Requests to the service, with the API key if it needs one. The key is held only in memory.

import { byId, showDialog } from "./browser.js";
import { language, say } from "./i18n.js";

const TIMEOUT_MS = 20_000;
const TOO_SLOW = say(
  "The service took too long to answer. Check the connection. Your round is still here.",
);
const TOO_LARGE = say("It is too large to be one round.");
const UNREACHABLE = say(
  "The service cannot be reached. Check the connection. Your round is still here.",
);

// Thrown when the service gave no answer about the round, so that trying again may help.
export class ServiceError extends Error {}

let key = "";

async function askForKey() {
  byId("key-refused").hidden = !key;
  byId("key").value = key = "";
  byId("key").title = say("A key has only Latin letters, digits and signs.");
  const isGiven = await showDialog(byId("sign-in"));
  if (!isGiven) throw new ServiceError(say("This service needs an API key."));
  key = byId("key").value.trim();
}

// The page sends one round many times, so all but one request of a check are dry runs,
// which the service leaves out of its metrics.
async function send(path, body, isCounted) {
  const headers = {
    ...(key && { Authorization: `Bearer ${key}` }),
    ...(body && !isCounted && { "X-Dry-Run": "1" }),
  };
  const request = {
    method: body ? "POST" : "GET",
    body,
    headers,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  try {
    const response = await fetch(path, request);
    return {
      status: response.status,
      type: response.headers.get("Content-Type"),
      text: await response.text(),
    };
  } catch (error) {
    throw new ServiceError(error.name === "TimeoutError" ? TOO_SLOW : UNREACHABLE);
  }
}

// Returns the error for a response from something else, such as a proxy or a Wi-Fi login page.
const unexpectedResponse = (status) =>
  new ServiceError(
    say("The service is not answering as it should (status {status}). Your round is still here.", {
      status,
    }),
  );

const isProblem = (type) => type?.includes("problem+json");

// Sends a request, and asks for an API key until the service accepts one.
async function sendWithKey(path, body, isCounted = false) {
  const reply = await send(path, body, isCounted);
  if (reply.status !== 401) return reply;
  await askForKey();
  return sendWithKey(path, body, isCounted);
}

// Returns the text of a JSON answer. For any other reply it throws the service's own explanation,
// if there is one.
function jsonText({ status, type, text }) {
  if (isProblem(type)) throw new ServiceError(JSON.parse(text).detail);
  if (status !== 200 || !type?.includes("json")) throw unexpectedResponse(status);
  return text;
}

const get = async (path) => jsonText(await sendWithKey(path));

export const fetchExample = () => get("static/example.json");

export async function fetchRulesetNames() {
  return JSON.parse(await get("v1/rulesets")).rulesets.map(({ name }) => name);
}

// Returns the outcome: the `route`, its `answer` and the violations as `errors`, or else the
// `problem` that the round was refused for and its `errors`.
async function postRound(route, body, isCounted) {
  const reply = await sendWithKey(`${route}?lang=${language()}`, body, isCounted);
  if (reply.status === 413) return { route, problem: { detail: TOO_LARGE }, errors: [] };
  const problem = isProblem(reply.type) && JSON.parse(reply.text);
  if (problem && (problem.errors || reply.status === 400)) {
    return { route, problem, errors: problem.errors ?? [] };
  }
  const answer = JSON.parse(jsonText(reply));
  const errors = (answer.violations ?? []).map((fault) => ({ ...fault, isViolation: true }));
  return { route, answer, errors };
}

// Audits a round, or settles it if no payment is recorded yet.
export async function audit(body) {
  const outcome = await postRound("v1/audits", body);
  const isUnpaid = outcome.errors.some(({ code }) => code === "nothing_recorded");
  return isUnpaid ? postRound("v1/settlements", body) : outcome;
}

// Fetches a statement or a rules sheet as a parsed HTML document.
async function fetchHtml(address, body, isCounted) {
  const { status, type, text } = await sendWithKey(address, body, isCounted);
  if (isProblem(type)) throw new ServiceError(JSON.parse(text).detail);
  const html = new DOMParser().parseFromString(status === 200 ? text : "", "text/html");
  const isExpected = html.querySelector("style") && html.querySelector("article");
  if (!isExpected) throw unexpectedResponse(status);
  return html;
}

const htmlUrl = (route) => `${route}?lang=${language()}&format=html`;

export const rulesSheetUrl = (name) => htmlUrl(`v1/rulesets/${encodeURIComponent(name)}`);

export const fetchRulesSheet = (name) => fetchHtml(rulesSheetUrl(name));

// Fetches the statement of the whole round, or that for the player of one `box`.
export const fetchStatement = (route, body, box, isCounted) =>
  fetchHtml(htmlUrl(route) + (box ? `&box=${box}` : ""), body, isCounted);

// Returns the outcome with its `statement`. It asks again if the language is switched meanwhile.
// The last request is the one to count, since only the first tells whether it is an audit.
export async function auditWithStatement(body, { box, isCounted } = {}) {
  const askedIn = language();
  const outcome = await audit(body);
  const statement = outcome.answer && (await fetchStatement(outcome.route, body, box, isCounted));
  if (isCounted && !statement) await postRound(outcome.route, body, isCounted);
  return askedIn === language() ? { ...outcome, statement } : auditWithStatement(body, { box });
}
