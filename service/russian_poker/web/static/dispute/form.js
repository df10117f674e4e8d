// The form: which fields a round has, and where they stand. It knows none of the game's rules.

import { boxes } from "./boxes.js";
import { cardsIn } from "./cards.js";
import { button, byId, element } from "./dom.js";
import { OPTIONAL, amount, cap, cards, choice, text } from "./fields.js";
import { group, members } from "./groups.js";
import { isObject } from "./json.js";
import { HOUSE_RULE, LABEL, addNamed, named } from "./named.js";
import { grid, panel } from "./panels.js";
import { keepingFocus, partAt } from "./parts.js";
import { round } from "./place.js";
import { rulingFields } from "./rulings.js";
import { rulesAddress } from "./service.js";
import { asJson, asText } from "./typing.js";
import { say, sayAs } from "./words.js";

const rare = true;
const wide = true;

let rulesets = {};

const label = (place) => named(place, LABEL, asText);
const houseRule = (place) => named(place, HOUSE_RULE, asJson, removeHouseRule);
const rareButton = (name, onPress) => button(name, onPress, { class: "rare" });

// A ruleset is a name, or an object that `extends` a name with the house's own rules.
function ruleset(place) {
  const base = choice(sayAs("a field", "Ruleset"), rulesets);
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

// House rules of the round's own are on no sheet.
function rulesLink() {
  const name = round.at("ruleset").value;
  if (typeof name !== "string") return undefined;
  return element("a", { href: rulesAddress(name), "data-ruleset": name }, say("Rules sheet"));
}

const ROUND = {
  ruleset,
  table: group({
    max_payout: cap(sayAs("a field", "Maximum payout")),
    min_ante: amount(say("Lowest ante"), { rare }),
    max_ante: amount(say("Highest ante"), { rare }),
    min_bonus: amount(say("Lowest bonus"), { rare }),
    max_bonus: amount(say("Highest bonus"), { rare }),
  }),
  round_id: text(sayAs("a field", "Round"), { placeholder: OPTIONAL }),
  currency: text(sayAs("a field", "Currency"), { rare }),
  labels: group(
    { table: text(say("Table's name"), { rare }), dealer: text(say("Dealer's name"), { rare }) },
    label,
  ),
  ruleset_digest: text(say("Ruleset's digest"), { rare, wide }),
  ...rulingFields(["void"]),
  dealer: group({
    cards: cards(say("Dealer's five cards"), {
      size: 5,
      wide,
      placeholder: say("such as Ah Jd 10c 5s 3h"),
      next: () => round.at("boxes").at(0).at("cards"),
    }),
    draws: cards(say("Drawn for a bought game"), { rare, wide }),
    replaced: cards(sayAs("a field", "Card given up"), {
      size: 1,
      rare,
      wide,
      from: (place) => cardsIn(place.parent.at("cards").value),
    }),
  }),
  boxes,
};

export function drawForm() {
  const { dealer, boxes, ...fields } = members(round, ROUND);
  const adders = [
    rareButton(say("+ Label"), () => addNamed(round.at("labels"))),
    rareButton(say("+ House rule"), addHouseRule),
  ];
  const dealers = { title: sayAs("the page", "Dealer"), more: say("More: a bought game") };
  const tables = {
    title: sayAs("the page", "Table"),
    more: say("More: limits, currency, names, house rules, ruling"),
  };
  const panels = [
    panel(round.at("dealer"), dealers, grid(dealer)),
    boxes,
    panel(round, tables, rulesLink(), grid(Object.values(fields), adders)),
  ];
  keepingFocus(() => byId("round").replaceChildren(...panels));
}

// Only the one list is drawn again, since someone may be typing elsewhere by now.
export function offerRulesets(names) {
  rulesets = Object.fromEntries(names.map((name) => [name, name]));
  const [list] = [ruleset(round.at("ruleset"))].flat();
  keepingFocus(() => partAt(list.dataset.pointer).replaceWith(list));
}
