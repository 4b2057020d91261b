// The five rule sets, each with the scene that it opens on.
import { Layout } from "./layout.js";
import { BLOCKED as X, type Barrier, type Rules } from "./rules.js";

const wall: Barrier = {
  name: "Wall",
  step: { closed: true },
  opaque: true,
  effect: "stops feet and sight",
};
const door: Barrier = {
  name: "Door",
  step: { add: 2 },
  opaque: true,
  effect: "costs 4 more and stops sight",
};
const pane: Barrier = {
  name: "Window",
  step: { closed: true },
  effect: "stops feet but not sight",
};
const river: Barrier = {
  name: "River",
  step: { add: 0, drains: true },
  effect: "crossing it ends the turn",
};

const emblem: Rules = {
  id: "emblem",
  name: "Fire Emblem-like",
  summary:
    "Four-way squares. Each unit pays its own terrain costs, allies let each other through, " +
    "and an archer strikes only at range 2.",
  layout: new Layout("square4", 16, 11),
  movements: ["foot", "horse", "wings"],
  grounds: [
    { name: "Plain", letter: ".", art: "grass", costs: [1, 1, 1] },
    { name: "Forest", letter: "f", art: "forest", costs: [2, 3, 1], opaque: true },
    { name: "Hill", letter: "h", art: "hill", costs: [3, X, 1] },
    { name: "Water", letter: "~", art: "water", costs: [X, X, 1] },
    { name: "Bridge", letter: "=", art: "bridge", costs: [1, 1, 1] },
    { name: "Stone", letter: "#", art: "stone", costs: [X, X, X], opaque: true },
  ],
  barriers: [wall],
  units: [
    { name: "Cavalier", art: "horse", movement: 1, budget: 4 },
    { name: "Lord", art: "sword", movement: 0, budget: 3 },
    { name: "Pegasus", art: "wing", movement: 2, budget: 5 },
    { name: "Brigand", art: "axe", movement: 0, budget: 3, weapon: [1, 1] },
    { name: "Archer", art: "bow", movement: 0, budget: 2, weapon: [2, 2] },
  ],
  budgetName: "Movement",
  maxBudget: 12,
  turns: 1,
  routesInTurns: true,
  opening: {
    map: [
      "hhf....~~...#..#",
      "hf.....~~.......",
      "f...f..~~....4..",
      "........~...#..#",
      "..f.....~.......",
      "....0.1.=.......",
      "........~..f....",
      "...ff..~~..ff...",
      ".2..f..~....3..f",
      ".......=......fh",
      "ff....~~.....fhh",
    ],
    barriers: [
      [12, 1, "west", wall],
      [12, 2, "west", wall],
      [14, 3, "south", wall],
    ],
    cursor: [11, 4],
    sight: 4,
  },
};

const wesnoth: Rules = {
  id: "wesnoth",
  name: "Wesnoth-like",
  summary:
    "Hexes with zones of control: a move ends on entering a hex beside an enemy, " +
    "so two grunts can hold a line.",
  layout: new Layout("hexOddQ", 17, 10),
  movements: ["foot", "elf"],
  grounds: [
    { name: "Grass", letter: ".", art: "grass", costs: [1, 1] },
    { name: "Forest", letter: "f", art: "forest", costs: [2, 1], opaque: true },
    { name: "Hill", letter: "h", art: "hill", costs: [2, 2] },
    { name: "Shallows", letter: "~", art: "water", costs: [3, 3] },
    { name: "Village", letter: "v", art: "village", costs: [1, 1] },
    { name: "Peak", letter: "#", art: "peak", costs: [X, X], opaque: true },
  ],
  barriers: [wall],
  units: [
    { name: "Spearman", art: "spear", movement: 0, budget: 5 },
    { name: "Elf", art: "bow", movement: 1, budget: 5 },
    { name: "Grunt", art: "axe", movement: 0, budget: 2, weapon: [1, 1] },
    { name: "Rider", art: "horse", movement: 0, budget: 3, weapon: [1, 1] },
  ],
  budgetName: "Movement",
  maxBudget: 12,
  control: "halts",
  turns: 1,
  routesInTurns: true,
  opening: {
    map: [
      "fff..hh###hh...ff",
      "ff.v..h##h.....ff",
      "f......hh....v...",
      ".f......2........",
      ".....0...........",
      "f.........f......",
      "ff1.....2.ff..h..",
      "fff..~.....f.hh#h",
      "ff..~~~~...v..h##",
      "f..~~~~~~~.....h#",
    ],
    cursor: [13, 4],
    sight: 3,
  },
};

