"""One line of a file of expected answers, as tests/vectors reads it, in the package's objects."""

import numpy as np
import tacgrid as tg
from tacgrid import raw


class Vector:
    """It notes each key that is read, since one that is not would let a case pass without its rule.

    Every object passes through `carry` before it is used.
    """

    def __init__(self, case, carry):
        self.case, self.carry, self.unread = case, carry, set(case) - {"op", "name"}
        topology = self["topology"].replace("-", "_")
        self.grid = tg.Grid(self["width"], self["height"], topology, wraps=self.get("wrap"))

    def __getitem__(self, key):
        self.unread.discard(key)
        return self.case[key]

    def __contains__(self, key):
        return key in self.case

    def get(self, key, default=None):
        return self[key] if key in self else default  # noqa: SIM401 - this is that method

    def options(self, *keys):
        return {key: self[key] for key in keys if key in self}

    def tile_set(self, key):
        if key not in self:
            return None
        rows = self[key]
        if rows and isinstance(rows[0], str):
            return tg.TileSet(self.grid, [[cell == "1" for cell in row] for row in rows])
        return tg.TileSet(self.grid, [at for at in rows if at in self.grid])

    def heights(self, key="heights"):
        return tg.Heights(self.grid, self[key])

    def direction(self, step):
        """A step is axial on hexes."""
        if step is None:
            return None
        if self.grid.topology.startswith("hex"):
            step = raw.tac_hex_from_axial(raw.tac_grid_topology(self.grid), step)
        return self.grid.direction((0, 0), step)

    def costs(self):
        options = self.options("straight", "diagonal")
        options["corners"] = self.get("corners", "any").replace("-", "_")
        if "cost" in self:
            costs = tg.Costs(self.grid, np.ma.masked_less(self["cost"], 0), **options)
        else:
            pairs = np.ma.masked_less(self["pair_cost"], 0)
            terrain = tg.Terrain(self.grid, len(pairs), self["terrain"])
            costs = tg.Costs.by_pair(terrain, pairs, **options)
        for x, y, *to, rule, amount, drains in self.get("edges", ()):
            costs.set_edge((x, y), to, drains=drains, **{rule: rule == "closed" or amount})
        for id, link in enumerate(self.get("links", ())):
            costs.set_link(id, **link)
        if "heights" in self:
            costs.follow_heights(self.heights(), up=self["up"], down=self["down"])
        return self.carry(costs)

    def gait(self):
        if "alternating" in self:
            return tg.Gait(alternates=True, diagonals_made=self["alternating"])
        if "facing" not in self:
            return None
        return tg.Gait(self.direction(self["facing"]), **self.options("turn_cost", "reverse_cost"))

    def piece(self):
        options = {key: self.tile_set(key) for key in ("blocked", "no_stop", "halts", "guards")}
        options |= self.options("budget", "footprint", "turns", "later_budget")
        options |= {"overspends": self.get("overspend", False), "gait": self.gait()}
        return self.carry(tg.Piece(self["start"], costs=self.costs(), **options))

    def obstacles(self):
        options = self.options("sealed", "lean", "eye_height", "target_height")
        if "walls" in self:
            options["walls"] = tg.Walls(self.grid)
            for x, y, *to in self["walls"]:
                options["walls"].set((x, y), self.grid.direction((x, y), to))
        if "line_rule" in self:
            options["level_rule"] = {"slope": False, "level": True}[self["line_rule"]]
            options["heights"] = self.heights()
        if "tops" in self:
            options["tops"] = self.heights("tops")
        if not ("opaque" in self or "walls" in self or "line_rule" in self):
            return None
        return self.carry(tg.Obstacles(self.tile_set("opaque"), **options))

    def cover(self):
        cover = tg.Cover(self.grid)
        for x, y, *step, level in self["cover"]:
            cover.set((x, y), self.direction(step), level)
        return self.carry(cover)

    def weapon(self):
        form = self.options("ranges", "offsets", "metric")
        shape = tg.Shape(self.grid, omit_own_tiles=not self["own_tiles"], **form)
        rules = self.options("above", "below", "range_per")
        if rules:
            rules["heights"] = self.heights()
        if "cover" in self:
            rules |= {"cover": self.cover(), "cover_limit": self["cover_limit"]}
        return self.carry(tg.Weapon(shape, obstacles=self.obstacles(), **rules))

    def every_tile(self, ask):
        return [[ask((x, y)) for x in range(self.grid.width)] for y in range(self.grid.height)]

    def expect_map(self, key, cells, none=-1):
        rows = [
            [none if cell == tg.UNREACHABLE else cell for cell in row] for row in cells.tolist()
        ]
        assert rows == self[key], key

    def expect_set(self, key, tiles):
        assert self.carry(tiles) == self.tile_set(key), key
