/* Threats: what one side can strike, and how dangerous a tile is. */
#ifndef TACGRID_THREATS_H
#define TACGRID_THREATS_H

#include "piece.h"

TAC_BEGIN_DECLS

#define TAC_MAX_THREATS (1 << 20)

/* Ids with their areas, in the order in which they were added. Each area is a snapshot, stored
 * within its own box, or as its parts if they lie far apart. In the costs below, "near" is the
 * threats within 16 tiles of the area or tile in question, and no cost depends on the rest. */
typedef struct tac_threats tac_threats;

/* Creates a side with no threats. O(tiles). */
TAC_API tac_status tac_threats_create(const tac_grid *grid, tac_threats **threats);

/* Frees the threats and their zone. O(1). */
TAC_API void tac_threats_destroy(tac_threats *threats);

/* Gives the side the threats of `other`, in their order, and what tac_threats_update knows of each.
 * O(the boxes of both sides' threats). */
TAC_API tac_status tac_threats_copy(tac_threats *threats, const tac_threats *other);

/* Adds all that a piece can strike this turn, under its id. TAC_ERR_DUPLICATE_ID, TAC_ERR_LIMIT, or
 * an error of tac_reach_compute. Costs one reach, and one area per weapon. With `starts` or several
 * turns, also O(box / 256) for the box round all that it strikes, however empty. */
TAC_API tac_status tac_threats_add(tac_context *context, tac_threats *threats,
                                   const tac_piece *piece);

/* tac_threats_add for a whole side: all are added, or none. `stride` is the bytes from one piece
 * to the next; 0 means their `size`. */
TAC_API tac_status tac_threats_add_all(tac_context *context, tac_threats *threats,
                                       const tac_piece *pieces, uint32_t count, uint32_t stride);

/* Adds a copy of the game's own area. TAC_ERR_DUPLICATE_ID or TAC_ERR_LIMIT. O(box). */
TAC_API tac_status tac_threats_add_area(tac_context *context, tac_threats *threats, uint32_t id,
                                        const tac_set *area);

/* Recomputes the threat with the piece's id, which keeps its place in the order.
 * TAC_ERR_UNKNOWN_ID. Costs tac_threats_add plus O(near), amortised. */
TAC_API tac_status tac_threats_replace(tac_context *context, tac_threats *threats,
                                       const tac_piece *piece);

/* As tac_threats_replace, with the game's own area. O(box + near), amortised. */
TAC_API tac_status tac_threats_replace_area(tac_context *context, tac_threats *threats, uint32_t id,
                                            const tac_set *area);

/* Brings the pieces' threats up to date, and returns how many it replaced. It sees by itself which
 * pieces have changed, where they moved from and to, and how their cost maps and heights were
 * edited. `changed` is for the rest: the tiles at which a set, the walls or the cover that they use
 * have changed. The errors of tac_threats_replace; after TAC_ERR_NO_MEMORY or TAC_ERR_OVERFLOW some
 * threats may have been replaced, and the call can be repeated. O(count * changes), and
 * tac_threats_replace for each piece that has changed, is within a move and a line of fire of a
 * change, has `starts`, or whose map or heights have had an import, a new link or over 256 edits.
 */
TAC_API int32_t tac_threats_update(tac_context *context, tac_threats *threats,
                                   const tac_piece *pieces, uint32_t count, uint32_t stride,
                                   const tac_pos *changed, uint32_t changed_count);

/* Removes one threat; the rest keep their order. TAC_ERR_UNKNOWN_ID. O(box + near), amortised. */
TAC_API tac_status tac_threats_remove(tac_context *context, tac_threats *threats, uint32_t id);

/* Removes every threat and keeps the memory. O(their boxes). */
TAC_API tac_status tac_threats_clear(tac_threats *threats);

/* The number of threats. O(1). */
TAC_API int32_t tac_threats_count(const tac_threats *threats);

/* Lists the ids in order. O(threats). */
TAC_API tac_status tac_threats_list(const tac_threats *threats, uint32_t *ids, uint32_t capacity,
                                    uint32_t *count);

/* Replaces `area` with one threat's. TAC_ERR_UNKNOWN_ID. O(box). */
TAC_API tac_status tac_threats_area(tac_context *context, const tac_threats *threats, uint32_t id,
                                    tac_set *area);

/* The union of all areas. The threats own the set and update it; null for null threats. O(1). */
TAC_API const tac_set *tac_threats_zone(const tac_threats *threats);

