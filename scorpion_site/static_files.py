"""How `scorpion serve` prepares static files: stripped of comments, hashed and compressed."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import apps
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

MINIFIERS: dict[str, Callable[[str], str]] = {".css": cssmin, ".js": jsmin}


class StaticFilesConfig(apps.StaticFilesConfig):
    # django-htmx ships 800 kB of scripts that go unused, and compressing them takes seconds.
    ignore_patterns = [".*", "ext", "*-4.js", "*-4.min.js", "htmx-2.js", "django-htmx.js"]


class BuiltStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    # At worst a pass settles one link of a chain of imports. Django stops when all are settled.
    max_post_process_passes = 100

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        for name, (storage, path) in paths.items():
            source = Path(storage.path(path))
            if source.suffix in MINIFIERS and ".min" not in source.suffixes:
                minified = MINIFIERS[source.suffix](source.read_text("utf-8"))
                Path(self.path(name)).write_text(minified, "utf-8")
                paths[name] = (self, name)
        yield from super().post_process(paths, **options)
