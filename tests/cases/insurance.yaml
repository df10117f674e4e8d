- name: an insured hand wins (classic)
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30}
  net: [30.00]

- name: an insured hand wins (alternate)
  ruleset: alternate
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30}
  net: [40.00]

- name: an insured hand loses (classic)
  dealer: Kd Td 8d 6d 3d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: insure 30; bet}
  net: [-30.00]

- name: an insured hand loses (alternate)
  ruleset: alternate
  dealer: Kd Td 8d 6d 3d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: insure 30; bet}
  net: [-60.00]

- name: an insured straight ties (classic)
  dealer: 9d 8d 7h 6h 5d
  boxes:
    - {ante: 10, cards: 9s 8s 7c 6c 5s, play: bet; insure 40}
  net: [0.00]

- name: an insured straight ties (alternate)
  ruleset: alternate
  dealer: 9d 8d 7h 6h 5d
  boxes:
    - {ante: 10, cards: 9s 8s 7c 6c 5s, play: bet; insure 40}
  net: [-40.00]

- name: insurance wins (classic)
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30}
  net: [40.00]

- name: insurance wins (alternate)
  ruleset: alternate
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30}
  net: [40.00]

- name: insurance covers both combinations
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc Qd 7c, play: buy_sixth 7d; bet; insure 270}
  net: [270.00]

- name: blind insurance on a weak hand comes back
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: 8s 7h 4c 3d 2s, play: bet; insure 10}
  net: [10.00]

- name: insurance a cent too high
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30.01}
  refused: [insurance_out_of_limits /boxes/0/actions/1/amount]

- name: insurance below the ante
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 9.99}
  refused: [insurance_out_of_limits /boxes/0/actions/1/amount]

- name: insuring two pair
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh 7d 7c 2s, play: bet; insure 10}
  refused: [insurance_hand_too_weak /boxes/0/actions/1]

- name: insurance of exactly one ante
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 10}
  net: [20.00]
  rules: [no_game, no_game, insurance_wins]

- name: the limit is given with its figures
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: insure 45; bet}
  refused: [insurance_out_of_limits /boxes/0/actions/0/amount]
  says: Insurance of 45.00 is above the limit of 30.00, half of the 60.00 that three of a kind would win

- name: ace-king raises the limit under classic
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc As Ks, play: bet; insure 40}
  net: [50.00]

- name: ace-king does not raise the limit under alternate
  ruleset: alternate
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc As Ks, play: bet; insure 30.01}
  refused: [insurance_out_of_limits /boxes/0/actions/1/amount]

- name: a paired straight that counts as a pair has the lower limit
  ruleset: {extends: classic, paired_straight: straight_and_pair}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: buy_sixth 8h; bet; insure 50.01}
  refused: [insurance_out_of_limits /boxes/0/actions/2/amount]

- name: the whole payout is the most that any house insures
  ruleset: {extends: classic, insurance_max: full_payout}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 60.01}
  refused: [insurance_out_of_limits /boxes/0/actions/1/amount]
  says: all of the 60.00

- name: blind insurance on a weak hand has no limit
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, blind: true, cards: 8s 8h 4c 5d Ts, play: insure 5000; bet}
  net: [20.00]
  rules: [ante_on_win, pay_table, blind_insurance]

- name: insurance wins although the bought game beats the box
  dealer: Ks 9h 7h 4h 3h
  draws: 2h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30; buy_game}
  net: [-10.00]
  rules: [lose, lose, insurance_wins, buy_game_fee]

- name: insurance that is not offered has no limit to break
  ruleset: {extends: classic, offered_actions: []}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 99}
  refused: [action_not_offered /boxes/0/actions/1]

- name: a hand left unknown by a bad exchange is not judged for insurance
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh 8c 7c 2s, play: exchange Kd for 4d; bet; insure 99}
  refused: [invalid_exchange /boxes/0/actions/0/discard/0]

- name: a hand left unknown by a late draw is not judged for insurance
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh 8c 7c 2s, play: bet; insure 30; buy_sixth Qc}
  refused: [action_out_of_order /boxes/0/actions/2]

- name: too much insurance stands beside insuring twice
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 99; insure 10}
  refused: [insurance_out_of_limits /boxes/0/actions/1/amount, action_out_of_order /boxes/0/actions/2]

- name: insurance on a fold is only out of order
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh 8c 7c 2s, play: insure 10; fold}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: insurance that comes back is still a line
  dealer: Kd Td 8d 6d 3d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30}
  net: [-30.00]
  rules: [lose, lose, insurance_if_dealer_qualifies]

- name: weak insurance comes back where the house says so
  ruleset: {extends: classic, insurance_on_weak_hand: returned}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 8s 8h 4c 3d 2s, play: bet; insure 999}
  net: [10.00]
  rules: [no_game, no_game, insurance_on_weak_hand]

- name: a late draw hides the hand even if more follows it
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh 8c 7c 2s, play: bet; insure 30; buy_sixth Qc; bet}
  refused: [action_out_of_order /boxes/0/actions/2]

- name: insurance on the first combination only
  ruleset: {extends: classic, insurance_covers: first_combination}
  dealer: Qh Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: As Ad Ac Kd 6s, play: bet; insure 30}
  net: [40.00]
  staked: [60.00]

- name: insurance that counts a second combination
  ruleset: {extends: classic, insurance_covers: first_combination}
  dealer: Qh Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: As Ad Ac Kd 6s, play: bet; insure 40}
  refused: [insurance_out_of_limits /boxes/0/actions/1/amount]

- name: an insured box buys a game
  ruleset: {extends: classic, buy_game_when_insured: false}
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30; buy_game}
  refused: [action_not_offered /boxes/0/actions/2]

- name: insurance a cent above the first combination's limit
  ruleset: {extends: classic, insurance_covers: first_combination, insurance_max: full_payout}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc As Ks, play: bet; insure 60.01}
  refused: [insurance_out_of_limits /boxes/0/actions/1/amount]

- name: an uninsured box buys a game beside an insured one that may not
  ruleset: {extends: classic, buy_game_when_insured: false}
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30}
    - {ante: 10, cards: 8s 8h 8c 7d 4s, play: bet; buy_game}
  net: [40.00, 50.00]

- name: insurance before the bet also bars a game, and no ruling lets it stand
  ruleset: {extends: classic, buy_game_when_insured: false}
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: insure 30; bet; buy_game, ruling: stands}
  refused: [action_not_offered /boxes/0/actions/2]

- name: insurance that follows an action out of order is not judged
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 8s 8h 4c 5d Ts, play: bet; bet; insure 10}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: insuring twice is only out of order, although an insured box may buy no game
  ruleset: {extends: classic, buy_game_when_insured: false}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 10; insure 10}
  refused: [action_out_of_order /boxes/0/actions/2]

- name: insurance that is both too much and too little is one fault
  ruleset: {extends: classic, insurance_min_antes: 4}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 35}
  refused: [insurance_out_of_limits /boxes/0/actions/1/amount]

- name: a bad exchange leaves the hand unknown although it was not offered
  ruleset: {extends: classic, offered_actions: [insure]}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 8s 8h 4c 5d Ts, play: exchange Kd for 4d; bet; insure 10}
  refused: [action_not_offered /boxes/0/actions/0, invalid_exchange /boxes/0/actions/0/discard/0]
