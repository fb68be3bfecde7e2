// The lowering passes between parsing and translation, implemented in src/gl and src/link.
#ifndef GLSPV_API_LOWER_H
#define GLSPV_API_LOWER_H

#include "tree/program.h"

struct glspv_stages {
    struct glspv_unit *units[GLSPV_STAGE_COUNT]; // one for each stage present, in pipeline order
    uint32_t count;
    bool linked; // the units are a whole program
};

// Lowers every unit of `stages` to the target's rules, and assigns all required locations and
// bindings. May add a unit. Returns the program, which is complete enough for reflection only if
// `options.reflect` is set.
struct glspv_program *glspv_lower_stages(struct glspv_context *ctx, struct glspv_stages *stages);

// Runs the lowering passes that must follow reflection.
void glspv_finish_lowering(struct glspv_program *program, const struct glspv_stages *stages);

#endif
