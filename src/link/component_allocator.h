// Allocation of the components of input and output locations (Vulkan 1.3, "Location Assignment").
#ifndef GLSPV_LINK_COMPONENT_ALLOCATOR_H
#define GLSPV_LINK_COMPONENT_ALLOCATOR_H

#include "tree/program.h"

enum { GLSPV_COMPONENTS_PER_LOCATION = 4 };

// Empty when zeroed; `ctx` must be set.
struct glspv_component_allocator {
    struct glspv_context *ctx;
    struct glspv_map cells;
    bool separate_patch_locations; // per-patch variables have a separate location space
};

// Returns whether `variable`, or the members of its block, have a location.
bool glspv_has_location(const struct glspv_variable *variable);

// Returns the owner of the first occupied component that `variable` covers, or NULL.
struct glspv_variable *glspv_find_component_owner(struct glspv_component_allocator *allocator,
                                                  enum glspv_stage stage,
                                                  struct glspv_variable *variable);

// Makes `variable` the owner of all components that it covers.
void glspv_reserve_components(struct glspv_component_allocator *allocator, enum glspv_stage stage,
                              struct glspv_variable *variable);

// Returns the number of components per location that `type` consumes if it can share locations with
// other variables; otherwise GLSPV_COMPONENTS_PER_LOCATION.
uint32_t glspv_get_shareable_component_count(const struct glspv_type *type);

// Assigns and reserves the first free location and component below `limit` for `variable`. With
// `share`, the location may be shared with variables that have the same interpolation. Returns
// false if none is free.
bool glspv_allocate_components(struct glspv_component_allocator *allocator, enum glspv_stage stage,
                               struct glspv_variable *variable, uint32_t limit, bool share);

#endif
