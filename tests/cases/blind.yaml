- name: blind insurance over the limit wins up to it
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: insure 50; bet}
  net: [40.00]
  staked: [80.00]

- name: blind insurance over the limit loses up to it
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: insure 50; bet}
  net: [30.00]
  staked: [80.00]

- name: a blind box insures before its sixth card
  ruleset: {extends: classic, blind_actions: [insure, buy_sixth]}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh 8c 7c 2s, play: insure 20; buy_sixth Qc; bet}
  net: [20.00]
  staked: [60.00]

- name: blind insurance under the minimum
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: insure 5; bet}
  refused: [insurance_out_of_limits /boxes/0/actions/0/amount]

- name: an open box insures before its sixth card
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: insure 10; buy_sixth Jh; bet}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: blind insurance at the limit has no excess
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: bet; insure 30}
  net: [40.00]
  rules: [no_game, no_game, insurance_wins]

- name: blind insurance a cent over the limit gets the cent back
  table: {max_payout: 39}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: bet; insure 30.01}
  net: [39.00]
  lines:
    - ante won 10.00 10.00 no_game
    - bet returned 20.00 0.00 no_game
    - insurance won 30.00 30.00 insurance_wins
    - excess returned 0.01 0.00 blind_insurance
    - cap adjustment 0.00 -1.00 max_payout

- name: blind insurance over the limit plays in full if it stands
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: bet; insure 50, ruling: stands}
  net: [60.00]

- name: a trimmed blind box has one excess
  table: {max_ante: 10}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 12, blind: true, cards: Qs Qh Qc 7c 2s, play: bet; insure 50, ruling: trim}
  net: [40.00]
  staked: [86.00]
  rules: [no_game, no_game, insurance_wins, trim]

- name: blind insurance of exactly the minimum
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: insure 10; bet}
  net: [20.00]

- name: too little blind insurance on a weak hand comes back
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: 8s 8h 4c 5d Ts, play: insure 0.01; bet}
  net: [10.00]

- name: blind insurance at a minimum that is above the hand's limit
  ruleset: {extends: classic, insurance_min_antes: 4}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: insure 40; bet}
  net: [40.00]

- name: the blind limit follows insurance_covers
  ruleset: {extends: classic, insurance_covers: first_combination}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc As Ks, play: insure 40; bet}
  net: [40.00]

- name: blind insurance is judged on the cards left by two exchanges
  ruleset: &draws {extends: classic, blind_actions: [insure, exchange, buy_sixth], exchange_fees: [1, 1]}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: insure 30; exchange 2s for 4d; exchange Qs for 8d; bet}
  net: [-10.00]
  rules: [no_game, exchange_fees, exchange_fees, no_game, blind_insurance]

- name: a blind box that insured first cannot fold
  ruleset: *draws
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: insure 30; buy_sixth 4d; fold}
  refused: [action_out_of_order /boxes/0/actions/2]

- name: a blind box that insured first cannot insure again
  ruleset: *draws
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: insure 10; buy_sixth 4d; bet; insure 10}
  refused: [action_out_of_order /boxes/0/actions/3]

- name: a blind box cannot insure between two draws
  ruleset: *draws
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: exchange 2s for 4d; insure 10; exchange 4d for 8d; bet}
  refused: [action_out_of_order /boxes/0/actions/2]

- name: insuring first does not allow a draw that the house forbids
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: insure 10; buy_sixth 4d; bet}
  refused: [action_not_allowed_blind /boxes/0/actions/1]
