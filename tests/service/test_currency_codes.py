"""The service holds the currency codes itself, so that it needs no Babel to run."""

from babel.numbers import list_currencies

from russian_poker.rows.amounts import CURRENCY_CODES


def test_the_currency_codes_are_those_that_babel_knows():
    assert list_currencies() == CURRENCY_CODES
