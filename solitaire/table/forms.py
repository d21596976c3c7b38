"""Choices of a deal, as people type and paste them."""

from collections.abc import Callable

from django import forms

from ..display import input_errors
from ..game.dealer import KINDS_OF_DEAL
from ..game.events import Misspelt
from ..rules.spelling import SpellingError, parse_seed, parse_variant, tidy

DAILY = "daily"  # a kind of deal for one game only
LONGEST_KEPT = 200  # characters of a mistyped number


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
        """The problem, and the text that has it. There is room for one."""
        error = next(iter(self.errors.as_data().values()))[0]
        return str(error.code), (error.params or {})["text"]

    @property
    def complaint(self) -> str:
        return input_errors.misspelling(*self.first_error)


class DealForm(VariantForm):
    seed = SpeltField(parse_seed)


class NewGameForm(DealForm):
    deals = forms.Field(required=False)

    @property
    def mistake(self) -> Misspelt:
        """The sheet shows the number again as it was typed, and the variant chosen."""
        variant = self.cleaned_data.get("variant")
        seed = self.data.get("seed", "")[:LONGEST_KEPT]
        typed = {"seed": seed, "variant": variant.key} if variant else {"seed": seed}
        return Misspelt(*self.first_error, typed)

    def clean_deals(self) -> str:
        typed = self.cleaned_data["deals"] or ""
        kind = tidy(typed).lower()
        if kind not in ("", DAILY, *KINDS_OF_DEAL):
            raise _unreadable(input_errors.NOT_A_KIND_OF_DEAL, typed)
        return kind
