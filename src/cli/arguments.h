// Argument parsing driven by flag tables, which also generate the help text. An invalid argument
// prints an error and exits with status 1.
#ifndef GLSPV_CLI_ARGUMENTS_H
#define GLSPV_CLI_ARGUMENTS_H

#include "cli/command.h"
#include "cli/support.h"

// The position of a flag's operand.
enum cli_operand_form {
    CLI_NO_OPERAND,         // no operand, or the action consumes its own arguments
    CLI_JOINED,             // -DNAME, -std=450
    CLI_SEPARATE,           // -MF FILE
    CLI_JOINED_OR_SEPARATE, // -oFILE or -o FILE
    CLI_LONG,               // --reflect=FILE or --reflect FILE
};

struct cli_parser;

struct cli_flag {
    const char *names; // space-separated synonyms
    enum cli_operand_form form;
    const char *operand; // for the help text; for cli_set_choice(), the choices separated by '|'
    const char *help;    // NULL omits the flag from the help text
    void (*action)(struct cli_parser *);
    size_t field; // a byte offset in struct cli_command, for the cli_set_* actions
    int value;
};

// The entries of a flag table. `member` is a member of struct cli_command.
// clang-format off
#define CLI_FIELD(member) offsetof(struct cli_command, member)
#define CLI_FLAG(names, form, operand, help, action, value) \
    {names, form, operand, help, action, 0, value}
#define CLI_ACTION(names, help, action) \
    {names, CLI_NO_OPERAND, nullptr, help, action, 0, 0}
#define CLI_SWITCH(names, help, member) \
    {names, CLI_NO_OPERAND, nullptr, help, cli_set_true, CLI_FIELD(member), 0}
#define CLI_VALUE(names, help, member, value) \
    {names, CLI_NO_OPERAND, nullptr, help, cli_set_value, CLI_FIELD(member), value}
#define CLI_CHOICE(names, form, choices, help, member, first) \
    {names, form, choices, help, cli_set_choice, CLI_FIELD(member), first}
#define CLI_NUMBER(names, form, help, member, minimum) \
    {names, form, "N", help, cli_set_number, CLI_FIELD(member), minimum}
#define CLI_TEXT(names, form, operand, help, member) \
    {names, form, operand, help, cli_set_text, CLI_FIELD(member), 0}
#define CLI_GROUP(title, flags) {title, flags, CLI_COUNT(flags)}
// clang-format on

struct cli_flag_group {
    const char *title;
    const struct cli_flag *flags;
    size_t count;
};

struct cli_syntax {
    const char *usage;
    const struct cli_flag_group *const *groups; // ends with NULL
    void (*add_input)(struct cli_command *, const char *path);
};

struct cli_parser {
    const struct cli_syntax *syntax;
    struct cli_command *command;
    char **remaining_arguments;  // the arguments not yet read; ends with NULL
    const struct cli_flag *flag; // the flag being parsed
    const char *name;            // the flag's name as written, without the operand
    const char *operand;
};

void cli_parse_arguments(const struct cli_syntax *syntax, struct cli_command *command,
                         char **arguments);

// Helpers for flag actions.

const char *cli_consume_argument(struct cli_parser *parser);
_Noreturn void cli_reject_value(const struct cli_parser *parser, const char *value);
uint32_t cli_parse_number(const struct cli_parser *parser, const char *text);
int cli_find_choice(const char *choices, const char *token); // returns the index, or -1

// Returns a copy of the next token of `*text`, delimited by `separators`, and advances `*text`.
// Returns NULL at the end.
char *cli_read_token(const char **text, const char *separators);

// Actions that store into the flag's `field`.

void cli_set_true(struct cli_parser *parser);
void cli_set_value(struct cli_parser *parser);  // an enum, to `value`
void cli_set_choice(struct cli_parser *parser); // an enum, to `value` plus the choice's index
void cli_set_number(struct cli_parser *parser); // a uint32_t, to no less than `value`
void cli_set_text(struct cli_parser *parser);

// Other actions.

void cli_ignore_flag(struct cli_parser *parser);
void cli_print_help(struct cli_parser *parser);

#endif
