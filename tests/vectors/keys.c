/* A key that nothing reads would let a case pass without the rule that it is there to check. */
#include "vectors.h"

#include <stdio.h>

static bool has_word(const char *words, const char *word) {
    while (*words) {
        const size_t length = strcspn(words, " ");
        if (length == strlen(word) && strncmp(words, word, length) == 0) return true;
        words += length + strspn(words + length, " ");
    }
    return false;
}

static void check_keys(struct vector *vector, json_t *json, const char *prefix, const char *known) {
    for (size_t i = 0; i < json_array_size(json); i++)
        check_keys(vector, json_array_get(json, i), prefix, known);
    for (void *entry = json_object_iter(json); entry; entry = json_object_iter_next(json, entry)) {
        char path[100];
        snprintf(path, sizeof path, "%s%s%s", prefix, *prefix ? "." : "",
                 json_object_iter_key(entry));
        EXPECT(has_word("op name", path) || has_word(known, path), "unknown key '%s'", path);
        check_keys(vector, json_object_iter_value(entry), path, known);
    }
}

void expect_known_keys(struct vector *vector, const char *known) {
    check_keys(vector, vector->json, "", known);
}
