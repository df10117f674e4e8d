"""Named clients: each is held to its approved rules, and learns nothing of another's."""

import json
import signal
from contextlib import contextmanager
from hashlib import sha256
from random import Random
from urllib.parse import quote, urlencode

import pytest

from tests.support.breaches import careless_round
from tests.support.contract import OPERATIONS, check
from tests.support.dealing import random_round
from tests.support.seeds import SEED
from tests.support.service import command, eventually, example, serving

ROUND = example("round.json")
# Each house's options, in the canonical order that a digest is of.
RULES = {
    "riga": {"max_boxes": 5},
    "riga-vip": {"max_boxes": 6},
    "rigel": {"max_boxes": 7},
    "sochi": {"max_boxes": 8},
}
OLD_RULES = {"riga": {"max_boxes": 3}, "sochi": {"max_boxes": 2}}
NAMES = {"riga": ["riga", "riga-vip"], "sochi": ["rigel", "sochi"]}


def digest_of(options):
    return f"sha256:{sha256(json.dumps(options, separators=(',', ':')).encode()).hexdigest()}"


def key_of(client):
    return {"Authorization": f"Bearer {client}-key"}


def entry(client, *rulesets):
    listed = f"rulesets = {json.dumps(rulesets)}\n" if rulesets else ""
    return f'[{client}]\nkeys = ["{client}-key"]\n{listed}'


def write_ruleset(folder, name, options):
    lines = [f"{option} = {value}\n" for option, value in options.items()]
    text = f'extends = "classic"\ndescription = "Private to {name}."\n{"".join(lines)}'
    (folder / f"{name}.toml").write_text(text)


@contextmanager
def serving_clients(folder, *clients):
    """Serves these clients and their rulesets, and no others."""
    (rulesets := folder / "rulesets").mkdir()
    for client in clients:
        for name in NAMES[client]:
            write_ruleset(rulesets, name, RULES[name])
    entries = [entry(each, *NAMES[each], digest_of(OLD_RULES[each])) for each in clients]
    (folder / "clients.toml").write_text("".join(entries) + entry("vendor"))
    with serving(RULESETS=rulesets, CLIENTS_FILE=folder / "clients.toml") as service:
        yield service


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with serving_clients(tmp_path_factory.mktemp("shared"), "riga", "sochi") as service:
        yield service


def random_choice_of_rules(rng, client):
    """Returns a `ruleset` that anyone might send, and whether this client is approved for it."""
    name = rng.choice([*RULES, *NAMES[client] * 2, "classic", "alternate", "rigal", "soch", "?"])
    spelt = rng.choice([name, name.upper(), f" {name} "])
    if rng.random() < 0.4:
        return spelt, name in NAMES[client]
    base = rng.choice(["classic", name])
    options = rng.choice([{}, *RULES.values(), *OLD_RULES.values()])
    approved = [OLD_RULES[client], *(RULES[each] for each in NAMES[client])]
    is_approved = base in ["classic", *NAMES[client]] and (options or RULES.get(base)) in approved
    if base == "alternate" or rng.random() < 0.2:
        options, is_approved = options | {"pay_table": {"flush": 30}}, False
    return {"extends": base, "name": spelt, **options}, is_approved


def random_request(rng, operation, ruleset):
    """Returns the path and the body that put `ruleset` to this operation."""
    path, query = operation.path, {"lang": rng.choice(["en", "ru"])}
    if "text/html" in operation.answers:
        query["format"] = rng.choice(["json", "text", "html"])
    name = ruleset if isinstance(ruleset, str) else json.dumps(ruleset)
    path = f"{path.format(name=quote(name))}?{urlencode(query)}"
    if operation.method == "get":
        return path, None
    [sent] = operation.spec["requestBody"]["content"].values()
    if operation.path == "/v1/check":
        return path, urlencode(sent["example"] | {"ruleset": name}).encode()
    body = sent["example"]
    if "/hands/" not in path:
        body = rng.choice([random_round, careless_round])(rng)
        body["boxes"][0]["recorded"] = {"net": "0"}
    return path, json.dumps(body | {"ruleset": ruleset}).encode()


@pytest.mark.parametrize("client", NAMES)
def test_no_answer_depends_on_another_client_or_has_figures_under_other_rules(
    shared, tmp_path, client
):
    """A service that never had the other's rulesets cannot give them away, so it is the model."""
    rng = Random(SEED)
    with serving_clients(tmp_path, client) as alone:
        for operation in OPERATIONS:
            if not operation.path.startswith("/v1/"):
                continue
            answered = 0
            for _ in range(60):
                ruleset, is_approved = random_choice_of_rules(rng, client)
                path, body = random_request(rng, operation, ruleset)
                reply, model = (
                    each.request(operation.method.upper(), path, body, key_of(client))
                    for each in (shared, alone)
                )
                assert (reply.status, reply.text) == (model.status, model.text)
                has_figures = reply.status == 200 and b'"error":' not in reply.body
                answered += has_figures
                if operation.path != "/v1/rulesets":
                    assert is_approved or not has_figures, (path, ruleset)
                assert not (is_approved and b"ruleset_not_allowed" in reply.body)
            assert answered, operation.path


def test_the_routes_that_need_no_key_tell_of_no_client(shared):
    shared.post("/v1/settlements", ROUND | {"ruleset": "sochi"}, key_of("sochi"))
    for operation in OPERATIONS:
        if not operation.path.startswith("/v1/"):
            path = operation.path.format(name="forbidden")
            reply = shared.get(path, key_of("riga"))
            assert reply.status == 200
            assert "sochi" not in reply.text
            assert digest_of(RULES["sochi"]) not in reply.text


