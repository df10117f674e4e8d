- name: pair and ace-king in five cards (classic)
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ks Kh 7c 4s, play: bet}
  net: [40.00]

- name: pair and ace-king in five cards (alternate)
  ruleset: alternate
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ks Kh 7c 4s, play: bet}
  net: [30.00]

- name: three pairs are two pair twice (classic)
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 8s 8h 7c 7d 4s, play: buy_sixth 4h; bet}
  net: [70.00]

- name: three pairs are two pair twice (alternate)
  ruleset: alternate
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 8s 8h 7c 7d 4s, play: buy_sixth 4h; bet}
  net: [70.00]

- name: ace-king inside two pair is no second
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ah Ks Kh 4d, play: bet}
  net: [40.00]

- name: ace-king inside a flush is no second
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ks 8s 7s 4s, play: bet}
  net: [100.00]

- name: four kings and an ace
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Ks Kh Kd Kc As, play: bet}
  net: [420.00]

- name: two sets are two full houses
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 8s 8h 8d 4c 4d, play: buy_sixth 4h; bet}
  net: [270.00]

- name: a straight and a flush are no straight flush
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 9c Th Jh Qh Kh, play: buy_sixth 2h; bet}
  net: [170.00]

- name: a paired straight is two straights
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: buy_sixth 8h; bet}
  net: [150.00]

- name: a paired straight where it is straight and pair
  ruleset: {extends: classic, paired_straight: straight_and_pair}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: buy_sixth 8h; bet}
  net: [90.00]

- name: a pair of aces and a king
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ah Kc 7c 4s, play: bet}
  net: [40.00]
  rules: [ante_on_win, pay_table, second_combination]

- name: ace-king inside the highest straight is no second
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Kh Qc Jc Ts, play: bet}
  net: [80.00]

- name: a flush and a pair
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Ks Js 8s 7s 4s, play: buy_sixth 8h; bet}
  net: [110.00]

- name: six cards of one suit are two flushes
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Ks Js 8s 7s 4s, play: buy_sixth 2s; bet}
  net: [190.00]

- name: a low straight and ace-king
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As 2h 3d 4c 5s, play: buy_sixth Kh; bet}
  net: [90.00]

- name: a long straight is two straights in every house
  ruleset: {extends: classic, paired_straight: straight_and_pair}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: buy_sixth 9s; bet}
  net: [150.00]

- name: a paired straight flush keeps its straight
  ruleset: {extends: classic, paired_straight: straight_and_pair}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 4h 5h 6h 7h 8h, play: buy_sixth 8s; bet}
  net: [1070.00]

- name: the pair of a paired straight is put down to that option
  ruleset: {extends: classic, paired_straight: straight_and_pair}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: buy_sixth 5s; bet}
  net: [90.00]
  rules: [ante_on_win, sixth_card_fee, pay_table, paired_straight]
  says: pair (5s 5h)

- name: the second combination is the highest, not the best paid
  ruleset: {extends: classic, pay_table: {ace_king: 30}}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 9s Ts Js Qs As, play: buy_sixth Kh; bet}
  net: [170.00]

- name: a second combination is not paid on a tie
  dealer: Ac Ad Kd 7h 4d
  boxes:
    - {ante: 10, cards: As Ah Kc 7c 4s, play: bet}
  net: [0.00]
  rules: [push, push]

- name: a house that splits a paired straight still pays a full house twice
  ruleset: {extends: classic, paired_straight: straight_and_pair}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 7s, play: buy_sixth 7d; bet}
    - {ante: 10, cards: 8s 8h 8c 4c 4s, play: buy_sixth 8d; bet}
  net: [270.00, 530.00]
