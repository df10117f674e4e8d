// The rulings in words, and their fields. A reason belongs to its ruling, and goes with it.

import { choice, text } from "./fields.js";
import { say, sayAs } from "./words.js";

export const RULINGS = {
  stands: {
    name: sayAs("a ruling", "Stands"),
    effect: say("The stakes play as they were placed."),
  },
  trim: {
    name: sayAs("a ruling", "Trim"),
    effect: say("What was staked beyond the rules comes back, and the rest plays."),
  },
  void: {
    name: sayAs("a ruling", "Void"),
    effect: say("Every stake and fee comes back."),
  },
  forfeit: {
    name: sayAs("a ruling", "Forfeit"),
    effect: say("Every stake is lost, and every fee is kept."),
  },
};

// A box or a round under this ruling, or under none, in place of any that it had.
export function ruled({ ruling: _ruling, reason: _reason, ...rest }, ruling, reason) {
  return { ...rest, ...(ruling && { ruling }), ...(ruling && reason && { reason }) };
}

export function rulingFields(offered) {
  const names = Object.fromEntries(offered.map((each) => [each, RULINGS[each].name]));
  const choices = { "": sayAs("a ruling", "None"), ...names };
  const rarely = { rare: true, wide: true };
  const onChoice = ({ parent, value: earlier }, ruling) => {
    const reason = earlier ? undefined : parent.value.reason; // It may be typed first.
    parent.set(ruled(parent.value, ruling, reason));
  };
  return {
    ruling: choice(sayAs("a field", "Ruling"), choices, { ...rarely, onChoice }),
    reason: text(say("Reason for the ruling"), rarely),
  };
}
