"""Whom the desk answers, and that a mishap loses nothing."""

import os
import resource
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from russian_poker_backoffice.desk.folder import safe_name
from tests.support.desk import HEADER, fetch, files_in, open_desk, press, queens, run, upload
from tests.support.service import command, eventually
from tests.support.sheets import write_lines

pytest_plugins = ["tests.support.browsers"]
in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


def send(desk, name, content, **headers):
    part = f'--cut\r\nContent-Disposition: form-data; name="export"; filename="{name}"\r\n\r\n'
    body = part.encode() + content + b"\r\n--cut--\r\n"
    form = "multipart/form-data; boundary=cut"
    return fetch(desk.address, "POST", body, Content_Type=form, **headers)


def test_only_its_own_pages_get_anything(desk):
    own, export = urlsplit(desk.address), f"{HEADER}\n{queens()}\n".encode()
    assert own.hostname == "127.0.0.1"
    assert fetch(desk.address, Sec_Fetch_Site="none").status == 200
    for path in "/", "/static/desk.css", f"{own.path[:-2]}/", f"/x{own.path}", "/%D0%AF/":
        assert fetch(f"http://{own.netloc}{path}").status == 403
    for headers in (
        {"Host": f"casino.example:{own.port}"},
        {"Origin": "https://casino.example"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},  # Another port of this computer.
    ):
        assert fetch(desk.address, **headers).status == 403
        assert send(desk, "may.csv", export, **headers).status == 403
    assert files_in(desk.folder / "audits") == {}
    assert send(desk, "may.csv", export, Origin=f"http://{own.netloc}").status == 303


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Октябрь № 2 (VIP).xlsx", "Октябрь № 2 (VIP).xlsx"),
        ("../../may.csv", "may.csv"),
        ("C:\\Windows\\may.csv", "may.csv"),
        ("C:may.csv:stream", "C_may.csv_str"),
        ("..", "_"),
        ("--replace", "replace"),
        (".lock", "lock"),
        ("NUL.csv", "_NUL.csv"),
        ("a\0\n.csv", "a_.csv"),
        ("я" * 300 + ".csv", "я" * 48 + ".csv"),
    ],
)
def test_a_name_is_only_a_name(typed, kept):
    assert safe_name(typed) == kept
    assert safe_name(kept) == kept


def test_no_name_steers_a_path(desk, tmp_path):
    for name in "../../../may.csv", "report.html":
        assert send(desk, name, f"{HEADER}\n{queens()}\n".encode()).status == 303
    exports = [path for path, content in files_in(tmp_path).items() if b"Anna" in content]
    assert sorted(path.name for path in exports) == ["_report.html", "may.csv"]
    assert {path.parent.parent for path in exports} == {desk.folder / "audits"}
    for path in "audits/../", "audits/..%2F..%2F/report", "static/../app.py":
        assert fetch(desk.address + path).status == 404


@pytest.mark.parametrize(
    ("content", "why"), [(b"%PDF-1.7", "This is a PDF."), (b"", "The file is empty.")]
)
def test_a_wrong_file_is_refused_and_not_kept(desk, content, why):
    reply = send(desk, "may.csv", content)
    assert (reply.status, why in reply.text) == (422, True)
    assert [*(desk.folder / "audits").iterdir()] == []


def test_a_second_desk_gives_the_address_of_the_first(tmp_path):
    with open_desk(tmp_path) as first:
        second = command("desk", tmp_path, "--no-browser")
        assert (second.returncode, second.stdout.strip()) == (0, first.address)
        first.kill()
    with open_desk(tmp_path) as third:
        assert third.address != first.address
        assert fetch(third.address).status == 200


@in_chromium
def test_a_closed_tab_a_stop_and_a_killed_desk_lose_nothing(page, tmp_path):
    log = write_lines(tmp_path / "may.csv", HEADER, queens())
    folder = tmp_path / "desk"
    with open_desk(folder) as desk:
        upload(page, desk, log)
        with page.expect_response(lambda reply: reply.status == 204):
            page.fill("[name='set.max_payout']", "700")
            page.keyboard.press("Tab")
        page.goto(desk.address)
        press(page, "text=may.csv")
        expect(page.locator("[name='set.max_payout']")).to_have_value("700")

        [audit] = (folder / "audits").iterdir()
        os.mkfifo(audit / "notes.txt")  # A run waits to open it, and so never ends by itself.
        press(page, "[value=run]")
        press(page, "text=Stop")
        expect(page.locator("main")).to_contain_text("The audit was stopped.")
        press(page, "[value=run]")
        page.wait_for_selector("progress")
        page.goto("about:blank")  # Or it would reload itself in the middle of the next step.
        desk.kill()
        desk.stdout.read()  # It ends once the run, which shares it, has gone too.
    (audit / "notes.txt").unlink()
    with open_desk(folder) as desk:
        page.goto(desk.address)
        press(page, "text=may.csv")
        press(page, "[value=run]")
        page.close()
        eventually(lambda: "Correct rounds: 1" in fetch(desk.address).text)


@in_chromium
def test_a_full_disk_leaves_no_half_of_an_audit(page, tmp_path):
    def little_room():  # For a short export and its profile, and not for a report.
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    folder = tmp_path / "desk"
    with open_desk(folder, preexec_fn=little_room) as desk:
        upload(page, desk, write_lines(tmp_path / "big.csv", HEADER, *map(queens, range(20_000))))
        expect(page.get_by_role("alert")).to_contain_text("The disk is full.")
        assert [*(folder / "audits").iterdir()] == []

        upload(page, desk, write_lines(tmp_path / "may.csv", HEADER, queens()))
        page.fill("[name='set.max_payout']", "700")
        press(page, "[value=run]")
        expect(page.locator("main")).to_contain_text("The audit could not be finished.")
        assert [*folder.glob("audits/*/*.html"), *folder.glob("audits/*/.*")] == []
    with open_desk(folder) as desk:
        page.goto(desk.address)
        press(page, "text=may.csv")
        run(page)
        assert page.locator(".tag").all_inner_texts() == ["Correct rounds: 1"]
