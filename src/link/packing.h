// The varyings between two stages, and their packing into the device's locations.
#ifndef GLSPV_LINK_PACKING_H
#define GLSPV_LINK_PACKING_H

#include "tree/program.h"

// An output and the input that reads it. One of them may be NULL.
struct glspv_varying {
    struct glspv_variable *output, *input;
};

struct glspv_stage_interface {
    struct glspv_context *ctx;
    struct glspv_shader *producer, *consumer;             // one of them may be NULL
    enum glspv_stage from, to;                            // their stages, or GLSPV_STAGE_AUTO
    GLSPV_LIST(struct glspv_varying *) explicit_varyings; // with a location in the source
    GLSPV_LIST(struct glspv_varying *) unassigned_varyings;
};

struct glspv_varying *glspv_create_varying(struct glspv_context *ctx, struct glspv_variable *output,
                                           struct glspv_variable *input);

// Assigns each unassigned varying a location below `limit`, where 0 means the default.
void glspv_pack_varyings(struct glspv_stage_interface *stage_interface, uint32_t limit);

#endif
