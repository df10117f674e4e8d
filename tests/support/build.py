"""Works out the service's `build` with standard tools, as the manual tells a lab to."""

import subprocess

from tests.support.service import ROOT

PACKAGE = ROOT / "service" / "russian_poker"
SHELL_LINE = (
    "find -L . -type f ! -path '*/.*' ! -path '*/__pycache__/*' ! -name '*~' -print0"
    " | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum"
)


def build_by_shell(package=PACKAGE):
    output = subprocess.check_output(SHELL_LINE, shell=True, cwd=package, text=True)
    return f"sha256:{output.split()[0]}"
