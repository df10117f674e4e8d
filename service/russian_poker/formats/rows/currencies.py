"""The currency marked beside an amount. It never enters a round, but it must not be mixed."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

Codes: TypeAlias = frozenset[str]  # The currencies that a mark may stand for.

# A sign agrees with every code that uses it.
_SIGNS = {
    "р руб рубль рубля рубли рублей": "RUB BYN RUR BYR",
    "₽ rub российскийрубль": "RUB RUR",
    "br белруб белорусскийрубль": "BYN BYR",
    "₴ грн": "UAH",
    "₸ тг тенге": "KZT",
    "сум сўм": "UZS",
    "сом \u20c0": "KGS",
    "֏ драм": "AMD",
    "₾ лари": "GEL",
    "₼ манат": "AZN TMT",
    "лей lei": "MDL RON",
    "лв": "BGN",
    "€ евро eur euro": "EUR",
    "$": "USD CAD AUD NZD HKD SGD TWD MOP MXN ARS BRL CLP COP DOP UYU BSD BBD JMD TTD XCD NAD",
    "us$ долл доллар доллары долларсша usd": "USD",
    "a$ au$": "AUD",
    "c$ ca$": "CAD",
    "nz$": "NZD",
    "hk$": "HKD",
    "s$ sg$": "SGD",
    "nt$": "TWD",
    "mx$": "MXN",
    "r$": "BRL",
    "£": "GBP EGP GIP LBP",
    "¥": "JPY CNY",
    "zł": "PLN",
    "kč": "CZK",
    "₺": "TRY",
    "₹": "INR",
    "₨": "INR PKR LKR NPR MUR",
    "₪": "ILS",
    "₩": "KRW",
    "₫": "VND",
    "₱": "PHP",
    "฿": "THB",
    "₮": "MNT",
    "₦": "NGN",
    "₭": "LAK",
    "₡": "CRC",
    "₲": "PYG",
    "₵": "GHS",
    "₿ btc": "BTC",
    "eth": "ETH",
    "usdt": "USDT",
}
_CODES = {sign: frozenset(_SIGNS[signs].split()) for signs in _SIGNS for sign in signs.split()}

# Letters and signs, known or not. Only a Cyrillic word takes a full stop, since "$.50" is a half.
MARK = re.compile(r"(?:[а-яўА-Я]+\.? ?)+|(?:[^\W\d_]|[$¢-¥֏฿\u20a0-\u20c0])+")


@lru_cache(maxsize=256)
def codes_of(mark: str) -> Codes:
    """Empty if it names no currency."""
    if codes := _CODES.get(re.sub(r"[. ]", "", mark).lower()):
        return codes
    if re.fullmatch("[A-Z]{3}", mark):
        from babel.numbers import is_currency  # Slow to import.

        return frozenset([mark] if is_currency(mark) else [])
    return frozenset()


@lru_cache(maxsize=16_384)
def mark_of(amount: str) -> str | None:
    found = MARK.search(amount)
    return found[0].strip() if found and codes_of(found[0]) else None


def agree(marks: Iterable[str]) -> bool:
    """Whether they could all be one currency. A mark that we do not know agrees with itself."""
    codes = [codes_of(mark) or frozenset([mark.upper()]) for mark in marks]
    return not codes or bool(frozenset.intersection(*codes))
