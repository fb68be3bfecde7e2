// Formatting of diagnostics. support/context.h declares the functions that record them.
#ifndef GLSPV_SUPPORT_DIAGNOSTICS_H
#define GLSPV_SUPPORT_DIAGNOSTICS_H

#include "support/context.h"

#ifdef __cplusplus
extern "C" {
#endif

// Like glspv_report_diagnostic(), with the physical `file` and `line` of `loc`. After a #line
// directive, they cannot be derived from `loc`.
void glspv_report_diagnostic_in_file(struct glspv_context *ctx, enum glspv_severity severity,
                                     const struct glspv_loc *loc, const struct glspv_file *file,
                                     uint32_t line, const char *format, va_list arguments);

// Records a diagnostic without applying the warning options. `message` must outlive the result.
struct glspv_diagnostic *glspv_add_diagnostic(struct glspv_context *ctx,
                                              enum glspv_severity severity,
                                              const struct glspv_loc *loc,
                                              const struct glspv_file *file, uint32_t line,
                                              const char *message);

// Returns whether a warning would be recorded, so that callers can skip formatting it.
bool glspv_should_record_warning(const struct glspv_context *ctx);

// Adds a note that a shader written for OpenGL requires the GL dialect.
void glspv_suggest_gl_dialect(struct glspv_context *ctx);
bool glspv_has_gl_dialect_suggestion(const struct glspv_context *ctx);

// Returns all diagnostics of `ctx` as text, in GCC's format.
const char *glspv_render_diagnostics(struct glspv_context *ctx);

#ifdef __cplusplus
}
#endif

#endif
