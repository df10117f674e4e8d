"""Builds the Dockerfile with buildah, as root, on a base made with debootstrap: no registry."""

import json
import re
import shutil
import ssl
import subprocess
from pathlib import Path

import pytest

from tests.support.build import build_by_shell
from tests.support.service import ROOT, example, free_port, running


@pytest.fixture
def buildah(tmp_path, monkeypatch):
    monkeypatch.setenv("BUILDAH_ISOLATION", "chroot")
    yield [
        "buildah",
        "--storage-driver=vfs",
        f"--root={tmp_path}/store",
        f"--runroot={tmp_path}/run",
    ]
    shutil.rmtree(tmp_path)  # Several gigabytes.


def test_the_image_settles_as_its_own_user_on_a_read_only_root(run, buildah, tmp_path):
    base = tmp_path / "base"
    run(
        "debootstrap",
        "--variant=minbase",
        "--include=python3-venv,ca-certificates",
        "bookworm",
        base,
    )
    # Let pip trust what this machine trusts, as it must behind a proxy.
    shutil.copy(ssl.get_default_verify_paths().cafile, base / "trusted.pem")
    (base / "etc" / "pip.conf").write_text("[global]\ncert = /trusted.pem\n")
    scratch = run(*buildah, "from", "scratch").strip()
    run(*buildah, "add", scratch, base, "/")
    run(*buildah, "commit", scratch, "base")
    run(
        *buildah,
        "build",
        "--format=docker",
        "--pull-never",
        "--build-arg=BASE=base",
        "--tag=ours",
        ROOT,
    )

    config = json.loads(run(*buildah, "inspect", "--type=image", "ours"))["Docker"]["config"]
    root = run(*buildah, "mount", run(*buildah, "from", "--pull-never", "ours").strip()).strip()
    port = free_port()
    # buildah cannot run with a read-only root, so this does what a container runtime would.
    mounts = f"mount -o bind,ro {root} {root} && mount -t tmpfs dev {root}/dev"
    mounts += f" && mkdir -m 1777 {root}/dev/shm && mknod -m 666 {root}/dev/null c 1 3"
    inside = ["unshare", "--mount", "sh", "-c", f'{mounts} && exec "$@"', "sh"]
    inside += ["chroot", f"--userspec={config['User']}", root, "env", "-i", *config["Env"]]
    inside.append(f"RUSSIAN_POKER_BIND=127.0.0.1:{port}")

    with running([*inside, *config["Entrypoint"], *config["Cmd"]], port) as service:
        assert service.settle(example("round.json")).json["totals"]["net"] == "105.00"
        assert service.count("rounds_total") == 1
        assert service.get("/static/example.json").status == 200
        assert "анте" in service.post("/v1/settlements?lang=ru", example("round.json")).text
        worker = Path(f"/proc/{service.workers()[0]}")
        assert "Uid:\t10001" in (worker / "status").read_text()
        assert " / ro," in (worker / "mountinfo").read_text()
        run(*inside, *config["Healthcheck"]["Test"][1:])
        assert service.get("/healthz").json["build"] == build_by_shell()

    absent = subprocess.run([*inside, "russian-poker", "audit"], capture_output=True, text=True)
    assert (absent.returncode, "are in the back office" in absent.stderr) == (2, True)
    [packages] = Path(root).glob("opt/russian-poker/lib/*/site-packages")
    installed = {_name(path.name.split("-")[0]) for path in packages.glob("*.dist-info")}
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "requirements-service.txt").read_text(), re.M)
    assert installed - {*pinned} == {"russian-poker"}  # Some are pinned only for other systems.
    unwanted = {"babel", "numpy", "pip", "russian_poker_backoffice", "waitress", "xlsxwriter"}
    assert [path for path in Path(root).glob("[ou]*/**/") if path.name in unwanted] == []
    print("Installed packages:", run("du", "--summarize", "--block-size=M", packages))


def _name(distribution):
    return distribution.lower().replace("_", "-")
