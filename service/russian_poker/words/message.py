"""What the code has to say: a whole sentence and its values, not yet in any language.

`make messages` finds each sentence by the name of the function that it is given to, so it must
be written out there as a literal.
"""

from collections.abc import Mapping

from msgspec import Struct

from russian_poker.words.languages import ENGLISH
from russian_poker.words.voice import Value, Voice


class Message(Struct, frozen=True):
    english: str  # Also its key in the catalogues.
    values: Mapping[str, Value]
    plural: str | None = None  # The English for a `count` other than 1.
    context: str | None = None

    def worded(self, voice: Voice) -> str:
        if self.plural:
            count = self.values["count"]
            assert isinstance(count, int)
            template = voice.translations.ngettext(self.english, self.plural, count)
        elif self.context:
            template = voice.pgettext(self.context, self.english)
        else:
            template = voice.gettext(self.english)
        return voice.filled(template, self.values)

    def with_values(self, **values: Value) -> "Message":
        """For a sentence that was chosen before its values were known."""
        return Message(self.english, {**self.values, **values}, self.plural, self.context)

    def __hash__(self) -> int:
        return hash(self.english)

    def __str__(self) -> str:
        """In English, for a log or a traceback."""
        return self.worded(Voice.of(ENGLISH))


def say(english: str, /, **values: Value) -> Message:
    return Message(english, values)


def say_count(one: str, several: str, count: int, /, **values: Value) -> Message:
    """A sentence whose form depends on its `{count}`."""
    return Message(one, {"count": count, **values}, several)


def say_as(context: str, english: str, /, **values: Value) -> Message:
    """For words that English uses in two senses, or that a translator could not place."""
    return Message(english, values, None, context)


def sentences(*messages: Value) -> Message:
    """Whole sentences, one after another."""
    values = {f"s{at}": message for at, message in enumerate(messages)}
    return Message(" ".join(f"{{{name}}}" for name in values), values)
