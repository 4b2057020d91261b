// Routes beside PathFinding.js and EasyStar. Every method gives all the tiles, as objects or pairs.
import assert from "node:assert/strict";
import EasyStar from "easystarjs";
import PF from "pathfinding";
import { Costs, Grid, Path, route } from "tacgrid";
import { rowsOf } from "./map.js";
import { beside, duration, race, table } from "./timing.js";

function wipe(node) {
  node.opened = node.closed = false;
  node.g = node.h = node.f = 0;
  node.parent = null;
}

// PathFinding.js marks its nodes, and its manual clones the grid for each search. It is much
// quicker to note the nodes that a search opens, and wipe only those.
const opened = [];

function noteOpenedNodes() {
  const { push } = PF.Heap.prototype;
  PF.Heap.prototype.push = function (node) {
    if (node instanceof PF.Node) opened.push(node);
    return push.call(this, node);
  };
}

function pathFinding(map, Finder, diagonals) {
  const grid = new PF.Grid(rowsOf(map));
  const finder = new Finder({
    diagonalMovement: PF.DiagonalMovement[diagonals ? "OnlyWhenNoObstacles" : "Never"],
    heuristic: PF.Heuristic[diagonals ? "octile" : "manhattan"],
  });
  return ({ from, to }) => {
    const tiles = finder.findPath(from.x, from.y, to.x, to.y, grid);
    while (opened.length > 0) wipe(opened.pop());
    return tiles;
  };
}

function easyStar(map, diagonals) {
  const finder = new EasyStar.js();
  finder.setGrid(rowsOf(map));
  finder.setAcceptableTiles([0]);
  finder.enableSync();
  finder.disableCornerCutting();
  if (diagonals) finder.enableDiagonals();
  return ({ from, to }) => {
    let tiles;
    finder.findPath(from.x, from.y, to.x, to.y, (found) => (tiles = found));
    finder.calculate();
    return tiles;
  };
}

/** Checks that each route is a legal walk, and counts those that cost more than ours. */
function countLonger(find, pairs, costs) {
  return pairs.filter((pair) => {
    const tiles = find(pair).map((tile) =>
      Array.isArray(tile) ? { x: tile[0], y: tile[1] } : tile,
    );
    assert.deepEqual([tiles[0], tiles.at(-1)], [pair.from, pair.to]);
    const cost = new Path(costs.grid, tiles).costOn(costs);
    const ours = route(costs, pair.from, pair.to).cost;
    assert.ok(cost !== null && cost >= ours);
    return cost > ours;
  }).length;
}

function compare(map, diagonals) {
  const grid = new Grid(map.width, map.height, diagonals ? "square8" : "square4");
  const octile = { straight: 70, diagonal: 99, corners: "bothOpen" };
  const costs = new Costs(grid, map.cells, diagonals ? octile : {});
  const finders = [
    ({ from, to }) => route(costs, from, to).tiles(),
    pathFinding(map, PF.AStarFinder, diagonals),
    pathFinding(map, PF.JumpPointFinder, diagonals),
    easyStar(map, diagonals),
  ];
  const [, aStar, jumps, longer] = finders.map((find) => countLonger(find, map.pairs, costs));
  assert.deepEqual([aStar, jumps], [0, 0], "PathFinding.js finds routes of the same cost");
  const methods = finders.map((find) => (i) => find(map.pairs[i]));
  const [ours, ...theirs] = race(methods, map.pairs.length, 4);
  const rule = diagonals ? "Eight ways, no corners cut" : "Four ways";
  return [rule, duration(ours), ...theirs.map((ns) => beside(ns, ours)), longer];
}

export function routes(map) {
  noteOpenedNodes();
  const peers = ["PathFinding.js, A*", "Its jump points", "EasyStar", "EasyStar's longer routes"];
  const head = [`A route, mean of ${map.pairs.length}`, "tacgrid", ...peers];
  return table(head, [compare(map, true), compare(map, false)]);
}
