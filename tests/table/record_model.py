"""The rules of the record and of "your game", as a model that is small enough to check by eye."""

from dataclasses import dataclass, field


@dataclass
class Game:
    seed: int
    is_daily: bool
    began: int
    played: int = 0
    cursor: int = 0
    result: str = "playing"
    ran_out: bool = False


@dataclass
class Record:
    """One player's: an account's, or a guest's. Each time is Unix milliseconds."""

    games: dict[str, Game] = field(default_factory=dict)
    own: str | None = None  # None where the model does not say
    own_since: int = 0
    new_game: tuple[int, str] = (0, "")  # the last one asked for, and when
    may_have_two_attempts: bool = False  # a sign-in or a reset has brought them together

    def move(self, key, seed, is_daily, cursor, ending, first, last):
        """`ending` is "won", "lost" or None."""
        game = self.games.setdefault(key, Game(seed, is_daily, began=first))
        game.played, game.cursor = last, cursor
        game.ran_out |= ending == "lost"
        game.result = "won" if ending == "won" else "lost" if game.ran_out else "playing"

    def leave(self, key):
        if self.is_unfinished(key):
            self.games[key].result = "lost"

    def deal(self, key, at):
        self.own, self.own_since = key, at

    def ask_for_new_game(self, key, at):
        is_own_wanted = self.own in (*self.games, self.new_game[1], None)
        if at > self.own_since or not is_own_wanted:
            self.deal(key, at)
            self.new_game = (at, key)

    def is_won(self, key):
        return key in self.games and self.games[key].result == "won"

    def is_unfinished(self, key):
        return key in self.games and not self.is_won(key)

    @property
    def attempts(self):
        """At the daily deal, the last played last."""
        keys = [key for key, game in self.games.items() if game.is_daily]
        return sorted(keys, key=lambda key: self.games[key].played)

    @property
    def last_played(self):
        """Its time and key. New game counts as playing."""
        return max([self.new_game, *((game.played, key) for key, game in self.games.items())])

    @property
    def as_begun(self):
        games = sorted(self.games.values(), key=lambda game: game.began)
        return [(game.seed, game.result) for game in games]
