"""The games of the Scorpion family, as data."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    name: str
    menu_label: str
    face_down: tuple[int, ...]  # cards dealt face down, per column
    kings_only: bool  # whether only a King may take an empty column


SCORPION = Variant("scorpion", "Scorpion", "Scorpion (King only)", (3, 3, 3, 3, 0, 0, 0), True)
WASP = Variant("wasp", "Wasp", "Wasp (any card)", (3, 3, 3, 3, 0, 0, 0), False)
EASY = Variant("easy", "Easy Scorpion", "Easy Scorpion", (3, 3, 3, 0, 0, 0, 0), True)

VARIANTS = {variant.key: variant for variant in (SCORPION, WASP, EASY)}
