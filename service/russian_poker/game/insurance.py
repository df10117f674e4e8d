"""Moved to `wagers.insurance`."""

from russian_poker.game.wagers.insurance import most_insurance as most_insurance
