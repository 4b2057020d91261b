using System.Linq;

namespace Tacgrid.Tests
{
    /// <summary>The inputs of tests/bindings/world.c, made through the native layer.</summary>
    abstract class World
    {
        protected readonly Case given;
        protected readonly TileGrid grid;
        protected readonly TileTerrain terrain;
        protected readonly Heights heights;
        protected readonly Costs costs;
        protected readonly TileMask blocked;
        protected readonly Walls walls;
        protected readonly Obstacles obstacles;
        protected readonly Cover cover;
        protected readonly Weapon weapon;
        protected readonly Piece hero;
        protected readonly Piece[] enemies;
        protected readonly TilePos[] targets;

        protected World(Case scenario)
        {
            given = scenario;
            bool[] wraps = given.Flags("wraps");
            grid = new TileGrid(given["grid"][0], given["grid"][1], (Topology)given["grid"][2],
                (wraps[0] ? Wraps.X : Wraps.None) | (wraps[1] ? Wraps.Y : Wraps.None));
            terrain = new TileTerrain(grid, given["table"].Length, given.Bytes("kinds"));
            heights = new Heights(grid, given.Bytes("heights"));
            costs = Costs.ByKind(terrain, given.Bytes("table"))
                .FollowHeights(heights, given.Bytes("up"), given.Bytes("down"));
            blocked = Set("blocked");
            walls = given.WallsOn(grid);
            obstacles = new Obstacles(Set("opaque"), walls, heights: heights,
                tops: given.Has("tops") ? new Heights(grid, given.Bytes("tops")) : null,
                eyeHeight: given["eye_height"][0], targetHeight: given["target_height"][0],
                levelRule: given.Flags("level_rule")[0], lean: given.Flags("lean")[0]);
            cover = new Cover(grid)
                .Derive(new Obstacles(heights: heights), new Obstacles(Set("opaque"), walls));
            foreach (int[] side in given.Rows("cover_sides", 4))
                cover[(side[0], side[1]), (Direction)side[2]] = side[3];
            weapon = MakeWeapon();
            hero = MakePiece(given["hero"]);
            hero.Shape = new Shape(grid, 1, 1);
            hero.Gait = MakeGait();
            enemies = given.Rows("enemies", 4).Select(MakePiece).ToArray();
            targets = enemies.Select(enemy => enemy.At).ToArray();
        }

        protected TileMask Set(string name) => new TileMask(grid, given.Flags(name));

        int? Option(string name) => given.Has(name) ? given[name][0] : (int?)null;

        Weapon MakeWeapon() => new Weapon(
            new Shape(grid, given["weapon_range"][0], given["weapon_range"][1]), obstacles: obstacles,
            heights: new[] { "above", "below", "range_per" }.Any(given.Has) ? heights : null,
            above: Option("above"), below: Option("below"), rangePer: Option("range_per"),
            cover: given.Has("cover_limit") ? cover : null, coverLimit: Option("cover_limit"));

        Gait? MakeGait()
        {
            if (given.Has("alternating_gait")) return Gait.Alternates(given["alternating_gait"][0]);
            if (!given.Has("facing_gait")) return null;
            int[] gait = given["facing_gait"];
            return Gait.Faces(gait[0] == 0 ? null : (Direction?)gait[0], gait[1],
                gait[2] != 0 || gait[3] != 0 ? gait[2] : (int?)null);
        }

        Piece MakePiece(int[] row) => new Piece
        {
            Id = row[0],
            At = (row[1], row[2]),
            Budget = row[3],
            Costs = costs,
            Blocked = blocked,
            Weapons = new[] { weapon },
        };
    }
}
