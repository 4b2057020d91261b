namespace Tacgrid.Tests
{
    /// <summary>What each test starts from: open ground of 5 by 3, with a piece in the corner.</summary>
    abstract class Board
    {
        protected readonly TileGrid grid = new TileGrid(5, 3);
        protected readonly Eye eye = new Eye((0, 0), 1);
        protected readonly SightRule[] oneRule = { SightRule.Subtracts(1) };
        protected readonly Costs costs;
        protected readonly Piece piece;
        protected readonly Reach reach;
        protected readonly Threats threats;
        protected readonly Field field;

        protected Board()
        {
            costs = new Costs(grid);
            piece = new Piece { At = (0, 0), Budget = 1, Costs = costs, Shape = new Shape(grid, 1, 1) };
            reach = new Reach(grid);
            threats = new Threats(grid);
            field = new Field(grid);
        }

        protected static TilePos[] Tiles(params TilePos[] tiles) => tiles;

        protected TileMask Set(params TilePos[] tiles) => new TileMask(grid, tiles);
    }
}
