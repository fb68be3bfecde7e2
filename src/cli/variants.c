#include "cli/variants.h"

#include "cli/response_files.h"
#include "cli/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check_header(char **arguments)
{
    if (!arguments[0] || strcmp(arguments[0], "glspv-variants") != 0 || !arguments[1] ||
        arguments[2])
        cli_exit_with_error("a list of variants must start with the line 'glspv-variants 1'");
    if (strcmp(arguments[1], "1") != 0)
        cli_exit_with_error("unsupported format version '%s'; expected 1", arguments[1]);
}

struct cli_variant *cli_read_variants(const char *path, size_t *count)
{
    const char *text = cli_load_argument_text(path);
    struct cli_variant *variants = nullptr;
    bool has_header = false;
    *count = 0;
    for (size_t line = 1; *text; line++) {
        text += strspn(text, " \t\f\v");
        size_t length = strcspn(text, "\r\n");
        if (length && *text != '#') {
            struct cli_variant variant = {.location = cli_format_string("%s:%zu", path, line)};
            cli_set_message_location(variant.location);
            variant.arguments =
                cli_split_arguments(path, memcpy(cli_alloc(length + 1), text, length));
            if (has_header)
                CLI_APPEND(variants, *count, variant);
            else
                check_header(variant.arguments);
            has_header = true;
        }
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    cli_set_message_location(path);
    if (!has_header)
        check_header((char *[]){nullptr});
    cli_set_message_location(nullptr);
    return variants;
}

void cli_report_variant_status(const struct cli_job *job)
{
    if (!job->variant_name)
        return;
    if (!job->result || job->result->status != GLSPV_OK)
        cli_report_error("%s: the variant '%s' failed", job->variant_location, job->variant_name);
    else if (job->result->diagnostic_count)
        cli_report_warning("%s: the variant '%s' has warnings", job->variant_location,
                           job->variant_name);
}

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int compare_bytes(const void *a, size_t a_size, const void *b, size_t b_size)
{
    return a_size == b_size && a_size ? memcmp(a, b, a_size) : compare_sizes(a_size, b_size);
}

static int compare_modules(const struct glspv_result *a, const struct glspv_result *b)
{
    int order = compare_sizes(a->module_count, b->module_count);
    for (size_t i = 0; !order && i < a->module_count; i++) {
        const struct glspv_module *left = a->modules[i], *right = b->modules[i];
        order = compare_bytes(left->words, left->word_count * sizeof(uint32_t), right->words,
                              right->word_count * sizeof(uint32_t));
        if (!order)
            order = compare_bytes(left->text, left->text_length, right->text, right->text_length);
    }
    return order;
}

struct compiled_variant {
    const struct glspv_result *result;
    size_t job_index;
};

static int compare_variants(const void *left, const void *right)
{
    const struct compiled_variant *a = left, *b = right;
    int order = compare_modules(a->result, b->result);
    return order ? order : compare_sizes(a->job_index, b->job_index);
}

void cli_report_identical_variants(const struct cli_job *jobs, size_t count)
{
    struct compiled_variant *sorted = cli_alloc(count * sizeof *sorted);
    size_t compiled_count = 0, duplicate_count = 0, failure_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!jobs[i].succeeded)
            failure_count++;
        else if (jobs[i].result->module_count)
            sorted[compiled_count++] = (struct compiled_variant){jobs[i].result, i};
    }
    qsort(sorted, compiled_count, sizeof *sorted, compare_variants);

    const char **original_names = cli_alloc(count * sizeof(const char *));
    for (size_t i = 1, first = 0; i < compiled_count; i++) {
        if (compare_modules(sorted[first].result, sorted[i].result) != 0)
            first = i;
        else
            original_names[sorted[i].job_index] = jobs[sorted[first].job_index].variant_name;
    }
    for (size_t i = 0; i < count; i++) {
        if (!jobs[i].succeeded) {
            printf("%s failed\n", jobs[i].variant_name);
        } else if (original_names[i]) {
            printf("%s is identical to %s\n", jobs[i].variant_name, original_names[i]);
            duplicate_count++;
        }
    }
    printf("%zu variant%s: %zu distinct, %zu identical, %zu failed\n", count, count == 1 ? "" : "s",
           compiled_count - duplicate_count, duplicate_count, failure_count);
}
