// Selects the named warnings by flags and `#pragma glspv diagnostic`, and reports their findings.
#ifndef GLSPV_FRONTEND_WARNINGS_H
#define GLSPV_FRONTEND_WARNINGS_H

#include "analysis/analysis.h"
#include "frontend/tokens.h"

struct glspv_warning_reporter;

// Returns NULL if no warning is enabled in any of the `count` sources of a stage.
struct glspv_warning_reporter *glspv_create_warning_reporter(struct glspv_context *ctx,
                                                             struct glspv_tokens *const *sources,
                                                             size_t count);

// Returns the analysis in which the parser records findings; NULL if `reporter` is NULL.
struct glspv_analysis *glspv_get_analysis(struct glspv_warning_reporter *reporter);

// Analyzes `unit`, and reports all findings as diagnostics.
void glspv_report_warnings(struct glspv_warning_reporter *reporter, const struct glspv_unit *unit);

#endif
