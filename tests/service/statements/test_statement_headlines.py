"""The top of a statement says who owes whom and why, and carries every doubt."""

import re

import pytest

from tests.support.service import example
from tests.support.statements import against_a_pair, flowing, jack_high, three_queens, words_of


def net(amount):
    return {"recorded": {"net": amount}}


HEADLINES = {
    "Correct. Nothing is owed.": [three_queens(**net(60)), jack_high(**net(-30))],
    "Mispaid. The house owes 20.00 EUR to P-7.": [three_queens(**net(40))],
    "Mispaid. P-7 owes the house 4,940.00 EUR.": [three_queens(**net(5000))],
    "Mispaid. The player on box 1 owes the house 10.00 EUR.": [
        three_queens(player=None, **net(70))
    ],
    "Mispaid. anna owes the house 10.00 EUR.": [three_queens(player="anna", **net(70))],
    # A player's underpayments add up, and no overpayment is set off against them.
    "Mispaid. The house owes 25.00 EUR to P-7.": [three_queens(**net(40)), jack_high(**net(-35))],
    "Mispaid. On box 1, the house owes 5.00 EUR to P-7. On box 2, P-7 owes the house 5.00 EUR.": [
        three_queens(**net(55)),
        jack_high(**net(-25)),
    ],
    "Mispaid. The house owes 5.00 EUR to P-7. P-8 owes the house 5.00 EUR.": [
        three_queens(**net(55)),
        jack_high(player="P-8", **net(-25)),
    ],
    # A payout shows a debt in winnings, which is never set against a whole one.
    "Mispaid. The house owes 60.00 EUR in winnings to P-7. "
    "Only the winnings were checked on box 1.": [three_queens(recorded={"payout": 0})],
    "Mispaid. On box 1, the house owes 5.00 EUR to P-7. On box 2, P-7 owes the house 5.00 EUR in "
    "winnings. Only the winnings were checked on box 2.": [
        three_queens(**net(55)),
        jack_high(recorded={"payout": 5}),
    ],
    # Doubts.
    "Partly checked. Box 2 was not checked.": [three_queens(**net(60)), jack_high()],
    "Partly checked. Only the winnings were checked on box 1.": [
        three_queens(recorded={"payout": 60})
    ],
    "Mispaid. On box 1, the house owes 20.00 EUR to P-7. Box 2 was not checked.": [
        three_queens(**net(40)),
        jack_high(),
    ],
    "In doubt. Box 1 may have been paid correctly.": [three_queens(**net(90))],
    "Mispaid. On box 2, P-7 owes the house 5.00 EUR. Box 1 may have been paid correctly.": [
        three_queens(**net(90)),
        jack_high(**net(-25)),
    ],
    "Irregular. On box 1, the house owes 20.00 EUR to P-7. Box 2 needs a ruling.": [
        three_queens(**net(40)),
        jack_high(actions=[]),
    ],
    # A box that never acted can only be void, or forfeit its ante of 10.
    "Irregular. Whatever the ruling on box 2, the house owes the player at least 20.00 EUR. "
    "Box 2 needs a ruling.": [jack_high(actions=[], **net(-30))],
    # As placed, a bet of 30 wins 90.
    "Irregular. Whatever the ruling on box 1, the player owes the house at least 10.00 EUR. "
    "Box 1 needs a ruling.": [three_queens(actions=[{"type": "bet", "amount": 30}], **net(100))],
    "Irregular. The record must be corrected.": [three_queens(**net(60)), jack_high(1)],
}


def top(service, form, round, path="/v1/audits"):
    """The headline, and the reasons under it."""
    statement = service.post(f"{path}?format={form}", round).text
    if form == "html":
        section = re.search(r'(?s)<section class="headline.*?</section>', statement)[0]
        return [*map(words_of, re.findall(r"(?s)<p\b.*?</p>", section))]
    paragraph = statement.split("=\n", 1)[1].split("\n\n")[0]
    headline, *reasons = map(flowing, paragraph.split("\n  - "))
    status, rest = headline.split(".", 1)
    return [f"{status.capitalize()}.{rest}", *reasons]


pytestmark = [pytest.mark.quick, pytest.mark.parametrize("form", ["text", "html"])]


@pytest.mark.parametrize("headline", HEADLINES)
def test_the_headline(service, form, headline):
    assert top(service, form, against_a_pair(*HEADLINES[headline]))[0] == headline


def test_the_likely_reason_follows(service, form):
    assert top(service, form, example("dispute.json")) == [
        "Mispaid. The house owes 200.00 EUR to P-1.",
        "Box 1 was underpaid by 200.00. The figure fits if the table left out the second "
        "combination, straight (9♥ 8♣ 7♥ 6♥ 5♥), worth 200.00.",
        "Box 2 was paid correctly.",
    ]


def test_a_second_mistake_that_fits_is_mentioned(service, form):
    """The sixth card's fee of 10 was handed back, or else the ante of 10 was paid."""
    actions = [{"type": "buy_sixth", "card": "8s"}, {"type": "bet"}]
    round = against_a_pair(three_queens(actions=actions, recorded={"total_return": 100}))
    assert top(service, form, round)[1].endswith("Another mistake would give the same figure.")


def test_what_no_ruling_can_confirm_is_no_debt(service, form):
    round = against_a_pair(three_queens(cards="Qs Qh Qc 7c 2d", **net(60)))
    headline, _, unverified = top(service, form, round)
    assert headline == "Irregular. Box 1 needs a ruling."
    assert unverified.startswith("Box 1 was paid 60.00 more than if it were void")


def test_no_reason_is_made_up(service, form):
    reason = top(service, form, against_a_pair(three_queens(**net("60.01"))))[1]
    assert reason == "Box 1 was overpaid by 0.01. No single known mistake explains it."


def test_a_figure_in_another_measure_gives_both_readings(service, form):
    reason = top(service, form, against_a_pair(three_queens(**net(90))))[1]
    assert "recorded the total return of 90.00 as the net" in reason
    assert reason.endswith("If the record is right after all, the player owes the house 30.00 EUR.")


def test_another_measure_is_mentioned_even_when_a_mispayment_fits_too(service, form):
    """A loss recorded as 0 is a push, or else the right total return."""
    headline, reason = top(service, form, against_a_pair(jack_high(**net(0))))
    assert headline == "Mispaid. P-7 owes the house 30.00 EUR."
    assert "another reading. The figure fits if the table paid rightly, but recorded the" in reason


def test_a_currency_that_ends_in_a_point_ends_the_sentence(service, form):
    round = against_a_pair(three_queens(**net(70)), currency="грн.")
    assert top(service, form, round)[0] == "Mispaid. P-7 owes the house 10.00 грн."


def test_a_void_round_says_so_first(service, form):
    round = against_a_pair(jack_high(**net(-30)), ruling="void")
    audited = top(service, form, round)[0]
    assert audited == "Ruled on. The round is void. The house owes 30.00 EUR to P-7."
    assert top(service, form, round, "/v1/settlements") == ["Void. Every stake and fee comes back."]
