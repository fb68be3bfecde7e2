// Stub that replaces sites.c in a build without Jansson.
#include "report/sites.h"

[[noreturn]] static void report_missing_jansson(struct glspv_context *ctx)
{
    glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS,
                           "this build of glspv has no Jansson, which check site tables require");
}

uint32_t glspv_hash_shader(struct glspv_context *ctx, const struct glspv_site_table *table)
{
    (void)table;
    report_missing_jansson(ctx);
}

const char *glspv_write_sites(struct glspv_context *ctx, const struct glspv_site_table *table)
{
    (void)table;
    report_missing_jansson(ctx);
}

struct glspv_site_table glspv_read_sites(struct glspv_context *ctx, const char *json)
{
    (void)json;
    report_missing_jansson(ctx);
}
