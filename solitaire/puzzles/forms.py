from functools import partial

from django import forms

from ..game import actions
from ..game.batches import Step


class AttemptForm(forms.Form):
    """What a puzzle's board sends. It is never invalid: a step that cannot be read is refused."""

    tried = forms.Field(required=False)
    actions = forms.Field(required=False)
    card = forms.Field(required=False)
    to = forms.Field(required=False)

    def steps(self) -> list[Step]:
        """The board's own, and then the new ones. A column with no card asks for a list."""
        self.full_clean()
        data = {name: (value or "").strip() for name, value in self.cleaned_data.items()}
        steps = Step.parse_all(f"{data['tried']} {data['actions']}")
        if data["card"]:
            steps.append(Step.move(data["card"], data["to"]))
        elif "to" in self.data:
            steps.append(Step("", partial(actions.list_moves, to=data["to"])))
        return steps
