- name: royal and straight flush, capped together
  table: {max_payout: 2500}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ks Qs Js Ts, play: buy_sixth 9s; bet}
  net: [2490.00]

- name: a payout exactly at the cap is whole
  table: {max_payout: 60}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [60.00]

- name: insurance and a bought win share the cap
  table: {max_payout: 150}
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2d, play: buy_sixth 7d; bet; insure 70; buy_game}
  net: [130.00]

- name: a payout a cent above the cap loses that cent
  table: {max_payout: 59.99}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [59.99]
  rules: [ante_on_win, pay_table, max_payout]
  says: so 0.01 is taken off

- name: each box has its own cap
  table: {max_payout: 50}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: P, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, player: P, cards: 8s 8h 8c 7d 4s, play: bet}
  net: [50.00, 50.00]

- name: lost insurance makes no room under the cap
  table: {max_payout: 50}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30}
  net: [20.00]
  rules: [ante_on_win, pay_table, insurance_if_dealer_qualifies, max_payout]

- name: the cap trims an ante paid for no game
  table: {max_payout: 4}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet}
  net: [4.00]
  rules: [no_game, no_game, max_payout]

- name: the smallest win counts toward the cap
  ruleset: alternate
  table: {max_payout: 10}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 0.00000001}
  net: [10.00]

- name: the insurance limit ignores the cap
  table: {max_payout: 20}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30}
  net: [20.00]
