/* What an engine works out once about its map's borders and stairs. */
#include "steps.h"

static tac_pos position_beside(const struct board *board, tac_pos at, int way) {
    if (!(board->rules & RULE_HEXES))
        return (tac_pos){at.x + square_step(way).x, at.y + square_step(way).y};
    return board_position(board, neighbour(board, board->rules, board_tile(board, at), way));
}

static int cost_of_way(struct workload *work, const struct board *board, tac_pos at, int way) {
    return ref_neighbour_step(&work->search, &(ref_walk){.map = &work->reference}, at,
                              position_beside(board, at, way));
}

void board_add_walls(struct workload *work, struct board *board) {
    board->shut = workload_memory(work, (size_t)board->size, 1);
    REF_EACH_TILE(work->reference.grid, at)
        for (int way = 0; way < way_count(board->rules); way++)
            if (cost_of_way(work, board, at, way) < 0)
                board->shut[board_tile(board, at)] |= (uint8_t)(1 << way);
    board->rules = (board->rules & ~(unsigned)RULE_CORNERS) | RULE_WALLS;
}

void board_add_links(struct workload *work, struct board *board) {
    board->portals = workload_memory(work, (size_t)board->size, sizeof(struct portal *));
    for (int i = 0; i < work->reference.link_count; i++) {
        const tac_link *link = &work->reference.links[i];
        struct portal *portal = workload_memory(work, 1, sizeof *portal);
        *portal = (struct portal){(int)link->cost, (int)link->entry_count,
                                  workload_memory(work, link->entry_count, sizeof(int))};
        for (int k = 0; k < portal->count; k++) {
            portal->tiles[k] = board_tile(board, link->entries[k]);
            board->portals[portal->tiles[k]] = portal;
            board->marks[portal->tiles[k]] |= MARK_LINKED;
        }
        board->dearest = larger(board->dearest, portal->cost);
    }
    board->rules |= RULE_LINKS;
}

void board_add_roads_and_guards(struct workload *work, struct board *board) {
    board->prices = workload_memory(work, (size_t)board->size, sizeof *board->prices);
    board->drains = workload_memory(work, (size_t)board->size, 1);
    REF_EACH_TILE(work->reference.grid, at) {
        const int tile = board_tile(board, at);
        for (int way = 0; way < 6; way++) {
            const int cost = cost_of_way(work, board, at, way);
            board->prices[tile][way] = (uint8_t)(cost < 0 ? WALL : cost);
            if (cost >= 0 && ref_get_edge(&work->reference, at, position_beside(board, at, way)) &
                                 TAC_EDGE_DRAINS)
                board->drains[tile] |= (uint8_t)(1 << way);
            if (board->marks[neighbour(board, board->rules, tile, way)] & MARK_BLOCKED)
                board->marks[tile] |= MARK_BESIDE_GUARD;
        }
    }
    board->rules |= RULE_CIV;
}
