"""Choices of a deal, as people type and paste them."""

from collections.abc import Callable

from django import forms

from ..display import words
from ..game.dealer import KINDS_OF_DEAL
from ..rules.spelling import SpellingError, parse_seed, parse_variant, tidy

DAILY = "daily"  # a kind of deal for one game only
LONGEST_KEPT = 200  # characters of a mistyped number


class SpeltField(forms.Field):
    """Read by a parser from `rules.spelling`. It is None if left empty."""

    def __init__(self, parse: Callable[[str], object]) -> None:
        super().__init__(required=False)
        self.parse = parse

    def to_python(self, value: str | None) -> object:
        try:
            return self.parse(value or "")
        except SpellingError as error:
            raise forms.ValidationError(words.misspelling(error)) from None


class VariantForm(forms.Form):
    variant = SpeltField(parse_variant)

    @property
    def complaint(self) -> str:
        """The first error. There is room for one."""
        return str(next(iter(self.errors.values()))[0])


class DealForm(VariantForm):
    seed = SpeltField(parse_seed)


class NewGameForm(DealForm):
    deals = forms.Field(required=False)

    @property
    def typed(self) -> dict[str, str]:
        """What the sheet shows again: the number as it was typed, and the variant chosen."""
        variant = self.cleaned_data.get("variant")
        seed = self.data.get("seed", "")[:LONGEST_KEPT]
        return {"seed": seed, "variant": variant.key} if variant else {"seed": seed}

    def clean_deals(self) -> str:
        typed = self.cleaned_data["deals"] or ""
        kind = tidy(typed).lower()
        if kind not in ("", DAILY, *KINDS_OF_DEAL):
            raise forms.ValidationError(words.bad_kind_of_deal(typed))
        return kind
