"""The HTML statement on paper and on a phone, in real browsers."""

import re
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from russian_poker.statements.html import statement_html, statements_html
from tests.support.dealing import random_round, random_ruleset, record_rightly
from tests.support.paper import print_on, sheets_of, smallest_type
from tests.support.referee import written
from tests.support.seeds import SEED
from tests.support.service import example
from tests.support.statements import (
    FIGURES,
    against_a_pair,
    answer_to,
    jack_high,
    three_queens,
    words_of,
)

pytest_plugins = ["tests.support.browsers"]

BOX_TITLES = {
    "en": r"(?m)^Box \d(?: \(blind\))?(?:, player| [A-Z]|$)",
    "ru": r"(?m)^Бокс \d(?: \(втёмную\))?(?:, игрок| [А-Я]|$)",
}
STAKED = {"en": "Staked", "ru": "Поставлено"}
# Each figure that is not wholly on one line and within the window.
BROKEN_FIGURES = """figure => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
  while (texts.nextNode()) {
    for (const found of texts.currentNode.data.matchAll(new RegExp(figure, "g"))) {
      const range = new Range();
      range.setStart(texts.currentNode, found.index);
      range.setEnd(texts.currentNode, found.index + found[0].length);
      const [first, ...more] = range.getClientRects();
      const split = more.some(part => part.top != first.top);
      if (split || first?.right > innerWidth) broken.push(found[0]);
    }
  }
  return broken;
}"""


def high_stakes(boxes):
    """Antes of six digits. Every other box is mispaid, and with an odd count one is irregular."""
    rng = Random(SEED)
    round = random_round(rng, random_ruleset(rng) | {"max_boxes": 8}, boxes, lucky=True)
    round["table"] = {"max_payout": "none", "min_ante": "100000"}
    for box in round["boxes"]:
        scale = rng.randint(100_000, 999_000) // Fraction(box["ante"]) + 1
        for holder in box, *box["actions"]:
            for stake in holder.keys() & {"ante", "bonus", "amount"}:
                holder[stake] = written(Fraction(holder[stake]) * scale)
    record_rightly(rng, round)
    for box in round["boxes"][::2]:
        box["recorded"] = {"net": 0}
    if boxes % 2:
        round["boxes"][-1]["ante"] = "99999.50"
    return round


@pytest.fixture(params=["en", "ru"])
def lang(request):
    return request.param


def statement(service, round, lang="en"):
    reply = service.post(f"/v1/audits?format=html&lang={lang}", round)
    assert reply.status == 200, reply.text
    return reply.text


@pytest.mark.parametrize("boxes", range(1, 9))
def test_on_paper_no_figure_is_split_and_no_type_is_under_eight_points(page, service, boxes, lang):
    markup = statement(service, high_stakes(boxes), lang)
    page.set_content(markup)
    pdf = print_on(page)
    sheets = sheets_of(pdf)
    figures = Counter(re.findall(FIGURES[lang], words_of(markup)))
    assert any(re.fullmatch(r"\d{3}\D\d{3}\D\d+", figure) for figure in figures)
    # A PDF does not say which of its spaces could not break.
    printed = "\n".join(sheets).replace("\xa0", " ")
    shown = words_of(markup).replace("\xa0", " ")
    for figure in (each.replace("\xa0", " ") for each in figures):
        assert printed.count(figure) == shown.count(figure), figure
    assert 8 <= smallest_type(pdf) < 10
    # A box ends on the sheet where it begins.
    begun = [len(re.findall(BOX_TITLES[lang], sheet)) for sheet in sheets]
    assert begun == [sheet.count(STAKED[lang]) for sheet in sheets]
    assert sum(begun) == boxes


