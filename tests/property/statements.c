// Random statements and functions.
#include "generator.h"

enum { EXPRESSION_DEPTH = 3, NESTING = 4 };

// Returns NULL where the statement is not allowed. `nesting` bounds the depth of its blocks.
typedef struct statement *generator_function(struct generator *g, int nesting);

struct statement *make_statement(struct generator *g, enum statement_kind kind,
                                 const struct expression *expression)
{
    struct statement *statement = allocate_node(g, sizeof *statement);
    *statement = (struct statement){.kind = kind, .expression = expression, .qualifier = ""};
    return statement;
}

struct statement **append_statements(struct statement **tail, struct statement *list)
{
    for (*tail = list; *tail;)
        tail = &(*tail)->next;
    return tail;
}

const struct expression *generate_value(struct generator *g, const struct type *type)
{
    return generate_expression(g, type, 1 + (int)choose_below(g, EXPRESSION_DEPTH));
}

struct statement *make_declaration(struct generator *g, const char *qualifier,
                                   struct variable *variable, const struct expression *value)
{
    struct statement *statement = make_statement(g, STATEMENT_DECLARE, value);
    statement->qualifier = qualifier;
    statement->variable = variable;
    declare_variable(g, variable);
    return statement;
}

struct statement *make_initialization(struct generator *g, struct variable *variable,
                                      const struct expression *value)
{
    struct statement *statement = make_statement(
        g, STATEMENT_EXPRESSION, make_assignment(g, make_reference(g, variable), value));
    statement->required = true;
    return statement;
}

static struct statement *generate_declaration(struct generator *g, int nesting)
{
    (void)nesting;
    bool constant = choose_one_in(g, 10);
    struct variable *variable = create_variable(g, choose_type(g), !constant);
    const struct expression *value = generate_value(g, variable->type);
    return make_declaration(g, constant ? "const " : "", variable, value);
}

static struct statement *generate_expression_statement(struct generator *g, int nesting)
{
    (void)nesting;
    if (choose_one_in(g, 5))
        return make_statement(g, STATEMENT_TRACE, generate_value(g, g->basic[UINT][1]));
    return make_statement(g, STATEMENT_EXPRESSION,
                          generate_side_effect(g, (int)choose_below(g, 3)));
}

// A comparison of a loop counter is constant in each unrolled iteration.
const struct expression *generate_condition(struct generator *g)
{
    static const char *const comparisons[] = {"(%s < %s)", "(%s >= %s)", "(%s == %s)"};
    const struct type *boolean = g->basic[BOOL][1];
    if (!g->loop_counter || choose_one_in(g, 2))
        return generate_value(g, boolean);
    const char *pattern = comparisons[choose_below(g, COUNT_OF(comparisons))];
    const struct expression *counter = make_reference(g, g->loop_counter);
    const struct expression *test =
        make_operation(g, pattern, boolean, counter, make_literal(g, INT, choose_below(g, 3)));
    if (!choose_one_in(g, 3))
        return test;
    bool is_or = choose_one_in(g, 2);
    return make_logical(g, is_or, test, generate_expression(g, boolean, 1));
}

// Returns NULL if no jump is allowed.
struct statement *generate_jump(struct generator *g)
{
    if (g->can_continue && choose_one_in(g, 3))
        return make_statement(g, STATEMENT_CONTINUE, nullptr);
    if (g->can_break && (!g->can_return || choose_one_in(g, 2)))
        return make_statement(g, STATEMENT_BREAK, nullptr);
    if (!g->can_return)
        return nullptr;
    const struct type *result = g->function->result;
    return make_statement(g, STATEMENT_RETURN, result ? generate_value(g, result) : nullptr);
}

static struct statement *generate_if(struct generator *g, int nesting)
{
    struct statement *branch = make_statement(g, STATEMENT_IF, generate_condition(g));
    branch->body = generate_block(g, nesting, choose_below(g, 4));
    if (choose_one_in(g, 2))
        branch->else_body = generate_block(g, nesting, 1 + choose_below(g, 3));
    return branch;
}

static const struct expression *generate_selector(struct generator *g)
{
    const struct type *integer = g->basic[INT][1];
    if (choose_feature(g, FEATURE_CONSTANT_SELECTORS, 2))
        return g->loop_counter && !choose_one_in(g, 4) ? make_reference(g, g->loop_counter)
                                                       : make_literal(g, INT, choose_below(g, 5));
    const struct expression *value = generate_value(g, integer);
    return make_operation(g, "(%s & %s)", integer, value, make_literal(g, INT, 3));
}

struct statement *generate_switch(struct generator *g, int nesting)
{
    struct statement *selection = make_statement(g, STATEMENT_SWITCH, generate_selector(g));

