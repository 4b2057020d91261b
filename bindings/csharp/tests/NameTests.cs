using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Godot;
using Microsoft.Xna.Framework;
using Tacgrid;
using UnityEngine;
using UnityEngine.Tilemaps;

/// <summary>
/// Names every public type beside the namespaces that games import, so that a clash fails to
/// compile. It is outside the Tacgrid namespace, whose own names would win.
/// </summary>
sealed class NameTests
{
    public void NoNameClashes() => Tacgrid.Tests.Expect.Listed("", typeof(Tac).Assembly
        .GetExportedTypes().Where(type => type.Namespace == "Tacgrid" && !type.IsNested)
        .Except(new[]
        {
            typeof(Atlas), typeof(Cells), typeof(Cells<>), typeof(CellTerm), typeof(Choice),
            typeof(Corners), typeof(Costs), typeof(Cover), typeof(CoverTerm), typeof(Destination),
            typeof(Direction), typeof(Edge), typeof(Eye), typeof(Field), typeof(FieldTerm),
            typeof(Following), typeof(Footprint), typeof(Gait), typeof(GridObject), typeof(GroundLayer),
            typeof(Heights), typeof(LineTrace), typeof(Metric), typeof(NativeObject), typeof(Obstacles),
            typeof(PathCursor), typeof(Piece), typeof(Reach), typeof(ReachedTile), typeof(Regions),
            typeof(Seeds), typeof(Shape), typeof(Sight), typeof(SightRule), typeof(Strike), typeof(Tac),
            typeof(TacException), typeof(TacStatus), typeof(Threats), typeof(ThreatTerm),
            typeof(TileGrid), typeof(TileMask), typeof(TilePath), typeof(TilePos), typeof(TileRange),
            typeof(TileTerrain), typeof(Topology), typeof(TraceCause), typeof(Walls), typeof(Weapon),
            typeof(Wraps),
        }));
}

// Stand-ins for those of the engines' types that a grid library might be tempted to name.
namespace UnityEngine
{
    class Cursor { }
    class Grid { }
    class GridLayout { }
    class Object { }
    class Random { }
    class Terrain { }
    class TerrainData { }
}

namespace UnityEngine.Tilemaps
{
    class Tile { }
    class TileData { }
    class TileFlags { }
    class Tilemap { }
}

namespace Godot
{
    class Corner { }
    class Error { }
    class Node { }
    class Range { }
    class Side { }
    class TileMap { }
    class TileSet { }
}

namespace Microsoft.Xna.Framework
{
    class Game { }
    class Point { }
    class Rectangle { }
}
