"""The back office: audits a casino's logs, and finds and studies its rules."""

from pathlib import Path

from russian_poker.i18n.formatter import add_catalogues

add_catalogues(Path(__file__).parent / "catalogues")
