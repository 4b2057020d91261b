/* How a threat's origin tells what has become of the heights that its weapons read.
 *
 * Each plane's digest is added to the origin's, and its version to a part of the origin's version.
 * The difference of two versions then holds how many edits each has had. If one count outgrows its
 * part the digests disagree, and the threat is replaced. */
#include "threat/attacker.h"

enum { COSTS_AGE_BITS = 12, HEIGHTS_AGE_BITS = 10 };

_Static_assert(COSTS_AGE_BITS + FOLLOWED_HEIGHTS * HEIGHTS_AGE_BITS == 32, "they fill a version");

static int32_t age_shift(int32_t place) { return COSTS_AGE_BITS + place * HEIGHTS_AGE_BITS; }

/* Lists the planes that are followed, with no edits, and returns a digest of the others. */
static uint64_t list_planes(const struct attacker *attacker, struct height_edits *planes) {
    uint64_t others = 0;
    memset(planes, 0, FOLLOWED_HEIGHTS * sizeof *planes);
    for (int32_t i = 0; i < attacker->weapon_count; i++) {
        const struct weapon *weapon = &attacker->weapons[i];
        if (!(weapon->needs & NEEDS_HEIGHTS)) continue;
        const tac_heights *const read[] = {weapon->targeting.heights, weapon->obstacles.heights,
                                           weapon->obstacles.tops};
        for (size_t k = 0; k < sizeof read / sizeof read[0]; k++) {
            if (!read[k]) continue;
            struct height_edits *plane = planes, *const end = planes + FOLLOWED_HEIGHTS;
            while (plane < end && plane->heights && plane->heights != read[k]) plane++;
            if (plane < end) plane->heights = read[k];
            else others = stirred(others, read[k]->digest);
        }
    }
    return others;
}

void tac__add_heights(const struct attacker *attacker, struct origin *origin) {
    struct height_edits planes[FOLLOWED_HEIGHTS];
    origin->digest += list_planes(attacker, planes);
    for (int32_t i = 0; i < FOLLOWED_HEIGHTS && planes[i].heights; i++) {
        origin->digest += stirred((uint64_t)i, planes[i].heights->digest);
        origin->version += (uint32_t)planes[i].heights->version << age_shift(i);
    }
}

struct origin tac__before_height_edits(const struct attacker *attacker, struct origin old,
                                       struct origin now, struct height_edits *edits) {
    const uint32_t ages = now.version - old.version;
    list_planes(attacker, edits);
    for (int32_t i = 0; i < FOLLOWED_HEIGHTS && edits[i].heights; i++) {
        const tac_heights *heights = edits[i].heights;
        const uint32_t age = ages >> age_shift(i) & ((1U << HEIGHTS_AGE_BITS) - 1);
        if (!age || age > LOGGED_HEIGHTS || age > heights->version - heights->logged_since)
            continue;
        const uint64_t before =
            heights->digest_before[(heights->version - age + 1) % LOGGED_HEIGHTS];
        now.digest += stirred((uint64_t)i, before) - stirred((uint64_t)i, heights->digest);
        now.version -= age << age_shift(i);
        edits[i].count = age;
    }
    return now;
}
