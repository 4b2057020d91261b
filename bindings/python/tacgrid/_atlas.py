"""Tables that make a cost map's long routes quicker to find."""

from . import raw as c
from ._base import deep_if_open, expect
from ._copies import Memo
from ._costs import Costs
from ._grid import Grid, OnGrid


class Atlas(OnGrid[c.tac_atlas]):
    """Give it to `route`. It never changes a route's cost, and is not used while it is behind.

    A copy or a pickle of it is made anew, from its costs as they then are.
    """

    __slots__ = ("_costs",)

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, c.tac_atlas_create(grid))
        self._costs: Costs | None = None

    def update(self, costs: Costs) -> int:
        """Makes it the atlas of the costs as they are now, and returns how many cells it remade."""
        remade = c.tac_atlas_update(None, self.raw, expect(costs, Costs, "costs").raw)
        self._costs = costs
        return remade

    def _contents(self) -> Costs | None:
        return None if self._costs is None or self._costs.closed else self._costs

    def _fill(self, contents: Costs | None) -> None:
        if contents is not None:
            Atlas.update(self, contents)
        elif self._costs is not None:
            Atlas.__init__(self, self._grid._opened())

    def _relink(self, memo: Memo) -> None:
        """A deep copy of costs has their record of edits, so the atlas is current for it."""
        self._costs = deep_if_open(self._costs, memo)
