"""What a reach lists, as arrays that go together."""

from typing import Any, NamedTuple, NoReturn

import numpy as np

from ._arrays import Ints
from ._tiles import TileArray


def as_tiles(rows: Ints) -> TileArray:
    return rows if isinstance(rows, TileArray) else rows.view(TileArray)


class Listing(NamedTuple):
    """One row of each for every tile. `previous` is the tile before it on its path."""

    tiles: Ints
    costs: Ints
    previous: Ints
    turns: Ints

    def __bool__(self) -> bool:
        return len(self.tiles) != 0

    def __contains__(self, at: Any) -> bool:
        return at in as_tiles(self.tiles)

    def __len__(self) -> NoReturn:
        raise TypeError("a Listing is four arrays: count its tiles")

    @classmethod
    def empty(cls, capacity: int) -> "Listing":
        """Room for Reach.list to fill."""
        pairs, singles = np.empty((2, capacity, 2), np.int32), np.empty((2, capacity), np.int32)
        return cls(pairs[0].view(TileArray), singles[0], pairs[1].view(TileArray), singles[1])


class Strikes(NamedTuple):
    """One row of each for every way to strike. `costs` are those of the `stops`.

    `targets` and `weapons` are indices, and the weapon is -1 for the piece's `shape`.
    """

    stops: Ints
    costs: Ints
    targets: Ints
    weapons: Ints

    def __bool__(self) -> bool:
        return len(self.stops) != 0

    def __contains__(self, at: Any) -> bool:
        return at in as_tiles(self.stops)

    def __len__(self) -> NoReturn:
        raise TypeError("Strikes are four arrays: count their stops")
