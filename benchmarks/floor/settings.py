from scorpion_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floor.urls"
