using System;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>What stops a line of sight or of fire. It follows its set, walls and heights.</summary>
    public sealed unsafe class Obstacles
    {
        private readonly TileGrid grid;

        /// <summary>
        /// Obstacles of opaque tiles, walls, heights, or several of those. Each option is the property of
        /// its name. An eye's or a target's height is 0 to 255.
        /// </summary>
        public Obstacles(TileMask opaque = null, Walls walls = null, bool isSealed = false,
            Heights heights = null, Heights tops = null, int eyeHeight = 0, int targetHeight = 0,
            bool levelRule = false, bool lean = false)
        {
            Needed(heights == null && (tops != null || eyeHeight != 0 || targetHeight != 0 || levelRule),
                nameof(heights), "tops, eyeHeight, targetHeight and levelRule");
            grid = opaque?.Grid ?? walls?.Grid ?? heights?.Grid;
            if (grid == null)
                throw new ArgumentNullException(nameof(opaque), "Give opaque tiles, walls or heights.");
            Supported(!lean || grid.Topology <= Topology.Square8, "lines lean only on squares");
            Opaque = opaque;
            Walls = walls;
            IsSealed = isSealed;
            Heights = heights;
            Tops = tops;
            EyeHeight = (int)Within(eyeHeight, 0, TAC_MAX_HEIGHT, nameof(eyeHeight));
            TargetHeight = (int)Within(targetHeight, 0, TAC_MAX_HEIGHT, nameof(targetHeight));
            LevelRule = levelRule;
            Lean = lean;
        }

        /// <summary>A line may end on these tiles, but not pass them.</summary>
        public TileMask Opaque { get; }

        /// <summary>No line crosses these.</summary>
        public Walls Walls { get; }

        /// <summary>Whether no line passes between opaque squares that touch at a corner.</summary>
        public bool IsSealed { get; }

        /// <summary>The ground, which stops a line that does not clear it.</summary>
        public Heights Heights { get; }

        /// <summary>Heights, from 0 too, that a line must clear in place of the ground's.</summary>
        public Heights Tops { get; }

        /// <summary>How far above the ground a line begins.</summary>
        public int EyeHeight { get; }

        /// <summary>How far above the ground a line ends.</summary>
        public int TargetHeight { get; }

        /// <summary>
        /// Whether a top stops a line if it is above the eye and no lower than the target, and not if it
        /// rises above the straight line between them.
        /// </summary>
        public bool LevelRule { get; }

        /// <summary>Whether either end may step out sideways from behind a wall or opaque tile.</summary>
        public bool Lean { get; }

        internal tac_obstacles Raw => new tac_obstacles
        {
            size = (uint)sizeof(tac_obstacles),
            flags = Flag(IsSealed, TAC_OBSTACLES_SEALED) | Flag(LevelRule, TAC_OBSTACLES_LEVEL_RULE)
                | Flag(Lean, TAC_OBSTACLES_LEAN),
            opaque = TileMask.Optional(Opaque),
            walls = Walls == null ? null : Walls.Handle,
            heights = Heights.Optional(Heights),
            tops = Heights.Optional(Tops),
            eye_height = (uint)EyeHeight,
            target_height = (uint)TargetHeight,
        };

        /// <summary>
        /// All that an eye sees. With <paramref name="litWalls"/>, an opaque tile is also seen beside a
        /// seen floor, so that the walls of a room show whole.
        /// </summary>
        public TileMask View(Eye eye, bool litWalls = false, Metric metric = Metric.OfGrid,
            TileMask into = null)
        {
            tac_eye raw = eye.Raw(nameof(eye));
            using (Call call = Call.Begin()) return View(call, &raw, 1, Flags(litWalls, metric), into);
        }

        /// <summary>All that any of the eyes sees.</summary>
        public TileMask View(ReadOnlySpan<Eye> eyes, bool litWalls = false,
            Metric metric = Metric.OfGrid, TileMask into = null)
        {
            using (Call call = Call.Begin())
                return View(call, Eye.WriteAll(eyes, call), (uint)eyes.Length, Flags(litWalls, metric), into);
        }

        /// <summary>Whether a tile is in an eye's view.</summary>
        public bool Sees(Eye eye, TilePos target, bool litWalls = false, Metric metric = Metric.OfGrid)
        {
            using (Call.Begin())
            {
                tac_obstacles raw = Raw;
                uint flags = Flags(litWalls, metric);
                return Check(tac_view_sees(&raw, eye.Raw(nameof(eye)), target.Raw, flags)) != 0;
            }
        }

        /// <summary>
        /// For each eye in turn, adds weights[d] to the cell of each tile that it sees at a distance d:
        /// the least sight that would reach the tile. Sums saturate.
        /// </summary>
        public void AddInfluence(ReadOnlySpan<Eye> eyes, ReadOnlySpan<int> weights, Cells<int> cells,
            bool litWalls = false, Metric metric = Metric.OfGrid)
        {
            CellLayout layout = cells.ToWrite(grid, sizeof(int), nameof(cells));
            using (Call call = Call.Begin())
                fixed (int* table = &GetReference(weights), first = &GetReference(cells.Items))
                {
                    tac_obstacles raw = Raw;
                    Check(tac_view_add_influence(call.Context, &raw, Eye.WriteAll(eyes, call),
                        (uint)eyes.Length, Flags(litWalls, metric), table, (uint)weights.Length,
                        first, layout.Size, &layout.Strides));
                }
        }

        /// <summary>
        /// A clear line between two tiles, one that does not lean if there is one. Failing that,
        /// the line that gets nearest, with the first thing that stops it.
        /// </summary>
        public LineTrace Trace(TilePos from, TilePos to)
        {
            using (Call.Begin())
            {
                tac_obstacles raw = Raw;
                tac_trace line;
                Check(tac_obstacles_trace(&raw, from.Raw, to.Raw, &line));
                return new LineTrace(line, grid);
            }
        }

        internal static tac_obstacles* Optional(Obstacles obstacles, Call call)
        {
            if (obstacles == null) return null;
            var raw = (tac_obstacles*)call.Scratch.Take(1, sizeof(tac_obstacles));
            *raw = obstacles.Raw;
            return raw;
        }

        private uint Flags(bool litWalls, Metric metric)
        {
            Supported(!litWalls || (Heights == null && !Lean), "litWalls cannot go with heights or lean");
            return Flag(litWalls, TAC_VIEW_LIT_WALLS) | Metrics.ViewFlag(metric);
        }

        private TileMask View(Call call, tac_eye* eyes, uint count, uint flags, TileMask into)
        {
            into = TileMask.OrNew(into, grid);
            tac_obstacles raw = Raw;
            return into.After(tac_view_visible(call.Context, &raw, eyes, count, flags, into.Writable));
        }
    }
}
