using System;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// How well each side of a tile shields whoever stands there, from 0 to 3. Two tiles that share a
    /// border each have their own level. On squares a side is never a diagonal.
    /// </summary>
    public sealed unsafe class Cover : GridObject
    {
        /// <summary>Cover with every side at 0.</summary>
        public Cover(TileGrid grid) : base(grid)
        {
            tac_cover* made;
            using (Call.Begin()) Check(tac_cover_create(grid.Handle, &made));
            Own(made, 4L * grid.TileCount);
        }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_cover* Handle => (tac_cover*)Address;

        /// <summary>The level on a tile's side, which is 0 off the grid.</summary>
        public int this[TilePos at, Direction side]
        {
            get { using (Call.Begin()) return Check(tac_cover_get(Handle, at.Raw, (int)side)); }
            set
            {
                uint level = Within(value, 0, TAC_MAX_COVER, nameof(value));
                using (Call.Begin()) Check(tac_cover_set(Handle, at.Raw, (int)side, level));
            }
        }

        /// <summary>Sets one side of every tile.</summary>
        public void Import(Direction side, Cells<byte> cells)
        {
            CellLayout layout = cells.ToRead(Grid, sizeof(byte), nameof(cells));
            using (Call.Begin())
                fixed (byte* levels = &GetReference(cells.Items))
                {
                    Advised(tac_cover_import(Handle, (int)side, levels, layout.Size, &layout.Strides),
                        TAC_ERR_ARGUMENT, "a level of cover is 0 to 3");
                }
        }

        /// <summary>
        /// Replaces every side with the highest level whose obstacles screen it, and returns this cover.
        /// A wall on the side does, as does an opaque tile beyond it, or a top there that is more than
        /// TargetHeight above the side's own tile.
        /// </summary>
        public Cover Derive(Obstacles level1, Obstacles level2 = null, Obstacles level3 = null)
        {
            using (Call.Begin())
            {
                tac_obstacles* levels = stackalloc tac_obstacles[TAC_MAX_COVER];
                uint count = 0;
                levels[count++] = Given(level1, nameof(level1)).Raw;
                if (level2 != null || level3 != null) levels[count++] = Given(level2, nameof(level2)).Raw;
                if (level3 != null) levels[count++] = level3.Raw;
                Check(tac_cover_derive(Handle, levels, count, 0));
                return this;
            }
        }

        /// <summary>
        /// A tile's cover against the shooter who has the best angle on it, or 3 if none is on the grid.
        /// </summary>
        public int Against(TilePos at, ReadOnlySpan<TilePos> shooters)
        {
            using (Call.Begin())
                fixed (TilePos* first = &GetReference(shooters))
                    return Check(tac_cover_against(Handle, at.Raw, (tac_pos*)first, (uint)shooters.Length));
        }

        /// <summary>A tile's cover against one shooter: the highest level that faces it.</summary>
        public int Against(TilePos at, TilePos shooter) =>
            Against(at, new ReadOnlySpan<TilePos>(&shooter, 1));

        /// <summary>Writes every tile's cover against the shooters.</summary>
        public void Map(ReadOnlySpan<TilePos> shooters, Cells<byte> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(byte), nameof(into));
            using (Call.Begin())
                fixed (void* first = &GetReference(shooters), levels = &GetReference(into.Items))
                {
                    Check(tac_cover_map(Handle, (tac_pos*)first, (uint)shooters.Length,
                        (byte*)levels, layout.Size, &layout.Strides));
                }
        }

        /// <summary>Every tile's cover against the shooters, by rows.</summary>
        public byte[] Map(ReadOnlySpan<TilePos> shooters)
        {
            var levels = new byte[Grid.TileCount];
            Map(shooters, levels);
            return levels;
        }

        /// <summary>Equal cover.</summary>
        public Cover Copy(Cover into = null)
        {
            into = into ?? new Cover(Grid.Living);
            using (Call.Begin()) Check(tac_cover_copy(into.Handle, Handle));
            return into;
        }

        internal static tac_cover* Optional(Cover cover) => cover == null ? null : cover.Handle;

        internal override void Destroy(void* released) => tac_cover_destroy((tac_cover*)released);
    }
}
