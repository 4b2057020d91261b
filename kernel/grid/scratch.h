/* A context's scratch. It only grows, and each pool and set has one user at a time. */
#ifndef TAC_GRID_SCRATCH_H
#define TAC_GRID_SCRATCH_H

#include "base/heap.h"
#include "base/queue.h"
#include "grid/set.h"

/* What a distance map keeps its pages in. */
struct map_memory {
    POOL(uint32_t) directory; /* zero but for the pages in use */
    POOL(char) pages;
    POOL(uint8_t) window;
    POOL(uint64_t) detours;
    POOL(struct label) labels;
};

typedef POOL(struct line_run) run_pool;
typedef POOL(struct beam) beam_pool;

/* Nothing but pools, so that they can be freed as an array. */
struct pools {
    POOL(char) workspace; /* carved into arrays for one kernel's call */

    /* Dilation. */
    POOL(uint16_t) strip;
    POOL(uint32_t) run_edges;
    run_pool runs[2];

    /* Views. */
    beam_pool beams[2];
    POOL(int32_t) widths;
    POOL(struct seen_row) seen_rows;
    POOL(struct shadow_table) shadows;          /* filled once */
    POOL(struct horizon_tree) horizon_trees[3]; /* by outline; each filled once */

    POOL(uint8_t) unrolled_kinds;

    /* Unrolled copies: of the ground and the tops that stop a line, and of what a weapon reads. */
    POOL(struct tac_heights) unrolled_heights[3];
    POOL(struct tac_cover) unrolled_cover;

    /* Walks and searches. */
    struct map_memory map;
    POOL(struct ghost_walk) ghost_walk;
    POOL(char) ghost_masks;
    POOL(struct step_offers) step_offers;
    POOL(uint32_t) taken_links; /* all zero between searches */
    POOL(struct link_offer) link_offers;
    POOL(struct label) waiting_labels;

    POOL(uint64_t) sources; /* of notes: each a cost above a packed tile */

    /* Fields. */
    POOL(uint64_t) seeds;
    POOL(int32_t) seed_numbers;
    POOL(struct block_steps) block_steps;
    POOL(uint64_t) mended;
    POOL(struct owner_block) owner_blocks;

    /* Atlases. */
    POOL(struct cell_marks) cell_marks; /* all zero between searches */
    POOL(uint32_t) marked_cells;
    POOL(struct line_costs) line_costs;
    POOL(struct cell_walks) cell_walks;

    /* Routes. The first four are a field's. */
    POOL(struct field_block) blocks;
    POOL(struct field_slot) slots;
    POOL(uint32_t) slot_of; /* all zero between searches */
    POOL(struct wide_block) wide;
    POOL(tac_pos) route_tiles;
    POOL(tac_pos) enclosure_patches;
    POOL(struct jump_node) jump_nodes;
    POOL(uint64_t) jump_heap;
    POOL(uint32_t) node_at;   /* all ones between searches */
    POOL(uint8_t) piece_bits; /* all zero between searches */
    POOL(tac_pos) pieces;
    POOL(struct stop_word) turn_stops;
    POOL(uint32_t) turn_steps;
    POOL(struct march_slot) march_slots;
    POOL(union march_line) march_lines;

    /* Threats. */
    POOL(struct weapon) weapons;
    POOL(struct box) parts;
    POOL(uint64_t) part_corners;
    POOL(struct tac_strike) strikes;
    POOL(struct verdict) verdicts;
    POOL(struct attacker) attackers;
    POOL(struct change) changes;
    POOL(uint32_t) due;

    /* Bots. The order stays in use while the game's hooks run. */
    POOL(char) order;
    POOL(struct tac_choice) choices;
    POOL(struct choice_group) choice_groups;
    POOL(tac_pos) landmarks;
};

enum scratch_heap {
    HEAP_LATER, /* tiles whose key is past the ring of the bucket queue */
    HEAP_LINKS,
    HEAP_ARRIVALS, /* the far ends of links for blocks, or their entries for patches */
    HEAP_PAGES,    /* pages and links that wait in the lanes, or blocks in a repair */
    HEAP_COUNT
};

/* As many as a terrain has digits. */
enum { UNROLLED_SETS = 8 };

/* The chain's stay in use while the game's hooks run. */
enum scratch_set {
    SET_RESULT, /* within one set or area call */
    SET_STARTS,
    SET_COVERED,
    SET_TURN_TILES,
    SET_CROSSED,
    SET_TURN_STOPS,
    SET_EARLIER_STOPS,
    SET_STOPS,
    SET_FIRING,
    SET_AREA,
    SET_OCCUPIED,
    SET_REGION,
    SET_FLOODED,
    SET_REACHED,
    SET_VIEW,
    SET_CAST_PART, /* these two are joined into a view */
    SET_HORIZON_PART,
    SET_CHAIN,
    SET_CHAIN_NEXT,
    SET_UNROLLED_ANSWER,
    SET_UNROLLED,
    SET_COUNT = SET_UNROLLED + UNROLLED_SETS
};

#endif
