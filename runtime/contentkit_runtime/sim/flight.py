"""How a rock flies among black holes. The game, the aim line and the proof all take these steps."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from contentkit_runtime.model.levels import GolfLevel, GolfRules, Hole, Vector
from contentkit_runtime.sim.course import STEP, steps_in

Fate = Literal["delivered", "crashed", "swallowed", "escaped", "expired"]


@dataclass
class Rock:
    """`hit` is the index of the obstacle or the hole at which it ended."""

    at: Vector
    velocity: Vector
    age: int = 0
    fate: Fate | None = None
    hit: int | None = None


class Space:
    """A level with a given set of holes."""

    def __init__(self, level: GolfLevel, rules: GolfRules, holes: Iterable[Hole]) -> None:
        def squared(length: float) -> float:
            return length * length

        self._chute, self._life = level.chute, steps_in(rules.rock_seconds)
        self._softening = squared(rules.softening)
        self._bounds = tuple(side / 2 + rules.escape_margin for side in rules.field)
        self._holes = [
            (*hole.at, rules.gravity * hole.mass * STEP, squared(rules.horizon(hole.mass)))
            for hole in holes
        ]
        self._goal = (*level.goal.at, squared(level.goal.radius))
        self._obstacles = [
            (*each.at, squared(each.radius + rules.rock_radius)) for each in level.obstacles
        ]

    def launch(self) -> Rock:
        return Rock(self._chute.at, self._chute.velocity)

    def trace(self) -> tuple[Rock, list[Vector]]:
        """The next rock as it will end, and its path."""
        rock, path = self.launch(), []
        while rock.fate is None:
            self.advance(rock)
            path.append(rock.at)
        return rock, path

    def advance(self, rock: Rock) -> None:
        """One step. The solver takes millions, so the vectors are written out."""
        (x, y, z), (vx, vy, vz) = rock.at, rock.velocity
        for number, (hx, hy, hz, strength, horizon) in enumerate(self._holes):
            dx, dy, dz = hx - x, hy - y, hz - z
            apart = dx * dx + dy * dy + dz * dz
            if apart < horizon:
                rock.fate, rock.hit = "swallowed", number
                return
            apart += self._softening
            pull = strength / (apart * math.sqrt(apart))
            vx, vy, vz = vx + dx * pull, vy + dy * pull, vz + dz * pull
        x, y, z = x + vx * STEP, y + vy * STEP, z + vz * STEP
        rock.at, rock.velocity, rock.age = (x, y, z), (vx, vy, vz), rock.age + 1
        for number, (bx, by, bz, reach) in enumerate((self._goal, *self._obstacles), -1):
            dx, dy, dz = bx - x, by - y, bz - z
            if dx * dx + dy * dy + dz * dz < reach:
                rock.fate, rock.hit = ("delivered", None) if number < 0 else ("crashed", number)
                return
        wide, deep, high = self._bounds
        if not (-wide < x < wide and -deep < y < deep and -high < z < high):
            rock.fate = "escaped"
        elif rock.age >= self._life:
            rock.fate = "expired"
