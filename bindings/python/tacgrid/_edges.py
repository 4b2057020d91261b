"""The rule of one step, as a number. An amount past 254 would spill into its other bits."""

from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw as c
from ._arrays import integers, whole_map
from ._base import byte, flag

MOST_AMOUNT = c.TAC_BLOCKED - 1
# Tells what `edge` made from a bare amount, such as 600, which has the bits of "add 88".
FROM_EDGE = 0x8000


class EdgeBits(int):
    """An edge, or a TAC_EDGE constant, which checks any amount that is joined to it."""

    def _check(self, other: Any) -> None:
        if isinstance(other, EdgeBits) or not self & (c.TAC_EDGE_ADD | c.TAC_EDGE_SET):
            return
        for extreme in np.min(other, initial=0), np.max(other, initial=0):
            byte(extreme, MOST_AMOUNT, "an edge's amount")

    def __or__(self, other: Any) -> Any:
        if not isinstance(other, int | np.integer):
            return NotImplemented
        self._check(other)
        return EdgeBits(int(self) | int(other))

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, int | np.integer):
            return NotImplemented
        self._check(other)
        return EdgeBits(int(self) + int(other))

    __ror__ = __or__
    __radd__ = __add__

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if ufunc in (np.bitwise_or, np.add):
            for other in inputs:
                self._check(other)
        plain = (int(one) if isinstance(one, EdgeBits) else one for one in inputs)
        return getattr(ufunc, method)(*plain, **options)


# In `raw` too, since nothing can tell TAC_EDGE_ADD | 600 from a good edge once it is a plain int.
vars(c).update({name: EdgeBits(bits) for name, bits in vars(c).items() if "TAC_EDGE_" in name})


class EdgeRule(TypedDict, total=False):
    """The options of Costs.set_edge that apply to a step. It is empty if there is no rule."""

    closed: bool
    add: int
    set: int
    drains: bool


def edge_rule(cell: int) -> EdgeRule:
    rule: EdgeRule = {}
    if cell & c.TAC_EDGE_CLOSED:
        rule["closed"] = True
    if cell & c.TAC_EDGE_ADD:
        rule["add"] = cell & c.TAC_EDGE_AMOUNT
    if cell & c.TAC_EDGE_SET:
        rule["set"] = cell & c.TAC_EDGE_AMOUNT
    if cell & c.TAC_EDGE_DRAINS:
        rule["drains"] = True
    return rule


def raw_edge(closed: bool, add: int | None, set: int | None, drains: bool, both_ways: bool) -> int:
    rule = flag(closed, int(c.TAC_EDGE_CLOSED), "closed")
    if bool(closed) + (add is not None) + (set is not None) > 1:
        raise ValueError("an edge takes only one of closed, add and set")
    if add is not None:
        rule = c.tac_edge_adding(byte(add, MOST_AMOUNT, "add"))
    elif set is not None:
        rule = c.tac_edge_costing(byte(set, MOST_AMOUNT, "set"))
    elif drains and closed:
        raise ValueError("a closed edge cannot drain")
    elif drains:
        rule = c.tac_edge_adding(0)
    rule |= flag(drains, int(c.TAC_EDGE_DRAINS), "drains")
    return rule | flag(both_ways, int(c.TAC_EDGE_BOTH_WAYS), "both_ways")


def edge(
    *,
    closed: bool = False,
    add: int | None = None,
    set: int | None = None,
    drains: bool = False,
    both_ways: bool = False,
) -> int:
    """The rule of one step, as a cell for Costs.load_edges. The options are Costs.set_edge's."""
    rule = raw_edge(closed, add, set, drains, both_ways)
    return EdgeBits(rule and rule | FROM_EDGE)


def edge_cells(cells: ArrayLike) -> NDArray[np.uint16]:
    """A map of `edge` values, as C takes it."""
    edges = integers(cells, np.uint16, "cells")
    strays = edges[(edges != 0) & (edges < FROM_EDGE)]
    if strays.size:
        raise ValueError(
            f"cells must hold 0 or values of edge(), such as edge(add=2), not {strays[0]}"
        )
    return whole_map(edges & np.uint16(FROM_EDGE - 1), np.uint16)
