// The form: which fields a round has, and where they stand. It knows none of the game's rules.

import { actions } from "./actions.js";
import { cardsIn } from "./cards.js";
import { button, byId, element } from "./dom.js";
import { emptyBox } from "./draft.js";
import { OPTIONAL, amount, cap, cards, choice, stake, text, tick, whole } from "./fields.js";
import { group, items, members, only } from "./groups.js";
import { isObject } from "./json.js";
import { HOUSE_RULE, LABEL, addNamed, named } from "./named.js";
import { grid, gridWithMore, panel, removeButton } from "./panels.js";
import { focusOn, keepingFocus, partAt } from "./parts.js";
import { round } from "./place.js";
import { RULINGS } from "./rulings.js";
import { asJson, asText, shown } from "./typing.js";
import { say, sayAs } from "./words.js";

const rare = true; // Behind the More button while it is empty.
const wide = true; // On a line of its own.

let rulesets = {};

const label = (place) => named(place, LABEL, asText);
const houseRule = (place) => named(place, HOUSE_RULE, asJson, removeHouseRule);
const rareButton = (name, onPress) => button(name, onPress, { class: "rare" });

// A ruleset is a name, or an object that `extends` a name with the house's own rules.
function ruleset(place) {
  const base = choice(sayAs("a field", "Ruleset"), rulesets, {});
  if (!isObject(place.value)) return base(place);
  return group({ extends: base }, houseRule)(place);
}

// Without its last house rule, a ruleset is its plain name again.
function removeHouseRule(place) {
  const { [place.key]: _, ...rest } = place.parent.value;
  const isBare = Object.keys(rest).every((key) => key === "extends");
  place.parent.set(isBare ? rest.extends : rest);
}

function addHouseRule() {
  const place = round.at("ruleset");
  addNamed(place, isObject(place.value) ? place.value : { extends: place.value });
}

function ruling(offered) {
  const names = Object.fromEntries(offered.map((each) => [each, RULINGS[each].name]));
  const choices = { "": sayAs("a ruling", "None"), ...names };
  return {
    ruling: choice(sayAs("a field", "Ruling"), choices, { rare, wide }),
    reason: text(say("Reason for the ruling"), { rare, wide }),
  };
}

const ROUND = {
  ruleset,
  table: group({
    max_payout: cap(sayAs("a field", "Maximum payout")),
    min_ante: stake(say("Lowest ante"), { rare }),
    max_ante: stake(say("Highest ante"), { rare }),
    min_bonus: stake(say("Lowest bonus"), { rare }),
    max_bonus: stake(say("Highest bonus"), { rare }),
  }),
  round_id: text(sayAs("a field", "Round"), { placeholder: OPTIONAL }),
  currency: text(sayAs("a field", "Currency"), { placeholder: OPTIONAL }),
  labels: group(
    { table: text(say("Table's name"), { rare }), dealer: text(say("Dealer's name"), { rare }) },
    label,
  ),
  ruleset_digest: text(say("Ruleset's digest"), { rare, wide }),
  ...ruling(["void"]),
  dealer: group({
    cards: cards(say("Dealer's five cards"), {
      size: 5,
      wide,
      placeholder: say("such as Ah Jd 10c 5s 3h"),
    }),
    draws: cards(say("Drawn for a bought game"), {
      wide,
      placeholder: say("if a game was bought"),
    }),
    replaced: cards(sayAs("a field", "Card given up"), {
      size: 1,
      rare,
      wide,
      from: (place) => cardsIn(place.parent.at("cards").value),
    }),
  }),
  boxes: only(Array.isArray, boxes),
};

const BOX = {
  box: whole(say("Box number")),
  player: text(sayAs("a field", "Player"), { placeholder: OPTIONAL }),
  ante: stake(sayAs("a field", "Ante")),
  bonus: stake(sayAs("a field", "Bonus"), { placeholder: OPTIONAL }),
  cards: cards(say("Five cards dealt"), {
    size: 5,
    wide,
    placeholder: say("?? for a card not seen"),
  }),
  blind: only((value) => typeof value === "boolean", tick(say("Played blind"), { rare })),
  dealer_bonus: stake(sayAs("a field", "Dealer's bonus"), { rare }),
  ...ruling(Object.keys(RULINGS)),
  actions,
  recorded: group({
    net: amount(sayAs("a field", "Net"), { hint: say("gain, or minus the loss") }),
    total_return: amount(sayAs("a field", "Total return"), { hint: say("winnings and stakes") }),
    payout: amount(sayAs("a field", "Payout"), { hint: say("winnings only") }),
  }),
};

const BOX_REMOVAL = {
  name: say("Remove this box"),
  done: say("The box is removed. Undo brings it back."),
};

function box(place) {
  const { actions, recorded, ...fields } = members(place, BOX);
  const title = () => `${say("Box {number}", { number: shown(place.at("box").value) })}`.trim();
  const made = panel(
    title(),
    place.pointer,
    removeButton(BOX_REMOVAL, place.parent, () => place.remove(), sayAs("a button", "Remove")),
    gridWithMore(place, say("More: blind, dealer's bonus, ruling"), Object.values(fields)),
    element("h3", {}, say("What the player did, in order")),
    actions,
    element("h3", {}, say("What the table paid: give one")),
    element("div", { class: "paid" }, grid(recorded)),
  );
  fields.box.oninput = () => (made.ariaLabel = made.querySelector("h2").textContent = title());
  return made;
}

function boxes(place) {
  const add = () => {
    const given = place.value ?? [];
    const highest = Math.max(0, ...given.map((box) => Number(shown(box?.box)) || 0));
    place.splice(given.length, 0, emptyBox(highest + 1));
    focusOn(place.at(given.length));
  };
  const adder = element("div", { class: "adders" }, button(say("+ Add a box"), add));
  return element("div", { tabindex: -1, "data-pointer": place.pointer }, items(place, box), adder);
}

export function drawForm() {
  const { dealer, boxes, ...fields } = members(round, ROUND);
  const adders = [
    rareButton(say("+ Label"), () => addNamed(round.at("labels"))),
    rareButton(say("+ House rule"), addHouseRule),
  ];
  const table = gridWithMore(
    round,
    say("More: limits, names, house rules, ruling"),
    Object.values(fields),
    adders,
  );
  const dealers = gridWithMore(round.at("dealer"), say("More: the card given up"), dealer);
  const panels = [
    panel(sayAs("the page", "Table"), round.pointer, table),
    panel(sayAs("the page", "Dealer"), undefined, dealers),
    boxes,
  ];
  keepingFocus(() => byId("round").replaceChildren(...panels));
}

// Only the one list is drawn again, since someone may be typing elsewhere by now.
export function offerRulesets(names) {
  rulesets = Object.fromEntries(names.map((name) => [name, name]));
  const [list] = [ruleset(round.at("ruleset"))].flat();
  keepingFocus(() => partAt(list.dataset.pointer).replaceWith(list));
}
