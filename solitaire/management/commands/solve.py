import json
import math
import os
import re
import sys
from argparse import ArgumentParser
from collections import Counter
from contextlib import closing, nullcontext
from functools import partial
from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from solitaire.display.input_errors import misspelling
from solitaire.display.words import listed
from solitaire.rules.cards import SUIT_SIGNS, short_name
from solitaire.rules.deals import deal
from solitaire.rules.notation import format_line, format_move
from solitaire.rules.spelling import SpellingError, parse_seed, parse_variant, quoted, tidy
from solitaire.rules.variants import SCORPION, VARIANTS, Variant
from solitaire.solver import Budget, Knot, Verdict, find_knot
from solitaire.solver.shares import summary
from solitaire.solver.survey import Finding, survey, usable_cores

LONG_RANGE = 500  # fewer deals are solved before more processes would have started
INTERRUPTED = 130
_SUITS_IN_NOTATION = str.maketrans(SUIT_SIGNS, "SHCD")


class Command(BaseCommand):
    help = "Say which deals can be won, and how."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("deals", nargs="+", help="deal numbers and ranges, such as 4 10-20")
        parser.add_argument(
            "--variant", default="", help=f"{', '.join(VARIANTS)}; default: scorpion"
        )
        parser.add_argument(
            "--budget", default="1", metavar="SECONDS", help="for each deal; default: 1"
        )
        parser.add_argument(
            "--json", action="store_true", help="print a line of JSON for each deal"
        )
        parser.add_argument("--level", action="store_true", help="grade each winnable deal")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            variant = parse_variant(options["variant"]) or SCORPION
            budget = Budget(seconds=_parse_seconds(options["budget"]))
            ranges = [_parse_range(text) for text in options["deals"]]
        except SpellingError as error:
            raise CommandError(misspelling(error.problem, error.typed)) from None

        total = sum(seeds.stop - seeds.start for seeds in ranges)
        workers = usable_cores() if total >= LONG_RANGE else 1
        graded = options["level"]
        describe = partial(_as_json, graded=graded) if options["json"] else _as_text
        verdicts: Counter[Verdict] = Counter()
        try:
            with (
                closing(survey(variant, chain(*ranges), budget, workers, graded)) as findings,
                tqdm(
                    total=total, unit=" deals", leave=False, disable=not self.stderr.isatty()
                ) as bar,
            ):
                for finding in findings:
                    self._print(describe(variant, finding))
                    verdicts[finding.solution.verdict] += 1
                    bar.update()
        except BrokenPipeError:
            # The reader has all it wants. Without this, Python complains when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            self._summarise(variant, verdicts)
            sys.exit(INTERRUPTED)
        else:
            self._summarise(variant, verdicts)

    def _print(self, line: str) -> None:
        if not SUIT_SIGNS.encode(sys.stdout.encoding or "utf-8", "ignore"):  # as under cp1252
            line = line.translate(_SUITS_IN_NOTATION)
        # On a terminal the line and the progress bar would overwrite each other.
        with tqdm.external_write_mode() if self.stdout.isatty() else nullcontext():
            self.stdout.write(line)
            self.stdout.flush()

    def _summarise(self, variant: Variant, verdicts: Counter[Verdict]) -> None:
        if verdicts.total() > 1:
            self.stderr.write(f"{variant.name}, {summary(verdicts)}", style_func=str)


def _parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise CommandError(f"--budget is a number of seconds above 0, not {quoted(text)}.")
    return seconds


def _parse_range(text: str) -> range:
    ends = re.fullmatch(r"(.+?)(?:[-–—]|\.\.)(.+)", tidy(text))
    first, last = map(parse_seed, ends.groups() if ends else (text, text))
    if first is None or last is None:
        raise CommandError(f"{quoted(text)} is not a deal number or a range, such as 4 or 10-20.")
    if first > last:
        raise CommandError(f"The range {quoted(text)} runs backwards. Write {last}-{first}.")
    return range(first, last + 1)


def _as_json(variant: Variant, finding: Finding, graded: bool) -> str:
    return json.dumps(
        {
            "variant": variant.key,
            "seed": finding.seed,
            "verdict": finding.solution.verdict,
            "moves": [format_move(move) for move in finding.solution.line],
            "seconds": round(finding.seconds, 6),
            **({"level": finding.level} if graded else {}),
        }
    )


def _as_text(variant: Variant, finding: Finding) -> str:
    verdict, line = finding.solution.verdict, finding.solution.line
    level = f", {finding.level.title()}" if finding.level else ""
    text = f"{variant.name} #{finding.seed}: {verdict}{level} ({finding.seconds * 1000:.1f} ms)"
    if verdict is Verdict.WINNABLE:
        return f"{text} in {len(line)} moves: {format_line(line)}"
    if verdict is Verdict.UNKNOWN:
        return f"{text}. A larger --budget may settle it."
    knot = find_knot(deal(variant, finding.seed))
    return f"{text}. {_knot_sentence(knot)}" if knot else text


def _knot_sentence(knot: Knot) -> str:
    names = [short_name(card) for card in knot.cards]
    pairs = [" lies on ".join(pair) for pair in zip(names[::2], names[1::2], strict=True)]
    if len(pairs) == 1:
        return f"{pairs[0]}, which is face down and is its only place, so it can never move."
    return f"{listed(pairs)}, so {'neither' if len(pairs) == 2 else 'none of them'} can ever move."