    bool could_break = g->can_break;
    g->can_break = true;
    unsigned count = 1 + choose_below(g, 4), first = choose_below(g, 4),
             default_index = choose_below(g, 6);
    struct statement **tail = &selection->body;
    for (unsigned i = 0; i < count; i++) {
        struct statement *label = make_statement(
            g, STATEMENT_CASE,
            i == default_index ? nullptr : make_literal(g, INT, (first + 3 * i) % 4));
        struct statement **end =
            append_statements(&label->body, generate_block(g, nesting, choose_below(g, 3)));
        if (choose_one_in(g, 2))
            *end = make_statement(g, STATEMENT_BREAK, nullptr);
        else if (choose_feature(g, FEATURE_NESTED_JUMPS, 2))
            *end = generate_jump(g);
        tail = append_statements(tail, label);
    }
    g->can_break = could_break;
    return selection;
}

// Adds one scalar of most variables from `first` to `end` to the trace.
static struct statement *trace_variables(struct generator *g, struct variable *first,
                                         const struct variable *end)
{
    struct statement *traces = nullptr, **tail = &traces;
    for (struct variable *variable = first; variable != end; variable = variable->outer)
        if (!choose_one_in(g, 6))
            tail = append_statements(
                tail, make_statement(g, STATEMENT_TRACE, generate_trace_value(g, variable)));
    return traces;
}

struct statement *generate_statements(struct generator *g, int nesting, unsigned length)
{
    enum { UNNESTED_COUNT = 6 };
    static generator_function *const generators[] = {generate_declaration,
                                                     generate_declaration,
                                                     generate_expression_statement,
                                                     generate_expression_statement,
                                                     generate_expression_statement,
                                                     generate_aggregate_copy,
                                                     generate_if,
                                                     generate_if,
                                                     generate_loop,
                                                     generate_loop,
                                                     generate_loop,
                                                     generate_switch,
                                                     generate_single_write,
                                                     generate_nested_jump};
    struct statement *list = nullptr, **tail = &list;
    while (length > 0 && g->cost < g->cost_limit) {
        unsigned index = choose_below(g, nesting > 0 ? COUNT_OF(generators) : UNNESTED_COUNT);
        struct statement *statement = generators[index](g, nesting - 1);
        tail = append_statements(tail, statement);
        length -= statement != nullptr;
    }
    return list;
}

struct statement *generate_block(struct generator *g, int nesting, unsigned length)
{
    struct variable *scope = g->scope;
    struct statement *list = nullptr;
    struct statement **tail = append_statements(&list, generate_statements(g, nesting, length));
    tail = append_statements(tail, trace_variables(g, g->scope, scope));
    if (choose_one_in(g, g->can_break ? 4 : 8)) {
        tail = append_statements(tail, generate_jump(g));
        if (choose_one_in(g, 5))
            append_statements(tail, generate_statements(g, 1, 1)); // dead code
    }
    g->scope = scope;
    return list;
}

// Brings the parameters into scope. Returns the statements that initialize the `out` parameters.
static struct statement *declare_parameters(struct generator *g, const struct function *function)
{
    struct statement *list = nullptr, **tail = &list;
    for (unsigned i = 0; i < function->parameter_count; i++) {
        struct variable *parameter = function->parameters[i];
        if (function->directions[i] == OUT)
            tail = append_statements(
                tail, make_initialization(g, parameter, generate_value(g, parameter->type)));
        declare_variable(g, parameter);
    }
    return list;
}

// Generates the statements of the entry function, in which control flow is uniform.
static struct statement *generate_entry_statements(struct generator *g)
{
    struct statement *list = nullptr, **tail = &list;
    while (g->cost < g->cost_limit) {
        if (g->program->invocation_count > 1)
            tail = append_statements(tail, generate_communication(g));
        tail = append_statements(tail, generate_statements(g, NESTING, 1));
        const struct expression *call = generate_call_with(g, nullptr, nullptr, 1);
        if (call)
            tail = append_statements(tail, make_statement(g, STATEMENT_EXPRESSION, call));
    }
    return list;
}

void make_function(struct generator *g, struct function *function, bool is_entry,
                   struct statement *prologue)
{
    struct variable *scope = g->scope;
    if (choose_feature(g, FEATURE_FUNCTION_GLOBALS, 1))
        add_private_global(g);
    g->function = function;
    g->cost = 0;
    // Every invocation must reach the barriers and subgroup operations of the entry function.
    g->can_return = has_feature(g->program, FEATURE_EARLY_RETURNS) &&
                    (!is_entry || g->program->invocation_count == 1);
    struct statement **tail = append_statements(&function->body, prologue);
    tail = append_statements(tail, declare_parameters(g, function));
    for (unsigned count = is_entry ? 2 : choose_below(g, 2); count > 0; count--)
        tail = append_statements(tail, generate_declaration(g, 0));
    tail =
        append_statements(tail, is_entry ? generate_entry_statements(g)
                                         : generate_statements(g, NESTING, 1 + choose_below(g, 4)));
    tail = append_statements(tail, trace_variables(g, g->scope, scope));
    for (struct variable *global = scope; is_entry && global; global = global->outer)
        if (global->writable && choose_one_in(g, 2))
            tail = append_statements(tail, trace_variables(g, global, global->outer));
    if (function->result) {
        *tail = make_statement(g, STATEMENT_RETURN, generate_value(g, function->result));
        (*tail)->required = true;
    }
    function->cost = g->cost;
    g->function = nullptr;
    g->scope = scope;
}
