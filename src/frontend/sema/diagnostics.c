// Errors, warnings, notes and availability checks.
#include "support/diagnostics.h"
#include "frontend/sema/sema.h"

#include <assert.h>

enum { MAX_ERROR_COUNT = 20 };

const struct glspv_type glspv_error_type = {.kind = GLSPV_TYPE_VOID};

struct glspv_node *glspv_build_error_node(struct glspv_sema *sema)
{
    assert(sema->diagnostics.error_count);
    sema->function.has_error = true;
    sema->diagnostics.suppress_errors = true;
    return glspv_create_node(sema->ctx, GLSPV_NODE_BLOCK, &glspv_error_type, 0);
}

// Counts an error. Returns false if it is suppressed.
static bool begin_error(struct glspv_sema *sema)
{
    sema->function.has_error = true;
    sema->diagnostics.notes_enabled = !sema->diagnostics.suppress_errors;
    if (sema->diagnostics.suppress_errors)
        return false;
    if (sema->ctx->indexer && sema->diagnostics.error_count == MAX_ERROR_COUNT) {
        // An editor needs the symbols of the remaining source.
        sema->diagnostics.suppress_errors = true;
        sema->diagnostics.notes_enabled = false;
        return false;
    }
    if (sema->diagnostics.error_count++ == MAX_ERROR_COUNT) {
        glspv_report_diagnostic(sema->ctx, GLSPV_SEVERITY_NOTE, nullptr, "stopping after %d errors",
                                MAX_ERROR_COUNT);
        glspv_abort_compilation(sema->ctx, GLSPV_ERROR_SOURCE);
    }
    sema->diagnostics.suppress_errors = true;
    return true;
}

struct glspv_node *glspv_report_error(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                      const char *format, ...)
{
    bool is_recorded = begin_error(sema);
    va_list arguments;
    va_start(arguments, format);
    if (is_recorded)
        glspv_vreport_at(sema->source.tokens, GLSPV_SEVERITY_ERROR, loc_token, format, arguments);
    va_end(arguments);
    return glspv_build_error_node(sema);
}

void glspv_report_strict_error(struct glspv_sema *sema, const struct glspv_token *loc_token,
                               const char *format, ...)
{
    if (!glspv_is_strict(sema) || !begin_error(sema))
        return;
    va_list arguments;
    va_start(arguments, format);
    glspv_vreport_at(sema->source.tokens, GLSPV_SEVERITY_ERROR, loc_token, format, arguments);
    va_end(arguments);
}

void glspv_report_stage_error(struct glspv_sema *sema, const struct glspv_loc *loc,
                              const char *format, ...)
{
    sema->diagnostics.suppress_errors = false;
    begin_error(sema);
    va_list arguments;
    va_start(arguments, format);
    const char *message = glspv_vformat_string(sema->ctx, format, arguments);
    va_end(arguments);
    struct glspv_loc file = {sema->stage.first_file, 0, 0};
    glspv_report_diagnostic(sema->ctx, GLSPV_SEVERITY_ERROR, loc && loc->file ? loc : &file, "%s",
                            message);
}

void glspv_report_warning(struct glspv_sema *sema, const struct glspv_token *loc_token,
                          const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    glspv_vreport_at(sema->source.tokens, GLSPV_SEVERITY_WARNING, loc_token, format, arguments);
    va_end(arguments);
}

void glspv_report_note(struct glspv_sema *sema, const struct glspv_loc *loc, const char *format,
                       ...)
{
    if (!sema->diagnostics.notes_enabled)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = glspv_vformat_string(sema->ctx, format, arguments);
    va_end(arguments);
    glspv_report_diagnostic(sema->ctx, GLSPV_SEVERITY_NOTE, loc, "%s", message);
}

// GLSL 4.60, 3.3: `warn` reports each use that no other enabled extension allows.
static void warn_extension_use(struct glspv_sema *sema, const struct glspv_token *loc_token,
                               const struct glspv_availability *availability)
{
    enum glspv_extension warned = GLSPV_NO_EXTENSION;
    for (size_t i = 0; i < GLSPV_COUNT(availability->extensions) && availability->extensions[i];
         i++) {
        if (sema->source.dialect.behaviors[availability->extensions[i]] == GLSPV_ENABLE)
            return;
        warned = glspv_is_extension_enabled(sema, availability->extensions[i])
                     ? availability->extensions[i]
                     : warned;
    }
    glspv_report_warning(sema, loc_token, "extension %s is being used",
                         glspv_get_extension_name(warned));
}

// The slow path of require_available().
[[gnu::noinline]] static bool require_extension(struct glspv_sema *sema,
                                                const struct glspv_token *loc_token,
                                                const struct glspv_availability *availability,
                                                const char *quote, const char *name)
{
    const struct glspv_dialect_state *dialect = &sema->source.dialect;
    if (glspv_is_available(dialect, availability)) {
        warn_extension_use(sema, loc_token, availability);
        return true;
    }
    sema->diagnostics.looks_like_gl |= glspv_is_opengl_only(dialect, availability);
    glspv_report_error(sema, loc_token, "%s%s%s %s", quote, name, quote,
                       glspv_format_unavailable_reason(sema->ctx, dialect, availability));
    return false;
}

static bool require_available(struct glspv_sema *sema, const struct glspv_token *loc_token,
                              const struct glspv_availability *availability, const char *quote,
                              const char *name)
{
    return glspv_is_available_without_extension(&sema->source.dialect, availability) ||
           require_extension(sema, loc_token, availability, quote, name);
}

bool glspv_require_availability(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                const struct glspv_availability *availability, const char *name)
{
    return require_available(sema, loc_token, availability, "'", name);
}

bool glspv_require_feature_info(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                const struct glspv_feature_info *info)
{
    return (glspv_uses_rule_set(sema, info->lenient) && !glspv_is_strict(sema)) ||
           require_available(sema, loc_token, &info->availability, "", info->name);
}

bool glspv_require_feature(struct glspv_sema *sema, const struct glspv_token *loc_token,
                           enum glspv_feature feature)
{
    return glspv_require_feature_info(sema, loc_token, &glspv_features[feature]);
}

bool glspv_require_target_spirv(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                const char *name, uint32_t version)
{
    if (sema->ctx->options.spirv_version >= version)
        return true;
    uint32_t minor = version >> 8 & 0xff;
    glspv_report_error(sema, loc_token,
                       "'%s' requires SPIR-V 1.%u; compile with --target-env=vulkan1.%u", name,
                       minor,
                       minor <= 3   ? 1
                       : minor <= 5 ? 2
                                    : 3);
    return false;
}

const char *glspv_format_diagnostic_type(struct glspv_sema *sema, const struct glspv_type *type)
{
    if (sema->diagnostics.suppress_errors)
        return "";
    return *glspv_get_type_name(sema->ctx, type) ? glspv_get_type_name(sema->ctx, type) : "struct";
}

int glspv_get_resource_limit(const struct glspv_sema *sema, const char *name)
{
    size_t index = glspv_find_resource_limit_index(name);
    assert(index < GLSPV_RESOURCE_COUNT);
    return glspv_get_resource_value(sema->resources, index);
}
