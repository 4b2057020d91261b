using System;
using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>A tile that looks, and how far. Off the grid it sees nothing.</summary>
    public readonly struct Eye
    {
        private readonly bool isAssigned;

        /// <summary>An eye whose sight is 0 or more.</summary>
        public Eye(TilePos at, int sight)
        {
            At = at;
            Sight = (int)Natural(sight, nameof(sight));
            isAssigned = true;
        }

        /// <summary>Where it stands.</summary>
        public TilePos At { get; }

        /// <summary>The radius of a view, or what a <see cref="Tacgrid.Sight"/> spends.</summary>
        public int Sight { get; }

        internal static unsafe tac_eye* WriteAll(ReadOnlySpan<Eye> eyes, Call call)
        {
            var raw = (tac_eye*)call.Scratch.Take(eyes.Length, sizeof(tac_eye));
            for (int i = 0; i < eyes.Length; i++) raw[i] = eyes[i].Raw(nameof(eyes));
            return raw;
        }

        internal tac_eye Raw(string name)
        {
            Assigned(isAssigned, "An Eye", name);
            return new tac_eye { at = At.Raw, sight = (uint)Sight };
        }
    }

    /// <summary>What stops a line of sight or of fire. It follows its set and its walls.</summary>
    public sealed unsafe class Obstacles
    {
        /// <summary>Obstacles of opaque tiles, of walls, or of both.</summary>
        public Obstacles(TileMask opaque = null, Walls walls = null, bool isSealed = false)
        {
            if (opaque == null && walls == null)
                throw new ArgumentNullException(nameof(opaque), "Give opaque tiles, walls or both.");
            Opaque = opaque;
            Walls = walls;
            IsSealed = isSealed;
        }

        /// <summary>A line may end on these tiles, but not pass them.</summary>
        public TileMask Opaque { get; }

        /// <summary>No line crosses these.</summary>
        public Walls Walls { get; }

        /// <summary>Whether no line passes between opaque squares that touch at a corner.</summary>
        public bool IsSealed { get; }

        internal tac_obstacles Raw => new tac_obstacles
        {
            size = (uint)sizeof(tac_obstacles),
            flags = Flag(IsSealed, TAC_OBSTACLES_SEALED),
            opaque = TileMask.Optional(Opaque),
            walls = Walls == null ? null : Walls.Handle,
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

        internal static tac_obstacles* Optional(Obstacles obstacles, Call call)
        {
            if (obstacles == null) return null;
            var raw = (tac_obstacles*)call.Scratch.Take(1, sizeof(tac_obstacles));
            *raw = obstacles.Raw;
            return raw;
        }

        private static uint Flags(bool litWalls, Metric metric) =>
            Flag(litWalls, TAC_VIEW_LIT_WALLS) | Metrics.ViewFlag(metric);

        private TileMask View(Call call, tac_eye* eyes, uint count, uint flags, TileMask into)
        {
            into = TileMask.OrNew(into, Opaque?.Grid ?? Walls.Grid);
            tac_obstacles raw = Raw;
            return into.After(tac_view_visible(call.Context, &raw, eyes, count, flags, into.Writable));
        }
    }
}
