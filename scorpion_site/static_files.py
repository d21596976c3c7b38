"""How `scorpion serve` prepares static files: joined, minified, hashed and compressed."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import apps
from django.core.files.base import ContentFile
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

_SIBLING_IMPORT = re.compile(r'^@import url\("([\w.-]+)"\);', re.MULTILINE)


class StaticFilesConfig(apps.StaticFilesConfig):
    # django-htmx ships 800 kB of scripts that go unused, and compressing them takes seconds.
    ignore_patterns = [".*", "*.ts", "ext", "*-4.js", "*-4.min.js", "htmx-2.js", "django-htmx.js"]


class BuiltStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    _scripts_hash = ""

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        scripts = ""
        for name, (storage, path) in sorted(paths.items()):
            if _is_ours(name, ".css"):
                text = cssmin(_with_imports_joined(Path(storage.path(path))))
            elif _is_ours(name, ".js"):
                text = jsmin(Path(storage.path(path)).read_text("utf-8"))
                scripts += name + text
            else:
                continue
            Path(self.path(name)).write_text(text, "utf-8")
            paths[name] = (self, name)
        self._scripts_hash = super().file_hash("", ContentFile(scripts.encode()))
        yield from super().post_process(paths, **options)

    def file_hash(self, name: str | None, content: Any = None) -> Any:
        """All modules share one. Were each to hash its imports' names, a chain of them would
        settle only in some orders of the folder, and a circle never."""
        is_module = name and _is_ours(name, ".js")
        return self._scripts_hash if is_module else super().file_hash(name, content)


def _is_ours(name: str, suffix: str) -> bool:
    return name.endswith(suffix) and ".min." not in name


def _with_imports_joined(sheet: Path) -> str:
    """One file compresses better than its parts, and costs one request."""
    return _SIBLING_IMPORT.sub(
        lambda found: _with_imports_joined(sheet.with_name(found[1])), sheet.read_text("utf-8")
    )
