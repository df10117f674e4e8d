"""Amounts as people and spreadsheets write them, such as "1 250,50 ₽" or "($25)".

A currency's mark never enters a round. It is read so that two currencies are not added up.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from marshmallow import ValidationError

from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, Quoted, all_of, one_of, say, sentences
from russian_poker.rows.fields import AMOUNTS, Cells
from russian_poker.schemas.base import reject

Codes: TypeAlias = frozenset[str]  # The currencies that a mark may stand for.

# The codes of ISO 4217, past and present, as the Unicode CLDR lists them.
_CODE_LIST = """
    ADP AED AFA AFN ALK ALL AMD ANG AOA AOK AON AOR ARA ARL ARM ARP ARS ATS AUD AWG AZM AZN BAD BAM
    BAN BBD BDT BEC BEF BEL BGL BGM BGN BGO BHD BIF BMD BND BOB BOL BOP BOV BRB BRC BRE BRL BRN BRR
    BRZ BSD BTN BUK BWP BYB BYN BYR BZD CAD CDF CHE CHF CHW CLE CLF CLP CNH CNY COP COU CRC CSD CSK
    CUC CUP CVE CYP CZK DDM DEM DJF DKK DOP DZD ECS ECV EEK EGP ERN ESA ESB ESP ETB EUR FIM FJD FKP
    FRF GBP GEK GEL GHC GHS GIP GMD GNF GNS GQE GRD GTQ GWE GWP GYD HKD HNL HRD HRK HTG HUF IDR IEP
    ILP ILR ILS INR IQD IRR ISJ ISK ITL JMD JOD JPY KES KGS KHR KMF KPW KRH KRO KRW KWD KYD KZT LAK
    LBP LKR LRD LSL LTL LTT LUC LUF LUL LVL LVR LYD MAD MAF MCF MDC MDL MGA MGF MKD MKN MLF MMK MNT
    MOP MRO MRU MTL MTP MUR MVP MVR MWK MXN MXP MXV MYR MZE MZM MZN NAD NGN NIC NIO NLG NOK NPR NZD
    OMR PAB PEI PEN PES PGK PHP PKR PLN PLZ PTE PYG QAR RHD ROL RON RSD RUB RUR RWF SAR SBD SCR SDD
    SDG SDP SEK SGD SHP SIT SKK SLE SLL SOS SRD SRG SSP STD STN SUR SVC SYP SZL THB TJR TJS TMM TMT
    TND TOP TPE TRL TRY TTD TWD TZS UAH UAK UGS UGX USD USN USS UYI UYP UYU UYW UZS VEB VED VEF VES
    VND VNN VUV WST XAD XAF XAG XAU XBA XBB XBC XBD XCD XCG XDR XEU XFO XFU XOF XPD XPF XPT XRE XSU
    XTS XUA XXX YDD YER YUD YUM YUN YUR ZAL ZAR ZMK ZMW ZRN ZRZ ZWD ZWG ZWL ZWR
