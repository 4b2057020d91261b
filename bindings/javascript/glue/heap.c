/* Blocks lie end to end, and the chain of their sizes is the only truth. One store changes it from
 * one whole state to the next, so after a kill all else can be derived from it. */
#include "heap.h"

#include <stdbool.h>
#include <string.h>

enum { WASM_PAGE = 1 << 16, IN_USE = 1, BIN_COUNT = 64, TRIES_IN_OWN_BIN = 8 };

struct block {
    volatile uint32_t size; /* with this header, plus IN_USE; the last block's is IN_USE alone */
    uint32_t size_before;   /* 0 for the first */
    union {
        uint64_t owner; /* odd for a number */
        struct {
            struct block *next, **held_by; /* in a bin */
        };
    };
};

static struct block *first, *last;
static struct block *bins[BIN_COUNT];
static uint64_t filled_bins; /* a bin that has been emptied may keep its bit */
static uint32_t next_owner = OWNER_NONE;
static uint64_t numbered_owner;

static uint32_t size_of(const struct block *block) { return block->size & ~(uint32_t)IN_USE; }
static bool is_free(const struct block *block) { return !(block->size & IN_USE); }
static struct block *after(const struct block *block) {
    return (struct block *)((char *)block + size_of(block));
}
static struct block *before(const struct block *block) {
    return (struct block *)((char *)block - block->size_before);
}

/* Two for each power of two. */
static int32_t bin_of(uint32_t size) {
    const int32_t power = 31 - __builtin_clz(size);
    return 2 * power + (int32_t)(size >> (power - 1) & 1);
}

static void shelve(struct block *block) {
    const int32_t bin = bin_of(size_of(block));
    block->next = bins[bin];
    block->held_by = &bins[bin];
    if (block->next) block->next->held_by = &block->next;
    bins[bin] = block;
    filled_bins |= UINT64_C(1) << bin;
    after(block)->size_before = size_of(block);
}

static void unshelve(const struct block *block) {
    *block->held_by = block->next;
    if (block->next) block->next->held_by = block->held_by;
}

static struct block *release(struct block *block) {
    block->size = size_of(block);
    if (is_free(after(block))) {
        unshelve(after(block));
        block->size += after(block)->size;
    }
    if (block->size_before && is_free(before(block))) {
        unshelve(before(block));
        before(block)->size += block->size;
        block = before(block);
    }
    shelve(block);
    return block;
}

static struct block *end_of_memory(void) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (struct block *)(__builtin_wasm_memory_size(0) * WASM_PAGE);
}

/* A free block of at least this size at the end of memory, or null. */
static struct block *grow(uint32_t size) {
    const bool ends_free = last->size_before && is_free(before(last));
    const uint32_t spare = ends_free ? last->size_before : 0;
    if (spare >= size) return before(last);
    if (__builtin_wasm_memory_grow(0, (size - spare + WASM_PAGE - 1) / WASM_PAGE) == SIZE_MAX)
        return NULL;
    struct block *added = last, *end = end_of_memory() - 1;
    end->size = IN_USE;
    added->size = (uint32_t)((char *)end - (char *)added);
    last = end;
    return release(added);
}

static struct block *find_free(uint32_t size) {
    const int32_t own = bin_of(size);
    struct block *block = bins[own];
    for (int32_t tries = 0; block && tries < TRIES_IN_OWN_BIN; tries++, block = block->next)
        if (block->size >= size) return block;
    for (uint64_t larger = filled_bins >> own >> 1; larger; larger &= larger - 1) {
        const int32_t bin = own + 1 + __builtin_ctzll(larger);
        if (bins[bin]) return bins[bin];
        filled_bins &= ~(UINT64_C(1) << bin);
    }
    return grow(size);
}

__attribute__((constructor)) static void start_heap(void) {
    first = last = end_of_memory();
    if (__builtin_wasm_memory_grow(0, 1) == SIZE_MAX) __builtin_trap();
    first->size = IN_USE;
}

void *heap_allocate(size_t size, uint64_t owner) {
    if (size > INT32_MAX) return NULL;
    const uint32_t needed = ((size + sizeof *first - 1) / sizeof *first + 1) * sizeof *first;
    struct block *block = find_free(needed);
    if (!block) return NULL;
    unshelve(block);
    if (block->size > needed) {
        struct block *rest = block + needed / sizeof *block;
        rest->size = block->size - needed;
        rest->size_before = needed;
        block->size = needed;
        shelve(rest);
    }
    block->owner = owner;
    block->size = needed | IN_USE;
    return block + 1;
}

void *malloc(size_t size) {
    return heap_allocate(size, next_owner == OWNER_NUMBERED ? numbered_owner : next_owner);
}

void free(void *memory) {
    if (memory) release((struct block *)memory - 1);
}

uint32_t *heap_owner(void) { return &next_owner; }

static uint64_t owner_numbered(double number) { return 2 * (uint64_t)number + 1; }

void heap_own_by_number(double number) {
    numbered_owner = owner_numbered(number);
    next_owner = OWNER_NUMBERED;
}

/* Frees the blocks of two owners, and derives all else anew. */
static void sweep(uint64_t owner, uint64_t other_owner) {
    struct block *block = first;
    for (; size_of(block); block = after(block))
        if (block->owner == owner || block->owner == other_owner) block->size = size_of(block);
    last = block;
    memset(bins, 0, sizeof bins);
    for (block = first; block != last; block = after(block)) {
        while (is_free(block) && is_free(after(block))) block->size += after(block)->size;
        if (is_free(block)) shelve(block);
        else after(block)->size_before = size_of(block);
    }
}

void heap_recover(void) { sweep(OWNER_CONTEXT, OWNER_CONTEXT); }

void heap_discard_number(double number) { sweep(owner_numbered(number), owner_numbered(number)); }

/* What it was made with has the owner of the block that holds it, and the rest has its address. */
void heap_discard_object(const void *object) {
    const struct block *holder = first;
    while ((const void *)after(holder) <= object) holder = after(holder);
    sweep(holder->owner, (uintptr_t)object);
}
