from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.sessions.models import Session
from django.db import models
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .names import fold_name, fold_strictly


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        exact = self.filter(folded_name=fold_strictly(username or "")).first()
        return exact or self.get(folded_name=fold_name(username or ""))


class Account(AbstractBaseUser):
    username = models.CharField(_("name"), max_length=40, unique=True)
    # Folded in Python, because SQLite ignores the case of ASCII letters only. Of two older accounts
    # whose names fold alike, one has its strict form here.
    folded_name = models.TextField(unique=True, editable=False)
    email = models.EmailField(_("email address"), blank=True)
    is_active = models.BooleanField(default=True)
    # Only the settings that the player has chosen, as `display.preferences` writes them.
    preferences = models.TextField(blank=True, db_default="")

    objects: ClassVar[AccountManager] = AccountManager()

    USERNAME_FIELD = "username"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = self.folded_name or fold_name(self.username)
        super().save(*args, **kwargs)


class SignIn(models.Model):
    """A session that is signed in, so that deleting an account can reach all its devices."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True)
    account = models.ForeignKey(Account, models.CASCADE)

    def __str__(self) -> str:
        return f"a device of account {self.account_id}"


class Result(models.TextChoices):
    PLAYING = "playing", pgettext_lazy("result of one game", "In progress")
    WON = "won", pgettext_lazy("result of one game", "Won")
    LOST = "lost", pgettext_lazy("result of one game", "Lost")


class GameRecord(models.Model):
    """One started game. `data` is its whole save; other columns repeat parts of it for queries."""

    key = models.CharField(max_length=32, unique=True)
    replay_key = models.CharField(max_length=32, unique=True)
    account = models.ForeignKey(Account, models.CASCADE, null=True, db_index=False)
    guest = models.ForeignKey(Session, models.CASCADE, null=True, db_index=False)
    started_at = models.DateTimeField(default=timezone.now)  # its first move, however late it came
    played_at = models.DateTimeField(db_default=Now())  # when its cards last moved
    variant = models.CharField(max_length=16)
    seed = models.PositiveBigIntegerField()
    origin = models.CharField(max_length=16)
    day = models.DateField(null=True)
    result = models.CharField(max_length=16, choices=Result.choices)
    level = models.CharField(max_length=16, blank=True, db_default="")
    helped = models.BooleanField()
    is_clean = models.BooleanField(db_default=False)
    # Null until a review, which keeps all other rows out of its indexes.
    judgement = models.CharField(max_length=16, null=True)  # noqa: DJ001
    moves = models.PositiveIntegerField()
    seconds = models.PositiveBigIntegerField()
    revision = models.PositiveBigIntegerField()
    data = models.JSONField()

    class Meta:
        indexes = [
            models.Index(fields=["account", "variant", "result"], name="account_results"),
            models.Index(fields=["guest", "variant", "result"], name="guest_results"),
            models.Index(
                fields=["account", "variant", "day"],
                condition=models.Q(day__isnull=False),
                name="account_days",
            ),
            models.Index(
                fields=["account", "result", "played_at"],
                condition=models.Q(account__isnull=False),
                name="account_last_played",
            ),
            models.Index(
                fields=["guest", "result", "played_at"],
                condition=models.Q(guest__isnull=False),
                name="guest_last_played",
            ),
            models.Index(
                fields=["account", "started_at"],
                condition=models.Q(account__isnull=False),
                name="account_begun",
            ),
            models.Index(
                fields=["guest", "started_at"],
                condition=models.Q(guest__isnull=False),
                name="guest_begun",
            ),
            models.Index(
                fields=["account", "judgement"],
                condition=models.Q(judgement__isnull=False),
                name="account_judged",
            ),
            models.Index(
                fields=["guest", "judgement"],
                condition=models.Q(judgement__isnull=False),
                name="guest_judged",
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(account__isnull=True, guest__isnull=False)
                | models.Q(account__isnull=False, guest__isnull=True),
                name="one_owner",
            )
        ]

    def __str__(self) -> str:
        return f"{self.variant} #{self.seed}"


class OwnGame(models.Model):
    """The game that New game or `/` last dealt a player. `storage/current_game.py` keeps it."""

    account = models.OneToOneField(Account, models.CASCADE, null=True)
    guest = models.OneToOneField(Session, models.CASCADE, null=True)
    key = models.CharField(max_length=32)
    dealt_at = models.DateTimeField()
    by_new_game = models.BooleanField()  # then the player's other devices turn to it
    data = models.JSONField()  # its save, which is read only while it has no `GameRecord`

    def __str__(self) -> str:
        return self.key


class Peek(models.Model):
    """The solver has shown this player something of this deal, so their games of it are helped."""

    account = models.ForeignKey(Account, models.CASCADE, null=True)
    guest = models.ForeignKey(Session, models.CASCADE, null=True)
    variant = models.CharField(max_length=16)
    seed = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"{self.variant} #{self.seed}"


class SolvedPuzzle(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, null=True, db_index=False)
    guest = models.ForeignKey(Session, models.CASCADE, null=True, db_index=False)
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "number"], name="account_solves_once"),
            models.UniqueConstraint(fields=["guest", "number"], name="guest_solves_once"),
        ]

    def __str__(self) -> str:
        return f"puzzle {self.number}"


class DailyDeal(models.Model):
    """Stored when first asked for, so that no later solver can change it."""

    variant = models.CharField(max_length=16)
    day = models.DateField()
    seed = models.PositiveBigIntegerField()
    proof = models.TextField()
    level = models.CharField(max_length=16, blank=True, db_default="")  # empty until graded

    class Meta:
        constraints = [models.UniqueConstraint(fields=["variant", "day"], name="one_deal_a_day")]

    def __str__(self) -> str:
        return f"{self.variant} on {self.day}"


class Usage(models.Model):
    """How often one client did one limited thing in the minute since `since`."""

    key = models.CharField(max_length=100, primary_key=True)
    since = models.DateTimeField()
    count = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.key