const xcom: Rules = {
  id: "xcom",
  name: "X-COM-like",
  summary:
    "Time units: 4 a step, 6 on a diagonal, and no cutting corners. " +
    "Walls and doors stop a line of fire, but windows do not.",
  layout: new Layout("square8", 16, 11),
  movements: ["foot"],
  grounds: [
    { name: "Grass", letter: ".", art: "grass", costs: [2] },
    { name: "Floor", letter: "_", art: "floor", costs: [2] },
    { name: "Rubble", letter: "r", art: "rubble", costs: [4] },
    { name: "Crate", letter: "#", art: "crate", costs: [X], opaque: true },
  ],
  barriers: [wall, door, pane],
  units: [
    { name: "Soldier", art: "helmet", movement: 0, budget: 20 },
    { name: "Alien", art: "alien", movement: 0, budget: 4, weapon: [1, 5] },
    { name: "Turret", art: "sights", movement: 0, budget: 0, weapon: [1, 7] },
  ],
  budgetName: "Time units",
  maxBudget: 60,
  factors: { straight: 2, diagonal: 3 },
  corners: "bothOpen",
  alliesBlock: true,
  turns: 1,
  routesInTurns: true,
  linesOfFire: true,
  sealed: true,
  roundView: true,
  litWalls: true,
  opening: {
    map: [
      "................",
      ".##....________.",
      ".#.....____#_1_.",
      ".......________.",
      "...0...________.",
      ".......________.",
      "..r....#___r___.",
      ".rr..#.___rr__#.",
      ".0...#..........",
      "..........#.....",
      "..........##..r.",
    ],
    regions: [
      "................",
      ".......aaaaabbb.",
      ".......aaaaabbb.",
      ".......aaaaabbb.",
      ".......aaaaabbb.",
      ".......aaaaaaaa.",
      ".......aaaaaaaa.",
      ".......aaaaaaaa.",
      "................",
      "................",
      "................",
    ],
    barriers: [
      [7, 4, "west", door],
      [7, 2, "west", pane],
      [9, 1, "north", pane],
      [8, 7, "south", pane],
      [10, 7, "south", null],
      [11, 7, "south", null],
      [13, 4, "south", door],
      [12, 3, "west", pane],
      [14, 6, "east", pane],
    ],
    cursor: [9, 5],
    sight: 8,
  },
};

const civ: Rules = {
  id: "civ",
  name: "Civilization-like",
  summary:
    "Three turns ahead. Roads cost a third, an unbridged river ends the turn, " +
    "and any movement left buys one more step.",
  layout: new Layout("hexOddR", 15, 12),
  movements: ["land"],
  grounds: [
    { name: "Grass", letter: ".", art: "grass", costs: [3] },
    { name: "Forest", letter: "f", art: "forest", costs: [6], opaque: true },
    { name: "Hill", letter: "h", art: "hill", costs: [6] },
    { name: "Road", letter: "=", art: "road", costs: [3], road: 1 },
    { name: "Sea", letter: "~", art: "water", costs: [X] },
    { name: "Peak", letter: "#", art: "peak", costs: [X], opaque: true },
  ],
  barriers: [river, wall],
  units: [
    { name: "Warrior", art: "sword", movement: 0, budget: 3 },
    { name: "Horseman", art: "horse", movement: 0, budget: 6 },
    { name: "Raider", art: "axe", movement: 0, budget: 6, weapon: [1, 1] },
    { name: "Archer", art: "bow", movement: 0, budget: 3, weapon: [1, 2] },
  ],
  budgetName: "Thirds of a move",
  maxBudget: 15,
  control: "guards",
  overspends: true,
  turns: 3,
  routesInTurns: true,
  opening: {
    map: [
      "~~~.fh##hh..ff~",
      "~~..ffh#h....f~",
      "~..f..h.....2..",
      "~.......f......",
      "~.=0=..ff...h..",
      "~.f.=====..hh..",
      "~.f.=....==.#h.",
      "~f.=h.....====.",
      "~~==hh..f......",
      "~~.....ff.....~",
      "~~~..~~.f...~~~",
      "~~~~~~~~..~~~~~",
    ],
    regions: [
      "aaaaaaabbbbbbbb",
      "aaaaaaabbbbbbbb",
      "aaaaaaabbbbbbbb",
      "aaaaaabbbbbbbbb",
      "aaaaaabbbbbbbbb",
      "aaaaaabbbbbbbbb",
      "aaaaaaabbbbbbbb",
      "aaaaaaabbbbbbbb",
      "aaaaaaabbbbbbbb",
      "aaaaaabbbbbbbbb",
      "aaaaaabbbbbbbbb",
      "aaaaaabbbbbbbbb",
    ],
    cursor: [11, 8],
    sight: 3,
  },
};

const rogue: Rules = {
  id: "rogue",
  name: "Roguelike",
  summary:
    "Eight-way squares by torchlight. The view is round, walls light up whole, " +
    "and tall grass hides what is behind it.",
  layout: new Layout("square8", 16, 11),
  movements: ["foot"],
  grounds: [
    { name: "Floor", letter: ".", art: "floor", costs: [1] },
    { name: "Tall grass", letter: "g", art: "reeds", costs: [1], opaque: true },
    { name: "Pool", letter: "~", art: "water", costs: [2] },
    { name: "Rock", letter: "#", art: "stone", costs: [X], opaque: true },
  ],
  barriers: [wall],
  units: [
    { name: "Hero", art: "at", movement: 0, budget: 3 },
    { name: "Orc", art: "axe", movement: 0, budget: 1, weapon: [1, 1] },
    { name: "Archer", art: "bow", movement: 0, budget: 0, weapon: [1, 3] },
  ],
  budgetName: "Steps",
  maxBudget: 12,
  corners: "oneOpen",
  alliesBlock: true,
  turns: 1,
  routesInTurns: false,
  linesOfFire: true,
  sealed: true,
  roundView: true,
  litWalls: true,
  opening: {
    map: [
      "################",
      "#...##......#..#",
      "#.0.##.......2.#",
      "#......#..#.#..#",
      "#...##......#..#",
      "##.###......####",
      "##.###.#..#....#",
      "#...##......##.#",
      "#~~.####.####.1#",
      "#~~~.gg........#",
      "################",
    ],
    cursor: [8, 5],
    sight: 5,
  },
};

/** Links hold indexes into this list. */
export const GAMES: readonly Rules[] = [emblem, wesnoth, xcom, civ, rogue];
