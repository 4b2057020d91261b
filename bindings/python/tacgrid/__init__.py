"""Grid queries for tactics games: reach, threats, flow fields, routes and views.

A tile is (x, y). A whole map is an array of shape (height, width), indexed [y, x]. Tiles go in as a
whole map of booleans or as a list, and a list comes out as an array of shape (n, 2). A call with
`out` fills and returns it, or its first rows. Every object can be copied and pickled.
"""

from typing import Final

from . import raw
from ._atlas import Atlas
from ._costs import Corners, Costs
from ._cover import Cover
from ._edges import EdgeRule, edge
from ._field import Field
from ._gait import Gait
from ._grid import Direction, Grid, Topology, Wraps
from ._listing import Listing, Strikes
from ._obstacles import Obstacles, Trace, Walls
from ._path import Cursor, Path
from ._piece import Piece
from ._planes import Heights, Terrain
from ._rank import Choice, FieldTerm
from ._reach import Reach
from ._regions import Regions
from ._route import Route, route, route_in_turns
from ._set import TileSet
from ._shape import Shape
from ._threats import Threats
from ._tiles import Tile, TileArray, Tiles
from ._view import Sight, add_view_influence, sees, view
from ._weapon import Weapon
from .raw import Error

__all__ = [
    "BLOCKED",
    "UNREACHABLE",
    "Atlas",
    "Choice",
    "Corners",
    "Costs",
    "Cover",
    "Cursor",
    "Direction",
    "EdgeRule",
    "Error",
    "Field",
    "FieldTerm",
    "Gait",
    "Grid",
    "Heights",
    "Listing",
    "Obstacles",
    "Path",
    "Piece",
    "Reach",
    "Regions",
    "Route",
    "Shape",
    "Sight",
    "Strikes",
    "Terrain",
    "Threats",
    "Tile",
    "TileArray",
    "TileSet",
    "Tiles",
    "Topology",
    "Trace",
    "Walls",
    "Weapon",
    "Wraps",
    "add_view_influence",
    "edge",
    "raw",
    "route",
    "route_in_turns",
    "sees",
    "tier",
    "view",
]

__version__: Final = f"{raw.TAC_VERSION_MAJOR}.{raw.TAC_VERSION_MINOR}.{raw.TAC_VERSION_PATCH}"

BLOCKED: Final = raw.TAC_BLOCKED
UNREACHABLE: Final = raw.TAC_UNREACHABLE


def tier() -> str:
    """The instruction set in use: "avx2", "simd128" or "plain". All give the same answers."""
    return raw.tac_tier_name(raw.tac_context_tier(None))
