"""A shape, and the rules under which it strikes."""

from . import raw as c
from ._base import advise, byte, check_needed, expect, optional
from ._cover import Cover
from ._description import Description, Flag, FlaggedMember, Member
from ._obstacles import Obstacles
from ._planes import Heights
from ._set import TileSet, as_set, result_set
from ._shape import Shape
from ._tiles import Tile, Tiles

LONE_WEAPON = "from_start and cost need a piece, and range_per needs a shape of ranges"


class Weapon(Description):
    """A shape that fires only `from_start`, only `from_tiles`, or only past `obstacles`.

    With a `cost`, it fires only from the stops where that much of a turn's budget is left.

    On its `heights`, a target stands at most `above` higher than the stop and `below` lower, and
    each drop of `range_per` adds 1 to a range, as each such rise takes 1. For hills to stop the
    shot, give them to the obstacles too.

    With `cover`, it strikes only targets that have at most `cover_limit` against the stop, which
    by default is 0: those that it flanks. Every argument is also an attribute.
    """

    __slots__ = ()
    raw: c.tac_weapon
    shape = Member[Shape]()
    from_start = Flag(c.TAC_WEAPON_FROM_START)
    from_tiles = Member[TileSet | None]("from")
    obstacles = Member[Obstacles | None]()
    cost = Member[int]()
    heights = Member[Heights | None]()
    above = FlaggedMember(c.TAC_WEAPON_LIMITS_ABOVE)
    below = FlaggedMember(c.TAC_WEAPON_LIMITS_BELOW)
    cover = Member[Cover | None]()
    cover_limit = Member[int]()

    def __init__(
        self,
        shape: Shape,
        *,
        from_start: bool = False,
        from_tiles: TileSet | None = None,
        obstacles: Obstacles | None = None,
        cost: int = 0,
        heights: Heights | None = None,
        above: int | None = None,
        below: int | None = None,
        range_per: int | None = None,
        cover: Cover | None = None,
        cover_limit: int | None = None,
    ) -> None:
        self.raw = c.tac_weapon(
            shape=shape, obstacles=obstacles, cost=cost, heights=heights, cover=cover
        )
        self.from_start, self.from_tiles = from_start, from_tiles
        if (above, below, range_per) != (None, None, None):
            check_needed(heights, "heights", "above, below and range_per")
            self.above, self.below, self.range_per = above, below, range_per
        elif heights is not None:
            raise TypeError(
                "a weapon's heights are for above, below or range_per: "
                "for hills to stop its shots, give them to its obstacles"
            )
        if cover_limit is not None:
            check_needed(cover, "cover", "cover_limit")
            self.cover_limit = byte(cover_limit, c.TAC_MAX_COVER, "cover_limit")

    @property
    def range_per(self) -> int | None:
        return self.raw.range_per or None

    @range_per.setter
    def range_per(self, drop: int | None) -> None:
        self.raw.range_per = optional(drop, "range_per", "that heights do not change the range")

    def area(self, stops: Tiles, *, out: TileSet | None = None) -> TileSet:
        """The tiles struck from any of the stops."""
        grid = expect(self.shape, Shape, "shape").grid
        out = result_set(grid, out)
        try:
            c.tac_weapon_area(None, self.raw, as_set(grid, stops, "stops"), out.raw)
        except c.Error as error:
            advise(error, c.TAC_ERR_UNSUPPORTED, LONE_WEAPON)
            raise
        return out

    def firing_tiles(self, stops: Tiles, target: Tile, *, out: TileSet | None = None) -> TileSet:
        """Those of the stops from which the target is struck."""
        grid = expect(self.shape, Shape, "shape").grid
        out = result_set(grid, out)
        try:
            c.tac_weapon_firing_tiles(None, self.raw, as_set(grid, stops, "stops"), target, out.raw)
        except c.Error as error:
            advise(error, c.TAC_ERR_UNSUPPORTED, LONE_WEAPON)
            raise
        return out
