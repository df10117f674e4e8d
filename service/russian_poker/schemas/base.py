"""What all our schemas and fields share: null means not given, and every error has a code."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from marshmallow import EXCLUDE, Schema, ValidationError, fields, missing

from russian_poker.documents.problems import INVALID, problem_of
from russian_poker.game.faults import Fault, Path
from russian_poker.i18n.message import Listed, Message, Quoted, say, say_as, sentences

T = TypeVar("T")


class FieldFault(NamedTuple):
    """What goes in a `ValidationError`. With the path that marshmallow gives it, it is a fault."""

    code: str
    detail: Message
    # The search for the nearest name is slow, so it waits until this is sure to be reported.
    misspelt: str = ""
    known: Collection[str] = ()

    def sentence(self) -> Message:
        if not self.known:
            return self.detail
        if nearest := get_close_matches(self.misspelt[:64].lower(), self.known, n=1):
            return sentences(self.detail, say('Did you mean "{name}"?', name=nearest[0]))
        return sentences(self.detail, say("Expected one of: {names}.", names=Listed([*self.known])))


def unknown_field(name: str, known: Collection[str]) -> FieldFault:
    return FieldFault("unknown_field", say("Unknown field {name}.", name=Quoted(name)), name, known)


def reject(detail: Message, code: str = "invalid_value") -> ValidationError:
    return ValidationError([FieldFault(code, detail)])


def expected(what: Message, value: object, code: str = "invalid_value") -> ValidationError:
    return reject(say("Expected {what}, not {value}.", what=what, value=Quoted(value)), code)


class Field(fields.Field[T]):
    """A field that makes all its checks in `read`, and so takes few of marshmallow's options."""

    def __init__(self, *, required: bool = False, data_key: str | None = None) -> None:
        super().__init__(required=required, data_key=data_key)

    def read(self, value: object) -> T:
        raise NotImplementedError

    def deserialize(self, value: Any, attr: str | None = None, data: Any = None, **_: Any) -> Any:
        if value is not missing and value is not None:
            return self.read(value)
        if self.required:
            raise reject(say('"{field}" is required.', field=str(attr)), "missing_field")
        return missing


class ObjectSchema(Schema, Generic[T]):
    """A JSON object that becomes a `T`. Fields check their own values, and `build` the whole."""

    def __init__(self) -> None:
        # `read` refuses unknown fields itself, to give the nearest name and a steady order.
        super().__init__(unknown=EXCLUDE)
        for name, field in self.fields.items():
            if not isinstance(field, Field):
                raise TypeError(
                    f"{name} is one of marshmallow's own fields, whose errors have no code."
                )
        self._keys = [field.data_key or name for name, field in self.fields.items()]
        self.known = frozenset(self._keys)
        self._plain = Schema.from_dict(dict(self.fields))
        self._narrowed = lru_cache(maxsize=256)(self._narrow)

    def build(self, loaded: dict[str, Any]) -> T:
        raise NotImplementedError

    def read(self, value: object) -> T:
        if not isinstance(value, dict):
            raise expected(say_as("a JSON value", "an object"), value)
        if self.known.issuperset(value):
            return self.build(self._narrowed(*value).load(value))
        # Unknown fields come first, since a misspelling is often why a field is missing.
        unknown = {
            key: [unknown_field(key, self._keys)]
            for key, member in value.items()
            if key not in self.known and member is not None
        }
        if unknown:
            raise ValidationError(unknown | self.validate(value))
        return self.build(self.load(value))

    def read_request(self, document: object) -> T:
        """Reads a whole document, or raises a `Problem` that lists its faults."""
        try:
            return self.read(document)
        except ValidationError as error:
            raise problem_of(INVALID, _faults(error.messages, ())) from None

    def _narrow(self, *keys: str) -> Schema:
        """Returns this schema without the optional fields that are absent from `keys`.

        marshmallow spends as long on an absent field as on one that is given, and most are absent.
        So one narrow schema is cached for each set of keys, and it loads the same values.
        """
        only = [
            name
            for name, field in self.fields.items()
            if field.required or (field.data_key or name) in keys
        ]
        return self._plain(only=only, unknown=EXCLUDE)


def _faults(messages: Any, path: Path) -> Iterator[Fault]:
    if isinstance(messages, dict):
        for step, inner in messages.items():
            yield from _faults(inner, (*path, step))
    else:
        for message in messages:
            yield Fault(message.code, path, message.sentence())
