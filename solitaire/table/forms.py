"""The forms of the table: what a board sends, and a deal as people type and paste it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from ..display import input_errors
from ..display.deal_labels import read_label
from ..game import clock
from ..game.batches import Batch, Step
from ..game.dealer import KINDS_OF_DEAL
from ..game.events import Misspelt
from ..rules.spelling import SpellingError, parse_seed, parse_variant, tidy

DAILY = "daily"  # a kind of deal for one game only
LONGEST_KEPT = 200  # characters of a mistyped number


class MillisecondsField(forms.Field):
    def to_python(self, value: str | None) -> int | None:
        return _parse_milliseconds(value or "")


def _parse_milliseconds(text: str) -> int | None:
    """Parses a clock reading or a delay, or gives None."""
    return int(text) if text.isdecimal() and len(text) < 16 else None


class ActionForm(forms.Form):
    """What a board sends with an action. It is never invalid: an unreadable time is left out."""

    state = forms.Field(required=False)
    ticket = forms.Field(required=False)
    intent = forms.Field(required=False)
    clock = MillisecondsField(required=False)
    actions = forms.Field(required=False)
    clocks = forms.Field(required=False)
    waited = MillisecondsField(required=False)
    idle = MillisecondsField(required=False)
    left = forms.Field(required=False)
    deals = forms.Field(required=False)
    resumed = forms.Field(required=False)
    ends_tips = forms.Field(required=False)
    aside = forms.Field(required=False)

    def batch(self, *steps: Step) -> Batch:
        """Makes a batch of these steps, the last of which was made at the page's `clock`."""
        self.full_clean()
        data = self.cleaned_data
        if steps:
            steps = (*steps[:-1], steps[-1]._replace(clock=data["clock"]))
        waited = data["waited"] or 0
        return Batch(
            steps,
            clock.now(),
            state=data["state"] or "",
            ticket=data["ticket"] or "",
            intent=data["intent"] or "",
            clock=data["clock"],
            waited=waited,
            idle=waited if data["idle"] is None else min(data["idle"], waited),
            left=data["left"] or "",
            deals=data["deals"] if data["deals"] in KINDS_OF_DEAL else "",
            is_resumed=bool(data["resumed"]),
            ends_tips=bool(data["ends_tips"]),
            is_aside=bool(data["aside"]),
        )

    def batch_of_actions(self) -> Batch:
        """Makes a batch of the words in `actions`, each with its reading from `clocks`."""
        batch = self.batch(*Step.parse_all(self.data.get("actions", "")))
        readings = [*map(_parse_milliseconds, self.data.get("clocks", "").split())]
        if len(readings) != len(batch.steps):
            return batch
        timed = zip(batch.steps, readings, strict=True)
        return replace(batch, steps=tuple(step._replace(clock=at) for step, at in timed))


def _unreadable(problem: str, text: str) -> forms.ValidationError:
    return forms.ValidationError(problem, code=problem, params={"text": text[:LONGEST_KEPT]})


class SpeltField(forms.Field):
    """Read by a parser from `rules.spelling`. It is None if left empty."""

    def __init__(self, parse: Callable[[str], object]) -> None:
        super().__init__(required=False)
        self.parse = parse

    def to_python(self, value: str | None) -> object:
        try:
            return self.parse(value or "")
        except SpellingError as error:
            raise _unreadable(error.problem, error.typed) from None


class VariantForm(forms.Form):
    variant = SpeltField(parse_variant)

    @property
    def first_error(self) -> tuple[str, str]:
        """The first problem and the text that has it, as a message has room for only one."""
        error = next(iter(self.errors.as_data().values()))[0]
        return str(error.code), (error.params or {})["text"]

    @property
    def complaint(self) -> str:
        return input_errors.misspelling(*self.first_error)


class DealForm(VariantForm):
    seed = SpeltField(lambda text: parse_seed(read_label(text).number))

    def clean(self) -> dict[str, Any]:
        """A label such as "Wasp #4" also says which variant is meant."""
        if variant := read_label(self.data.get("seed", "")).variant:
            self.cleaned_data["variant"] = variant
        return self.cleaned_data


class KindOfDealForm(VariantForm):
    deals = forms.Field(required=False)

    def clean_deals(self) -> str:
        typed = self.cleaned_data["deals"] or ""
        kind = tidy(typed).lower()
        if kind not in ("", DAILY, *KINDS_OF_DEAL):
            raise _unreadable(input_errors.NOT_A_KIND_OF_DEAL, typed)
        return kind


class NewGameForm(KindOfDealForm, DealForm):
    def __init__(self, data: QueryDict) -> None:
        # On the sheet, a kind of deal is a button: it does what it says, whatever has been typed.
        is_by_kind = data.get("sheet") and data.get("deals")
        super().__init__(data.dict() | {"seed": ""} if is_by_kind else data)

    @property
    def word(self) -> str:
        """Names this request in a batch. One with other choices is no repeat of it."""
        return " ".join(["new", *(self.data.get(name, "") for name in self.fields)])

    @property
    def mistake(self) -> Misspelt:
        """The error, with the number as it was typed and the variant, to show them again."""
        variant = self.cleaned_data.get("variant")
        seed = self.data.get("seed", "")[:LONGEST_KEPT]
        typed = {"seed": seed, "variant": variant.key} if variant else {"seed": seed}
        return Misspelt(*self.first_error, typed)