def test_a_client_lists_its_own_rulesets_and_one_with_no_list_has_all(shared):
    def listed(client):
        return {
            each["name"] for each in shared.get("/v1/rulesets", key_of(client)).json["rulesets"]
        }

    assert listed("riga") == {"riga", "riga-vip"}
    assert listed("vendor") == {"classic", "alternate", *RULES}


def test_generous_rules_under_an_approved_name_are_forbidden(shared):
    generous = ROUND | {"ruleset": {"extends": "riga", "name": "riga", "pay_table": {"flush": 30}}}
    reply = shared.post("/v1/audits", generous | {"unknown": 1}, key_of("riga"))
    check(reply.json, "Problem")
    assert (reply.status, reply.json["type"]) == (403, "/problems/forbidden")
    assert reply.errors == [("ruleset_not_allowed", "/ruleset")]
    assert shared.post("/v1/settlements", generous, key_of("vendor")).status == 200

    batch = [generous, ROUND | {"ruleset": "riga"}]
    refused, settled, _ = shared.post("/v1/settlements/batch", batch, key_of("riga")).lines
    assert refused["error"] == reply.json
    assert settled["result"]["totals"]["net"] == "105.00"


def test_each_log_line_names_its_client(shared):
    for client in "riga", "sochi", "stranger":
        shared.post("/v1/settlements/batch", [ROUND], key_of(client))
    shared.get("/healthz", key_of("riga"))
    assert [line["client"] for line in shared.log()[-4:]] == ["riga", "sochi", None, None]
    assert "-key" not in shared.output() + shared.output("stderr")


def reload(service):
    [old] = service.workers()
    service.process.send_signal(signal.SIGHUP)
    eventually(lambda: (workers := service.workers()) and old not in workers)


def test_a_round_outlives_a_change_of_rules_while_its_digest_is_listed(tmp_path):
    with serving_clients(tmp_path, "riga") as service:
        house = service.get("/v1/rulesets/riga", key_of("riga")).json
        dealt = ROUND | {"ruleset": {"extends": "classic", "name": "riga", **house["options"]}}
        paid = service.post("/v1/settlements", dealt, key_of("riga"))

        write_ruleset(tmp_path / "rulesets", "riga", {"max_boxes": 2})
        (tmp_path / "clients.toml").write_text(entry("riga", "Riga", house["digest"].upper()))
        reload(service)
        again = service.post("/v1/settlements", dealt, key_of("riga"))
        assert (again.status, again.body) == (200, paid.body)

        (tmp_path / "clients.toml").write_text(entry("riga", "riga"))
        reload(service)
        assert service.post("/v1/settlements", dealt, key_of("riga")).status == 403


def test_a_bad_file_keeps_the_old_clients_and_a_bad_ruleset_keeps_no_withdrawn_key(tmp_path):
    def statuses():
        return [service.get("/v1/rulesets/riga", key_of(each)).status for each in NAMES]

    with serving_clients(tmp_path, "riga", "sochi") as service:
        (tmp_path / "clients.toml").write_text(entry("riga", "rgia"))
        reload(service)
        assert statuses() == [200, 404]
        assert service.count("last_reload_failed", of="api_keys") == 1

        (tmp_path / "rulesets" / "new.toml").write_text("broken")
        (tmp_path / "clients.toml").write_text(entry("riga", "riga", "new") + "[sochi]\nkeys = []")
        reload(service)
        assert statuses() == [200, 401]


def test_empty_lists_allow_nothing(tmp_path):
    (file := tmp_path / "clients.toml").write_text(entry("riga") + "rulesets = []")
    with serving(CLIENTS_FILE=file) as service:
        inline = ROUND | {"ruleset": {"extends": "classic"}}
        assert service.post("/v1/settlements", inline, key_of("riga")).status == 403
        assert service.post("/v1/settlements", ROUND, key_of("riga")).status == 422
        assert "inline" in service.get("/v1/rulesets/classic", key_of("riga")).json["detail"]
        file.write_text("[riga]\nkeys = []")
        reload(service)
        assert {service.get("/v1/rulesets", key).status for key in ({}, key_of("riga"))} == {401}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("s3cret", "not TOML"),
        ('keys = ["s3cret"]', "must be a table"),
        ('[riga]\nkeys = "s3cret"', "keys as a list"),
        ('[riga]\nkeys = ["s3cret", ""]', "ASCII keys"),
        ('[riga]\nkeys = ["s3cret"]\nruleset = ["classic"]', "nothing else"),
        ('[riga]\nkeys = ["s3cret"]\nrulesets = ["clasic"]', '[riga] lists "clasic"'),
        ('[riga]\nkeys = ["s3cret"]\nrulesets = ["sha256:44136f"]', "64 hexadecimal"),
        ('[riga]\nkeys = ["s3cret"]\n[sochi]\nkeys = ["s3cret"]', "[riga] and [sochi]"),
    ],
)
def test_a_bad_file_stops_start_up_in_one_line_with_no_key(tmp_path, text, said):
    (file := tmp_path / "clients.toml").write_text(text)
    result = command("serve", "--bind=127.0.0.1:0", CLIENTS_FILE=file)
    [line] = result.stderr.splitlines()
    assert (result.returncode, said in line, "s3cret" in line) == (2, True, False)


@pytest.mark.parametrize("other", ["API_KEYS", "API_KEYS_FILE"])
def test_clients_cannot_be_mixed_with_plain_keys(other):
    result = command("serve", "--bind=127.0.0.1:0", CLIENTS_FILE="clients.toml", **{other: "x"})
    assert (result.returncode, "both set" in result.stderr) == (2, True)
