#include "legend.h"

#include <strings.h>

static int find_name(const struct legend *legend, const char *text) {
    for (int i = 0; i < legend->count; i++)
        if (*legend->names[i].text == *text && strcmp(legend->names[i].text, text) == 0) return i;
    return -1;
}

static bool parse_cost(const char *text, int *cost) {
    return parse_integer(text, -1, TAC_BLOCKED - 1, cost);
}

bool legend_parse(const char *words, struct legend *legend, struct map_error *error) {
    const struct text text = {.name = "--legend", .error = error};
    *legend = (struct legend){
        .other_cost = NO_COST, .open_signs = ".", .blocked_signs = "#", .reads_costs = true};
    for (size_t size; *(words += strspn(words, " \t\r\n")); words += size) {
        char word[NAME_SIZE + 4];
        size = strcspn(words, " \t\r\n");
        if (size >= sizeof word || legend->count == MOST_NAMES)
            return text_fail(&text, "the limits are %d names of %d bytes", MOST_NAMES,
                             NAME_SIZE - 1);
        sprintf(word, "%.*s", (int)size, words);
        struct name *entry = &legend->names[legend->count];
        const char *equals = strchr(word + 1, '=');
        if (!equals || !parse_cost(equals + 1, &entry->cost))
            return text_fail(&text,
                             "'%s' is not NAME=COST, with a cost from 0 to 254 or -1 for "
                             "blocked, and a space before the next",
                             word);
        spell_name(word, equals, entry->text);
        if (find_name(legend, entry->text) >= 0)
            return text_fail(&text, "'%s' is given twice", entry->text);
        if (strcmp(entry->text, "*") == 0) legend->other_cost = entry->cost;
        int number;
        if (parse_cost(entry->text, &number))
            legend->has_number_entry = true, legend->reads_costs &= number == entry->cost;
        legend->entry_count = ++legend->count;
    }
    return true;
}

static bool is_among(const char *name, const char *signs) {
    return *name && !name[1] && strchr(signs, *name);
}

bool legend_knows(const struct legend *legend, const char *name) {
    return is_among(name, legend->open_signs) || is_among(name, legend->blocked_signs) ||
           find_name(legend, name) >= 0;
}

static int cost_without_entry(struct legend *legend, const char *name) {
    int cost;
    if (is_among(name, legend->open_signs)) return legend->has_read_sign = true, 1;
    if (is_among(name, legend->blocked_signs)) return legend->has_read_sign = true, -1;
    /* * would hide an entry typed with the wrong capitals. */
    for (int i = 0; i < legend->entry_count && name[1]; i++)
        if (strcasecmp(legend->names[i].text, name) == 0) return NO_COST;
    if (legend->is_for_numbers && !is_number(name)) return NO_COST;
    if (legend->other_cost != NO_COST) return legend->other_cost;
    if (!legend->reads_costs || !parse_cost(name, &cost)) return NO_COST;
    return legend->has_read_cost = true, cost;
}

bool legend_read(struct legend *legend, const struct text *text, const char *name, int column,
                 uint8_t *cost) {
    int index = find_name(legend, name);
    if (index < 0) {
        if (legend->count == MOST_NAMES)
            return text_fail(text, "a map and its legend have at most %d names", MOST_NAMES);
        strcpy(legend->names[index = legend->count++].text, name);
        legend->names[index].cost = cost_without_entry(legend, name);
    }
    struct name *known = &legend->names[index];
    if (!known->uses++) known->line = text->line, known->column = column;
    *cost = known->cost < 0 ? TAC_BLOCKED : (uint8_t)known->cost;
    return true;
}

/* Why valid costs are more likely names, or null. A header with the size marks a file that was
 * written as costs, and leaves only the plainest cases in doubt. */
static const char *doubt_costs(const struct legend *legend, int tiles, bool has_size) {
    int uses[TAC_BLOCKED + 1] = {0};
    for (int i = 0; i < legend->count; i++)
        uses[legend->names[i].cost + 1] += legend->names[i].uses;
    const int blocked = uses[0], zeros = uses[1], ones = uses[2];
    if (zeros && !blocked) return "as costs, these block nothing, and 0 is a free step";
    if (blocked > tiles / 2 && blocked + ones < tiles && !(has_size && ones))
        return "most tiles are -1, which is blocked as a cost but empty in a map editor's layer";
    if (has_size || blocked == tiles || ones > zeros) return NULL;
    return zeros ? "as a cost, 0 is a free step" : "no tile costs 1";
}

/* Lists the names, and a legend that a shell takes as it is shown. It keeps the costs that are
 * sure, and opens what stands between walls, or an editor's empty tile, or else the commonest. */
static bool refuse(const struct legend *legend, const struct text *text, const char *cause,
                   bool keeps_costs) {
    enum { MOST_SHOWN = 60 };
    int ground = keeps_costs ? -1 : find_name(legend, "-1"), shown = 0;
    if (ground < 0) ground = find_name(legend, "0");
    for (int i = 0, most = ground < 0 ? 0 : INT32_MAX; i < legend->count; i++)
        if (legend->names[i].cost != -1 && legend->names[i].uses > most)
            most = legend->names[ground = i].uses;
    char names[MOST_SHOWN * NAME_SIZE + 8] = "", start[5 * sizeof names] = "", *end = start;
    for (int i = 0; i < legend->count && shown <= MOST_SHOWN; i++) {
        const struct name *name = &legend->names[i];
        if (!name->uses) continue;
        const bool is_rest = shown++ == MOST_SHOWN, keeps = keeps_costs && name->cost != NO_COST;
        const bool is_open = i == ground || legend->has_read_sign;
        sprintf(names + strlen(names), " %s", is_rest ? "..." : name->text);
        for (const char *at = is_rest ? "*" : name->text; *at; at++)
            if (*at == '!') end += sprintf(end, "\"'!'\"");
            else end += sprintf(end, strchr("\"$`\\", *at) ? "\\%c" : "%c", *at);
        end += sprintf(end, "=%d ", is_rest ? -1 : keeps ? name->cost : is_open ? 1 : -1);
    }
    return text_fail(text,
                     "%s\nThe names in the map are:%s\nGive each a cost from 0 to 254, or -1 "
                     "for blocked. Start from --legend=\"%.*s\"",
                     cause, names, (int)(end - start - 1), start);
}

bool legend_check(const struct legend *legend, struct text *text, int tiles, bool has_size) {
    char cause[256];
    for (const struct name *name = legend->names; name < legend->names + legend->count; name++) {
        if (name->cost != NO_COST) continue;
        const bool could_be_title = name->line == text->line && name->uses == 1;
        text->line = name->line;
        sprintf(cause, "column %d: '%s' is %s in the legend%s", name->column, name->text,
                legend->has_read_cost ? "neither a cost nor" : "not",
                could_be_title ? " (if this line is a title, start it with //)" : "");
        return refuse(legend, text, cause, true);
    }
    if (legend->has_read_cost && legend->has_read_sign)
        return refuse(legend, text, "the map mixes numbers with # or .", true);
    const char *doubt = doubt_costs(legend, tiles, has_size);
    if (!doubt || !legend->has_read_cost || legend->has_number_entry) return true;
    sprintf(cause, "%s: they look like tile numbers (if they are costs, give the legend 1=1)",
            doubt);
    return refuse(legend, text, cause, false);
}
