/* The module's malloc and free, which survive a script that is killed in the middle of either.
 *
 * Every block has an owner, so an object can be freed without reading what a kill left in it. */
#ifndef GLUE_HEAP_H
#define GLUE_HEAP_H

#include <stddef.h>
#include <tacgrid/base.h>

/* An owner is one of these, or the address of the object that the call changes. */
enum { OWNER_NONE = 0, OWNER_CONTEXT = 2, OWNER_NUMBERED = 4 };

void *malloc(size_t size);
void free(void *memory);
void *heap_allocate(size_t size, uint64_t owner);

/* Who gets the blocks of malloc from now on. src/wasm.ts writes it. */
TAC_API uint32_t *heap_owner(void);

/* For objects that have no address yet, or several. A double, since JavaScript counts them. */
TAC_API void heap_own_by_number(double number);

/* Makes the heap whole after a kill, and frees the context. */
TAC_API void heap_recover(void);

/* Each frees every block of an owner. O(blocks). */
TAC_API void heap_discard_number(double number);
TAC_API void heap_discard_object(const void *object);

#endif
