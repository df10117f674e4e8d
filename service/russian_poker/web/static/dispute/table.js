// What stays the same from round to round at one table. It holds no one's name, cards or money.

import { emptyBox } from "./draft.js";
import { parse, write } from "./json.js";
import { keep, kept } from "./storage.js";

const tableOf = ({ ruleset, table, currency }) => ({ ruleset, table, currency });

export const nextRound = (last) => ({ ...tableOf(last), boxes: [emptyBox(1)] });

export const rememberTable = (round) => keep("table", write(tableOf(round)));

export const firstRound = () => nextRound(parse(kept("table") ?? "{}"));
