// Plays a round through the types that openapi-typescript writes, and returns what it read.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];
type Json = "application/json" | "application/problem+json"; // Leaves out statements, which are strings.

export async function play(baseUrl: string, key: string) {
  const client = createClient<paths, Json>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });
  const actions: Schemas["Action"][] = [];
  const round: Schemas["Round"] = {
    ruleset: "classic",
    table: { max_payout: "none" },
    boxes: [{ box: 1, ante: "10", cards: ["Qs", "Qh", "Qc", "7c", "2d"], actions }],
    dealer: { cards: ["Ah", "Kd", "9c", "5s", "3h"], face_down: true },
  };
  const settle = (body: Schemas["Round"]) => client.POST("/v1/settlements", { body });

  const { error } = await settle(round);
  const refusal: Schemas["FaultCode"] | undefined = error?.errors?.[0].code;

  const { data: state } = await client.POST("/v1/rounds/next", { body: round });
  const offer = state!.boxes[0].allowed.find((offer) => offer.type === "insure")!;
  const maxPaid: string | null = offer.max_paid;
  const commits: string | null = offer.commits;
  actions.push({ type: "bet" }, { type: "insure", amount: offer.min });
  round.dealer!.face_down = false;

  const { data: named } = await settle(round);
  const amount: string = named!.boxes[0].lines[0].amount;
  const net: string = named!.totals.net;

  const { data: inline } = await settle({ ...round, ruleset: { extends: "classic", ante_on_win: "paid" } });
  return { refusal, maxPaid, commits, amount, net, inlineNet: inline!.totals.net };
}

// Types that were `any` would let all of the above compile, so these must not.
export function mistakes(settlement: Schemas["Settlement"]) {
  // @ts-expect-error: money is a string.
  const amount: number = settlement.boxes[0].lines[0].amount;
  // @ts-expect-error: the dealer may be null.
  const qualifies: boolean = settlement.dealer.qualifies;
  // @ts-expect-error: insurance needs its amount.
  const action: Schemas["Action"] = { type: "insure" };
  // @ts-expect-error: there is no such value.
  const ruleset: Schemas["RulesetChoice"] = { extends: "classic", ante_on_win: "doubled" };
}
