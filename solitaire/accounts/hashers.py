from functools import partial

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from ..background import jobs


class PooledHasher(PBKDF2PasswordHasher):
    """Django's own hash, worked out in the pool: it takes a whole core for a third of a second."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        return jobs.run_step(partial(PBKDF2PasswordHasher().encode, password, salt, iterations))
