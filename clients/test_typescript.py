"""openapi-typescript, with `tsc --strict`. Needs Node and npm."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.support.contract import PATH

PLAY = """
const { play } = await import("./round.js");
console.log(JSON.stringify(await play(...process.argv.slice(1))));
"""


def test_a_typed_program_compiles_and_plays_a_round(service, key, tmp_path):
    def run(*arguments):
        result = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    shutil.copytree(Path(__file__).parent, tmp_path, dirs_exist_ok=True)
    run("npm", "ci", "--ignore-scripts", "--no-audit")
    run("node_modules/.bin/openapi-typescript", PATH, "--output", "api.ts")
    run("node_modules/.bin/tsc", "--strict", "--module", "nodenext", "round.ts")

    # Three queens win 3 to 1 on a bet of 20, and lose their insurance of 10.
    assert json.loads(run("node", "--input-type=module", "--eval", PLAY, service.url, key)) == {
        "refusal": "action_out_of_order",
        "maxPaid": None,
        "commits": "20.00",
        "amount": "0.00",
        "net": "50.00",
        "inlineNet": "60.00",
    }
