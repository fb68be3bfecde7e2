#include "cli/checks.h"

#include "cli/common_flags.h"
#include "cli/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The last of the four descriptor sets that every Vulkan device supports.
enum { DEFAULT_REPORT_SET = 3 };

static void add_checks(struct cli_parser *parser)
{
    static const uint32_t bits[] = {
        GLSPV_CHECK_BOUNDS, GLSPV_CHECK_DESCRIPTORS, GLSPV_CHECK_NAN, GLSPV_CHECK_NAN_ALL,
        GLSPV_CHECK_MATH,   GLSPV_CHECK_PRINTF,      GLSPV_CHECK_ALL};
    const char *token = cli_read_token(&parser->operand, ",");
    do {
        int index = token ? cli_find_choice(parser->flag->operand, token) : -1;
        if (index < 0)
            cli_reject_value(parser, token ? token : "");
        parser->command->checks.checks |= bits[index];
    } while ((token = cli_read_token(&parser->operand, ",")));
}

static void parse_descriptor(struct cli_parser *parser, uint32_t *set, uint32_t *binding)
{
    const char *text = parser->operand;
    const char *first = cli_read_token(&text, ",");
    const char *second = cli_read_token(&text, ",");
    if (!second || *text)
        cli_reject_value(parser, parser->operand);
    *set = cli_parse_number(parser, first);
    *binding = cli_parse_number(parser, second);
}

static void set_report_binding(struct cli_parser *parser)
{
    struct glspv_check_options *checks = &parser->command->checks;
    parser->command->has_report_binding = true;
    parse_descriptor(parser, &checks->report_set, &checks->report_binding);
}

static void set_heap_binding(struct cli_parser *parser)
{
    struct glspv_check_options *checks = &parser->command->checks;
    checks->heap = true;
    parse_descriptor(parser, &checks->heap_set, &checks->heap_table_binding);
}

// Consumes all remaining arguments, and exits.
static void decode_report(struct cli_parser *parser)
{
    struct cli_names tables = {};
    size_t size;
    if (!parser->remaining_arguments[0] || !parser->remaining_arguments[1])
        cli_exit_with_error("--decode requires a site table and a report buffer");
    while (parser->remaining_arguments[1])
        cli_add_name(&tables, cli_load_file(*parser->remaining_arguments++, &size));
    const char *buffer = cli_load_file(*parser->remaining_arguments, &size);

    struct glspv_findings *findings = glspv_decode(tables.items, tables.count, buffer, size);
    bool clean = !findings->error && !findings->failure_count && !findings->lost;
    if (findings->error)
        cli_report_error("%s", findings->error);
    else
        fputs(findings->text, stdout);
    glspv_findings_free(findings);
    cli_exit(clean ? EXIT_SUCCESS : EXIT_FAILURE);
}

static const struct cli_flag flags[] = {
    CLI_FLAG("--check", CLI_LONG, "bounds|descriptors|nan|nan-all|math|printf|all",
             "Enable these comma-separated checks", add_checks, 0),
    CLI_FLAG("--check-buffer", CLI_LONG, "SET,BINDING",
             "The report buffer's descriptor; 3,0 by default", set_report_binding, 0),
    CLI_NUMBER("--check-reports", CLI_LONG, "Record N failures of each site, and count the rest",
               checks.reports_per_site, 1),
    CLI_FLAG("--check-heap", CLI_LONG, "SET,BINDING",
             "Check the arrays of SET against the table at BINDING of the report's set",
             set_heap_binding, 0),
    CLI_TEXT("--check-table", CLI_LONG, "FILE",
             "Write the sites to FILE instead of OUTPUT.sites.json", check_table_file),
    CLI_FLAG("--decode", CLI_NO_OPERAND, "TABLE... BUFFER", "Print the contents of a report buffer",
             decode_report, 0),
    CLI_VALUE("--robust", "Clamp indices, and zero-initialize variables", checks.robust,
              GLSPV_ROBUST_CLAMP),
    CLI_CHOICE("--robust=", CLI_JOINED, "clamp|zero",
               "With zero, out-of-range loads return zero and stores are discarded", checks.robust,
               GLSPV_ROBUST_CLAMP),
    CLI_SWITCH("--flush-nan", "Write zero to an output in place of NaN", checks.flush_nan),
    CLI_NUMBER("--max-iterations", CLI_LONG, "Cap the loop iterations of an invocation",
               checks.max_iterations, 1),
};

const struct cli_flag_group cli_check_flags = CLI_GROUP("Checked and robust shaders", flags);

void cli_finish_check_options(struct cli_command *command, size_t module_count)
{
    struct glspv_check_options *checks = &command->checks;
    if (!checks->checks &&
        (command->has_report_binding || checks->reports_per_site || command->check_table_file))
        cli_exit_with_error("the --check-... options need --check");
    if (checks->heap && !(checks->checks & GLSPV_CHECK_DESCRIPTORS))
        cli_exit_with_error("--check-heap requires --check=descriptors");
    if (command->check_table_file && module_count > 1)
        cli_exit_with_error("--check-table supports only one module, but the command writes %zu",
                            module_count);
    if (cli_has_nonzero_field(checks))
        command->options.checks = checks;
    if (!command->has_report_binding)
        checks->report_set = DEFAULT_REPORT_SET;
}

void cli_add_check_table(struct cli_outputs *outputs, const char *module_path,
                         const struct cli_command *command, const struct glspv_module *module)
{
    const char *path = command->check_table_file;
    if (!module->check_table || (!path && !cli_is_replaceable(module_path)))
        return;
    cli_add_output(outputs, path ? path : cli_format_string("%s.sites.json", module_path),
                   module->check_table, strlen(module->check_table));
}