"""
CURRENCY_CODES = frozenset(_CODE_LIST.split())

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


DecimalMark: TypeAlias = Literal["point", "comma"]

_PAD = r"[\s¤]*+"  # The currency, once it has been made a ¤, may stand on either side of a sign.
_MINUS = rf"{_PAD}[-\N{{MINUS SIGN}}\N{{EN DASH}}]{_PAD}"
_DIGITS = rf"{_PAD}([0-9.,](?:[0-9.,'\u2019\s]*[0-9.,])?){_PAD}"
_SIGNED = re.compile(
    rf"{_PAD}\+?{_DIGITS}|{_MINUS}{_DIGITS}|{_DIGITS}{_MINUS}|{_PAD}\({_DIGITS}\){_PAD}"
)


def _number_pattern(mark: str, other_mark: str) -> re.Pattern[str]:
    # Groups of two are India's, as in 1,25,000.
    grouped = (
        rf"[1-9][0-9]{{0,2}}(?P<gap>[{other_mark}'\u2019\s])(?:[0-9]{{2,3}}(?P=gap))*[0-9]{{3}}"
    )
    return re.compile(rf"(?=.*[0-9])(?P<whole>[0-9]*|{grouped})(?:[{mark}](?P<decimals>[0-9]*))?")


_NUMBERS = {"point": _number_pattern(".", ","), "comma": _number_pattern(",", ".")}
_NOT_A_DIGIT = re.compile("[^0-9]")
_LONGEST_AMOUNT = 64
DECIMAL_ADVICE = say(
    "Write the one that is meant, or give the command --decimal point or --decimal comma."
)


def read_amount(decimal: DecimalMark | None, text: str) -> str:
    """Returns the amount as JSON writes it. Raises if it is no amount, or could be two."""
    readings = readings_of(text)
    meanings = {amount for mark, amount in readings.items() if decimal in (None, mark)}
    if len(meanings) == 1:
        return meanings.pop()
    if not readings:
        raise _invalid(say("Expected an amount, not {text}.", text=Quoted(text)))
    if decimal == "point":
        raise _invalid(
            say("Expected an amount with a decimal point, not {text}.", text=Quoted(text))
        )
    if decimal == "comma":
        raise _invalid(
            say("Expected an amount with a decimal comma, not {text}.", text=Quoted(text))
        )
    either = one_of([*map(unambiguous, sorted(meanings))])
    why = say("The amount {text} could mean {either}.", text=Quoted(text), either=either)
    raise _invalid(sentences(why, DECIMAL_ADVICE))


def readings_of(text: str) -> Mapping[str, str]:
    """Returns the amount under each decimal mark that fits the text, if any does."""
    return _readings(text) if len(text) <= _LONGEST_AMOUNT else {}


@lru_cache(maxsize=16_384)
def _readings(text: str) -> Mapping[str, str]:
    signed = _SIGNED.fullmatch(MARK.sub("¤", text, 1) if mark_of(text) else text)
    if not signed:
        return {}
    sign, digits = "" if signed[1] else "-", next(filter(None, signed.groups()))
    numbers = {mark: pattern.fullmatch(digits) for mark, pattern in _NUMBERS.items()}
    return {mark: _plain_number(sign, number) for mark, number in numbers.items() if number}


def unambiguous(number: str, decimal: DecimalMark | None = None) -> str:
    """Writes a plain number so that its decimals cannot be taken for thousands."""
    padded = f"{number}0" if number[-4:-3] == "." else number
    return padded.replace(".", ",") if decimal == "comma" else padded


@lru_cache(maxsize=256)
def codes_of(mark: str) -> Codes:
    """Returns the currencies that a mark may stand for, which are none if it is unknown."""
    if codes := _CODES.get(re.sub(r"[. ]", "", mark).lower()):
        return codes
    return CURRENCY_CODES & {mark}


@lru_cache(maxsize=16_384)
def mark_of(amount: str) -> str | None:
    """Returns the known currency mark in an amount, as it is written there."""
    found = MARK.search(amount)
    return found[0].strip() if found and codes_of(found[0]) else None


def marks_agree(marks: Iterable[str]) -> bool:
    """Whether the marks could all be one currency. An unknown mark agrees only with itself."""
    codes = [codes_of(mark) or frozenset([mark.upper()]) for mark in marks]
    return not codes or bool(frozenset.intersection(*codes))


def marks_in(rows: Iterable[Cells]) -> list[str]:
    amounts = {text for cells in rows for field, text in cells.items() if field in AMOUNTS}
    marks = (mark_of(text) for text in amounts if len(text) <= _LONGEST_AMOUNT)  # It is cached.
    return sorted({*filter(None, marks)})


def currency_conflict(marks: Sequence[str], currency: str | None) -> Message | None:
    """Returns why one round's marks and `currency` cannot all be one currency, or None.

    A `currency` that is the house's own word, such as "chips", contradicts nothing.
    """
    if not marks_agree(marks):
        return say(
            "The amounts are marked with different currencies: {marks}.", marks=quoted_marks(marks)
        )
    if currency and not marks_agree([*marks, *filter(codes_of, [currency.upper()])]):
        return say(
            "The currency is {currency}, but the amounts are marked {marks}.",
            currency=Quoted(currency),
            marks=quoted_marks(marks),
        )
    return None


def quoted_marks(marks: Sequence[str]) -> Value:
    return all_of([*map(Quoted, marks)])


def _invalid(why: Message) -> ValidationError:
    return reject(why, "invalid_money")


def _plain_number(sign: str, number: re.Match[str]) -> str:
    whole = _NOT_A_DIGIT.sub("", number["whole"]).lstrip("0") or "0"
    digits = f"{whole}.{number['decimals'] or ''}".rstrip("0").removesuffix(".")
    return digits if digits == "0" else sign + digits
