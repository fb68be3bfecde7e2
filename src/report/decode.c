// Decodes a report buffer into findings. The buffer and the tables are untrusted input.
#include "report/sites.h"

#include "support/map.h"
#include "support/text.h"
#include "tree/tree.h"

#include <stdlib.h>

enum { RECORD_WORDS = sizeof(struct glspv_report_record) / sizeof(uint32_t) };

struct decoder {
    struct glspv_findings findings; // first, so that glspv_findings_free() can cast to the decoder
    struct glspv_context ctx;
    const char *const *texts;
    size_t table_count;
    const char *bytes;
    size_t size;

    struct glspv_site_table *tables;
    GLSPV_LIST(const struct glspv_finding *) items;
    struct glspv_map counts_by_site; // by the site's key
};

struct site_counts {
    uint32_t records;
    struct glspv_finding *last;
};

// Returned when the decoder cannot be allocated. Never modified.
static struct glspv_findings out_of_memory_findings = {.error = "out of memory", .text = ""};

static struct site_counts *get_site_counts(struct decoder *decoder, uint32_t key)
{
    void **slot = glspv_map_get_or_insert(&decoder->ctx, &decoder->counts_by_site, key, 0);
    if (!*slot)
        *slot = GLSPV_NEW(&decoder->ctx, struct site_counts, 1);
    return *slot;
}

// Adds a finding for `key`, and returns its site, or NULL if no table contains it.
static const struct glspv_check_site *add_finding(struct decoder *decoder, uint32_t key)
{
    struct glspv_finding *finding = GLSPV_NEW(&decoder->ctx, struct glspv_finding, 1);
    GLSPV_PUSH(&decoder->ctx, decoder->items, finding);
    get_site_counts(decoder, key)->last = finding;
    for (size_t i = 0; i < decoder->table_count; i++) {
        const struct glspv_site_table *table = &decoder->tables[i];
        if (key - table->shader >= table->sites.count)
            continue;
        const struct glspv_check_site *site = &table->sites.items[key - table->shader];
        *finding = (struct glspv_finding){.kind = site->kind,
                                          .stage = table->stage,
                                          .file = site->loc.file,
                                          .line = site->loc.line,
                                          .column = site->loc.column};
        return site;
    }
    return nullptr;
}

static void read_record(struct decoder *decoder, const uint32_t *words)
{
    struct glspv_report_record record;
    memcpy(&record, words, sizeof record);
    const struct glspv_check_site *site = add_finding(decoder, record.shader + record.site);
    if (site && record.words != RECORD_WORDS + glspv_count_site_words(site))
        glspv_raise_error(&decoder->ctx, nullptr, "a record does not match site %u of its table",
                          record.site);
    struct site_counts *site_counts = get_site_counts(decoder, record.shader + record.site);
    site_counts->records++;
    struct glspv_finding *finding = site_counts->last;
    finding->kind = record.kind;
    finding->stage = record.stage;
    finding->recorded = true;
    memcpy(finding->invocation, record.invocation, sizeof record.invocation);
    finding->message =
        site ? glspv_format_site_message(&decoder->ctx, site, words + RECORD_WORDS)
             : glspv_format_string(&decoder->ctx, "site %u of shader %u, whose table is missing",
                                   record.site, record.shader);
}

// The first record that did not fit left its space zeroed, and no later record was written.
static void read_records(struct decoder *decoder, uint32_t used)
{
    size_t capacity = (decoder->size - sizeof(struct glspv_report_header)) / sizeof(uint32_t);
    size_t count = used < capacity ? used : capacity;
    const uint32_t *words =
        glspv_copy_bytes(&decoder->ctx, decoder->bytes + sizeof(struct glspv_report_header),
                         count * sizeof(uint32_t));
    for (size_t offset = 0; offset < count && words[offset]; offset += words[offset]) {
        if (words[offset] < RECORD_WORDS || words[offset] > count - offset)
            glspv_raise_error(
                &decoder->ctx, nullptr,
                "the report buffer is damaged or truncated: invalid record size %u at word %zu",
                words[offset], offset);
        read_record(decoder, words + offset);
    }
}

static void read_counter(struct decoder *decoder, uint32_t key, uint32_t failures)
{
    struct site_counts *site_counts = get_site_counts(decoder, key);
    if (failures <= site_counts->records)
        return;
    if (!site_counts->records) {
        add_finding(decoder, key);
        site_counts->last->message =
            "a check failed, and the report buffer had no space for its record";
        site_counts->records = 1;
    }
    site_counts->last->more = failures - site_counts->records;
}