@pytest.mark.parametrize("round_id", ["T1-55", None])
def test_every_sheet_has_the_rounds_id_or_else_its_digest(page, service, round_id, lang):
    round = high_stakes(7) | {"round_id": round_id}
    page.set_content(statement(service, round, lang))
    sheets = sheets_of(print_on(page))
    name = round_id or service.post("/v1/audits", round).json["round_digest"][:19]
    assert len(sheets) > 1
    assert all(name in sheet for sheet in sheets)


def test_statements_in_one_page_each_start_a_sheet(page):
    rounds = [example("dispute.json") | {"round_id": f"T1-{number}"} for number in (55, 56)]
    page.set_content(statements_html([*map(answer_to, rounds)]))
    ids = [set(re.findall(r"T1-\d+", sheet)) for sheet in sheets_of(print_on(page))]
    assert ids == [{"T1-55"}, {"T1-56"}]


@pytest.mark.parametrize("operation", ["settle", "audit"])
def test_billions_and_long_names_stay_whole_at_any_width(page, operation, lang):
    names = ["Abdurakhmonova", "Константинопольский", "VIP-12"]
    for ante in 1_250_000, 125_000_000, 125_000_000_000:
        stakes = {"ante": ante, "recorded": {"total_return": ante}}
        round = against_a_pair(
            three_queens(player=names[0], **stakes),
            jack_high(player=names[1], **stakes),
            three_queens(3, player=names[2], cards="As Ks Ts 9s 8s", **stakes),
        )
        if operation == "audit":
            round["boxes"][2]["actions"] = [{"type": "bet", "amount": 3 * ante}]
        page.set_content(statement_html(answer_to(round, operation), lang))
        # The narrowest phone, a usual one, the narrowest table of balances, and A4.
        for media, width in ("screen", 320), ("screen", 390), ("screen", 712), ("print", 718):
            page.emulate_media(media=media)
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(BROKEN_FIGURES, "|".join([FIGURES[lang], *names])) == []
            assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_an_ordinary_dispute_takes_one_sheet(page, service, paper, lang):
    page.set_content(statement(service, example("dispute.json"), lang))
    assert len(sheets_of(print_on(page, paper))) == 1


@pytest.mark.parametrize("width", [320, 390])
def test_on_a_screen_no_figure_is_split_and_nothing_overflows(page, service, width, lang):
    page.set_viewport_size({"width": width, "height": 800})
    long = "W" * 128
    wordy = against_a_pair(
        three_queens(player=long, reason=long, ante="999999999.99", recorded={"net": 0}),
        jack_high(),
        round_id=long,
        labels={long: long},
    )
    for round in example("dispute.json"), high_stakes(7), wordy:
        page.set_content(statement(service, round, lang))
        assert page.evaluate(BROKEN_FIGURES, FIGURES[lang]) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_right_to_left_name_does_not_draw_the_amount_to_its_left(page, service):
    page.set_viewport_size({"width": 1000, "height": 800})
    page.set_content(
        statement(service, against_a_pair(three_queens(player="שרה", recorded={"net": 70})))
    )
    lefts = page.locator("#verdict span").evaluate("""({ firstChild: text }) =>
      ["שרה", "owes", "10.00", "EUR"].map(word => {
        const range = new Range();
        range.setStart(text, text.data.indexOf(word));
        range.setEnd(text, text.data.indexOf(word) + word.length);
        return range.getBoundingClientRect().left;
      })""")
    assert lefts == sorted(lefts)


def test_only_a_win_and_a_fully_checked_round_are_green(page, service):
    def is_green(selector):
        colour = page.locator(selector).evaluate("element => getComputedStyle(element).color")
        red, green, _ = map(int, re.findall(r"\d+", colour))
        return green > 2 * red

    won, lost = three_queens(recorded={"net": 60}), jack_high(recorded={"net": -30})
    page.set_content(statement(service, against_a_pair(won, lost)))
    assert is_green("#verdict strong")
    assert is_green(".box:first-child .outcome")
    assert not is_green(".box:last-child .outcome")
    page.set_content(statement(service, against_a_pair(won, jack_high())))
    assert not is_green("#verdict strong")
