"""How `scorpion serve` prepares static files: minified, hashed and compressed.

Each script stays the module that it is. A stylesheet takes in those that it imports, as no page
shows until all of them have come.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import apps
from django.core.files.base import ContentFile
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

CSS_IMPORT = re.compile(r'@import url\("([\w.-]+)"\);')  # any other is left to the browser


class StaticFilesConfig(apps.StaticFilesConfig):
    # django-htmx ships 800 kB of scripts that go unused, and compressing them takes seconds.
    ignore_patterns = [".*", "*.ts", "ext", "*-4.js", "*-4.min.js", "htmx-2.js", "django-htmx.js"]


class BuiltStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    _scripts_hash = ""

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        scripts = ""
        sources = {name: Path(storage.path(path)) for name, (storage, path) in paths.items()}
        parts = {
            sheet.with_name(part)
            for sheet in sources.values()
            if sheet.suffix == ".css"
            for part in CSS_IMPORT.findall(sheet.read_text("utf-8"))
        }
        for name, source in sorted(sources.items()):
            if source in parts:
                del paths[name]
                continue
            if _is_module(name):
                text = jsmin(source.read_text("utf-8"))
                scripts += name + text
            elif name.endswith(".css"):
                text = cssmin(_with_imports(source))
            else:
                continue
            Path(self.path(name)).write_text(text, "utf-8")
            paths[name] = (self, name)
        self._scripts_hash = super().file_hash("", ContentFile(scripts.encode()))
        yield from super().post_process(paths, **options)

    def file_hash(self, name: str | None, content: Any = None) -> Any:
        """All modules share one. Were each to hash its imports' names, a chain of them would
        settle only in some orders of the folder, and a circle never."""
        return self._scripts_hash if _is_module(name or "") else super().file_hash(name, content)


def _is_module(name: str) -> bool:
    return name.endswith(".js") and ".min." not in name


def _with_imports(sheet: Path) -> str:
    text = sheet.read_text("utf-8")
    return CSS_IMPORT.sub(lambda found: _with_imports(sheet.with_name(found[1])), text)
