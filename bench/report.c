/* Printing the rows, as a table or as JSON. */
#include "bench.h"

#include <inttypes.h>

static int rows_reported;

static void print_json_string(const char *key, const char *text) {
    printf("\"%s\": \"", key);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            printf("\\u%04x", (unsigned)*text);
        else putchar(*text);
    }
    printf("\", ");
}

static void print_time(double ns) {
    if (ns >= 1e7) printf("%8.1f ms", ns / 1e6);
    else if (ns >= 1e4) printf("%8.1f us", ns / 1e3);
    else printf("%8.1f ns", ns);
}

static void print_gain(double other_ns, double ns) {
    if (other_ns > 0) printf(" %11.2fx", other_ns / ns);
    else printf(" %12s", "");
}

static void print_table_row(struct result result) {
    if (!rows_reported)
        printf("%-20s %-42s %-10s %-7s %11s %12s %12s  %s\n", "job", "map", "method", "isa",
               "per call", "on baseline", "on reference", "checksum");
    const char *file = strrchr(result.map, '/');
    printf("%-20s %-42s %-10s %-7s ", result.job, file ? file + 1 : result.map, result.method,
           result.isa);
    print_time(result.ns);
    print_gain(result.baseline_ns, result.ns);
    print_gain(result.reference_ns, result.ns);
    printf("  %016" PRIx64, result.checksum);
    if (result.extra_name)
        printf("  %s %.*f", result.extra_name, result.extra_decimals, result.extra);
    if (result.chosen) printf("  %s", result.chosen);
    if (result.stated) printf("  O(%s)", result.stated);
    printf("\n");
}

static void print_json_row(struct result result) {
    printf("%s  {", rows_reported ? ",\n" : "[\n");
    print_json_string("job", result.job);
    print_json_string("map", result.map);
    print_json_string("method", result.method);
    print_json_string("isa", result.isa);
    printf("\"ns\": %.2f, \"checksum\": \"%016" PRIx64 "\"", result.ns, result.checksum);
    if (result.extra_name)
        printf(", \"%s\": %.*f", result.extra_name, result.extra_decimals, result.extra);
    if (result.chosen) printf(", \"chosen\": \"%s\"", result.chosen);
    if (result.stated) printf(", \"stated\": \"%s\"", result.stated);
    printf("}");
}

void report(const struct settings *settings, struct result result) {
    if (settings->json) print_json_row(result);
    else print_table_row(result);
    fflush(stdout);
    rows_reported++;
}

int report_end(const struct settings *settings) {
    if (settings->json) puts(rows_reported ? "\n]" : "[]");
    return rows_reported;
}
