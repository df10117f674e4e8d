"""Which language an answer is in, and what stays the same in all of them."""

import json
import re

import pytest

from russian_poker.documents.problems import KINDS
from tests.support.contract import OPERATIONS, resolved
from tests.support.service import assert_problem, eventually, example, serving

pytestmark = pytest.mark.quick

RUSSIAN = {"Accept-Language": "ru"}
WORDED = [
    operation
    for operation in OPERATIONS
    if operation.path.startswith(("/v1/", "/problems/")) or operation.path == "/"
]


def is_russian(text):
    return bool(re.search("[\u0400-\u04ff]", text))


def language_of(reply):
    """The header, once the words are seen to agree with it."""
    assert is_russian(reply.text) == (reply.headers["Content-Language"] == "ru")
    assert reply.headers["Vary"] == "Accept-Language"
    return reply.headers["Content-Language"]


def without_sentences(value):
    if isinstance(value, list):
        return [*map(without_sentences, value)]
    if isinstance(value, dict):
        localize = {"note", "detail", "title", "description"}
        return {key: without_sentences(each) for key, each in value.items() if key not in localize}
    return value


@pytest.mark.parametrize(
    ("query", "accepted", "lang"),
    [
        ("", "", "en"),
        ("", "ru", "ru"),
        ("", "RU-ru", "ru"),
        ("", "ru-RU,ru;q=0.9,en-US;q=0.8,en;q=0.7", "ru"),
        ("", "ru-KZ, en;q=0.5", "ru"),
        ("", "en-US, ru;q=0.5", "en"),
        ("", "en;q=0.2, ru;q=0.8", "ru"),
        ("", "ru, en", "ru"),
        ("", "kk, ru;q=0.5", "ru"),
        ("", "kk, ru;q=0", "en"),
        ("", "*, ru;q=0.5", "en"),
        ("", "en;q=0, *", "ru"),
        ("", "*;q=0.8, en;q=0.1", "ru"),
        ("", "kk, en;q=0", "ru"),
        ("", "en;q=0, ru;q=0, *", "en"),
        ("", "rue", "en"),
        ("", ";;q=,=", "en"),
        ("?lang=ru", "en", "ru"),
        ("?lang=RU", "", "ru"),
        ("?lang=en", "ru", "en"),
    ],
)
def test_the_query_decides_and_then_the_header(service, query, accepted, lang):
    headers = {"Accept-Language": accepted}
    reply = service.post(f"/v1/settlements{query}", example("round.json"), headers)
    assert (reply.status, language_of(reply)) == (200, lang)


@pytest.mark.parametrize("operation", WORDED, ids=lambda operation: operation.name)
def test_each_route_for_people_answers_in_russian_and_changes_only_its_words(service, operation):
    assert "lang" in [resolved(each)["name"] for each in operation.spec["parameters"]]
    for media in operation.answers:
        english, russian = (operation.send_example(service, media, lang=x) for x in ("en", "ru"))
        assert (english.headers["Content-Language"], language_of(russian)) == ("en", "ru")
        if media.endswith("json"):
            assert without_sentences(russian.lines) == without_sentences(english.lines)
    refused = operation.send_example(service, lang="xx")
    assert_problem(refused, 400)
    assert "?lang=" in refused.json["detail"]


@pytest.mark.parametrize("named", ["", "russian", "../ru", "ru%0d%0aX:y"])
def test_an_unknown_language_is_refused_in_the_one_that_is_accepted(service, named):
    reply = service.post(f"/v1/audits?lang={named}", example("dispute.json"), RUSSIAN)
    assert_problem(reply, 400)
    assert language_of(reply) == "ru"


def test_a_batchs_refused_rounds_are_in_russian_too(service):
    body = json.dumps(example("round.json") | {"boxes": []}) + "\n{broken\n"
    *refused, _ = service.post("/v1/settlements/batch", body, RUSSIAN).lines
    assert [is_russian(line["error"]["detail"]) for line in refused] == [True, True]


def test_every_refusal_of_a_request_that_could_be_read_is_in_russian():
    headers = RUSSIAN | {"Authorization": "Bearer sesame"}
    with serving(API_KEYS="sesame", MAX_BATCH_ROUNDS=1) as service:
        replies = [
            service.post("/v1/settlements", "{", headers),
            service.post("/v1/settlements?format=xml", "{}", headers),
            service.get("/v1/rulesets", RUSSIAN),
            service.get("/v1/rulesets/house", headers),
            service.get("/nowhere", headers),
            service.get("/v1/audits", headers),
            service.post("/v1/audits/batch", "{} {}", headers),
            service.post("/v1/audits", "", headers | {"Content-Encoding": "br"}),
            service.post("/v1/audits", "{}", headers),
        ]
        as_text = service.post("/v1/audits?format=text", "{}", headers)
        eventually(lambda: len(service.log()) > len(replies))
        assert not is_russian(json.dumps(service.log(), ensure_ascii=False))
    assert [reply.status for reply in replies] == [400, 400, 401, 404, 404, 405, 413, 415, 422]
    assert {language_of(reply) for reply in [*replies, as_text]} == {"ru"}
    for reply in replies:
        assert is_russian(reply.json["title"])
        assert is_russian(reply.json["detail"])


def test_a_head_that_cannot_be_read_is_refused_in_english(service):
    reply = service.get("/", RUSSIAN | {"Cookie": "a" * 10_000})
    assert (reply.status, reply.headers["Content-Language"]) == (431, "en")


def test_each_kind_of_problem_is_explained_in_russian(service):
    for kind in KINDS:
        title, meaning = service.get(f"/problems/{kind.name}", RUSSIAN).text.splitlines()
        assert is_russian(title)
        assert is_russian(meaning)


@pytest.mark.parametrize("path", ["/healthz", "/metrics", "/docs", "/openapi.yaml"])
def test_what_operators_and_programmers_read_is_the_same_in_any_language(service, path):
    reply = service.get(f"{path}?lang=xx", RUSSIAN)
    assert (reply.status, reply.headers.get("Content-Language", "en")) == (200, "en")


def test_the_page_gets_only_its_own_messages(service):
    script = service.get("/static/catalogues.js").text
    assert "|Choose a ruling" in script
    assert "Batches are turned off" not in script
