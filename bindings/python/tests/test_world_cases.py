"""Replays tests/bindings/world_cases.c, also with every object replaced by a copy at each step."""

import copy

import numpy as np
import pytest
import tacgrid as tg
from conftest import pickled
from replay import Replay, read_cases

CAUSES = [None, "opaque", "height", "wall", "sealed", "outside"]
SAVED = "terrain", "heights", "costs", "sides", "cover", "threats", "field", "regions"


class World(Replay):
    def __init__(self, lines, carry):
        super().__init__(lines)
        self.given, self.carry = dict(lines), carry

    def carry_on(self):
        things = {name: one for name, one in vars(self).items() if hasattr(one, "raw")}
        things["enemies"] = self.enemies
        vars(self).update(self.carry(things))

    def number(self, name):
        return self.take(name, [None])[0]

    def every_tile(self, ask):
        return [ask((x, y)) for y, x in np.ndindex(self.grid.shape)]

    def make_ground(self):
        table, has_tops = self.take("table"), "tops" in self.lines
        self.terrain = tg.Terrain(self.grid, len(table), self.cells("kinds"))
        self.heights = tg.Heights(self.grid, self.cells("heights"))
        self.costs = tg.Costs.by_kind(self.terrain, table)
        self.costs.follow_heights(self.heights, up=self.take("up"), down=self.take("down"))
        opaque, self.sides = self.tile_set("opaque"), self.walls("walls")
        self.obstacles = tg.Obstacles(
            opaque,
            self.sides,
            heights=self.heights,
            tops=tg.Heights(self.grid, self.cells("tops")) if has_tops else None,
            **{
                one: self.number(one)
                for one in ("eye_height", "target_height", "level_rule", "lean")
            },
        )
        levels = tg.Obstacles(heights=self.heights), tg.Obstacles(opaque, self.sides)
        self.cover = tg.Cover(self.grid).derive(levels)
        for x, y, side, level in self.rows("cover_sides", 4):
            self.cover.set((x, y), side, level)
        self.blocked, self.fences = self.tile_set("blocked"), self.tile_set("fences")

    def make_pieces(self):
        rules = {
            one: self.number(one) for one in ("above", "below", "range_per") if one in self.lines
        }
        if rules:
            rules["heights"] = self.heights
        if "cover_limit" in self.lines:
            rules |= {"cover": self.cover, "cover_limit": self.number("cover_limit")}
        bow = tg.Shape(self.grid, [self.take("weapon_range")])
        self.weapon = tg.Weapon(bow, obstacles=self.obstacles, **rules)
        self.hero, *self.enemies = (
            tg.Piece((x, y), budget, self.costs, id=id, blocked=self.blocked, weapons=[self.weapon])
            for id, x, y, budget in [self.take("hero"), *self.rows("enemies", 4)]
        )
        self.targets = [enemy.at for enemy in self.enemies]
        self.hero.shape = tg.Shape(self.grid, [(1, 1)])
        if "alternating_gait" in self.lines:
            self.hero.gait = tg.Gait(
                alternates=True, diagonals_made=self.number("alternating_gait")
            )
        if "facing_gait" in self.lines:
            facing, turn_cost, back, reverses = self.take("facing_gait")
            back = back if back or reverses else None
            self.hero.gait = tg.Gait(facing, turn_cost=turn_cost, reverse_cost=back)

    def check_lines(self):
        tiles = [self.grid.tile(at) for at in self.targets]
        self.expect("tiles", tiles)
        self.expect("nearest_copies", [self.grid.nearest_copy(self.hero.at, at) for at in tiles])
        traces = [
            self.carry(self.obstacles.trace(self.hero.at, to)) for to in self.rows("trace_to", 2)
        ]
        self.expect(
            "traces",
            [
                [*t.start, *t.to, t.halves == "down", CAUSES.index(t.cause), *t.before, *t.at]
                for t in traces
            ],
        )
        self.eyes = [(at, self.given["sight"][0]) for at in self.targets]
        self.take("sight")
        self.expect("view", tg.view(self.obstacles, self.eyes))
        light, weights = np.zeros(self.grid.shape, int), self.take("light_weights")
        self.expect("light", tg.add_view_influence(self.obstacles, self.eyes, weights, light))
        against = self.every_tile(lambda at: self.cover.against(at, self.targets[:2]))
        assert against == self.given["cover"]
        self.expect("cover", self.cover.map(self.targets[:2]))

    def route(self, to, **options):
        return self.carry(tg.route(self.costs, self.hero.at, to, **options))

    def expect_drive(self, name, facings, path):
        self.expect_path(name, path)
        self.expect(facings, [] if path is None else path.facings())

    def check_reach(self):
        reach, self.goal = self.carry(tg.Reach(self.grid).compute(self.hero)), self.take("goal")
        self.expect("reach", reach.array())
        self.expect_path("reach_path", self.carry(reach.path(self.goal)))
        self.expect("weapon_area", self.weapon.area(reach.stops))
        self.expect("firing_tiles", self.weapon.firing_tiles(reach.stops, self.targets[0]))
        if facing := self.number("end_facing"):
            self.expect("facing_cost", reach.cost(self.goal, facing))
            self.expect_drive("facing_path", "facings", self.carry(reach.path(self.goal, facing)))
            way = self.route(
                self.goal, gait=self.hero.gait, blocked=self.blocked, end_facing=facing
            )
            self.expect_drive("facing_route", "route_facings", way)

    def check_danger(self):
        self.threats = tg.Threats(self.grid).add(self.enemies)
        self.weights = self.take("danger_weights")
        danger = self.threats.danger_map8(self.weights)
        self.expect("danger", danger)
        reach = self.carry(tg.Reach(self.grid).compute_safest(self.hero, danger))
        self.expect("safest", reach.array())
        self.expect("penalties", self.every_tile(reach.penalty))
        self.expect_path("safest_path", self.carry(reach.path(self.goal)))
        way = self.route(self.goal, gait=self.hero.gait, blocked=self.blocked, extra=danger)
        self.expect_path("route", way)
        self.expect("route_cost", way.cost)
        self.field = tg.Field(self.grid).compute(self.costs, self.targets, extra=danger)
        self.expect("extra_field", self.field.array())
        self.regions, self.atlas = tg.Regions(self.grid), tg.Atlas(self.grid)
        self.expect("atlas_cells", self.atlas.update(self.costs))
        self.catch_up()

    def catch_up(self):
        self.field.compute(
            self.costs, self.targets, blocked=self.blocked, occupied=True, owners=True
        )
        self.regions.update(self.costs, blocked=self.fences)

    def check_large_maps(self):
        owners = [None if one == tg.UNREACHABLE else one for one in self.given["owners"]]
        assert self.every_tile(self.field.owner) == owners
        assert self.every_tile(self.regions.get) == self.given["regions"]
        self.expect("field", self.field.array())
        self.expect("owners", self.field.owners())
        self.expect("regions", self.regions.array())
        way = self.route(self.goal, blocked=self.fences, regions=self.regions)
        self.expect_path("region_route", way)
        self.expect_path("atlas_route", self.route(self.take("far"), range=1, atlas=self.atlas))

    def check_rank(self):
        values = self.take("values")
        cost, threat, cover, cell, field = self.take("rank_weights")
        choices = tg.Reach(self.grid).rank(
            self.hero,
            self.targets,
            values if len(values) == len(self.targets) else np.reshape(values, (-1, 2)),
            most=self.number("most"),
            cost_weight=cost,
            threats=self.threats,
            threat_weight=threat,
            threat_weights=self.weights,
            cover=self.cover,
            cover_weight=cover,
            shooters=self.targets,
            cells=self.heights.array(),
            cell_weight=cell,
            fields=[tg.FieldTerm(self.field, field, self.number("fallback"))],
        )
        rows = [[one.score, *one.stop, one.cost, one.target, one.weapon] for one in choices]
        self.expect("choices", [[-1 if cell is None else cell for cell in row] for row in rows])

    def check_maps(self, prefix):
        self.expect(f"{prefix}danger", self.threats.danger_map8(self.weights))
        self.expect(f"{prefix}field", self.field.array())
        self.expect(f"{prefix}regions", self.regions.array())
        self.expect(f"{prefix}cover", self.cover.map(self.targets[:2]))

    def check_undo(self):
        spares = self.carry({name: getattr(self, name).copy() for name in SAVED})
        *at, kind, height, side = self.take("crater")
        self.terrain.set(at, kind)
        self.heights.set(at, height)
        self.sides.set(at, side)
        self.cover.set(at, side, 3)
        self.threats.update(self.enemies, [at])
        self.catch_up()
        self.check_maps("later_")
        for name, spare in spares.items():
            spare.copy(out=getattr(self, name))
        again = "danger", "field", "regions", "cover", "owners", "reach", "view"
        self.lines.update({name: self.given[name] for name in again})
        self.check_maps("")
        self.expect("owners", self.field.owners())
        self.expect("reach", tg.Reach(self.grid).compute(self.hero).array())
        self.expect("view", tg.view(self.obstacles, self.eyes))


def itself(thing):
    return thing


@pytest.mark.parametrize("carry", [itself, copy.deepcopy, pickled])
@pytest.mark.parametrize("lines", read_cases("TACGRID_WORLD_CASES"))
def test_answers_are_those_of_c(lines, carry):
    world = World(dict(lines), carry)
    world.make_ground()
    world.make_pieces()
    for check in (
        world.check_lines,
        world.check_reach,
        world.check_danger,
        world.check_large_maps,
        world.check_rank,
        world.check_undo,
    ):
        world.carry_on()
        check()
    assert not world.lines
