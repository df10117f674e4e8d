// A round as a file.

import { element } from "./dom.js";
import { isObject, parse, write } from "./json.js";
import { shown } from "./typing.js";
import { say } from "./words.js";

// The service's answers have boxes too. Each has one of these, and no round has.
const ONLY_IN_ANSWERS = ["round_digest", "complete"];

// Unlike Blob.text, a FileReader heeds the byte order mark of UTF-16.
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

// For a file that the service has read as JSON. Throws an error that says why it is no round.
export async function roundIn(file) {
  let round;
  try {
    round = parse(await textOf(file));
  } catch {
    throw new Error(say("Save it as UTF-8, or as UTF-16 with a byte order mark."));
  }
  if (!isObject(round) || !("boxes" in round)) {
    throw new Error(say("It is JSON, but not one round."));
  }
  if (ONLY_IN_ANSWERS.some((key) => key in round)) {
    throw new Error(say("It is the service's answer about a round. Open the round itself."));
  }
  return round;
}

export function save(round) {
  const href = URL.createObjectURL(new Blob([write(round, 2), "\n"], { type: "application/json" }));
  element("a", { href, download: `${shown(round.round_id ?? "").trim() || "round"}.json` }).click();
}
