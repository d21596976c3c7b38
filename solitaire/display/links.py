"""Links as they come back from a message, with its sentence's punctuation."""

import re

from django.http import HttpRequest

_SENTENCE_END = re.compile(r"""[\s.,;:!?…'"’”»«“›*_~)\]}>。、，！？：；）」』】]+""")


def unpunctuated(text: str) -> str:
    """Strips the punctuation that a link has caught from the end of its sentence."""
    ending = _SENTENCE_END.match(text[::-1])
    if ending is None or re.search(r"[(\[{<]", text):  # a bracket opened inside is the text's own
        return text
    return text[: -ending.end()] or text


def parameter(request: HttpRequest, name: str) -> str:
    return unpunctuated(request.GET.get(name, ""))
