using System;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>How many of the two tiles beside a diagonal step must be open.</summary>
    public enum Corners
    {
        /// <summary>Neither.</summary>
        Any = TAC_CORNERS_ANY,
        /// <summary>At least one.</summary>
        OneOpen = TAC_CORNERS_ONE_OPEN,
        /// <summary>Both.</summary>
        BothOpen = TAC_CORNERS_BOTH_OPEN,
    }

    /// <summary>
    /// What each step costs one kind of movement: 0 to 254, or <see cref="Tac.Blocked"/>. On Square8 a
    /// step is multiplied by a straight or a diagonal factor of 1 to 1,024.
    /// </summary>
    public sealed unsafe partial class Costs : GridObject
    {
        /// <summary>A map with a cost for entering each tile, which is 1 without cells.</summary>
        public Costs(TileGrid grid, Cells<byte> cells = default(Cells<byte>), int straight = 1,
            int diagonal = 1, Corners corners = Corners.Any) : base(grid)
        {
            tac_costs_options options = Options(straight, diagonal, corners);
            tac_costs* made;
            using (Call.Begin()) Check(tac_costs_create(grid.Handle, &options, &made));
            Own(made, RoughSize);
            if (cells.IsGiven) Import(cells);
        }

        private Costs(TileTerrain terrain, ReadOnlySpan<byte> table, bool byPair,
            tac_costs_options options) : base(Given(terrain, nameof(terrain)).Grid)
        {
            int kinds = terrain.KindCount;
            if (byPair) OnePer("pair of kinds", table.Length, kinds * kinds, nameof(table));
            else OnePer("kind", table.Length, kinds, nameof(table));
            Terrain = terrain;
            uint count = (uint)table.Length;
            tac_costs* made;
            using (Call.Begin())
            using (Followers.Hold())
                fixed (byte* first = &GetReference(table))
                {
                    Check(byPair
                        ? tac_costs_create_by_pair(terrain.Handle, first, count, &options, &made)
                        : tac_costs_create_by_kind(terrain.Handle, first, count, &options, &made));
                }
            Own(made, RoughSize);
        }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_costs* Handle => (tac_costs*)Address;

        /// <summary>The terrain that it follows and keeps alive, or null.</summary>
        public TileTerrain Terrain { get; }

        /// <summary>The heights that it follows and keeps alive, or null.</summary>
        public Heights Heights { get; private set; }

        private FollowerLock Followers => Terrain?.Followers ?? Heights?.Followers;

        private long RoughSize => 3L * Grid.TileCount;

        /// <summary>
        /// The cost of entering a tile by a level step, which is blocked off the grid. A map that follows
        /// terrain is set through the terrain, and one by pair has no such cost.
        /// </summary>
        public int this[TilePos at]
        {
            get { using (Call.Begin()) return Asked(tac_costs_get(Handle, at.Raw)); }
            set
            {
                uint cost = Within(value, 0, TAC_BLOCKED, nameof(value));
                using (Call.Begin()) Edited(tac_costs_set(Handle, at.Raw, cost));
            }
        }

        /// <summary>The cost of entering a tile.</summary>
        public int this[int x, int y]
        {
            get => this[new TilePos(x, y)];
            set => this[new TilePos(x, y)] = value;
        }

        /// <summary>
        /// A map that follows the terrain through every edit: entering a tile costs table[kind]. It
        /// keeps its last costs if the terrain is disposed.
        /// </summary>
        public static Costs ByKind(TileTerrain terrain, ReadOnlySpan<byte> table, int straight = 1,
            int diagonal = 1, Corners corners = Corners.Any) =>
            new Costs(terrain, table, false, Options(straight, diagonal, corners));

        /// <summary>As ByKind, but a step costs table[kind left * kinds + kind entered].</summary>
        public static Costs ByPair(TileTerrain terrain, ReadOnlySpan<byte> table, int straight = 1,
            int diagonal = 1, Corners corners = Corners.Any) =>
            new Costs(terrain, table, true, Options(straight, diagonal, corners));

        /// <summary>
        /// Makes the map follow heights through every edit, in place of any that it followed, and returns
        /// it. A rise of r costs up[r - 1] more, and a fall of r costs down[r - 1] more. The step is
        /// forbidden if that entry is Tac.Blocked, or the list is shorter.
        /// </summary>
        public Costs FollowHeights(Heights heights, ReadOnlySpan<byte> up, ReadOnlySpan<byte> down)
        {
            Given(heights, nameof(heights));
            uint rises = Within(up.Length, 0, TAC_MAX_HEIGHT, nameof(up));
            uint falls = Within(down.Length, 0, TAC_MAX_HEIGHT, nameof(down));
            Followers?.MergeWith(heights.Followers);
            using (Call.Begin())
            using (heights.Followers.Hold())
                fixed (byte* firstUp = &GetReference(up), firstDown = &GetReference(down))
                {
                    Check(tac_costs_follow_heights(Handle, heights.Handle, firstUp, rises, firstDown, falls));
                    Heights = heights;
                    return this;
                }
        }

        /// <summary>
        /// The full cost of a step between neighbours or linked tiles, or null if it is forbidden.
        /// </summary>
        public int? Step(TilePos from, TilePos to)
        {
            int cost;
            using (Call.Begin()) cost = tac_costs_step(Handle, from.Raw, to.Raw);
            return Found(cost) ? cost : (int?)null;
        }

        /// <summary>Sets every tile's cost.</summary>
        public void Import(Cells<byte> cells)
        {
            CellLayout layout = cells.ToRead(Grid, sizeof(byte), nameof(cells));
            using (Call.Begin())
                fixed (byte* first = &GetReference(cells.Items))
                    Edited(tac_costs_import(Handle, first, layout.Size, &layout.Strides));
        }

        /// <summary>Writes every tile's cost.</summary>
        public void Export(Cells<byte> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(byte), nameof(into));
            using (Call.Begin())
                fixed (byte* first = &GetReference(into.Items))
                    Asked(tac_costs_export(Handle, first, layout.Size, &layout.Strides));
        }

        /// <summary>Every tile's cost, by rows.</summary>
        public byte[] Export()
        {
            var costs = new byte[Grid.TileCount];
            Export(costs);
            return costs;
        }

        /// <summary>
        /// A map with the same options, costs, edges, links and climbs, for which all is up to date that
        /// is for this one. A new one is a snapshot that follows nothing. If <paramref name="into"/>
        /// follows terrain or heights it goes on doing so, so copy those back first.
        /// </summary>
        public Costs Copy(Costs into = null)
        {
            into = into ?? new Costs(Grid.Living);
            int status;
            using (Call.Begin())
            using (into.Followers?.Hold()) status = tac_costs_copy(into.Handle, Handle);
            Supported(status != TAC_ERR_UNSUPPORTED,
                "a map that follows terrain or heights takes only one with its pairs, and with climbs");
            Advised(status, TAC_ERR_STALE, "copy back the terrain and heights that the map follows first");
            return into;
        }

        internal override void Destroy(void* released)
        {
            using (Followers?.Hold()) tac_costs_destroy((tac_costs*)released);
        }

        private static int Asked(int status) => Advised(status, TAC_ERR_UNSUPPORTED,
            "costs by pair have no cost for a tile alone, so use Step(from, to)");

        private static int Edited(int status) => Advised(status, TAC_ERR_UNSUPPORTED,
            "these costs follow a terrain or hold its pairs, so set or import the terrain instead");

        private static tac_costs_options Options(int straight, int diagonal, Corners corners) =>
            new tac_costs_options
            {
                size = (uint)sizeof(tac_costs_options),
                straight = Within(straight, 1, TAC_MAX_FACTOR, nameof(straight)),
                diagonal = Within(diagonal, 1, TAC_MAX_FACTOR, nameof(diagonal)),
                corners = unchecked((uint)corners),
            };
    }
}
