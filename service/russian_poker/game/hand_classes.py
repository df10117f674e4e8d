"""Every five cards of the deck, in the classes that no side bet can tell apart.

Two hands are of one class if they have the same category and fit the same bonus categories. The
tests count the classes afresh, and fail if a side bet pays two hands of one class differently.
"""

from russian_poker.game.cards import Card, Cards


def cards_of(names: str) -> Cards:
    return tuple(map(Card, names.split()))


# One hand of each class, and the number of hands in it. The categories run from low to high.
HAND_CLASSES: dict[Cards, int] = {
    cards_of("Ks Jh 9d 8c 7s"): 1_068_480,
    cards_of("Kh Jh 9d 8d 7h"): 66_780,
    cards_of("As Kh Jd 9c 7s"): 115_200,
    cards_of("As Kh Qd 9c 7s"): 42_240,
    cards_of("Ah Kh Jd 9d 7h"): 7_200,
    cards_of("Ah Kh Qd 9d 7h"): 2_640,
    cards_of("9s 9h Kd Jc 7s"): 1_037_760,
    cards_of("9h 9d Kd Jh 7h"): 45_120,
    cards_of("As Ah Kd Qs 7c"): 14_720,
    cards_of("Ah Ad Kd Qh 7h"): 640,
    cards_of("Js Jh 8d 8c 7s"): 119_280,
    cards_of("Jh Jd 8h 8d 7h"): 3_408,
    cards_of("Ks Kh Qd Qs Jc"): 420,
    cards_of("As Ah Kd Kc Qs"): 420,
    cards_of("Kh Kd Qh Qd Jh"): 12,
    cards_of("Ah Ad Kh Kd Qh"): 12,
    cards_of("8s 8h 8d Kc 7s"): 54_528,
    cards_of("Ks Kh Kd Qs Jc"): 192,
    cards_of("As Ah Ad Kc Qs"): 192,
    cards_of("Js Th 9d 8c 7s"): 8_640,
    cards_of("As Kh Qd Jc Ts"): 960,
    cards_of("Jh Th 9d 8d 7h"): 540,
    cards_of("Ah Kh Qd Jd Th"): 60,
    cards_of("Ks Js 9s 8s 7s"): 4_932,
    cards_of("As Ks Qs 9s 7s"): 176,
    cards_of("Ts Th Td 7c 7s"): 3_600,
    cards_of("Ks Kh Kd Jc Js"): 144,
    cards_of("9s 9h 9d 9c 7s"): 600,
    cards_of("Js Jh Jd Jc Ks"): 24,
    cards_of("Jh Th 9h 8h 7h"): 36,
    cards_of("As Ks Qs Js Ts"): 4,
}
