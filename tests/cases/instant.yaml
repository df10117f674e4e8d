- name: a dealt straight flush is paid at once, bonus too
  ruleset: &house
    extends: classic
    no_game_pay_table: {straight: 4, flush: 4, full_house: 4, four_of_a_kind: 4, straight_flush: 4, royal_flush: 4}
    instant_pay_table: {straight_flush: 250, royal_flush: 1000}
    bonus_pay_table: {three_of_a_kind: 8, straight: 30, flush: 60, full_house: 100, four_of_a_kind: 200, straight_flush: 60, royal_flush: 60, five_pictures: 150, ace_king_queen: 5, one_colour: 2}
    dealer_bonus_offered: true
  boxes:
    - {ante: 10, bonus: 10, cards: 5s 6s 7s 8s 9s, play: ""}
  net: [3100.00]
  staked: [20.00]

- name: an instant hand played on stands
  ruleset: *house
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ks Qs Js Ts, play: bet, ruling: stands}
  net: [2000.00]
  staked: [30.00]

- name: an instant hand played on is trimmed
  ruleset: *house
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ks Qs Js Ts, play: buy_sixth 9s; bet, ruling: trim}
  net: [10000.00]
  staked: [40.00]

- name: an instant payout is capped
  ruleset: *house
  table: {max_payout: 5000}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ks Qs Js Ts, play: ""}
  net: [5000.00]
  staked: [10.00]

- name: a drawn straight flush is not instant
  ruleset: *house
  dealer: 2c 2d 9h 6d 3c
  boxes:
    - {ante: 10, cards: 5s 2h 7s 8s 9s, play: exchange 2h for 6s; bet}
  net: [990.00]
  staked: [40.00]

- name: a dealt straight flush plays on
  ruleset: *house
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 5c 6c 7c 8c 9c, play: bet}
  refused: [action_out_of_order /boxes/0/actions/0]

- name: an instant hand is paid whatever the dealer holds, beside a box that plays
  ruleset: lunar-poker
  dealer: Ah Kh Qh Jh Th
  boxes:
    - {ante: 10, cards: As 2s 3s 4s 5s, play: ""}
    - {ante: 10, cards: Kd Td 8d 6d 3d, play: bet}
  net: [2500.00, -30.00]
  outcomes: [instant, lose]
  lines: [ante won 10.00 2500.00 instant_pay_table]

- name: a hand just below the table must decide
  ruleset: lunar-poker
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc Qd 7c, play: ""}
  refused: [action_out_of_order /boxes/0/actions]

- name: no actions on unseen cards
  ruleset: lunar-poker
  boxes:
    - {ante: 10, cards: "As Ks Qs Js ??", play: ""}
  refused: [card_needed /boxes/0/cards/4]

- name: a fold on unseen cards is taken at its word
  ruleset: lunar-poker
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00]

- name: a trimmed box must show the five that could be instant
  ruleset: lunar-poker
  boxes:
    - {ante: 10, cards: "As Ks Qs Js ??", play: fold, ruling: trim}
  refused: [card_needed /boxes/0/cards/4]

- name: an instant hand cannot fold
  ruleset: lunar-poker
  boxes:
    - {ante: 10, cards: As Ks Qs Js Ts, play: fold}
  refused: [action_out_of_order /boxes/0/actions/0]

- name: an instant hand that took several actions has one fault
  ruleset: lunar-poker
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ks Qs Js Ts, play: buy_sixth 4d; bet}
  refused: [action_out_of_order /boxes/0/actions/0]

- name: a blind box plays on
  ruleset: *house
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, blind: true, cards: As Ks Qs Js Ts, play: bet}
  net: [2000.00]

- name: a blind box with no actions is undecided, seen or not
  ruleset: *house
  boxes:
    - {ante: 10, blind: true, cards: As Ks Qs Js Ts, play: ""}
    - {ante: 10, blind: true, cards: "?? ?? ?? ?? ??", play: ""}
  refused: [action_out_of_order /boxes/0/actions, action_out_of_order /boxes/1/actions]

