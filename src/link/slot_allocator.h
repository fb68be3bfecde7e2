// Allocation of ranges of consecutive slots: bindings, and the locations of loose uniforms.
#ifndef GLSPV_LINK_SLOT_ALLOCATOR_H
#define GLSPV_LINK_SLOT_ALLOCATOR_H

#include "support/map.h"
#include "tree/layout.h"
#include "tree/tree.h"

// Empty when zeroed. Each `set` has its own slots.
struct glspv_slot_allocator {
    struct glspv_map owners;  // by set and slot
    struct glspv_map cursors; // by set and base: all slots from the base up to this one are in use
};

// Reserves `count` slots from `first` for `owner`. Returns a previous owner of any of them, or
// NULL.
const struct glspv_variable *glspv_reserve_slots(struct glspv_context *ctx,
                                                 struct glspv_slot_allocator *allocator,
                                                 const struct glspv_variable *owner, uint64_t set,
                                                 uint64_t first, uint32_t count);

// Allocates the first free range of `count` slots at or after `base`, and returns its start.
int32_t glspv_allocate_slots(struct glspv_context *ctx, struct glspv_slot_allocator *allocator,
                             const struct glspv_variable *owner, uint64_t set, uint32_t base,
                             uint32_t count);

// Sets the binding of `variable`: its explicit binding plus the options' base for its kind, or else
// the first free binding from that base.
void glspv_assign_binding(struct glspv_context *ctx, struct glspv_slot_allocator *allocator,
                          enum glspv_stage stage, struct glspv_variable *variable);

#endif
