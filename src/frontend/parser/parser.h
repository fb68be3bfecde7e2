// The native parser: recursive descent that types, checks and folds each node as it is built.
#ifndef GLSPV_FRONTEND_PARSER_PARSER_H
#define GLSPV_FRONTEND_PARSER_PARSER_H

#include "frontend/resource_limits.h"
#include "frontend/tokens.h"
#include "tree/tree.h"

// Parses the sources of one stage into one unit. If `is_whole_stage` is false, the stage may have
// other sources, and the unit is incomplete and must not be translated. Errors set the context's
// status.
struct glspv_unit *glspv_parse_sources(struct glspv_context *ctx,
                                       struct glspv_tokens *const *sources, size_t count,
                                       const struct glspv_resources *resources,
                                       bool is_whole_stage);

#endif
