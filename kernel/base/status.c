/* Status messages and the version. */
#include "base/check.h"

const char *tac_status_message(tac_status status) {
    static const char *const messages[] = {
        [-TAC_OK] = "success",
        [-TAC_ERR_NULL] = "a required pointer is null",
        [-TAC_ERR_ARGUMENT] = "a value is outside its valid range",
        [-TAC_ERR_LIMIT] = "a size, count or coordinate is past the library's limit",
        [-TAC_ERR_GRID_MISMATCH] =
            "the objects belong to grids of different size, topology or wrapping",
        [-TAC_ERR_OUTSIDE] = "the tile is outside the grid",
        [-TAC_ERR_STRUCT_SIZE] = "a struct's size field or an array's stride is wrong: use sizeof",
        [-TAC_ERR_UNKNOWN_OPTION] =
            "a flag, constant or field is unknown, or a struct's size field is too large",
        [-TAC_ERR_UNSUPPORTED] = "this combination of options is not supported",
        [-TAC_ERR_NO_MEMORY] = "out of memory",
        [-TAC_ERR_BUFFER] = "a buffer or array is too small",
        [-TAC_ERR_OVERFLOW] = "a total is too large for its type",
        [-TAC_ERR_TIER] = "this CPU or build lacks the requested tier",
        [-TAC_ERR_DUPLICATE_ID] = "the id is already in use; give each its own",
        [-TAC_ERR_UNKNOWN_ID] = "nothing has this id",
        [-TAC_ERR_NOT_BUILT] = "the goal field or the owners have not been built",
        [-TAC_ERR_STALE] = "an object was made from other inputs, or before they changed",
        [-TAC_ERR_NO_PATH] = "no walk joins the tiles",
        [-TAC_ERR_WORK_LIMIT] = "the search reached its work limit",
        [-TAC_ERR_NOT_ADJACENT] = "two consecutive tiles are not neighbours",
        [-TAC_ERR_TRUNCATED] = "the data ends too early",
        [-TAC_ERR_CORRUPT] = "the data is damaged or of another kind",
        [-TAC_ERR_NEWER_FORMAT] = "the data was written by a newer release",
        [-TAC_ERR_ROOM_NAME] = "the text is not a room name such as W3N12",
        [-TAC_ERR_EMPTY] = "there is nothing to choose from, read or link",
        [-TAC_ERR_HOOK] = "one of the game's hooks gave an invalid answer",
        [-TAC_ERR_STRIDES] = "the strides are not in bytes, or make rows and columns overlap",
        [-TAC_ERR_UNKNOWN_KIND] = "there is no such terrain or movement kind",
        [-TAC_ERR_COUNT_MISMATCH] = "a table needs exactly one entry per kind or threat",
        [-TAC_ERR_DIRECTION] = "the grid has no step or side in that direction",
        [-TAC_ERR_WRAP] = ("a wrapping side must be at least 4, longer than any footprint, and "
                           "even where hexes alternate"),
    };
    if (status > 0) return messages[0];
    return status > -(int32_t)(sizeof messages / sizeof *messages) ? messages[-status]
                                                                   : "unknown status";
}

int32_t tac_version(void) { return TAC_VERSION; }
