using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    // Owners: which seed each tile belongs to.
    public sealed unsafe partial class Field
    {
        /// <summary>
        /// The index of the first seed that gives a tile its value, or null if it has none. The field
        /// must have been computed with <c>owners</c>.
        /// </summary>
        public int? Owner(TilePos at)
        {
            int owner;
            using (Call.Begin()) owner = Owned(tac_field_owner(Handle, at.Raw));
            return owner == TAC_UNREACHABLE ? (int?)null : owner;
        }

        /// <summary>Writes every tile's owner, or Tac.Unreachable.</summary>
        public void ExportOwners(Cells<int> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(int), nameof(into));
            using (Call.Begin())
                fixed (int* first = &GetReference(into.Items))
                    Owned(tac_field_export_owners(Handle, first, layout.Size, &layout.Strides));
        }

        /// <summary>Every tile's owner, or Tac.Unreachable, by rows.</summary>
        public int[] ExportOwners()
        {
            var owners = new int[Grid.TileCount];
            ExportOwners(owners);
            return owners;
        }

        private static int Owned(int status) =>
            Advised(status, TAC_ERR_NOT_BUILT, "compute the field with owners: true");
    }
}
