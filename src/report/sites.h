// The table of an instrumented shader's check sites, used to format the records of a report.
#ifndef GLSPV_REPORT_SITES_H
#define GLSPV_REPORT_SITES_H

#include "tree/type.h"

// A scalar or vector in a record: of ints, uints or floats, with 32 or 64 bits.
struct glspv_site_value {
    enum glspv_scalar scalar;
    uint32_t component_count;
};

struct glspv_check_site {
    enum glspv_check kind;
    struct glspv_loc loc;
    const char *message; // has a debugPrintfEXT-style conversion for each value
    GLSPV_LIST(struct glspv_site_value) values;
};

struct glspv_site_table {
    uint32_t shader;
    enum glspv_stage stage;
    GLSPV_LIST(struct glspv_check_site) sites;
};

// Returns a hash of the shader's sources and sites. Adding a site index to it never yields 0.
uint32_t glspv_hash_shader(struct glspv_context *ctx, const struct glspv_site_table *table);

// Convert a site table to and from JSON. Both abort through `ctx` on invalid input.
const char *glspv_write_sites(struct glspv_context *ctx, const struct glspv_site_table *table);
struct glspv_site_table glspv_read_sites(struct glspv_context *ctx, const char *json);

uint32_t glspv_count_site_words(const struct glspv_check_site *site); // of its values

// Returns the message of `site`, formatted with the record values `words`.
const char *glspv_format_site_message(struct glspv_context *ctx,
                                      const struct glspv_check_site *site, const uint32_t *words);

#endif
