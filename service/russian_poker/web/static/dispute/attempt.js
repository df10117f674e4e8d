// Runs a task that needs the service, shows that it is running, and offers it again if it fails.

import { button, byId } from "./dom.js";
import { offerRulesets } from "./form.js";
import { tell, warn } from "./notice.js";
import { Unanswered, rulesetNames } from "./service.js";
import { sayAs } from "./words.js";

let hasRulesets = false;
let waitingFor = 0;

function showWaiting(change) {
  waitingFor += change;
  byId("waiting").hidden = !waitingFor;
}

export async function attempt(task) {
  tell("");
  showWaiting(+1);
  try {
    if (!hasRulesets) offerRulesets(await rulesetNames());
    hasRulesets = true;
    await task?.();
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    const again = button(sayAs("a button", "Try again"), () => attempt(task));
    warn(error.message, again);
  } finally {
    showWaiting(-1);
  }
}

// Until the rulesets have come, the notice holds the button that fetches them.
export function clearNotice() {
  if (hasRulesets) tell("");
}
