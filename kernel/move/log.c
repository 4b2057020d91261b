/* A cost map's log of changes, from which fields and threats learn what to mend. */
#include "base/digest.h"
#include "move/costs.h"

void tac__log_new_ground(tac_costs *costs) {
    const struct ground *ground = &costs->ground;
    const ptrdiff_t origin = ground_origin(&costs->grid);
    const size_t size = ground_size(&costs->grid);
    const int32_t rules[] = {ground->straight, ground->diagonal, (int32_t)ground->corners,
                             !ground->pairs,   !ground->closed,  !ground->tolls};
    uint64_t digest =
        tac__digest_bytes(tac__digest_bytes(0, rules, sizeof rules), ground->cells - origin, size);
    if (ground->pairs) digest = tac__digest_bytes(digest, ground->pairs, costs->pairs_size);
    if (ground->heights)
        digest = tac__digest_bytes(digest, costs->climbing.data, costs->climbing.size);
    if (ground->closed) digest = tac__digest_bytes(digest, ground->closed - origin, size);
    if (ground->tolls) {
        digest = tac__digest_bytes(digest, ground->run_numbers - runs_before(&costs->grid),
                                   most_runs(&costs->grid) * sizeof *ground->run_numbers);
        digest = tac__digest_bytes(digest, ground->tolls, costs->runs_used * sizeof *ground->tolls);
    }
    costs->digest = stirred(digest, costs->links_digest);
    note_wide_change(costs);
}

void tac__log_edit(tac_costs *costs, tac_pos at) {
    const struct ground *ground = &costs->ground;
    const ptrdiff_t index = ground_index(ground, at);
    const size_t entry = ++costs->version % LOGGED_EDITS;
    costs->edited[entry] = pack_tile(at);
    costs->digest_before[entry] = costs->digest;
    const uint64_t closed = ground->closed ? ground->closed[index] : 0;
    costs->digest =
        stirred(costs->digest, (uint64_t)pack_tile(at) << 16 | closed << 8 | ground->cells[index]);
    if (ground->heights) costs->digest = stirred(costs->digest, ground->heights[index]);
    for (ptrdiff_t heading = 0; ground->tolls && heading < HEADINGS; heading += 4)
        costs->digest = stirred(costs->digest, load_word(tolls_out(ground, index) + heading));
}

void tac__log_link(tac_costs *costs, const struct link *link, bool comes) {
    costs->digest =
        stirred(costs->digest,
                word_of_halves((uint32_t)link->cost << 1 | link->pays_exit, link->entry_count));
    /* Its id is the last port. */
    for (uint32_t i = 0; i <= link->entry_count + link->exit_count; i++)
        costs->digest = stirred(costs->digest, link->ports[i].key);
    costs->digest = costs->links_digest =
        stirred(costs->digest, word_of_halves(costs->links.count, comes));
    note_wide_change(costs);
}
