using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// Borders between tiles that stop sight and fire, either way. To stop feet, close an edge of the
    /// cost map. On squares a side is never a diagonal.
    /// </summary>
    public sealed unsafe class Walls : GridObject
    {
        /// <summary>Walls of which none stands yet.</summary>
        public Walls(TileGrid grid) : base(grid)
        {
            tac_walls* made;
            using (Call.Begin()) Check(tac_walls_create(grid.Handle, &made));
            Own(made, grid.TileCount / 2);
        }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_walls* Handle => (tac_walls*)Address;

        /// <summary>Whether a wall stands on a tile's side. Set it only between tiles of the grid.</summary>
        public bool this[TilePos at, Direction side]
        {
            get { using (Call.Begin()) return Check(tac_walls_get(Handle, at.Raw, (int)side)) != 0; }
            set { using (Call.Begin()) Check(tac_walls_set(Handle, at.Raw, (int)side, Flag(value, 1))); }
        }

        /// <summary>Sets one side of every tile, except on the grid's rim.</summary>
        public void Import(Direction side, Cells<bool> cells)
        {
            CellLayout layout = cells.ToRead(Grid, sizeof(bool), nameof(cells));
            using (Call.Begin())
                fixed (bool* first = &GetReference(cells.Items))
                {
                    Check(tac_walls_import(
                        Handle, (int)side, (byte*)first, layout.Size, &layout.Strides));
                }
        }

        /// <summary>Equal walls.</summary>
        public Walls Copy(Walls into = null)
        {
            into = into ?? new Walls(Grid.Living);
            using (Call.Begin()) Check(tac_walls_copy(into.Handle, Handle));
            return into;
        }

        internal override void Destroy(void* released) => tac_walls_destroy((tac_walls*)released);
    }
}
