"""The routes under /v1. Each is given its request and its client's engine, and has no other."""

import re
from contextlib import nullcontext
from urllib.parse import parse_qsl

from flask import Flask, Request, Response

from russian_poker.documents.answers import Operation, ruleset_entry
from russian_poker.documents.codec import MAX_ROUND_BYTES, decode
from russian_poker.documents.problems import MALFORMED, NOT_FOUND, Problem
from russian_poker.engine import Engine
from russian_poker.i18n.message import Listed, Quoted, say
from russian_poker.rows.check import check_hand, operation_of
from russian_poker.schemas.round import round_id_of
from russian_poker.settings import Settings
from russian_poker.web.batch import MAX_BATCH_BYTES, Batches
from russian_poker.web.body import Body, read_body
from russian_poker.web.request_log import record_of
from russian_poker.web.responses import (
    CHECK_ROUTE,
    FORMATS,
    answer_response,
    json_response,
    language_headers,
    requested_box,
    requested_format,
    requested_language,
    ruleset_response,
)
from russian_poker.web.scheduling import BatchQueue, keep_in_step

_MAX_FORM_FIELDS = 200
_FORM_START = re.compile(rb"\s*([\w%+.-]{1,64}=|--)")  # As curl -d or curl -F sends one.
_UNKNOWN_RULESET = say("There is no ruleset {name}. Known: {known}.")
_NO_RULESETS = say("There is no ruleset {name}. This key may only send its rules inline.")


def add_routes(app: Flask, settings: Settings, queue: BatchQueue) -> None:
    @app.post("/v1/settlements", defaults={"operation": "settle"})
    @app.post("/v1/audits", defaults={"operation": "audit"})
    def one_round(request: Request, engine: Engine, operation: Operation) -> Response:
        record = record_of(request.environ)
        record.operation = operation
        document = _json_body(request)
        try:
            form, lang = requested_format(request, FORMATS, "box"), requested_language(request)
            box = requested_box(request, form)
            keep_in_step()
            loaded = engine.load(document)
            keep_in_step()
            answer = engine.answer(operation, engine.review(loaded))
        except Exception:  # A refusal is logged with its round's id too.
            record.round_id = round_id_of(document)
            raise
        return answer_response(answer, form, box, lang, record)

    @app.post(CHECK_ROUTE)
    def one_hand(request: Request, engine: Engine) -> Response:
        fields = _form_fields(request)
        record = record_of(request.environ)
        record.operation = operation_of(fields)
        form, lang = requested_format(request, FORMATS, "box"), requested_language(request)
        box = requested_box(request, form)
        return answer_response(check_hand(engine, fields), form, box, lang, record)

    @app.post("/v1/settlements/batch", defaults={"operation": "settle"})
    @app.post("/v1/audits/batch", defaults={"operation": "audit"})
    def batch(request: Request, engine: Engine, operation: Operation) -> Response:
        if not settings.max_batch_rounds:
            raise Problem(NOT_FOUND, say("Batches are turned off on this service."))
        form = requested_format(request, ("json", "jsonl"))
        requested_box(request, form)  # Only to refuse one.
        lang = requested_language(request)
        body = Body(request.environ, MAX_BATCH_BYTES)
        # A server of one request at a time, such as the test client, would wait for itself.
        slot = queue.slot() if request.is_multithread else nullcontext()
        batches = Batches(engine, settings.max_batch_rounds)
        lines = batches.answer(operation, lang, body, record_of(request.environ), slot)
        return Response(lines, headers=language_headers(lang), content_type="application/x-ndjson")

    @app.post("/v1/rounds/next")
    def next_actions(request: Request, engine: Engine) -> Response:
        document = _json_body(request)
        record = record_of(request.environ)
        record.round_id = round_id_of(document)
        lang = requested_language(request)
        try:
            return json_response(engine.advise_table(document, lang), lang)
        except Problem as problem:
            record.add_refusal_in_play(problem)
            raise

    @app.post("/v1/hands/player")
    def player_hand(request: Request, engine: Engine) -> Response:
        lang = requested_language(request)
        return json_response(engine.advise_player(_json_body(request), lang), lang)

    @app.post("/v1/hands/dealer")
    def dealer_hand(request: Request, engine: Engine) -> Response:
        lang = requested_language(request)
        return json_response(engine.advise_dealer(_json_body(request), lang), lang)

    @app.get("/v1/rulesets")
    def rulesets(request: Request, engine: Engine) -> Response:
        lang = requested_language(request)
        entries = [ruleset_entry(each, lang) for each in engine.rulebook.values()]
        return json_response({"rulesets": entries}, lang)

    @app.get("/v1/rulesets/<name>")
    def ruleset(request: Request, engine: Engine, name: str) -> Response:
        form, lang = requested_format(request, FORMATS), requested_language(request)
        rulebook = engine.rulebook
        found = rulebook.get(name.strip().lower())
        if found is None:
            detail = _UNKNOWN_RULESET if rulebook else _NO_RULESETS
            raise Problem(
                NOT_FOUND, detail.with_values(name=Quoted(name), known=Listed([*rulebook]))
            )
        return ruleset_response(found, form, lang)


def _json_body(request: Request) -> object:
    body = read_body(request.environ, MAX_ROUND_BYTES)
    if _FORM_START.match(body):
        detail = say("This route takes JSON. A form with one hand's fields goes to /v1/check.")
        raise Problem(MALFORMED, detail)
    return decode(body)


def _form_fields(request: Request) -> list[tuple[str, str]]:
    body = read_body(request.environ, MAX_ROUND_BYTES)
    if body.lstrip().startswith((b"{", b"--")):  # JSON, or a multipart form.
        detail = say("This route takes fields as curl -d sends them: ante=10&net=40")
        raise Problem(MALFORMED, detail)
    try:
        text = body.decode("utf-8-sig")
        return parse_qsl(
            text, keep_blank_values=True, errors="strict", max_num_fields=_MAX_FORM_FIELDS
        )
    except ValueError:
        detail = say("A form is UTF-8, with {most} fields at most.", most=_MAX_FORM_FIELDS)
        raise Problem(MALFORMED, detail) from None
