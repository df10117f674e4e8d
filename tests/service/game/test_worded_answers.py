"""Answers in another language: the sentences change, and nothing else does."""

import pickle
import re
from random import Random

import pytest

from russian_poker import Problem
from tests.support.breaches import garbled_round, nonsense_round, ruled_round
from tests.support.dealing import random_house, random_round, record_rightly
from tests.support.engine import ENGINE, answer
from tests.support.seeds import SEED
from tests.support.service import example

pytestmark = pytest.mark.quick

SENTENCES = ("note", "detail", "title", "description")
# Cards, a ruleset's name, and the names of JSON's own fields.
LATIN_IN_RUSSIAN = r"\b[2-9TJQKA][cdhs]\b|по правилам [\w-]+|«\w+»|recorded|errors"


def compare(english, russian, key=None):
    """Insists that all else is equal, and yields each pair of sentences."""
    if isinstance(english, dict):
        assert [*english] == [*russian]
        for name in english:
            yield from compare(english[name], russian[name], name)
    elif isinstance(english, list):
        for pair in zip(english, russian, strict=True):
            yield from compare(*pair)
    elif key in SENTENCES:
        yield english, russian
    else:
        assert english == russian


def rounds(rng, count):
    for _ in range(count):
        house = random_house(rng)
        yield record_rightly(rng, random_round(rng, house, lucky=True))
        yield ruled_round(rng, house)
        yield garbled_round(rng, house)
        yield nonsense_round(rng, house)


def amounts_in(sentence):
    return sorted(re.findall(r"\d+\.\d+", sentence))


@pytest.mark.parametrize("operation", [ENGINE.settle, ENGINE.audit, ENGINE.next])
def test_russian_differs_from_english_only_in_its_sentences(operation):
    for round in rounds(Random(SEED), 60):
        in_russian = answer(lambda round: operation(round, lang="ru"), round)
        for english, russian in compare(answer(operation, round), in_russian):
            assert not re.search("[A-Za-z]", re.sub(LATIN_IN_RUSSIAN, "", russian))
            as_in_json = re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"(?<=\d)\xa0(?=\d)", "", russian))
            assert amounts_in(as_in_json) == amounts_in(english)


@pytest.mark.parametrize(
    ("cards", "english", "russian"),
    [
        ("Qs Jh 9c 5d 2d", "Queen high", "Старшая карта дама"),
        ("As Kh 9c 5d 2d", "Ace-king", "Туз-король"),
        ("Qs Qh 9c 5d 2d", "Pair of queens", "Пара дам"),
        ("6s 6h 4c 4d Ad", "Two pair, sixes and fours", "Две пары: шестёрки и четвёрки"),
        ("Js Jh Jc 5d 2d", "Three jacks", "Тройка валетов"),
        ("As Kh Qc Jd Td", "Ace-high straight", "Стрит до туза"),
        ("As 2h 3c 4d 5d", "Five-high straight", "Стрит до пятёрки"),
        ("Kd Jd 9d 5d 2d", "King-high flush", "Флеш до короля"),
        ("2s 2h 2c Kd Kh", "Twos full of kings", "Фул-хаус: двойки и короли"),
        ("7s 7h 7c 7d Kh", "Four sevens", "Каре семёрок"),
        ("9s 8s 7s 6s 5s", "Nine-high straight flush", "Стрит-флеш до девятки"),
        ("As Ks Qs Js Ts", "Royal flush", "Роял-флеш"),
    ],
)
def test_a_hand_has_its_name_in_each_language(cards, english, russian):
    question = {"ruleset": "classic", "cards": cards}
    names = [ENGINE.advise_dealer(question, lang)["hand"]["description"] for lang in ("en", "ru")]
    assert names == [english, russian]


def test_a_problem_speaks_the_language_that_was_asked_for():
    round = example("round.json") | {"table": None}
    with pytest.raises(Problem) as refusal:
        ENGINE.settle(round, lang="ru")
    assert (
        str(refusal.value) == refusal.value.document()["detail"] == "Нужно заполнить поле «table»."
    )
    assert refusal.value.document("en")["detail"] == '"table" is required.'


@pytest.mark.parametrize("round", [example("round.json"), {}])
def test_an_unknown_language_is_refused_whatever_the_round(round):
    with pytest.raises(ValueError, match="lang must be one of en, "):
        ENGINE.settle(round, lang="klingon")


def test_a_refusal_can_go_to_another_process_however_deep_the_wrong_value():
    deep = []
    for _ in range(5000):
        deep = [deep]
    with pytest.raises(Problem) as refusal:
        ENGINE.load(example("round.json") | {"currency": deep})
    assert str(pickle.loads(pickle.dumps(refusal.value))).endswith("not a list.")
