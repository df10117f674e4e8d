"""The routes under /v1."""

from flask import Blueprint, Response, request

from russian_poker.documents import answers
from russian_poker.documents.codec import MAX_ROUND_BYTES, decode, encode_line
from russian_poker.documents.problems import MALFORMED, NOT_FOUND, Problem
from russian_poker.engine import Engine
from russian_poker.results import Operation
from russian_poker.schemas.round import round_id_of
from russian_poker.settings import Settings
from russian_poker.statements.html import STATEMENT_POLICY, statement_html
from russian_poker.statements.text import statement_text
from russian_poker.text import quote
from russian_poker.web import metrics
from russian_poker.web.batch import MAX_BATCH_BYTES, answer_batch, split_batch
from russian_poker.web.body import read_body
from russian_poker.web.visit import visit_of

TEXT = "text/plain; charset=utf-8"


def routes(settings: Settings) -> Blueprint:
    api = Blueprint("api", __name__)
    engine = Engine(settings.rulebook)

    def document() -> object:
        return decode(read_body(request.environ, MAX_ROUND_BYTES, settings.read_timeout))

    @api.post("/settlements", defaults={"operation": "settle"})
    @api.post("/audits", defaults={"operation": "audit"})
    def one_round(operation: Operation) -> Response:
        visit = visit_of(request.environ)
        sent = None
        try:
            sent = document()
            form = _format("json", "text", "html")
            answer = engine.answer(operation, engine.load(sent))
        except Problem as problem:
            visit.round_id = round_id_of(sent)
            metrics.count_rounds(operation, [problem])
            raise
        visit.note_answer(answer)
        metrics.count_rounds(operation, [answer])
        if form == "text":
            return Response(statement_text(answer), content_type=TEXT)
        if form == "html":
            policy = {"Content-Security-Policy": STATEMENT_POLICY}
            return Response(statement_html(answer), headers=policy, mimetype="text/html")
        return json_response(answers.answer_document(answer))

    @api.post("/settlements/batch", defaults={"operation": "settle"})
    @api.post("/audits/batch", defaults={"operation": "audit"})
    def batch(operation: Operation) -> Response:
        if not settings.max_batch_rounds:
            raise Problem(NOT_FOUND, "Batches are turned off on this service.")
        _format("json", "jsonl")
        body = read_body(request.environ, MAX_BATCH_BYTES, settings.read_timeout)
        pieces = split_batch(body, settings.max_batch_rounds)
        visit = visit_of(request.environ)
        visit.rounds = len(pieces)
        lines = answer_batch(engine, operation, pieces, visit)
        return Response(lines, content_type="application/x-ndjson")

    @api.post("/hands/player")
    def player_hand() -> Response:
        return json_response(engine.advise_player(document()))

    @api.post("/hands/dealer")
    def dealer_hand() -> Response:
        return json_response(engine.advise_dealer(document()))

    @api.get("/rulesets")
    def rulesets() -> Response:
        return json_response({"rulesets": [*map(answers.ruleset_entry, engine.rulebook.values())]})

    @api.get("/rulesets/<name>")
    def ruleset(name: str) -> Response:
        found = engine.rulebook.get(name.strip().lower())
        if found is None:
            known = ", ".join(engine.rulebook)
            raise Problem(NOT_FOUND, f"There is no ruleset {quote(name)}. Known: {known}.")
        return json_response(answers.ruleset_document(found))

    return api


def format_asked() -> str:
    return request.args.get("format", "json").strip().lower() if request.query_string else "json"


def _format(*offered: str) -> str:
    form = format_asked()
    if form not in offered:
        raise Problem(MALFORMED, f"?format= takes {' or '.join(offered)} here, not {quote(form)}.")
    return form


def json_response(document: answers.Document) -> Response:
    return Response(encode_line(document), content_type="application/json")
