using System;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    // Edges and links: the steps that have a rule of their own.
    public sealed unsafe partial class Costs
    {
        /// <summary>Replaces the rule of one step, both ends of which must be on the grid.</summary>
        public void SetEdge(TilePos from, Direction direction, Edge edge)
        {
            using (Call.Begin()) Check(tac_costs_set_edge(Handle, from.Raw, (int)direction, edge.Bits));
        }

        /// <summary>The rule of one step.</summary>
        public Edge GetEdge(TilePos from, Direction direction)
        {
            using (Call.Begin())
                return new Edge((uint)Check(tac_costs_get_edge(Handle, from.Raw, (int)direction)));
        }

        /// <summary>Sets the step in one direction from every tile, where it stays on the grid.</summary>
        public void ImportEdges(Direction direction, Cells<Edge> cells)
        {
            CellLayout layout = cells.ToRead(Grid, sizeof(Edge), nameof(cells));
            using (Call.Begin())
                fixed (Edge* first = &GetReference(cells.Items))
                {
                    Check(tac_costs_import_edges(
                        Handle, (int)direction, (ushort*)first, layout.Size, &layout.Strides));
                }
        }

        /// <summary>
        /// Adds a link, or replaces the one with this id: one step, of cost 0 to 65,535, from any entry
        /// to any other tile among the exits, which are the entries if you leave them out. With
        /// <paramref name="paysExit"/> it also costs what the exit's tile does. 0 stands for no id, so
        /// a second link 0 is TacStatus.DuplicateId.
        /// </summary>
        public void SetLink(int id, ReadOnlySpan<TilePos> entries, int cost,
            ReadOnlySpan<TilePos> exits = default(ReadOnlySpan<TilePos>), bool paysExit = false)
        {
            using (Call.Begin())
                fixed (TilePos* firstEntry = &GetReference(entries), firstExit = &GetReference(exits))
                {
                    var link = new tac_link
                    {
                        size = (uint)sizeof(tac_link),
                        flags = Flag(paysExit, TAC_LINK_PAYS_EXIT),
                        id = unchecked((uint)id),
                        cost = Within(cost, 0, TAC_MAX_LINK_COST, nameof(cost)),
                        entries = (tac_pos*)firstEntry,
                        exits = (tac_pos*)firstExit,
                        entry_count = (uint)entries.Length,
                        exit_count = (uint)exits.Length,
                    };
                    Advised(tac_costs_set_link(Handle, &link), TAC_ERR_DUPLICATE_ID,
                        "0 stands for no id, so give each link its own from 1 up, or remove link 0 first");
                }
        }

        /// <summary>Removes a link, or throws TacStatus.UnknownId.</summary>
        public void RemoveLink(int id)
        {
            using (Call.Begin()) Check(tac_costs_remove_link(Handle, unchecked((uint)id)));
        }
    }
}
