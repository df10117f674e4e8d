// The form: which fields a round has, and where they stand. It knows none of the game's rules.

import { actions } from "./actions.js";
import { cardsIn } from "./cards.js";
import { button, byId, element } from "./dom.js";
import { emptyBox } from "./draft.js";
import { amount, cards, choice, stake, text, tick, whole } from "./fields.js";
import { group, items, members, only } from "./groups.js";
import { isObject } from "./json.js";
import { addNamed, named } from "./named.js";
import { grid, gridWithMore, panel, removeButton } from "./panels.js";
import { focusOn, keepingFocus, partAt } from "./parts.js";
import { round } from "./place.js";
import { asJson, asText, shown } from "./typing.js";

const rare = true; // Behind the More button while it is empty.
const wide = true; // On a line of its own.

let rulesets = {};

const label = (place) => named(place, "label", asText);
const houseRule = (place) => named(place, "house rule", asJson, removeHouseRule);
const rareButton = (name, onPress) => button(name, onPress, { class: "rare" });

// A ruleset is a name, or an object that `extends` a name with the house's own rules.
function ruleset(place) {
  const base = choice("Ruleset", rulesets, {});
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

const ruling = (choices) => ({
  ruling: choice("Ruling", { "": "None", ...choices }, { rare }),
  reason: text("Reason for the ruling", { rare, wide }),
});

const ROUND = {
  ruleset,
  table: group({
    max_payout: amount("Maximum payout", { placeholder: "amount, or none" }),
    min_ante: stake("Lowest ante", { rare }),
    max_ante: stake("Highest ante", { rare }),
    min_bonus: stake("Lowest bonus", { rare }),
    max_bonus: stake("Highest bonus", { rare }),
  }),
  round_id: text("Round", { placeholder: "optional" }),
  currency: text("Currency", { placeholder: "optional" }),
  labels: group(
    { table: text("Table's name", { rare }), dealer: text("Dealer's name", { rare }) },
    label,
  ),
  ruleset_digest: text("Ruleset's digest", { rare, wide }),
  ...ruling({ void: "Void" }),
  dealer: group({
    cards: cards("Dealer's five cards", { size: 5, wide, placeholder: "such as Ah Jd 10c 5s 3h" }),
    draws: cards("Drawn for a bought game", { wide, placeholder: "if a game was bought" }),
    replaced: cards("Card given up", {
      size: 1,
      rare,
      from: (place) => cardsIn(place.parent.at("cards").value),
    }),
  }),
  boxes: only(Array.isArray, boxes),
};

const BOX = {
  box: whole("Box number"),
  player: text("Player", { placeholder: "optional" }),
  ante: stake("Ante"),
  bonus: stake("Bonus", { placeholder: "optional" }),
  cards: cards("Five cards dealt", { size: 5, wide, placeholder: "?? for a card not seen" }),
  blind: only((value) => typeof value === "boolean", tick("Played blind", { rare })),
  dealer_bonus: stake("Dealer's bonus", { rare }),
  ...ruling({ stands: "Stands", trim: "Trim", void: "Void", forfeit: "Forfeit" }),
  actions,
  recorded: group({
    net: amount("Net", { hint: "gain, or minus the loss" }),
    total_return: amount("Total return", { hint: "winnings and stakes" }),
    payout: amount("Payout", { hint: "winnings only" }),
  }),
};

function box(place) {
  const { actions, recorded, ...fields } = members(place, BOX);
  const title = () => `Box ${shown(place.at("box").value)}`.trim();
  const made = panel(
    title(),
    place.pointer,
    removeButton("box", place.parent, () => place.remove(), "Remove"),
    gridWithMore(place, "More: blind, dealer's bonus, ruling", Object.values(fields)),
    element("h3", {}, "What the player did, in order"),
    actions,
    element("h3", {}, "What the table paid: give one"),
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
  const adder = element("div", { class: "adders" }, button("+ Add a box", add));
  return element("div", { tabindex: -1, "data-pointer": place.pointer }, items(place, box), adder);
}

export function drawForm() {
  const { dealer, boxes, ...fields } = members(round, ROUND);
  const adders = [
    rareButton("+ Label", () => addNamed(round.at("labels"))),
    rareButton("+ House rule", addHouseRule),
  ];
  const table = gridWithMore(
    round,
    "More: limits, names, house rules, ruling",
    Object.values(fields),
    adders,
  );
  const dealers = gridWithMore(round.at("dealer"), "More: the card given up", dealer);
  const panels = [panel("Table", round.pointer, table), panel("Dealer", undefined, dealers), boxes];
  keepingFocus(() => byId("round").replaceChildren(...panels));
}

// Only the one list is drawn again, since someone may be typing elsewhere by now.
export function offerRulesets(names) {
  rulesets = Object.fromEntries(names.map((name) => [name, name]));
  const [list] = [ruleset(round.at("ruleset"))].flat();
  keepingFocus(() => partAt(list.dataset.pointer).replaceWith(list));
}
