#include "layer.h"
#include "read.h"
#include "write.h"

static variant *ask(struct call *call, variant *object, const char *method, variant *argument) {
    variant *answer = temporary(call);
    variant_call(answer, object, method, argument);
    return answer;
}

static int64_t ask_int(struct call *call, variant *object, const char *method, variant *argument) {
    return read_int(call, ask(call, object, method, argument), method, INT32_MIN, INT32_MAX);
}

variant *read_layer(struct call *call, variant *value, const char *name) {
    variant *class_name = temporary(call);
    variant_text(class_name, "TileMapLayer");
    if (!object_of(value) || !read_bool(call, ask(call, value, "is_class", class_name), name))
        refuse(call, "%s needs a TileMapLayer, not %s", name, describe(call, value));
    return value;
}

static variant *tile_set_of(struct call *call, variant *layer) {
    variant *tile_set = ask(call, layer, "get_tile_set", NULL);
    require(call, object_of(tile_set), "the layer has no tile set");
    return tile_set;
}

static struct lattice lattice_of_layer(struct call *call, variant *layer) {
    variant *tile_set = tile_set_of(call, layer);
    const int64_t shape = ask_int(call, tile_set, "get_tile_shape", NULL);
    const int64_t layout = ask_int(call, tile_set, "get_tile_layout", NULL);
    const int64_t axis = ask_int(call, tile_set, "get_tile_offset_axis", NULL);
    if (shape < 0 || shape > HEXAGON || layout < 0 || layout > DIAMOND_DOWN || axis < 0 || axis > 1)
        refuse(call,
               "the tile set's shape %d, layout %d or offset axis %d is unknown to this version",
               (int)shape, (int)layout, (int)axis);
    return lattice_of((enum tile_shape)shape, (enum tile_layout)layout, axis == 1);
}

void write_grid(struct call *call, variant *to, const struct class *class, struct lattice lattice,
                struct rect region, bool diagonals, bool wraps_x, bool wraps_y) {
    require(call, !diagonals || lattice.shape != HEXAGON,
            "hexagons and half-offset squares have six neighbors, and no diagonals");
    require(call, !(wraps_x || wraps_y) || !lattice_needs_padding(lattice),
            "this layout cannot wrap: hexagons must be stacked, and isometric tiles a diamond");
    struct frame *frame = NULL;
    const tac_status status = frame_create(lattice, region, diagonals, wraps_x, wraps_y, &frame);
    if (status == TAC_ERR_LIMIT)
        refuse(call, "in this layout the region spans more than %d rows or columns", TAC_MAX_SIDE);
    call->grid = write_instance(call, to, class, frame, status);
    call->grid->grid = call->grid;
}

void write_layer_grid(struct call *call, variant *to, const struct class *class, variant *layer,
                      variant *region, bool diagonals, bool wraps_x, bool wraps_y) {
    const struct lattice lattice = lattice_of_layer(call, layer);
    const bool given = region && variant_type(region) != TYPE_NIL;
    if (!given) {
        require(call, array_size(ask(call, layer, "get_used_cells", NULL)) > 0,
                "the layer has no cells");
        region = ask(call, layer, "get_used_rect", NULL);
    }
    const struct rect rect = read_rect(call, region, given ? "region" : "the layer's used rect");
    write_grid(call, to, class, lattice, rect, diagonals, wraps_x, wraps_y);
}

/* The index of a custom data layer, from its name or its index. */
static variant *find_data(struct call *call, variant *layer, variant *data) {
    variant *tile_set = tile_set_of(call, layer), *index = data;
    const enum type type = variant_type(data);
    if (type == TYPE_STRING || type == TYPE_STRING_NAME)
        index = ask(call, tile_set, "get_custom_data_layer_by_name", data);
    int64_t number = 0;
    if (!is_whole(index, &number) || number < 0 ||
        number >= ask_int(call, tile_set, "get_custom_data_layers_count", NULL))
        refuse(call, "%s names no custom data layer of the tile set", describe(call, data));
    return index;
}

static uint8_t byte_for(struct call *call, tac_pos cell, variant *value, enum meaning meaning,
                        bool from_legend) {
    static const char *const wanted[] = {
        [MEANS_COSTS] = "a cost is a whole number up to 254, and 255 or a negative one blocks",
        [MEANS_KINDS] = "a kind is a whole number from 0 to 253",
        [MEANS_HEIGHTS] = "a height is a whole number from 0 to 255",
        [MEANS_MEMBERS] = "a set needs a bool"};
    const char *source = from_legend ? "the legend gives" : "the layer gives";
    int64_t number = 0;
    if (meaning == MEANS_MEMBERS) {
        if (variant_type(value) == TYPE_BOOL) return read_bool(call, value, "");
    } else if (is_whole(value, &number)) {
        if (meaning == MEANS_COSTS && number < 0) return TAC_BLOCKED;
        if (meaning == MEANS_COSTS && number == 0 && !from_legend)
            refuse(call,
                   "the tile at (%d, %d) costs 0, as one does whose cost was never set. If it is "
                   "meant to be free, say so in a legend",
                   cell.x, cell.y);
        if (number >= 0 && number <= (meaning == MEANS_KINDS ? TAC_MAX_KINDS - 2 : UINT8_MAX))
            return (uint8_t)number;
    }
    refuse(call, "%s %s for (%d, %d), but %s%s", source, describe(call, value), cell.x, cell.y,
           wanted[meaning], from_legend ? "" : ". A legend can translate it");
}

struct list layer_map(struct call *call, const struct class *grid_class, variant *layer,
                      variant *data, variant *legend, enum meaning meaning) {
    static const uint8_t of_empty_cells[] = {[MEANS_COSTS] = TAC_BLOCKED,
                                             [MEANS_KINDS] = NO_KIND,
                                             [MEANS_HEIGHTS] = 0,
                                             [MEANS_MEMBERS] = 0};
    if (!call->grid)
        write_layer_grid(call, temporary(call), grid_class, layer, NULL, false, false, false);
    const struct frame *frame = frame_of(call);
    require(call, lattices_equal(frame->lattice, lattice_of_layer(call, layer)),
            "the layer's tile set has another shape, layout or offset axis than the grid");
    variant *index = find_data(call, layer, data);
    variant *cells = ask(call, layer, "get_used_cells", NULL);
    variant *tile = temporary(call), *value = temporary(call), *meant = temporary(call);
    const bool has_legend = array_size(legend) > 0;
    const struct list map = borrow_map(call, 1, of_empty_cells[meaning]);

    for (int64_t i = 0, count = array_size(cells); i < count; i++) {
        const tac_pos cell = read_pair(call, array_item(cells, i), "", AS_PAIR);
        const tac_pos wrapped = frame_wrap(frame, cell);
        const int32_t at = frame_index(frame, cell);
        /* Copies that are painted beyond a seam are outside the region too. */
        if (at < 0 || wrapped.x != cell.x || wrapped.y != cell.y) continue;
        variant_call(tile, layer, "get_cell_tile_data", array_item(cells, i));
        if (!object_of(tile))
            refuse(call, "the tile at (%d, %d) is a scene or is missing, and has no custom data",
                   cell.x, cell.y);
        variant_call(value, tile, "get_custom_data_by_layer_id", index);
        if (has_legend && !dictionary_find(meant, legend, value))
            refuse(call, "the legend lacks %s, which is at (%d, %d)", describe(call, value), cell.x,
                   cell.y);
        ((uint8_t *)map.items)[tile_index(frame, at)] =
            byte_for(call, cell, has_legend ? meant : value, meaning, has_legend);
    }
    return map;
}
