// Prints seeded walks as the game's own engine plays them, in the form that replay.c reads:
//     node record.js MODULES COUNT [SEED]
// MODULES is a node_modules folder that holds @screeps/engine, @screeps/common and lodash 3.
"use strict";
const path = require("path");

const [modules, count, seed = 1] = process.argv.slice(2);
if (!(count > 0)) {
    console.error("usage: node record.js MODULES COUNT [SEED]");
    process.exit(2);
}
const load = (name) => require(path.resolve(modules, "@screeps", name));

// The engine asks its driver only for constants here, so this file stands in for it.
exports.constants = load("common/lib/constants");
process.env.DRIVER_MODULE = __filename;
const utils = load("engine/src/utils");
const movement = load("engine/src/processor/intents/movement");
const intendMove = load("engine/src/processor/intents/creeps/move");
const tickCreep = load("engine/src/processor/intents/creeps/tick");

let state = Number(seed);
function roll(sides) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 12) % sides;
}

// Four rooms, E0S0 to E1S1, with x and y from 0 to 99. replay.c has the same ground.
const groundAt = (x, y) => "ppsprps"[(x * x + 3 * y + x * y) % 7];
const rooms = {};
for (const [left, top] of [[0, 0], [50, 0], [0, 50], [50, 50]]) {
    const room = { left, top, terrain: "", roads: [] };
    for (let y = 0; y < 50; y++) {
        for (let x = 0; x < 50; x++) {
            const ground = groundAt(left + x, top + y);
            room.terrain += ground === "s" ? "2" : "0";
            if (ground === "r" && !utils.isAtEdge({ x, y })) room.roads.push({ type: "road", x, y });
        }
    }
    rooms[utils.getRoomNameFromXY(left / 50, top / 50)] = room;
}

// Work, full carry, empty carry, dead move, and live move with a boost of 1 to 4.
function randomCounts() {
    const counts = [roll(7), roll(3), roll(3), roll(3), roll(4), roll(2), roll(2), roll(2)];
    for (let i = 5; i < 8; i++) counts[i] *= roll(2);
    if (!counts.slice(4).some(Boolean)) counts[4] = 1;
    return counts;
}

function makeCreep(counts) {
    const kinds = [["work"], ["carry"], ["carry"], ["move", 0], ["move"],
                   ["move", 100, "ZO"], ["move", 100, "ZHO2"], ["move", 100, "XZHO2"]];
    const body = kinds.flatMap(([type, hits = 100, boost], i) =>
        Array.from({ length: counts[i] }, () => ({ type, hits, boost })));
    const [x, y] = [0, 1].map(() => [47, 48, 49, 50, 51, 52][roll(6)]);
    if ([x, y].every((axis) => axis === 49 || axis === 50)) return makeCreep(counts);
    return { _id: "creep", type: "creep", user: "player", body, hits: 100, hitsMax: 100,
             store: { energy: 50 * counts[1] }, fatigue: 0, tutorial: true,
             room: utils.getRoomNameFromXY(Math.floor(x / 50), Math.floor(y / 50)),
             x: x % 50, y: y % 50 };
}

// One tick, as the processor orders it. Fields that start with _ last only for the tick.
function playTick(creep, direction) {
    const room = rooms[creep.room];
    const near = room.roads.filter((road) => utils.dist(road, creep) <= 1);
    const scope = { roomObjects: { ...near, creep }, roomTerrain: room.terrain, gameTime: 1,
                    bulk: { update: Object.assign }, eventLog: [] };
    movement.init(scope.roomObjects, room.terrain);
    if (direction) intendMove(creep, { direction }, scope);
    movement.check(false);
    tickCreep(creep, scope);
    Object.assign(creep, creep.interRoom, { interRoom: null });
    for (const key of ["_fatigue", "_oldFatigue"]) delete creep[key];
}

const placeOf = (creep) => [rooms[creep.room].left + creep.x, rooms[creep.room].top + creep.y];
const pointOf = (creep) => placeOf(creep).map((axis) => axis - (axis >= 50));

// The walk stays near the middle, where the four rooms meet, and out of their corners.
function nextDirection(creep, last) {
    for (let direction = last; ; direction = 0) {
        if (!direction || roll(2)) direction = 1 + roll(8);
        const to = pointOf(creep).map((axis, i) => axis + utils.getOffsetsByDirection(direction)[i]);
        if (to.every((axis) => Math.abs(axis - 49) <= 4) && to.some((axis) => axis !== 49))
            return direction;
    }
}

function recordWalk() {
    const counts = randomCounts(), creep = makeCreep(counts), start = placeOf(creep);
    const directions = [], ticks = [];
    const play = (direction) => {
        playTick(creep, direction);
        ticks.push([...placeOf(creep), creep.fatigue].join());
    };
    for (let steps = 1 + roll(16); steps > 0; steps--) {
        directions.push(nextDirection(creep, directions.at(-1)));
        for (const from = pointOf(creep).join(); pointOf(creep).join() === from; )
            play(directions.at(-1));
    }
    while (creep.fatigue) play();
    return [counts.join(), start.join(), directions.join(""), ticks.length, ...ticks].join(" ");
}

for (let i = 0; i < count; i++) console.log(recordWalk());
