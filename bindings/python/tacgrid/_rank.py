"""The query and the answer of Reach.rank."""

from collections.abc import Iterable, Iterator
from struct import Struct
from typing import Any, NamedTuple, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw as c
from ._arrays import check_ordered, gathered, integers
from ._field import Field
from ._piece import Piece
from ._tiles import Tile, Tiles, tile_list


class FieldTerm(NamedTuple):
    """A stop's value in a field, times a weight. If it has none, `fallback` or else UNREACHABLE."""

    field: Field
    weight: int
    fallback: int | None = None


class Choice(NamedTuple):
    """A stop with its `cost`, and perhaps a strike from it.

    `target` is an index into the targets, or None for no strike. `weapon` is an index into the
    piece's `weapons`, or None for its `shape` or no strike.
    """

    score: int
    stop: Tile
    cost: int
    target: int | None
    weapon: int | None


Terms: TypeAlias = Iterable[tuple[Field, int] | tuple[Field, int, int | None]]

CHOICE = Struct("qiiiIII")  # tac_choice, which the raw layer takes as a row of four int64


def refuse_lone(**options: object) -> NoReturn:
    """Or a term would count for nothing, in silence."""
    missing = next(name for name, value in options.items() if value is None)
    raise TypeError(f"{' and '.join(options)} go together, but {missing} is missing")


def put_strikes(
    query: c.tac_rank_query, piece: Piece, shape: tuple[int, int], targets: Tiles, values: ArrayLike
) -> None:
    if isinstance(targets, set | frozenset):
        raise TypeError("targets are told by their index, so they need an order, which a set lacks")
    query.targets = rows = tile_list(targets, shape, "targets")
    if isinstance(values, list) and len(values) == len(rows) and set(map(type, values)) == {int}:
        query.values = values  # numpy would take longer than the ranking
        return
    table = integers(values, np.int32, "values")
    by_weapon = len(rows), (piece.shape is not None) + len(piece.weapons)
    if table.shape not in ((), by_weapon[:1], by_weapon):
        raise ValueError(
            f"values must be one for all, or have the shape (targets,) or (targets, weapons), "
            f"which is {by_weapon} with the piece's shape first, not {table.shape}"
        )
    query.values = table.ravel() if table.ndim else np.full(len(rows), table)


def field_terms(terms: Terms) -> Iterator[c.tac_field_term]:
    if not isinstance(terms, list | tuple):
        check_ordered(terms, "fields")
    for given in gathered(terms, "fields"):
        if not isinstance(given, tuple | list) or len(given) not in (2, 3):
            raise TypeError(f"each of fields must be (field, weight[, fallback]), not {given!r}")
        term = c.tac_field_term(field=given[0], weight=given[1])
        if len(given) == 3 and given[2] is not None:
            term.flags, term.fallback = c.TAC_TERM_FALLS_BACK, given[2]
        yield term


def choices(rows: NDArray[Any]) -> list[Choice]:
    none = c.TAC_NO_INDEX
    return [
        Choice(score, (x, y), cost, None if at == none else at, None if by == none else by)
        for score, x, y, cost, at, by, _ in CHOICE.iter_unpack(rows.data)
    ]