/* 1 if no threat reaches the position, else 0. O(1) for any number of threats. */
TAC_API int32_t tac_threats_safe(const tac_threats *threats, tac_pos at);

/* tac_threats_safe for `count` tiles, into as many bytes. O(count). */
TAC_API tac_status tac_threats_safe_all(const tac_threats *threats, const tac_pos *tiles,
                                        uint32_t count, uint8_t *safe);

/* Lists the ids that reach a position, in order. O(1) if it is safe, else O(near). */
TAC_API tac_status tac_threats_reaches(const tac_threats *threats, tac_pos at, uint32_t *ids,
                                       uint32_t capacity, uint32_t *count);

/* tac_threats_reaches for many tiles, one list after another. ends[i] gets the number of ids up to
 * and including tile i's. TAC_ERR_LIMIT past UINT32_MAX ids. O(tile_count * near). */
TAC_API tac_status tac_threats_reaches_all(const tac_threats *threats, const tac_pos *tiles,
                                           uint32_t tile_count, uint32_t *ends, uint32_t *ids,
                                           uint32_t capacity, uint32_t *count);

/* What the game expects of one strike. */
typedef struct tac_forecast {
    int64_t expected;    /* damage in hundredths: hit chance in percent times damage */
    int64_t all_hit;     /* damage in points if every blow lands */
    int64_t struck_back; /* damage returned, in hundredths */
    int64_t declined;    /* not 0: there is no forecast, as for a healer */
} tac_forecast;

/* Sums of forecasts. Each addition saturates, in threat order. */
typedef struct tac_danger {
    int64_t expected, all_hit, struck_back;
    uint32_t summed;   /* the forecasts in the sums */
    uint32_t reaching; /* the threats that reach the tile, with a forecast or without */
} tac_danger;

/* Fills in the zeroed forecast of threat `id` against the tile. */
typedef void (*tac_forecast_hook)(void *user, uint32_t id, tac_pos at, tac_forecast *forecast);

/* The danger at a position. Asks the hook once for each threat that reaches it, in order; the hook
 * must not edit the threats. O(1) if it is safe, else O(near). */
TAC_API tac_status tac_threats_danger(const tac_threats *threats, tac_pos at,
                                      tac_forecast_hook hook, void *user, tac_danger *danger);

/* The danger at `count` tiles, into as many results, from one forecast per threat in order.
 * TAC_ERR_COUNT_MISMATCH unless `forecast_count` is the number of threats. O(count * near), and
 * least for tiles that lie together. */
TAC_API tac_status tac_threats_danger_all(const tac_threats *threats, const tac_pos *tiles,
                                          uint32_t count, const tac_forecast *forecasts,
                                          uint32_t forecast_count, tac_danger *dangers);

/* For `count` tiles, the exact sum of the weights of the threats that reach each. Give one weight
 * per threat in order (TAC_ERR_COUNT_MISMATCH), or null and 0 to count them. As
 * tac_threats_danger_all, but quicker. */
TAC_API tac_status tac_threats_weigh_all(const tac_threats *threats, const tac_pos *tiles,
                                         uint32_t count, const int32_t *weights,
                                         uint32_t weight_count, int64_t *sums);

/* Writes, for every tile, the exact sum of the weights of the threats that reach it. Give one
 * weight per threat in the order of tac_threats_list (TAC_ERR_COUNT_MISMATCH), or null and 0 to
 * count them. TAC_ERR_OVERFLOW. O(tiles + all areas), or O(zone * near) if the weights together
 * pass 64 bits. */
TAC_API tac_status tac_threats_danger_map(const tac_threats *threats, const int64_t *weights,
                                          uint32_t weight_count, int64_t *cells, uint64_t size,
                                          const tac_strides *strides);

/* The same in 32 bits. */
TAC_API tac_status tac_threats_danger_map32(const tac_threats *threats, const int32_t *weights,
                                            uint32_t weight_count, int32_t *cells, uint64_t size,
                                            const tac_strides *strides);

/* The same in bytes, ready to be the `extra` of a field or a route, or the penalties of a safest
 * walk. A sum over 255 is 255. */
TAC_API tac_status tac_threats_danger_map8(const tac_threats *threats, const uint8_t *weights,
                                           uint32_t weight_count, uint8_t *cells, uint64_t size,
                                           const tac_strides *strides);

TAC_END_DECLS

#endif