- name: an instant hand that was not played on is instant although it stands
  ruleset: lunar-poker
  table: {max_ante: 10}
  boxes:
    - {ante: 11, cards: As Ks Qs Js Ts, play: "", ruling: stands}
    - {ante: 11, cards: Ah Kh Qh Jh Th, play: "", ruling: trim}
  net: [11000.00, 10000.00]

- name: a folded instant hand stands as a fold, or is trimmed to a win with its bonus
  ruleset: {extends: lunar-poker, bonus_on_fold: lost}
  boxes:
    - {ante: 10, bonus: 1, cards: As Ks Qs Js Ts, play: fold, ruling: stands}
    - {ante: 10, bonus: 1, cards: Ah Kh Qh Jh Th, play: fold, ruling: trim}
  net: [-11.00, 10060.00]
  outcomes: [fold, instant]

- name: all that a trimmed instant hand staked after the deal is excess
  ruleset: *house
  table: {max_ante: 10}
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 12, cards: As Ks Qs Js Ts, play: exchange As for 9s; bet; insure 100; buy_game, ruling: trim}
  net: [10000.00]
  lines:
    - ante won 10.00 10000.00 instant_pay_table
    - excess returned 150.00 0.00 trim

- name: a trimmed instant hand does not give up its ante for a game
  ruleset: {extends: lunar-poker, buy_game_fee: ante_forfeited}
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: As Ks Qs Js Ts, play: bet; buy_game, ruling: trim}
  net: [10000.00]
  staked: [30.00]

- name: a trimmed instant hand wins no bonus with its sixth card
  ruleset:
    extends: classic
    instant_pay_table: {straight_flush: 250, royal_flush: 1000}
    bonus_pay_table: {royal_flush: 900}
    sixth_card_bonus_pay_table: {royal_flush: 300}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 1, cards: 9s Ks Qs Js Ts, play: buy_sixth As; bet, ruling: trim}
  net: [2499.00]

- name: an instant hand's bonus on the dealer needs the dealer
  ruleset: lunar-poker
  boxes:
    - {ante: 10, dealer_bonus: 1, cards: As Ks Qs Js Ts, play: ""}
  refused: [missing_field /dealer]

- name: a trimmed box that mucked its cards is taken at its word
  ruleset: lunar-poker
  table: {max_ante: 10}
  boxes:
    - {ante: 11, cards: "?? ?? ?? ?? ??", play: fold, ruling: trim}
    - {ante: 11, cards: "As Ks Qs 2h ??", play: fold, ruling: trim}
  net: [-10.00, -10.00]

- name: with no ruling, a fold is taken at its word whatever the one unseen card could be
  ruleset: lunar-poker
  boxes:
    - {ante: 10, cards: "As Ks Qs Js ??", play: fold}
  net: [-10.00]

- name: the bet of a trimmed instant hand needs no dealer
  ruleset: lunar-poker
  boxes:
    - {ante: 10, cards: As Ks Qs Js Ts, play: bet, ruling: trim}
  net: [10000.00]

- name: an instant hand that was stopped after its sixth card is trimmed, and cannot stand
  ruleset: lunar-poker
  boxes:
    - {ante: 10, cards: As Ks Qs Js Ts, play: buy_sixth 2d, ruling: trim}
    - {ante: 10, cards: Ah Kh Qh Jh Th, play: buy_sixth 3d, ruling: stands}
  refused: [action_out_of_order /boxes/1/actions]

- name: a trimmed box that drew to an unseen card has still to decide
  ruleset: lunar-poker
  boxes:
    - {ante: 10, cards: "As Ks Qs Js ??", play: buy_sixth 2d, ruling: trim}
  refused: [action_out_of_order /boxes/0/actions]

- name: an instant hand may leave its actions out, and no other box may
  ruleset: lunar-poker
  boxes:
    - {ante: 10, cards: As Ks Qs Js Ts}
    - {ante: 10, cards: 8s 8h 4c 5d Th}
  refused: [missing_field /boxes/1/actions]
