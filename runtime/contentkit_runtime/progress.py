"""What a player has done, and the rules of stars and locks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from contentkit_runtime.model import Game, Interaction, Place


@dataclass
class Progress:
    """Ids that the game no longer has stay in here, in case they come back, but earn nothing."""

    completed: set[str] = field(default_factory=set)
    found: dict[str, set[str]] = field(default_factory=dict)

    @property
    def begun(self) -> bool:
        return bool(self.completed or self.found)

    def stars_in(self, place: Place) -> int:
        return sum(interaction.id in self.completed for interaction in place.interactions)

    def stars(self, game: Game) -> int:
        return sum(self.stars_in(place) for place in game.places)

    def place_needs(self, game: Game, place: Place) -> int:
        return stars_short(place.required_stars, self.stars(game))

    def interaction_needs(self, place: Place, interaction: Interaction) -> int:
        return stars_short(interaction.required_stars, self.stars_in(place))


def total_stars(game: Game) -> int:
    return sum(len(place.interactions) for place in game.places)


def stars_short(required: int, earned: int) -> int:
    """How many more stars a lock needs. It is open at 0."""
    return max(0, required - earned)


def stuck_locks(locks: Sequence[tuple[int, int]], earned: int = 0) -> Iterator[tuple[int, int]]:
    """Of locks given as (stars required, stars behind it), find those that never open.

    Yields (index, stars that can be earned before it). A stuck lock then counts as opened,
    so that those behind it are not blamed for its fault.
    """
    for index, (required, reward) in sorted(enumerate(locks), key=lambda lock: lock[1][0]):
        if stars_short(required, earned):
            yield index, earned
        earned += reward
