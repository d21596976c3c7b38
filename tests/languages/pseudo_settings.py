from scorpion_site import settings
from scorpion_site.settings import *  # noqa: F403
from tests.languages.pseudo import CODE

LANGUAGES = [*settings.LANGUAGES, (CODE, "Þšéúđó")]
LOCALE_PATHS = [*settings.LOCALE_PATHS, settings.DATA_DIR / "locale"]
