using System;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// A flow field: the cheapest walk between every tile and some seeds. Make it once and reuse it.
    /// It stays valid whatever happens to its inputs.
    /// </summary>
    public sealed unsafe partial class Field : GridObject
    {
        /// <summary>A field in which no tile has a value.</summary>
        public Field(TileGrid grid) : base(grid)
        {
            tac_field* made;
            using (Call.Begin()) Check(tac_field_create(grid.Handle, &made));
            Own(made, 4L * grid.TileCount);
        }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_field* Handle => (tac_field*)Address;

        /// <summary>The value at any tile, or Tac.Unreachable.</summary>
        public long this[TilePos at]
        {
            get
            {
                int value;
                using (Call.Begin()) Check(tac_field_get(Handle, at.Raw, &value));
                return value;
            }
        }

        /// <summary>The value at any tile, or Tac.Unreachable.</summary>
        public long this[int x, int y] => this[new TilePos(x, y)];

        /// <summary>Replaces the field, and returns it.</summary>
        /// <param name="costs">What the steps cost.</param>
        /// <param name="seeds">The goals that walks end on.</param>
        /// <param name="blocked">Walls, or with <paramref name="occupied"/>, pieces.</param>
        /// <param name="fromSources">Walks leave the seeds instead.</param>
        /// <param name="limit">Tiles whose value would be greater get none, and cost no work.</param>
        /// <param name="straight">Of its best steps, a tile prefers one along its row or column.</param>
        /// <param name="repair">If the last query was the same, mends only what has changed.</param>
        /// <param name="footprint">Makes the tiles the anchors of a large piece.</param>
        /// <param name="occupied">A walk may begin or end on a blocked tile, but not pass through.</param>
        /// <param name="owners">Also finds which seed each tile belongs to. The seeds must be a list.</param>
        /// <param name="extra">What a step onto each tile also pays, after factors.</param>
        public Field Compute(Costs costs, Seeds seeds, TileMask blocked = null,
            bool fromSources = false, int? limit = null, bool straight = false, bool repair = false,
            Footprint footprint = default(Footprint), bool occupied = false, bool owners = false,
            Cells<byte> extra = default(Cells<byte>))
        {
            Supported(!owners || (seeds.Set == null && !seeds.Map.IsGiven && !seeds.LongMap.IsGiven),
                "an owner is an index, so give the seeds as a list");
            using (Call call = Call.Begin())
            {
                var query = new tac_field_query
                {
                    size = (uint)sizeof(tac_field_query),
                    flags = Flag(fromSources, TAC_FIELD_FROM_SOURCES) | Flag(repair, TAC_FIELD_REPAIR)
                        | Flag(limit.HasValue, TAC_FIELD_LIMITED) | Flag(straight, TAC_FIELD_STRAIGHT)
                        | Flag(occupied, TAC_FIELD_OCCUPIED) | Flag(owners, TAC_FIELD_OWNERS),
                    costs = Given(costs, nameof(costs)).Handle,
                    blocked = TileMask.Optional(blocked),
                    limit = limit.GetValueOrDefault(),
                    width = (uint)footprint.Width,
                    height = (uint)footprint.Height,
                };
                Compute(call, &query, seeds, extra);
                return this;
            }
        }

        /// <summary>The way to step from a tile. Following it never loops.</summary>
        public Direction DirectionAt(TilePos at)
        {
            using (Call.Begin()) return (Direction)tac_field_direction(Handle, at.Raw);
        }

        /// <summary>
        /// The tile to go to next, which is the same one where the walk ends, or null without a value.
        /// </summary>
        public TilePos? Next(TilePos at)
        {
            TilePos next;
            using (Call.Begin())
                return Found(tac_field_next(Handle, at.Raw, (tac_pos*)&next)) ? next : (TilePos?)null;
        }

        /// <summary>
        /// The way from a tile down to a seed, or null. Reverse it in a field from sources.
        /// </summary>
        public TilePath PathFrom(TilePos from, TilePath into = null)
        {
            if (this[from] == TAC_UNREACHABLE) return null;
            into = TilePath.OrNew(into, Grid);
            using (Call.Begin()) return into.Filled(tac_field_path(Handle, from.Raw, into.Handle));
        }

        /// <summary>Writes every tile's value, or Tac.Unreachable.</summary>
        public void Export(Cells<long> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(int), nameof(into));
            using (Call.Begin())
                fixed (long* first = &GetReference(into.Items))
                {
                    Check(tac_field_export(Handle, (int*)first, layout.Size, &layout.Strides));
                    Totals.Widen(first, Grid.TileCount);
                }
        }

        /// <summary>The same in 32 bits, which is quicker. Tac.Unreachable is the greatest int.</summary>
        public void Export(Cells<int> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(int), nameof(into));
            using (Call.Begin())
                fixed (int* first = &GetReference(into.Items))
                    Check(tac_field_export(Handle, first, layout.Size, &layout.Strides));
        }

        /// <summary>Every tile's value, or Tac.Unreachable, by rows.</summary>
        public long[] Export()
        {
            var values = new long[Grid.TileCount];
            Export(values);
            return values;
        }

        /// <summary>Writes every tile's direction.</summary>
        public void ExportDirections(Cells<Direction> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(Direction), nameof(into));
            using (Call.Begin())
                fixed (Direction* first = &GetReference(into.Items))
                {
                    Check(tac_field_export_directions(
                        Handle, (byte*)first, layout.Size, &layout.Strides));
                }
        }

        /// <summary>Every tile's direction, by rows.</summary>
        public Direction[] ExportDirections()
        {
            var directions = new Direction[Grid.TileCount];
            ExportDirections(directions);
            return directions;
        }

        /// <summary>Adds weights[v] to the cell of each tile whose value is v. Sums saturate.</summary>
        public void AddInfluence(ReadOnlySpan<int> weights, Cells<int> cells)
        {
            CellLayout layout = cells.ToWrite(Grid, sizeof(int), nameof(cells));
            using (Call.Begin())
                fixed (int* table = &GetReference(weights), first = &GetReference(cells.Items))
                {
                    Check(tac_field_add_influence(
                        Handle, table, (uint)weights.Length, first, layout.Size, &layout.Strides));
                }
        }

        /// <summary>An equal field: its values, ways and owners, and what a repair starts from.</summary>
        public Field Copy(Field into = null)
        {
            into = into ?? new Field(Grid.Living);
            using (Call.Begin()) Check(tac_field_copy(into.Handle, Handle));
            return into;
        }

        internal override void Destroy(void* released) => tac_field_destroy((tac_field*)released);

        private void Compute(Call call, tac_field_query* query, Seeds seeds, Cells<byte> extra)
        {
            CellLayout extraLayout = extra.ToReadIfGiven(Grid, sizeof(byte), nameof(extra));
            query->extra_size = extraLayout.Size;
            query->extra_strides = extraLayout.Strides;
            if (seeds.Map.IsGiven || seeds.LongMap.IsGiven)
            {
                CellLayout layout = seeds.Map.IsGiven
                    ? seeds.Map.ToRead(Grid, sizeof(int), nameof(seeds))
                    : seeds.LongMap.ToRead(Grid, sizeof(int), nameof(seeds));
                for (int i = 0; i < seeds.Map.Items.Length; i++)
                    Totals.CheckSeed(seeds.Map.Items[i], nameof(seeds));
                query->seed_cells_size = layout.Size;
                query->seed_cells_strides = layout.Strides;
            }
            TilePos only = seeds.Tile.GetValueOrDefault();
            fixed (byte* firstExtra = &GetReference(extra.Items))
            fixed (TilePos* tiles = &GetReference(seeds.Tiles))
            fixed (int* values = &GetReference(seeds.Values), cells = &GetReference(seeds.Map.Items))
            {
                query->extra = firstExtra;
                query->seeds = (tac_pos*)(seeds.Tile.HasValue ? &only : tiles);
                query->seed_count = seeds.Tile.HasValue ? 1 : (uint)seeds.Tiles.Length;
                query->seed_values = values;
                query->seed_set = TileMask.Optional(seeds.Set);
                query->seed_cells =
                    seeds.LongMap.IsGiven ? Totals.Narrowed(seeds.LongMap.Items, call) : cells;
                Check(tac_field_compute(call.Context, Handle, query));
            }
        }
    }
}
