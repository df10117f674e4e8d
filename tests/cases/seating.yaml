- name: one box that stands drops a seating fault
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: P, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, player: P, cards: 8s 8h 4c 5d Ts, play: bet}
    - {ante: 10, player: P, cards: As Ah Kc Kd Js, play: bet, ruling: stands}
  net: [60.00, 20.00, 40.00]
  staked: [30.00, 30.00, 30.00]

- name: a void box still fills the gap between a player's boxes
  ruleset: {extends: classic, adjacent_boxes: true}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: P, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, player: P, cards: 8s 8h 4c 5d, play: "", ruling: void}
    - {ante: 10, player: P, cards: As Ah Kc Kd Js, play: bet}
  net: [60.00, 0.00, 40.00]
  staked: [30.00, 10.00, 30.00]

- name: a trim does not cure the seating
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: P, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, player: P, cards: 8s 8h 4c 5d Ts, play: bet}
    - {ante: 10, player: P, cards: As Ah Kc Kd Js, play: bet, ruling: trim}
  refused: [too_many_open_boxes /boxes/2]

- name: one player's antes differ
  ruleset: {extends: classic, equal_antes: true}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: P, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 100, player: P, cards: 8s 8h 4c 5d Ts, play: bet}
  refused: [unequal_antes /boxes/1/ante]

- name: one player's boxes are apart
  ruleset: {extends: classic, adjacent_boxes: true}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: P, cards: Qs Qh Qc 7c 2s, play: bet}
    - {box: 3, ante: 10, player: P, cards: 8s 8h 4c 5d Ts, play: bet}
  refused: [boxes_not_adjacent /boxes/1/box]

- name: a fifth box that is out of play is not counted
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, ruling: forfeit}
  net: [-10.00, -10.00, -10.00, -10.00, -10.00]

- name: one box that stands lets five play
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold, ruling: stands}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00, -10.00, -10.00, -10.00, -10.00]

- name: one void box in six leaves too many
  boxes:
    - {ante: 10, ruling: void}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [too_many_boxes /boxes]

- name: a void box is not one of its player's open boxes
  boxes:
    - {player: P, ante: 10, ruling: void}
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  net: [0.00, -10.00, -10.00]

- name: another player's box that stands drops nothing
  boxes:
    - {player: O, ante: 10, cards: "?? ?? ?? ?? ??", play: fold, ruling: stands}
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [too_many_open_boxes /boxes/3]

- name: a player's open box that stands lets a third blind box play
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold, ruling: stands}
    - {player: P, blind: true, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: P, blind: true, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: P, blind: true, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00, -10.00, -10.00, -10.00]

- name: antes that differ between players, and between boxes with no player
  ruleset: {extends: classic, equal_antes: true}
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: O, ante: 20, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 30, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 40, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00, -20.00, -30.00, -40.00]

- name: a blind box carries the same ante as its player's open one
  ruleset: {extends: classic, equal_antes: true}
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: P, blind: true, ante: 10.01, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [unequal_antes /boxes/1/ante]

- name: a void box's ante need not be equal
  ruleset: {extends: classic, equal_antes: true}
  boxes:
    - {player: P, ante: 50, ruling: void}
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: P, ante: 10.00, cards: "?? ?? ?? ?? ??", play: fold}
  net: [0.00, -10.00, -10.00]

- name: unequal antes stand
  ruleset: {extends: classic, equal_antes: true}
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold, ruling: stands}
    - {player: P, ante: 20, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00, -20.00]

- name: a trim does not make equal antes unequal
  ruleset: {extends: classic, equal_antes: true}
  table: {max_ante: 100}
  boxes:
    - {player: P, ante: 105, cards: "?? ?? ?? ?? ??", play: fold, ruling: trim}
    - {player: P, ante: 105, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [ante_out_of_limits /boxes/1/ante]

- name: adjacent boxes may be listed in any order
  ruleset: {extends: alternate, adjacent_boxes: true}
  boxes:
    - {box: 5, player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 3, player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 4, player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 8, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00, -10.00, -10.00, -10.00]

- name: another player's box is a gap
  ruleset: {extends: classic, adjacent_boxes: true}
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: O, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [boxes_not_adjacent /boxes/2/box]

- name: a void box may be apart from its player's others
  ruleset: {extends: classic, adjacent_boxes: true}
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 7, player: P, ante: 10, ruling: void}
  net: [-10.00, -10.00, 0.00]

- name: a void box fills only its own place
  ruleset: {extends: classic, adjacent_boxes: true}
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: P, ante: 10, ruling: void}
    - {box: 4, player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [boxes_not_adjacent /boxes/2/box]

- name: boxes that are apart stand
  ruleset: {extends: classic, adjacent_boxes: true}
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 3, player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold, ruling: stands}
  net: [-10.00, -10.00]

- name: another player's void box fills no gap
  ruleset: {extends: classic, adjacent_boxes: true}
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: O, ante: 10, ruling: void}
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [boxes_not_adjacent /boxes/2/box]

- name: two gaps between a player's boxes are one fault
  ruleset: {extends: alternate, adjacent_boxes: true}
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 3, player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 5, player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [boxes_not_adjacent /boxes/1/box]
