- name: three of a kind wins (classic)
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [60.00]

- name: three of a kind wins (alternate)
  ruleset: alternate
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [70.00]

- name: the dealer has no game (classic)
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 8s 7h 4c 3d 2s, play: bet}
  net: [10.00]

- name: the dealer has no game (alternate)
  ruleset: alternate
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 8s 7h 4c 3d 2s, play: bet}
  net: [10.00]

- name: no game after a sixth card (classic)
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 8s 7h 4c 3d 2s, play: buy_sixth Qh; bet}
  net: [0.00]

- name: no game after a sixth card (alternate)
  ruleset: alternate
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 8s 7h 4c 3d 2s, play: buy_sixth Qh; bet}
  net: [0.00]

- name: a fold after a sixth card loses ante and fee
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Js 8h 7c 4d 3s, play: buy_sixth 5h; fold}
  net: [-20.00]

- name: a tie hands everything back
  dealer: Ac Kd 9h 5s 2d
  boxes:
    - {ante: 100, cards: As Kh 9d 5c 2s, play: bet}
  net: [0.00]

- name: ace-king wins on the last kicker
  dealer: Ac Kd 9h 5s 2d
  boxes:
    - {ante: 10, cards: As Kh 9d 5c 3s, play: bet}
  net: [20.00]

- name: equal pairs go to the kicker
  dealer: 5h 5s Ks 9c 7s
  boxes:
    - {ante: 10, cards: 5c 5d Qs 9d 7h, play: bet}
  net: [-30.00]

- name: the ace-low straight loses to six high
  dealer: 2c 3d 4s 5h 6c
  boxes:
    - {ante: 10, cards: As 2d 3c 4h 5s, play: bet}
  net: [-30.00]

- name: a straight does not wrap
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Kh As 2h 3s, play: bet}
  net: [-30.00]

- name: cents stay exact
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 19.99, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [119.94]

- name: a flush among six cards, whichever is the odd one
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 3d Ks Js 8s 7s, play: buy_sixth 4s; bet}
    - {ante: 10, cards: Kh 4d Jh 8h 7h, play: buy_sixth 3h; bet}
  net: [90.00, 90.00]
