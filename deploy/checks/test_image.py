"""Builds the Dockerfile with buildah, as root, on a base made with debootstrap: no registry."""

import json
import shutil
import ssl
from pathlib import Path

import pytest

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
    mounts += f" && mkdir -m 1777 {root}/dev/shm"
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
