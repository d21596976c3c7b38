"""How `scorpion serve` prepares static files: joined, minified, hashed and compressed."""

import re
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import deflate
from django.contrib.staticfiles import apps
from django.core.files.base import ContentFile
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

SIBLING_IMPORTS = {
    ".css": re.compile(r'^@import url\("([\w.-]+)"\);', re.M),
    ".js": re.compile(r'^import (?:\{[^}]*\} from )?"\./([\w.-]+)";', re.M),
}

SHORTEN_NAMES = (
    "import minify, sys; minify.config({'js-version': 2021}); "
    "print(minify.string('text/javascript', sys.stdin.read()), end='')"
)


class StaticFilesConfig(apps.StaticFilesConfig):
    # django-htmx ships 800 kB of scripts that go unused, and compressing them takes seconds.
    ignore_patterns = [".*", "*.ts", "ext", "*-4.js", "*-4.min.js", "htmx-2.js", "django-htmx.js"]


class TightCompressor(Compressor):  # type: ignore[misc]
    """Over plain HTTP a browser takes only gzip, and libdeflate's is 3% smaller than zlib's."""

    @staticmethod
    def compress_gzip(data: bytes) -> bytes:
        return bytes(deflate.gzip_compress(data, 12))


class BuiltStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    create_compressor = TightCompressor
    _scripts_hash = ""

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        scripts, parts = "", set[Path]()
        sources = {name: Path(storage.path(path)) for name, (storage, path) in paths.items()}
        texts = {name: _joined(sources[name], parts) for name in sorted(paths) if _is_ours(name)}
        for name, text in texts.items():
            if sources[name] in parts:
                del paths[name]
                continue
            minified = _short_named(jsmin(text)) if name.endswith(".js") else cssmin(text)
            scripts += name + minified if name.endswith(".js") else ""
            Path(self.path(name)).write_text(minified, "utf-8")
            paths[name] = (self, name)
        self._scripts_hash = super().file_hash("", ContentFile(scripts.encode()))
        yield from super().post_process(paths, **options)

    def file_hash(self, name: str | None, content: Any = None) -> Any:
        """All modules share one. Were each to hash its imports' names, a chain of them would
        settle only in some orders of the folder, and a circle never."""
        is_module = name and _is_ours(name) and name.endswith(".js")
        return self._scripts_hash if is_module else super().file_hash(name, content)


def _is_ours(name: str) -> bool:
    return Path(name).suffix in SIBLING_IMPORTS and ".min." not in name


def _short_named(script: str) -> str:
    """A fifth smaller. The library has no build for some machines, and starts Go's threads, which
    a process that is about to fork must not have."""
    if not find_spec("minify") or "export " in script:
        return script
    command = [sys.executable, "-P", "-X", "utf8", "-c", SHORTEN_NAMES]
    return subprocess.check_output(command, input=f"(()=>{{{script}}})()", encoding="utf-8")


def _joined(whole: Path, parts: set[Path]) -> str:
    """Its text, with each file that it imports from its own folder in place of the first import.

    One file compresses better than its parts, and costs one request. Joined modules share a scope,
    so their top-level names must differ, and they cannot be imported from another folder.
    """
    seen = {whole}

    def text_of(source: Path) -> str:
        return SIBLING_IMPORTS[whole.suffix].sub(part, source.read_text("utf-8"))

    def part(found: re.Match[str]) -> str:
        source = whole.with_name(found[1])
        if source in seen:
            return ""
        seen.add(source)
        parts.add(source)
        return re.sub(r"^export ", "", text_of(source), flags=re.M)

    return text_of(whole)
