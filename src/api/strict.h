// Entry points of strict link validation. Each function does nothing unless `options.strict` is set
// and the dialect is GL.
#ifndef GLSPV_API_STRICT_H
#define GLSPV_API_STRICT_H

#include "frontend/tokens.h"
#include "tree/program.h"

// Checks that `source` can be linked with `first`, the program's first source. `stage_source_count`
// is the number of preceding sources of the same stage.
void glspv_check_strict_source(const struct glspv_tokens *first, const struct glspv_tokens *source,
                               size_t stage_source_count);

// Checks the stages' declarations as parsed. `linked` is false for a separately compiled stage.
void glspv_check_strict_declarations(struct glspv_program *program, bool linked);

void glspv_check_strict_limits(struct glspv_program *program);

#endif
