"""What the server takes and refuses: sizes, codings, broken HTTP and unknown routes."""

import gzip
import http.client
import json
import socket
from contextlib import closing
from urllib.parse import urljoin

import pytest

from tests.support.contract import OPERATIONS
from tests.support.service import EXAMPLES, ROOT, Reply, assert_problem, example, head, reply_on

ROUND = json.dumps(example("round.json")).encode()
LOG = (EXAMPLES / "log.jsonl").read_bytes()
GZIP = {"Content-Encoding": "gzip"}
KIB, MIB = 1024, 1024 * 1024
LIMITS = {
    path: 16 * MIB if path.endswith("/batch") else 64 * KIB
    for path, method, _ in OPERATIONS
    if method == "post"
}
PAID = LOG.splitlines()[0]
BODIES = dict.fromkeys(LIMITS, PAID) | {
    "/v1/check": b"ruleset=classic&max_payout=99&dealer_cards=AhKd9c5s3h&cards=QsQhQc7c2d&ante=10",
    "/v1/hands/player": b'{"ruleset": "classic", "cards": "Qs Qh Qc 7c 2d", "ante": 10}',
    "/v1/hands/dealer": b'{"ruleset": "classic", "cards": "Ah Kd 9c 5s 3h"}',
}


@pytest.mark.parametrize("sent", ["whole", "chunked", "gzip"])
@pytest.mark.parametrize(("path", "limit"), LIMITS.items())
def test_a_body_is_read_up_to_the_limit_and_refused_past_it(service, path, limit, sent):
    def post(size):
        body, url = BODIES[path].ljust(size), f"{path}?format=json"
        if sent == "gzip":
            return service.post(url, gzip.compress(body, 1), GZIP)
        return service.post(url, iter([body[:99], body[99:]]) if sent == "chunked" else body)

    padded = post(limit)
    assert (padded.status, padded.body) == (200, post(0).body)
    assert_problem(post(limit + 1), 413)


@pytest.mark.parametrize("coding", ["gzip", "X-GZIP"])
def test_gzip_gets_the_answer_of_what_it_holds(service, coding):
    two_members = gzip.compress(LOG[:999]) + gzip.compress(LOG[999:])
    reply = service.post("/v1/audits/batch", two_members, {"Content-Encoding": coding})
    assert reply.lines[-1]["summary"]["mispaid"] == 3
    assert reply.body == service.post("/v1/audits/batch", LOG).body
    single = service.post("/v1/settlements", gzip.compress(ROUND), {"Content-Encoding": coding})
    assert single.json["totals"]["net"] == "105.00"


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (LOG, GZIP),
        (gzip.compress(LOG)[:-9], GZIP),
        (gzip.compress(LOG)[:-8] + bytes(8), GZIP),
        (gzip.compress(LOG)[:20] + b"\xff" * 99, GZIP),
        (gzip.compress(LOG), {}),
    ],
    ids=["not gzip", "cut short", "wrong checksum", "damaged", "not declared"],
)
def test_gzip_that_cannot_be_trusted_is_refused_whole(service, body, headers):
    assert_problem(reply := service.post("/v1/audits/batch", body, headers), 400)
    assert "gzip" in reply.json["detail"]


@pytest.mark.parametrize("coding", ["br", "deflate", "zstd", "gzip, gzip"])
def test_other_codings_are_refused(service, coding):
    reply = service.post("/v1/audits/batch", LOG, {"Content-Encoding": coding})
    assert_problem(reply, 415)
    assert reply.headers["Accept-Encoding"] == "gzip"


def test_a_body_declared_too_large_is_refused_before_it_is_sent(service):
    with service.connect() as connection:
        connection.sendall(head(f"Content-Length: {10**12}"))
        assert_problem(reply_on(connection), 413)


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (head(f"Content-Length: {len(ROUND) + 1}") + ROUND, 400),
        (head("Transfer-Encoding: chunked") + b"%x\r\n%s\r\n" % (len(ROUND), ROUND), 400),
        (head("Transfer-Encoding: chunked") + b"zz\r\n{}\r\n0\r\n\r\n", 400),
        (head("Transfer-Encoding: chunked") + b"2\r\n{}xx0\r\n\r\n", 400),
        (head("Content-Length: -1"), 400),
        (b"hello\r\n\r\n", 400),
        (head("X-Long: " + "x" * 9000), 431),
        (head("X-Short: x", "/" + "x" * 5000), 414),
    ],
    ids=[
        "short",
        "no last chunk",
        "bad size",
        "bad chunk end",
        "bad length",
        "no HTTP",
        "long header",
        "long URI",
    ],
)
def test_broken_http_gets_a_problem(service, sent, status):
    with service.connect() as connection:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        assert_problem(reply_on(connection), status)


def test_unknown_routes_and_methods_get_a_problem(service):
    for path in "/v2/settlements", "/v1//rulesets", "/static/nothing.js":
        assert_problem(service.get(path), 404)
    assert_problem(reply := service.get("/v1/settlements"), 405)
    assert reply.headers["Allow"] == "OPTIONS, POST"


def test_a_connection_is_kept_after_a_refusal(service):
    with service.connect() as connection:
        for path, status in [("/nowhere", 404), ("/v1/audits", 422), ("/v1/settlements", 200)]:
            connection.sendall(head(f"Content-Length: {len(ROUND)}", path) + ROUND)
            assert reply_on(connection).status == status


def test_a_problems_type_leads_to_its_meaning(service):
    problem = service.settle(b"{").json
    assert problem["title"] in service.get(problem["type"]).text
    assert_problem(service.get("/problems/no-such-thing"), 404)


def test_the_docs_are_found_with_a_slash_too(service):
    reply = service.get("/docs/")
    assert reply.status == 308
    assert urljoin("/prefix/docs/", reply.headers["Location"]) == "/prefix/docs"


def test_answers_with_and_without_a_body_follow_each_other_on_one_connection(service):
    connection = http.client.HTTPConnection("127.0.0.1", service.port, timeout=30)

    def ask(method, path, headers=()):
        connection.request(method, path, headers=dict(headers))
        return Reply.of(connection.getresponse())

    with closing(connection):
        contract = ask("GET", "/openapi.yaml")
        assert contract.body == (ROOT / "openapi.yaml").read_bytes()
        assert (
            ask("GET", "/openapi.yaml", {"If-None-Match": contract.headers["ETag"]}).status == 304
        )
        length = ask("HEAD", "/healthz").headers["Content-Length"]
        assert len(ask("GET", "/healthz").body) == int(length)
        assert ask("HEAD", "/nowhere", {"Connection": "close"}).status == 404


def test_no_header_moves_a_route(service):
    headers = {"SCRIPT_NAME": "/v1", "X-Forwarded-Proto": "https", "X-Forwarded-Ssl": "off"}
    assert service.get("/v1/rulesets", headers).status == 200
