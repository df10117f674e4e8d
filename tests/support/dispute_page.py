"""Drives the dispute page in a browser, finding its controls by the words on them."""

import json
import re

from playwright.sync_api import expect

from tests.support.service import eventually


def over_insured():
    """Three queens may be insured for 30. With 35, the box is due 45 as placed and 40 trimmed."""
    actions = [{"type": "bet"}, {"type": "insure", "amount": 35}]
    box = {"box": 3, "player": "P-7", "ante": 10, "cards": "Qs Qh Qc 7c 4d", "actions": actions}
    return {
        "ruleset": "classic",
        "table": {"max_payout": 1000},
        "dealer": {"cards": "Ah Jd 9c 5s 3h"},
        "boxes": [box | {"recorded": {"net": 45}}],
    }


class DisputePage:
    def __init__(self, page, url, downloads):
        self.page, self._downloads = page, downloads
        self.verdict = page.locator("#verdict")
        self.statement = page.locator(".statement")
        self.notice = page.locator("#notice")
        self.errors = page.locator("#round .error")
        self.deck = page.locator("#deck")
        page.goto(url)

    def field(self, label, nth=0):
        return self.page.get_by_label(label, exact=True).nth(nth)

    def button(self, name, nth=0):
        return self.page.get_by_role("button", name=name, exact=True).nth(nth)

    def press(self, *names, nth=0):
        for name in names:
            self.page.mouse.move(0, 0)  # So that two presses are never a double tap.
            self.button(name, nth).click()

    def key(self, *names):
        """Presses buttons from the keyboard, so that no deck opens by itself."""
        for name in names:
            self.button(name).press("Enter")

    def pick(self, cards):
        suits = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
        self.press(*[f"{card[:-1]} of {suits[card[-1]]}" for card in cards.split()])

    def show_more(self, word="More:"):
        for _ in range(3):
            self.page.get_by_role("button", name=word).first.press("Enter")

    def choose(self, option, reason=None, nth=0):
        """Chooses a ruling in the dialog, and returns the field for its reason."""
        radio = self.page.get_by_role("radio", name=re.compile(f"^{option}")).nth(nth)
        radio.check()
        field = radio.locator("xpath=ancestor::fieldset").get_by_label("Reason, for the statement")
        if reason:
            field.fill(reason)
        return field

    def rule(self, option, reason=None, then="Record the ruling"):
        self.choose(option, reason)
        self.press(then)

    def round(self):
        return json.loads(self.saved())

    def fill(self, texts):
        for label, text in texts.items():
            self.field(label).fill(text)

    def open(self, round):
        """Opens bytes as they are, a string in UTF-8, and anything else as JSON."""
        text = round if isinstance(round, str | bytes) else json.dumps(round)
        content = text.encode() if isinstance(text, str) else text
        # Not by the Open button: Playwright cannot close Firefox's dialog, so it opens only once.
        file = {"name": "r.json", "mimeType": "application/json", "buffer": content}
        self.page.locator("#file").set_input_files(file)

    def edit(self, round):
        self.open(round)
        self.press("Edit")
        expect(self.field("Ante")).to_be_visible()

    def saved(self, button="Save"):
        before = set(self._downloads.iterdir())
        self.press(button)

        def whole_file():
            self.page.wait_for_timeout(20)
            try:
                texts = [file.read_text() for file in set(self._downloads.iterdir()) - before]
            except FileNotFoundError:  # The browser has just renamed it.
                return None
            return next((text for text in texts if text.endswith("}\n")), None)

        return eventually(whole_file)

    def fits_the_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
