// Helpers shared by the tests of the C interface.
#ifndef GLSPV_TESTS_API_SUPPORT_H
#define GLSPV_TESTS_API_SUPPORT_H

#include "suite.h"

#include <glspv/glspv.h>

extern const char vertex_text[], fragment_text[], compute_text[], broken_text[];

struct glspv_result *compile_text(const char *name, const char *text,
                                  const struct glspv_options *options);

// Returns whether `a` and `b` have the same status, log and modules.
bool are_results_equal(const struct glspv_result *a, const struct glspv_result *b);

#endif
