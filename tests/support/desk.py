"""The installed desk, a visitor's steps through it, and an export in a shape of its own."""

import http.client
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from openpyxl import Workbook

from tests.support.rows import rows_of
from tests.support.service import COMMAND, Reply, environment

HEADER = "round_id,table,dealer,box,player,ante,cards,bet,dealer_cards,net"
# Three queens pay 3 to 1 on the bet of 20, so 60 is due, or the cap if that is less.
QUEENS = "{id},{table},Anna,1,{player},10,Qs Qh Qc 7c 2d,20,Ah Kd 9c 5s 3h,{net}"


def queens(id=1, table="A", player="P-1", net=60):
    return QUEENS.format(id=id, table=table, player=player, net=net)


@contextmanager
def open_desk(folder, **options):
    """Yields the running command, with the `address` that it printed."""
    arguments = [COMMAND, "desk", folder, "--no-browser"]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, text=True, env=environment(), **options
    ) as desk:
        try:
            desk.address, desk.folder = desk.stdout.readline().strip(), folder
            yield desk
        finally:
            desk.terminate()


def fetch(address, method="GET", body=None, **headers):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc, timeout=30)
    try:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, parts.path, body, headers)
        return Reply.of(connection.getresponse())
    finally:
        connection.close()


def press(page, selector):
    with page.expect_navigation():
        page.click(selector)


def tab_to(page, selector, key="Tab"):
    for _ in range(150):
        page.keyboard.press(key)
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"The keyboard never reaches {selector}.")


def enter(page, selector=":focus"):
    """Goes to a control by the keyboard, unless it has the focus, and presses Enter there."""
    if not page.locator(f"{selector}:focus").count():
        tab_to(page, selector)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def upload(page, desk, file):
    page.goto(desk.address)
    page.set_input_files("#export", file)
    press(page, "button.primary")


def run(page, action="run"):
    """Runs the audit, and waits for its report."""
    press(page, f"[value={action}]")
    page.wait_for_selector("iframe")


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


_HEADERS = {
    "round_id": "Партия",
    "table": "Стол",
    "dealer": "Крупье",
    "box": "Место",
    "player": "Посетитель",
    "blind": "Не глядя",
    "ante": "Анте",
    "cards": "На руках",
    "sixth_card": "Шестая карта",
    "discard": "Отдал",
    "draw": "Взял",
    "bet": "Решение гостя",
    "insurance": "Страховка",
    "buy_game": "Покупка игры",
    "dealer_cards": "Карты дилера",
    "dealer_draws": "Добор дилера",
    "net": "Движение",
}
_SIGNS = str.maketrans(
    {"A": "Т", "K": "К", "Q": "Д", "J": "В", "T": "10"} | dict(zip("shdc", "пчбт", strict=True))
)
_CARDS = "cards", "sixth_card", "discard", "draw", "dealer_cards", "dealer_draws"


def write_month(path, rounds):
    """Writes a workbook with its own headers, words and signs. Returns each field's header."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Месяц")
    sheet.append(["Журнал столов"])
    sheet.append([*_HEADERS.values(), "Остаток"])
    for row in rows_of(rounds):
        row |= {field: row[field].translate(_SIGNS) for field in _CARDS if field in row}
        row["bet"] = "ушёл" if row["bet"] == "no" else "остался"
        sheet.append([*map(row.get, _HEADERS), 500])
    book.save(path)
    return _HEADERS
