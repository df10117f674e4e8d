"""The fees for a sixth card, an exchange and a bought game. The house keeps them."""

from collections.abc import Iterator, Sequence

from russian_poker.game.cards import CardList
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.ledger import Item, Line, fee
from russian_poker.game.money import Amount, Money
from russian_poker.game.play import Play
from russian_poker.game.round import Action, ActionType, Box, BuySixth, Exchange, Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import Showdown
from russian_poker.game.wagers.wager import ActionWager, Need, Stake
from russian_poker.i18n.message import say


class _Fee(ActionWager):
    is_fee = True

    def is_capped(self, rules: Rules) -> bool:
        return True

    def needs(self, play: Play, dealer: DealerPlay | None, rules: Rules) -> Sequence[Need]:
        return ()

    def most(self, stake: Stake, play: Play, table: Table, rules: Rules) -> Money:
        antes = stake.amount // play.box.ante  # A fee is always a whole number of them.
        return antes * play.ante


class SixthCardFee(_Fee):
    item = Item.SIXTH_CARD_FEE
    action = ActionType.BUY_SIXTH

    def cost(self, action: Action, box: Box, earlier: Sequence[Action], rules: Rules) -> Money:
        return box.ante

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterator[Line]:
        assert isinstance(stake.action, BuySixth)
        card, price = CardList((stake.action.card,)), Amount(stake.amount)
        note = say("The sixth card ({card}) costs one ante, {price}.", card=card, price=price)
        yield fee(self.item, stake.amount, "sixth_card_fee", note)


class ExchangeFee(_Fee):
    item = Item.EXCHANGE_FEE
    action = ActionType.EXCHANGE

    def cost(self, action: Action, box: Box, earlier: Sequence[Action], rules: Rules) -> Money:
        made = sum([isinstance(each, Exchange) for each in earlier])
        # One too many was still paid for, and a void must know what to hand back.
        return box.ante * rules.exchange_fees[min(made, len(rules.exchange_fees) - 1)]

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterator[Line]:
        assert isinstance(stake.action, Exchange)
        note = say(
            "Exchanging {discard} for {draw} costs {price}.",
            discard=CardList(stake.action.discard),
            draw=CardList(stake.action.draw),
            price=Amount(stake.amount),
        )
        yield fee(self.item, stake.amount, "exchange_fees", note)


class BuyGameFee(_Fee):
    item = Item.BUY_GAME_FEE
    action = ActionType.BUY_GAME

    def cost(
        self, action: Action, box: Box, earlier: Sequence[Action], rules: Rules
    ) -> Money | None:
        return box.ante if rules.buy_game_fee == "extra_ante" else None

    def most(self, stake: Stake, play: Play, table: Table, rules: Rules) -> Money:
        return super().most(stake, play, table, rules) if play.buys_game else 0

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterator[Line]:
        note = say("Buying the dealer a game costs one ante, {price}.", price=Amount(stake.amount))
        yield fee(self.item, stake.amount, "buy_game_fee", note)
