// Print. A player can have a statement that shows no other player and none of the staff's notes.

import { ask, button, byId } from "./dom.js";
import { draft } from "./draft.js";
import { write } from "./json.js";
import { onShow, showPaper } from "./paper.js";
import { statementFrom } from "./service.js";
import { shown } from "./typing.js";
import { say } from "./words.js";

const WHOLE_ROUND = "all";

// The first box of each. A box with no player counts alone.
function players() {
  const boxes = draft.round.boxes.map(({ box, player }) => ({
    box: Number(shown(box)),
    player: shown(player ?? "").trim(),
  }));
  const firstOf = ({ player }) => boxes.find((other) => other.player === player);
  return boxes.filter((each) => !each.player || each === firstOf(each));
}

// Whether the statement of the whole round may hold something that is not for a player's eyes.
function isForStaff() {
  const { round } = draft;
  const hasReason = [round, ...round.boxes].some((ruled) => ruled.reason);
  return players().length > 1 || hasReason || Object.keys(round.labels ?? {}).length > 0;
}

function chooseReader() {
  const choice = (name, value) => button(name, null, { type: "submit", value });
  byId("readers").replaceChildren(
    ...players().map(({ box, player }) =>
      choice(
        player ? say("Player {player}", { player }) : say("Box {number}", { number: box }),
        box,
      ),
    ),
    choice(say("The whole round"), WHOLE_ROUND),
  );
  return ask(byId("printing"));
}

// The statement that was chosen stays on show, since a phone does not say when it has printed.
export async function printPaper() {
  const about = onShow();
  if (about.answer && isForStaff()) {
    const reader = await chooseReader();
    if (!reader) return;
    const box = reader === WHOLE_ROUND ? undefined : reader;
    const statement = await statementFrom(about.route, write(draft.round), box);
    if (about !== onShow()) return;
    showPaper(statement, { ...about, box });
  }
  print();
}
