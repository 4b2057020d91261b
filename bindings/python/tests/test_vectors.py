"""Runs vectors/world/*.jsonl from the folder that TACGRID_DATA names, if there is one.

Every case runs twice: as it is, and with each input and result pickled before it is used.
"""

import json
import os
from pathlib import Path

import numpy as np
import pytest
import tacgrid as tg
from conftest import ROOT, pickled
from vectors import Vector

DATA = Path(os.getenv("TACGRID_DATA", ROOT.parent / "shared"))
FILES = sorted(DATA.glob("vectors/world/*.jsonl"))
ABSENT = pytest.mark.skip(reason="no outside vectors; TACGRID_DATA names their folder")


def directions(grid):
    plain = tg.Grid(3, 3, grid.topology)
    return [plain.direction((1, 1), to) for to in plain.neighbours((1, 1))]


def same_path(vector, path):
    """The path after `carry`, which must have lost nothing."""
    twin = vector.carry(path)
    assert list(twin) == list(path) and twin.turn_ends().tolist() == path.turn_ends().tolist()
    if "facing" in vector:
        assert twin.facings().tolist() == path.facings().tolist()
    return twin


def assert_legal(path, piece):
    assert len(path) == len(path.cut_to_stop(piece))


def run_move(vector):
    piece = vector.piece()
    reach = vector.carry(tg.Reach(vector.grid).compute(piece))
    vector.expect_map("expect", reach.array())
    vector.expect_set("stops", reach.stops.copy())
    if "turn" in vector:
        assert vector.every_tile(reach.turn) == vector["turn"]
    if "facings" in vector:
        ways = directions(vector.grid)
        counts = vector.every_tile(
            lambda at: sum(reach.cost(at, way) < tg.UNREACHABLE for way in ways)
        )
        assert counts == vector["facings"]
    for to in list(reach.stops)[::16]:
        path = reach.path(to)
        assert same_path(vector, path).cost_on(piece.costs) == path.cost_on(piece.costs)


def run_safest(vector):
    piece, penalties = vector.piece(), np.array(vector["penalty"])
    reach = vector.carry(tg.Reach(vector.grid).compute_safest(piece, penalties))
    piece.no_stop = None
    for goal, expected in zip(vector["goals"], vector["expect"], strict=True):
        assert [reach.penalty(goal), reach.cost(goal)] == (expected or [tg.UNREACHABLE] * 2)
        if expected:
            path = same_path(vector, reach.path(goal))
            assert sum(penalties[y, x] for x, y in path[1:]) == expected[0]
            assert_legal(path, piece)


def run_march(vector, piece):
    way = tg.route_in_turns(piece, vector["goal"], range=vector["range"])
    assert (way is None) == (vector["expect"] is None)
    if way is not None:
        way = same_path(vector, way)
        piece.turns = len(way.turn_ends())
        assert [piece.turns, way.cost] == vector["expect"]
        assert vector.grid.distance(way[-1], vector["goal"]) <= vector["range"]
        assert_legal(way, piece)


def run_route(vector):
    piece = vector.piece()
    if "budget" in vector:
        return run_march(vector, piece)
    atlas, extra = tg.Atlas(vector.grid), vector.get("extra")
    atlas.update(piece.costs)
    options = {name: getattr(piece, name) for name in ("blocked", "footprint", "gait")}
    options |= {"range": vector["range"], "extra": extra, "atlas": atlas}
    facing = options["end_facing"] = vector.direction(vector.get("end_facing"))
    way = tg.route(piece.costs, piece.at, vector["goal"], nearest="nearest" in vector, **options)
    if vector["expect"] is None:
        assert tg.route(piece.costs, piece.at, vector["goal"], **options) is None
        if "nearest" not in vector:
            return None
    way = same_path(vector, way)
    if "nearest" in vector:
        assert way.shortfall and [*way[-1], way.cost] == vector["nearest"]
    else:
        assert (way.cost, way.shortfall) == (vector["expect"], 0)
        assert vector.grid.distance(way[-1], vector["goal"]) <= vector["range"]
    assert facing is None or way.facings()[-1] == facing
    if piece.footprint == (1, 1):
        paid = sum(extra[y][x] for x, y in way[1:]) if extra else 0
        assert way.cost_on(piece.costs) + paid == way.cost
    # Nothing drains on a route, so each step may be a turn of its own.
    piece.gait, piece.budget, piece.turns = None, tg.UNREACHABLE, tg.raw.TAC_MAX_TURNS
    return assert_legal(way, piece)


def run_field(vector):
    seeds = np.reshape(vector["seeds"], (-1, 3))
    made = tg.Field(vector.grid).compute(
        vector.costs(),
        seeds[:, :2],
        values=seeds[:, 2],
        blocked=vector.tile_set("blocked"),
        from_sources={"from": True, "toward": False}[vector["direction"]],
        owners="owner" in vector,
        **vector.options("occupied", "footprint", "extra"),
    )
    field = vector.carry(made)
    vector.expect_map("expect", field.array(), none=None)
    if "owner" in vector:
        vector.expect_map("owner", field.owners())
    if field is not made:
        assert vector.every_tile(field.next) == vector.every_tile(made.next)


def run_regions(vector):
    options = vector.options("footprint") | {"blocked": vector.tile_set("blocked")}
    costs = vector.costs()
    regions = tg.Regions(vector.grid).update(costs, **options)
    vector.expect_map("expect", vector.carry(regions).array() - 1)
    costs.close()
    vector.expect_map("expect", vector.carry(regions).array() - 1)


def run_view(vector):
    obstacles, eye = vector.obstacles(), (vector["from"], vector["radius"])
    options = vector.options("metric", "lit_walls")
    seen = tg.view(obstacles, [eye], **options)
    vector.expect_set("expect", seen)
    assert (
        vector.every_tile(lambda at: tg.sees(obstacles, eye, at, **options))
        == seen.array().tolist()
    )


def run_strike(vector):
    weapon, stops = vector.weapon(), vector.tile_set("from")
    area = weapon.area(stops)
    vector.expect_set("expect", area)
    assert (
        vector.every_tile(lambda at: bool(weapon.firing_tiles(stops, at))) == area.array().tolist()
    )
    if "line_rule" not in vector and weapon.heights is None:
        vector.get("heights")  # which no rule of such a case reads


def run_sight(vector):
    kinds = [["IHFRMV".index(letter) for letter in row] for row in vector["terrain"]]
    terrain = vector.carry(tg.Terrain(vector.grid, 6, kinds))
    sight = vector.carry(tg.Sight(vector.grid, [1, "halves", 3, 1, "ends", 1]))
    vector.expect_set("expect", sight.view(terrain, [(vector["from"], vector["sight"])]))


def run_cover(vector):
    vector.expect_map("expect", vector.cover().map(vector["shooters"]))


@pytest.mark.parametrize("carry", [lambda thing: thing, pickled], ids=["direct", "pickled"])
@pytest.mark.parametrize("file", FILES or [pytest.param(DATA, marks=ABSENT)], ids=lambda f: f.stem)
def test_every_case(file, carry):
    cases = [json.loads(line) for line in file.read_text("utf-8-sig").splitlines() if line.strip()]
    assert cases
    for case in cases:
        try:
            vector = Vector(case, carry)
            globals()[f"run_{case['op']}"](vector)
            assert not vector.unread
        except Exception as error:
            error.add_note(f"in the case {case['name']}")
            raise
