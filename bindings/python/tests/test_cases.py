"""Replays tests/bindings/cases.c, whose comments say what each line means."""

import numpy as np
import pytest
import tacgrid as tg
from replay import Replay, read_cases
from tacgrid import raw


class Case(Replay):
    def make_costs(self):
        straight, diagonal, corners = self.take("straight_diagonal_corners")
        corners = ["any", "one_open", "both_open"][corners]
        options = {"straight": straight, "diagonal": diagonal, "corners": corners}
        if "kinds" in self.lines:
            table = self.take("table")
            terrain = tg.Terrain(self.grid, len(table), self.cells("kinds"))
            self.costs = tg.Costs.by_kind(terrain, table, **options)
        else:
            self.costs = tg.Costs(self.grid, self.cells("costs"), **options)
        for x, y, direction, rule in self.rows("edges", 4):
            self.costs.set_edge(
                (x, y),
                tg.Direction(direction),
                closed=rule & raw.TAC_EDGE_CLOSED,
                add=rule & raw.TAC_EDGE_AMOUNT if rule & raw.TAC_EDGE_ADD else None,
                set=rule & raw.TAC_EDGE_AMOUNT if rule & raw.TAC_EDGE_SET else None,
                drains=rule & raw.TAC_EDGE_DRAINS,
                both_ways=rule & raw.TAC_EDGE_BOTH_WAYS,
            )
        if "link" in self.lines:
            self.costs.set_link(7, self.rows("link", 2), cost=self.take("link_cost")[0])

    def make_pieces(self):
        self.obstacles = tg.Obstacles(self.tile_set("opaque"), self.walls("walls"), sealed=True)
        shared = {name: self.tile_set(name) for name in ("blocked", "no_stop", "halts", "guards")}
        shared["shape"] = tg.Shape(self.grid, [self.take("range")])
        self.blocked = shared["blocked"]
        self.pieces = [
            tg.Piece((x, y), budget, self.costs, id=id, turns=turns, overspends=spends, **shared)
            for id, x, y, budget, turns, spends in self.rows("pieces", 6)
        ]
        far = tg.Shape(self.grid, [self.take("far_range")])
        (from_start,), (cost,) = self.take("from_start"), self.take("weapon_cost")
        weapon = tg.Weapon(far, from_start=from_start, obstacles=self.obstacles, cost=cost)
        self.pieces[0].weapons = [weapon]

    def check_reach(self):
        first, *others = self.pieces
        reach = tg.Reach(self.grid).compute(first)
        listing = reach.list()
        self.expect("reach", reach.array())
        self.expect("stops", listing.tiles)
        self.expect("stop_costs", listing.costs)
        self.expect("stop_turns", listing.turns)
        self.expect_path("reach_path", reach.path(listing.tiles[-1]))
        ways = reach.strikes(first, [piece.at for piece in others])
        self.expect("strikes", np.c_[ways.stops, ways.costs, ways.targets, ways.weapons])

    def check_threats(self):
        threats = tg.Threats(self.grid).add(self.pieces)
        self.expect("zone", threats.zone.array())
        self.expect("danger", threats.danger_map(self.take("weights")))
        self.expect("reaching", threats.reaches(self.pieces[0].at))
        moved = self.pieces[2]
        before, moved.at = moved.at, self.take("moved_to")
        self.expect("later_zone", threats.remove(self.pieces[1].id).replace(moved).zone.array())
        moved.at = before

    def check_field(self):
        seeds = self.rows("seeds", 2)
        options = {"values": self.take("seed_values"), "blocked": self.blocked, "repair": True}
        field = tg.Field(self.grid).compute(self.costs, seeds, **options)
        self.expect("field", field.array())
        self.expect("directions", field.directions())
        self.expect_path("field_path", field.path(self.pieces[0].at))
        self.blocked.add(self.take("newly_blocked"))
        self.expect("later_field", field.compute(self.costs, seeds, **options).array())

    def check_routes(self):
        first, second, third, _ = self.pieces
        (within,) = self.take("route_range")
        route = tg.route(self.costs, first.at, second.at, range=within, blocked=self.blocked)
        self.expect_path("route", route)
        if route is not None:
            self.expect("route_cost", route.cost)
            self.expect("saved", list(route.save()))
        march = tg.route_in_turns(first, third.at, nearest=True)
        self.expect_path("march", march)
        self.expect("march_turn_ends", march.turn_ends())
        self.expect("march_shortfall", march.shortfall)

    def check_view(self):
        (sight,) = self.take("sight")
        eyes = [(piece.at, sight) for piece in self.pieces[:2]]
        metric = "round" if self.grid.topology.startswith("square") else None
        self.expect("view", tg.view(self.obstacles, eyes, lit_walls=True, metric=metric).array())


@pytest.mark.parametrize("lines", read_cases("TACGRID_CASES"))
def test_answers_are_those_of_c(lines):
    replay = Case(dict(lines))
    replay.make_costs()
    replay.make_pieces()
    replay.check_reach()
    replay.check_threats()
    replay.check_field()
    replay.check_routes()
    replay.check_view()
    assert not replay.lines
