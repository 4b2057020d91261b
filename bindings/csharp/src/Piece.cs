using System.Collections.Generic;
using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// How a piece moves and strikes. Change it and ask again. It keeps alive what it names, and the
    /// tiles under it at its start are exempt from its sets, so that a whole side can share them.
    /// </summary>
    public sealed unsafe class Piece
    {
        private TilePos? at;
        private uint budget;
        private uint turns = 1;
        private uint laterBudget;

        /// <summary>The game's own number, any int, which names the piece's threat.</summary>
        public int Id { get; set; }

        /// <summary>Where it starts: the top-left tile of its footprint. Set this or Starts.</summary>
        public TilePos At
        {
            get => at.GetValueOrDefault();
            set => at = value;
        }

        /// <summary>Its movement points, 0 or more.</summary>
        public int Budget
        {
            get => (int)budget;
            set => budget = Natural(value, nameof(Budget));
        }

        /// <summary>What its steps cost. Only a threat with a budget of 0 can do without.</summary>
        public Costs Costs { get; set; }

        /// <summary>A weapon that fires from every stop, or null.</summary>
        public Shape Shape { get; set; }

        /// <summary>Up to 256 more weapons, or null.</summary>
        public IReadOnlyList<Weapon> Weapons { get; set; }

        /// <summary>Tiles that it cannot enter, such as its enemies', or null.</summary>
        public TileMask Blocked { get; set; }

        /// <summary>Tiles that it can cross but not stop on, such as its allies', or null.</summary>
        public TileMask NoStop { get; set; }

        /// <summary>Tiles that end its move, such as a zone of control, or null.</summary>
        public TileMask Halts { get; set; }

        /// <summary>A step between two neighbours of one of these uses up its budget. Or null.</summary>
        public TileMask Guards { get; set; }

        /// <summary>If not null, it starts on any of these tiles in place of At.</summary>
        public TileMask Starts { get; set; }

        /// <summary>The tiles that it covers; one by default.</summary>
        public Footprint Footprint { get; set; }

        /// <summary>1 to 4,096 turns, each of which sets out from any stop of the one before.</summary>
        public int Turns
        {
            get => (int)turns;
            set => turns = Within(value, 1, TAC_MAX_TURNS, nameof(Turns));
        }

        /// <summary>The points, 1 or more, of each turn after the first; null means Budget.</summary>
        public int? LaterBudget
        {
            get => laterBudget == 0 ? (int?)null : (int)laterBudget;
            set => laterBudget = PositiveOrNone(value, nameof(LaterBudget));
        }

        /// <summary>A facing, or diagonals that alternate, or null. It needs Turns to be 1.</summary>
        public Gait? Gait { get; set; }

        /// <summary>Whether it may take any step while some budget is left.</summary>
        public bool Overspends { get; set; }

        /// <summary>Whether it strikes from every tile of its footprint.</summary>
        public bool StrikesFromBody { get; set; }

        /// <summary>
        /// A route under all the piece's rules, in as many turns as it takes, or null if there is none.
        /// Its cost is that of its last turn. The options are those of <see cref="Costs.Route"/>.
        /// </summary>
        public TilePath Route(Destination to, int range = 0, bool nearest = false,
            int? workLimit = null, TilePath into = null, Obstacles obstacles = null, Regions regions = null)
        {
            Supported(!Gait.HasValue, "a route in turns takes no Gait, so give that to Costs.Route");
            using (Call call = Call.Begin())
            {
                tac_piece piece;
                WriteMover(&piece, call);
                tac_route_query query = to.Query(call, range, nearest, workLimit, obstacles, regions);
                query.piece = &piece;
                return TilePath.Route(call, &query, Costs.Grid, into);
            }
        }

        internal static tac_piece* WriteAll(IReadOnlyList<Piece> pieces, Call call, out uint count)
        {
            count = Natural(Given(pieces, nameof(pieces)).Count, nameof(pieces));
            var raw = (tac_piece*)call.Scratch.Take((int)count, sizeof(tac_piece));
            for (int i = 0; i < count; i++) Given(pieces[i], nameof(pieces)).WriteArmed(raw + i, call);
            return raw;
        }

        /// <summary>For the calls in which weapons play no part, and costs are needed.</summary>
        internal void WriteMover(tac_piece* raw, Call call)
        {
            Write(raw, call);
            if (raw->costs == null) Given(Costs, nameof(Costs));
        }

        internal void WriteArmed(tac_piece* raw, Call call)
        {
            Write(raw, call);
            raw->shape = Shape == null ? null : Shape.Handle;
            IReadOnlyList<Weapon> weapons = Weapons;
            if (weapons == null) return;
            raw->weapon_count = Within(weapons.Count, 0, TAC_MAX_WEAPONS, nameof(Weapons));
            raw->weapons = (tac_weapon*)call.Scratch.Take((int)raw->weapon_count, sizeof(tac_weapon));
            for (int i = 0; i < raw->weapon_count; i++)
                raw->weapons[i] = Given(weapons[i], nameof(Weapons)).Raw(call);
        }

        private void Write(tac_piece* raw, Call call)
        {
            Assigned(at.HasValue || Starts != null, "The piece's At", nameof(At));
            *raw = default(tac_piece);
            raw->size = (uint)sizeof(tac_piece);
            raw->flags = Flag(Overspends, TAC_PIECE_OVERSPENDS)
                | Flag(StrikesFromBody, TAC_PIECE_STRIKES_FROM_BODY);
            raw->id = unchecked((uint)Id);
            raw->budget = budget;
            raw->at = At.Raw;
            raw->width = (uint)Footprint.Width;
            raw->height = (uint)Footprint.Height;
            raw->costs = Costs == null ? null : Costs.Handle;
            raw->starts = TileMask.Optional(Starts);
            raw->blocked = TileMask.Optional(Blocked);
            raw->no_stop = TileMask.Optional(NoStop);
            raw->halts = TileMask.Optional(Halts);
            raw->guards = TileMask.Optional(Guards);
            raw->turns = turns;
            raw->later_budget = laterBudget;
            Gait? gait = Gait;
            if (!gait.HasValue) return;
            Supported(turns == 1, "a piece with a Gait moves for one turn");
            raw->gait = gait.Value.Write(call, Costs, nameof(Gait));
        }
    }
}
