- name: a win after an exchange (classic)
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh 8c 7c 4s, play: exchange 8c 4s for Qc Jh; bet}
  net: [50.00]

- name: a win after an exchange (alternate)
  ruleset: alternate
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh 8c 7c 4s, play: exchange 8c 4s for Qc Jh; bet}
  net: [50.00]

- name: a second exchange costs more
  ruleset: {extends: classic, exchange_fees: [1, 2]}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ks 8s 7s 4h, play: exchange 4h for 5d; exchange 5d for 4s; bet}
  net: [70.00]

- name: a second exchange
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 2s for Jh; exchange Jh for Th; bet}
  refused: [invalid_exchange /boxes/0/actions/1]

- name: all five cards exchanged cost one ante
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Ks Jh 8c 7d 4s, play: exchange Ks Jh 8c 7d 4s for Qs Qh Qc 7c 2s; bet}
  net: [50.00]
  rules: [ante_on_win, exchange_fees, pay_table]

- name: an exchange of no cards
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange for; bet}
  refused: [invalid_exchange /boxes/0/actions/0/discard]

- name: a discard that is not in the hand
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c Kd for 4d 5d; bet}
  refused: [invalid_exchange /boxes/0/actions/0/discard/1]
  says: discards Kd, which is not in its hand (Qs Qh Qc 7c 2s)

- name: a discard named twice
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "Qs Qh Qc 7c ??", play: exchange 7c 7c for 4d 5d; fold}
  refused: [invalid_exchange /boxes/0/actions/0/discard/1]

- name: more cards drawn than discarded
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c for 4d 5d; bet}
  refused: [invalid_exchange /boxes/0/actions/0/draw]

- name: fewer cards drawn than discarded
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c 2s for 4d; bet}
  refused: [invalid_exchange /boxes/0/actions/0/draw]

- name: a second exchange after two cards
  ruleset: {extends: classic, exchange_fees: [1, 1]}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c 2s for 4d 5d; exchange 4d for 8d; bet}
  refused: [invalid_exchange /boxes/0/actions/1]

- name: a third exchange after one card and then two
  ruleset: {extends: classic, exchange_fees: [1, 1, 1]}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c for 4d; exchange 4d 2s for 8d 5d; exchange 5d for Td; bet}
  refused: [invalid_exchange /boxes/0/actions/2]

- name: a second exchange may be of several cards
  ruleset: {extends: classic, exchange_fees: [0, 3]}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c for 4d; exchange 4d 2s for 8d 8s; bet}
  net: [110.00]

- name: exchanges beyond the first too many are the same fault
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c for 4d; exchange 4d 2s for 8d 5d; exchange 5d for Td; bet}
  refused: [invalid_exchange /boxes/0/actions/1]

- name: a later discard is not judged after a bad exchange
  ruleset: {extends: classic, exchange_fees: [1, 1]}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange Kd for 4d; exchange Jd for 8d; bet}
  refused: [invalid_exchange /boxes/0/actions/0/discard/0]

- name: a box draws the card that it discarded
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c for 7c; bet}
  refused: [duplicate_card /boxes/0/actions/0/draw/0]
  says: as card 4 of box 1's hand and as card 1 of box 1's draw

- name: an exchange too many is one fault, however large the last
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c 2s for 4d 5d; exchange 4d for 8d; bet}
  refused: [invalid_exchange /boxes/0/actions/1]

- name: an exchange forfeits the ante under alternate
  ruleset: alternate
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c for 4d; bet}
  net: [50.00]
  rules: [ante_on_win, exchange_fees, pay_table]

- name: after a bad exchange a named discard is not taken for a dealt card
  ruleset: {extends: classic, exchange_fees: [1, 1]}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: "exchange ?? for 4d 5d; exchange 9h for 6d; fold"}
  refused: [invalid_exchange /boxes/0/actions/0/draw]
