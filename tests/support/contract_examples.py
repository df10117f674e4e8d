"""Rewrites the example answers that end openapi.yaml, from a running service: `make examples`."""

from textwrap import indent

import yaml

from tests.support.contract import OPERATIONS, PATH
from tests.support.service import serving

HEADING = "\n  examples:\n"


def real_answers(service):
    """The answer to each example request, under the name by which the contract refers to it."""
    answers = {}
    for operation in OPERATIONS:
        for media, described in operation.answers.items():
            for example in described.get("examples", {}).values():
                reply = operation.send_example(service, media)
                answers[example["$ref"].split("/")[-1]] = {
                    "summary": "The answer to the example request",
                    "value": reply.json if media == "application/json" else reply.text,
                }
    # The contract is one of the files that `build` covers, so it cannot hold the real one.
    answers["health"]["value"]["build"] = f"sha256:{'0' * 64}"
    return answers


class BlockDumper(yaml.SafeDumper):
    def represent_text(self, text):
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


BlockDumper.add_representer(str, BlockDumper.represent_text)

if __name__ == "__main__":
    with serving() as service:
        answers = real_answers(service)
    examples = yaml.dump(
        answers, Dumper=BlockDumper, default_flow_style=None, sort_keys=False, width=110
    )
    written_by_hand, _ = PATH.read_text(encoding="utf-8").split(HEADING)
    PATH.write_text(written_by_hand + HEADING + indent(examples, "    "), encoding="utf-8")
