import os
import subprocess

import yaml

from tests.support.service import ROOT, eventually, free_port


def test_the_manifests_pass_a_server_side_dry_run(run, daemon, tmp_path):
    clients, peers, api = (f"127.0.0.1:{free_port()}" for _ in range(3))
    run("openssl", "genrsa", "-out", tmp_path / "accounts.key", "2048")
    (tmp_path / "tokens.csv").write_text("check,check,1,system:masters\n")
    daemon(
        "etcd",
        f"--listen-client-urls=http://{clients}",
        f"--advertise-client-urls=http://{clients}",
        f"--listen-peer-urls=http://{peers}",
    )
    daemon(
        "kube-apiserver",
        f"--etcd-servers=http://{clients}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        f"--secure-port={api.split(':')[1]}",
        "--cert-dir=certificates",
        "--token-auth-file=tokens.csv",
        "--service-account-issuer=check",
        "--service-account-key-file=accounts.key",
        "--service-account-signing-key-file=accounts.key",
    )
    kubectl = ["kubectl", f"--server=https://{api}", "--token=check", "--insecure-skip-tls-verify"]
    kubectl += [f"--cache-dir={tmp_path}", f"--kubeconfig={os.devnull}", "--warnings-as-errors"]
    ready = [*kubectl, "get", "--raw", "/readyz"]
    eventually(lambda: subprocess.run(ready, capture_output=True).returncode == 0, 90)

    # A dry run needs the namespace, and its labels make the server check the pods' security.
    folder = ROOT / "deploy" / "kubernetes"
    run(*kubectl, "apply", "--filename", folder / "namespace.yaml")
    (clients := tmp_path / "clients.toml").write_text('[riga]\nkeys = ["check"]')
    secret = ["secret", "generic", "russian-poker-clients", f"--from-file={clients}"]
    written = run(*kubectl, "create", *secret, "--dry-run=client", "--output=yaml")
    run(*kubectl, "apply", "--namespace=russian-poker", "--filename=-", input=written)
    accepted = run(*kubectl, "apply", "--dry-run=server", "--kustomize", folder)
    assert accepted.count("(server dry run)") == 7

    # With no nodes, nothing starts. The command that gives pods new clients still runs.
    run(*kubectl, "apply", "--kustomize", folder)
    run(*kubectl, "rollout", "restart", "deployment/russian-poker", "--namespace=russian-poker")


def test_the_compose_file_is_valid_and_mounts_what_exists(run):
    env = os.environ | {"GRAFANA_PASSWORD": "check"}
    services = yaml.safe_load(run("docker-compose", "config", cwd=ROOT / "deploy", env=env))[
        "services"
    ]
    mounts = [each for service in services.values() for each in service["volumes"]]
    assert all((ROOT / each["source"]).exists() for each in mounts if each["type"] == "bind")