static const char *format_invocation(struct glspv_context *ctx, const struct glspv_finding *finding)
{
    const uint32_t *id = finding->invocation;
    switch (finding->stage) {
    case GLSPV_STAGE_VERTEX:
        return glspv_format_string(ctx, "vertex %u of instance %u", id[0], id[1]);
    case GLSPV_STAGE_TESS_CONTROL:
    case GLSPV_STAGE_GEOMETRY:
        return glspv_format_string(ctx, "invocation %u of primitive %u", id[1], id[0]);
    case GLSPV_STAGE_TESS_EVALUATION:
        return glspv_format_string(ctx, "point (%g, %g) of primitive %u",
                                   glspv_decode_float(GLSPV_FLOAT, id[1]),
                                   glspv_decode_float(GLSPV_FLOAT, id[2]), id[0]);
    case GLSPV_STAGE_FRAGMENT:
        return glspv_format_string(ctx, "fragment (%u, %u)", id[0], id[1]);
    default:
        return glspv_format_string(ctx, "invocation (%u, %u, %u)", id[0], id[1], id[2]);
    }
}

static void append_finding(struct glspv_context *ctx, glspv_string *text,
                           const struct glspv_finding *finding)
{
    if (finding->file)
        glspv_append_format(ctx, text, "%s:%u:%u: ", finding->file, finding->line, finding->column);
    int length = (int)strlen(finding->message);
    length -= length && finding->message[length - 1] == '\n';
    glspv_append_format(ctx, text, "%s: %.*s",
                        finding->kind == GLSPV_CHECK_PRINTF ? "note" : "error", length,
                        finding->message);
    if (finding->recorded)
        glspv_append_format(ctx, text, ", in %s", format_invocation(ctx, finding));
    if (finding->more)
        glspv_append_format(ctx, text, ", and %u more time%s", finding->more,
                            finding->more == 1 ? "" : "s");
    glspv_append_string(ctx, text, "\n");
}

static void publish_findings(struct decoder *decoder, uint32_t lost)
{
    struct glspv_findings findings = {.items = decoder->items.items, .count = decoder->items.count};
    glspv_string text = {};
    for (size_t i = 0; i < findings.count; i++) {
        append_finding(&decoder->ctx, &text, findings.items[i]);
        findings.failure_count += findings.items[i]->kind != GLSPV_CHECK_PRINTF;
    }
    if (lost)
        glspv_append_format(&decoder->ctx, &text,
                            "warning: the report buffer had no space for %u more\n", lost);
    findings.lost = lost;
    findings.text = text.items ? text.items : "";
    decoder->findings = findings;
}

static void decode_report(void *argument)
{
    struct decoder *decoder = argument;
    struct glspv_context *ctx = &decoder->ctx;
    decoder->tables = GLSPV_NEW(ctx, struct glspv_site_table, decoder->table_count);
    for (size_t i = 0; i < decoder->table_count; i++) {
        if (!decoder->texts || !decoder->texts[i])
            glspv_raise_error(ctx, nullptr, "site table %zu is NULL", i);
        decoder->tables[i] = glspv_read_sites(ctx, decoder->texts[i]);
    }
    struct glspv_report_header header;
    if (!decoder->bytes || decoder->size < sizeof header)
        glspv_raise_error(ctx, nullptr,
                          "a report buffer must have at least %zu bytes, but size is %zu",
                          sizeof header, decoder->size);
    memcpy(&header, decoder->bytes, sizeof header);
    if (header.version > GLSPV_REPORT_VERSION || (!header.version && header.used))
        glspv_raise_error(ctx, nullptr,
                          "the report buffer has version %u, and this release reads version %d",
                          header.version, GLSPV_REPORT_VERSION);
    read_records(decoder, header.used);
    for (size_t i = 0; i < GLSPV_REPORT_COUNTERS; i++)
        read_counter(decoder, header.counters[i].key, header.counters[i].failures);
    publish_findings(decoder, header.lost);
}

struct glspv_findings *glspv_decode(const char *const *tables, size_t table_count,
                                    const void *buffer, size_t size)
{
    struct decoder *decoder = malloc(sizeof *decoder);
    if (!decoder)
        return &out_of_memory_findings;
    *decoder = (struct decoder){.findings = out_of_memory_findings,
                                .texts = tables,
                                .table_count = table_count,
                                .bytes = buffer,
                                .size = size};
    glspv_init_context(&decoder->ctx, nullptr);
    if (!glspv_try_call(&decoder->ctx, decode_report, decoder) && decoder->ctx.diagnostics.count)
        decoder->findings.error = decoder->ctx.diagnostics.items[0]->message;
    return &decoder->findings;
}

void glspv_findings_free(struct glspv_findings *findings)
{
    if (!findings || findings == &out_of_memory_findings)
        return;
    struct decoder *decoder = (struct decoder *)findings;
    glspv_free_arena(&decoder->ctx.arena);
    free(decoder);
}
