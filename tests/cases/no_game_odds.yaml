- name: a straight on no game wins 4 to 1
  ruleset: &house
    extends: classic
    no_game_pay_table: {straight: 4, flush: 4, full_house: 4, four_of_a_kind: 4, straight_flush: 4, royal_flush: 4}
    instant_pay_table: {straight_flush: 250, royal_flush: 1000}
    bonus_pay_table: {three_of_a_kind: 8, straight: 30, flush: 60, full_house: 100, four_of_a_kind: 200, straight_flush: 60, royal_flush: 60, five_pictures: 150, ace_king_queen: 5, one_colour: 2}
    dealer_bonus_offered: true
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: bet}
  net: [40.00]
  staked: [30.00]

- name: three of a kind on no game wins 1 to 1
  ruleset: *house
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [10.00]
  staked: [30.00]

- name: an unseen hand on no game, where it could win more
  ruleset: *house
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: "4s 5h 6d 7c ??", play: bet}
  refused: [card_needed /boxes/0/cards/4]

- name: the odds are those of the final hand
  ruleset: &rising {extends: classic, no_game_pay_table: {straight: 4, flush: 5, full_house: 6, four_of_a_kind: 7, straight_flush: 8, royal_flush: 9}}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Ks Js 8s 7s 2h, play: buy_sixth 4s; bet}
    - {ante: 10, cards: 4c 5h 6d 7c 8d, play: exchange 8d for 7d; bet}
  net: [40.00, 0.00]
  rules: [no_game_pay_table, sixth_card_fee, no_game]

- name: a hand below the table is paid by the usual rule
  ruleset: *rising
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [10.00]
  rules: [no_game, no_game]

- name: an ante paid on a win stays at 1 to 1
  ruleset: {extends: alternate, no_game_pay_table: {straight: 4, flush: 5, full_house: 6, four_of_a_kind: 7, straight_flush: 8, royal_flush: 9}}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: bet}
  net: [90.00]

- name: an ante paid after a failed purchase wins the odds
  ruleset: &paid {extends: alternate, no_game_pay_table: {straight: 4, flush: 5, full_house: 6, four_of_a_kind: 7, straight_flush: 8, royal_flush: 9}}
  dealer: Ah Jd 9c 5s 3h
  draws: 2d
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: bet; buy_game}
  net: [30.00]
  rules: [no_game_pay_table, no_game, buy_game_fee]

- name: an ante paid after a failed purchase needs the box's cards
  ruleset: *paid
  dealer: Ah Jd 9c 5s 3h
  draws: 2d
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: "buy_sixth ??; bet; buy_game"}
  refused: [card_needed /boxes/0/actions/0/card]

- name: an ante returned after a failed purchase wins nothing, and needs no cards
  ruleset: *rising
  dealer: Ah Jd 9c 5s 3h
  draws: 2d
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: bet; buy_game}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet; buy_game}
  net: [-10.00, -10.00]

- name: an ante given up for a game wins nothing, and needs no cards
  ruleset: {extends: alternate, buy_game_fee: ante_forfeited, no_game_pay_table: {straight: 4, flush: 5, full_house: 6, four_of_a_kind: 7, straight_flush: 8, royal_flush: 9}}
  dealer: Ah Jd 9c 5s 3h
  draws: 2d
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: bet; buy_game}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet; buy_game}
  net: [-10.00, -10.00]

- name: a fold wins nothing, and needs no cards
  ruleset: *rising
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00, -10.00]

- name: the odds apply to the playing ante, under the cap
  ruleset: *rising
  table: {max_ante: 100, max_payout: 450}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 150, cards: 4s 5h 6d 7c 8s, play: bet, ruling: trim}
    - {ante: 150, cards: 4c 5d 6h 7d 8c, play: bet, ruling: stands}
  net: [400.00, 450.00]
