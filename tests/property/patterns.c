// Statement sequences that exercise particular optimizations, and that independent random
// statements would rarely form.
#include "generator.h"

static struct statement *make_trace(struct generator *g, struct variable *variable)
{
    return make_statement(g, STATEMENT_TRACE, generate_trace_value(g, variable));
}

// Returns `if (condition) { ... }`, whose body is the only scope in which `variable` is read.
static struct statement *generate_guarded_reads(struct generator *g,
                                                const struct expression *condition,
                                                struct variable *variable, int nesting)
{
    struct variable *scope = g->scope;
    struct statement *branch = make_statement(g, STATEMENT_IF, condition);
    declare_variable(g, variable);
    branch->body = make_trace(g, variable);
    branch->body->next = generate_block(g, nesting, choose_below(g, 2));
    g->scope = scope;
    return branch;
}

static struct statement *generate_guarded_write(struct generator *g,
                                                const struct expression *condition,
                                                struct variable *variable)
{
    struct statement *branch = make_statement(g, STATEMENT_IF, condition);
    branch->body = make_initialization(g, variable, generate_value(g, variable->type));
    branch->required = true;
    return branch;
}

// bool flag = ...; if (flag) variable = ...; ...; if (flag) { reads }
static struct statement *generate_conditional_write(struct generator *g, struct variable *variable,
                                                    int nesting)
{
    struct variable *flag = create_variable(g, g->basic[BOOL][1], false);
    struct statement *list = make_declaration(g, "", flag, generate_condition(g));
    struct statement **tail = append_statements(
        &list->next, generate_guarded_write(g, make_reference(g, flag), variable));
    tail = append_statements(tail, generate_statements(g, nesting, choose_below(g, 2)));
    *tail = generate_guarded_reads(g, make_reference(g, flag), variable, nesting);
    return list;
}

// Returns a value that usually differs between the first two iterations of the loop of `counter`.
static const struct expression *generate_varying_value(struct generator *g, const struct type *type,
                                                       struct variable *counter)
{
    const struct expression *one = make_literal(g, INT, 1);
    const struct expression *condition =
        make_operation(g, "(%s < %s)", g->basic[BOOL][1], make_reference(g, counter), one);
    const struct expression *first_value = generate_constant(g, type);
    return make_conditional(g, condition, first_value, generate_value(g, type));
}

// for (...) { if (i >= 1) { reads } variable = ...; }, so that each read sees an earlier
// iteration's write.
// Both statements may be in an inner loop whose trip count is constant only when i is 0.
static struct statement *generate_loop_carried_write(struct generator *g, struct variable *variable,
                                                     int nesting)
{
    const struct type *boolean = g->basic[BOOL][1];
    struct statement *loop = make_counted_loop(g, make_literal(g, INT, 2 + choose_below(g, 2)));
    struct generator outer = *g;
    declare_variable(g, loop->variable);
    g->can_break = g->can_continue = true;
    const struct expression *counter = make_reference(g, loop->variable),
                            *one = make_literal(g, INT, 1);
    const struct expression *is_first = make_operation(g, "(%s < %s)", boolean, counter, one);
    struct statement *innermost = loop;
    if (choose_feature(g, FEATURE_DEPENDENT_TRIP_COUNTS, 2)) {
        const struct expression *trip_count =
            make_conditional(g, is_first, one, generate_dynamic_bound(g));
        struct statement **tail = append_statements(&loop->body, hoist_loop_bound(g, &trip_count));
        innermost = *tail = make_counted_loop(g, trip_count);
        declare_variable(g, innermost->variable);
    }
    innermost->body = generate_guarded_reads(
        g, make_operation(g, "(%s >= %s)", boolean, counter, one), variable, nesting);
    innermost->body->next =
        choose_one_in(g, 3)
            ? generate_guarded_write(g, is_first, variable)
            : make_initialization(g, variable,
                                  generate_varying_value(g, variable->type, loop->variable));
    g->scope = outer.scope;
    g->can_break = outer.can_break;
    g->can_continue = outer.can_continue;
    return loop;
}

// Declares a variable without an initializer, whose only write need not dominate its reads.
struct statement *generate_single_write(struct generator *g, int nesting)
{
    if (!has_feature(g->program, FEATURE_SINGLE_WRITES))
        return nullptr;
    struct variable *variable = create_variable(g, choose_type(g), false);
    struct statement *declaration = make_statement(g, STATEMENT_DECLARE, nullptr);
    declaration->variable = variable;
    if (choose_one_in(g, 4)) {
        declaration->next = make_initialization(g, variable, generate_value(g, variable->type));
        declare_variable(g, variable);
    } else {
        declaration->next =
            (choose_one_in(g, 2) ? generate_conditional_write
                                 : generate_loop_carried_write)(g, variable, nesting);
    }
    return declaration;
}

static struct variable *choose_aggregate(struct generator *g)
{
    struct variable *chosen = nullptr;
    unsigned candidate_count = 0;
    for (struct variable *variable = g->scope; variable; variable = variable->outer)
        if (variable->type->shape >= MATRIX && choose_one_in(g, ++candidate_count))
            chosen = variable;
    return chosen;
}

// Copies an aggregate, and then writes, indexes and passes the source and the copy in random order.
struct statement *generate_aggregate_copy(struct generator *g, int nesting)
{
    struct variable *source =
        has_feature(g->program, FEATURE_AGGREGATE_COPIES) ? choose_aggregate(g) : nullptr;
    if (!source)
        return nullptr;
    struct variable *copy = create_variable(g, source->type, choose_one_in(g, 2));
    struct statement *list = make_declaration(g, "", copy, generate_read_of(g, source)),
                     **tail = &list->next;
    for (unsigned count = choose_below(g, 4); count > 0; count--) {
        struct variable *variable = choose_one_in(g, 3) ? copy : source;
        const struct expression *effect = variable->writable && !choose_one_in(g, 3)
                                              ? generate_write_to(g, variable)
                                              : generate_call_with(g, nullptr, variable, 1);
        tail = append_statements(tail, effect ? make_statement(g, STATEMENT_EXPRESSION, effect)
                                              : generate_statements(g, nesting, 1));
        if (choose_one_in(g, 2))
            tail = append_statements(tail, make_trace(g, copy));
    }
    // A scalar sample would miss most writes to the source, so compare the whole values too.
    const struct expression *left = make_reference(g, copy), *right = generate_read_of(g, source);
    struct expression *differs =
        make_node(g, EXPRESSION_EQUAL, g->basic[UINT][1],
                  format_text(g, "uint(%s != %s)", left->text, right->text), left, right);
    *tail = choose_one_in(g, 3) ? make_statement(g, STATEMENT_TRACE, differs) : make_trace(g, copy);
    return list;
}

// Returns a jump inside one to three `if` statements.
struct statement *generate_nested_jump(struct generator *g, int nesting)
{
    struct statement *statement =
        has_feature(g->program, FEATURE_NESTED_JUMPS) ? generate_jump(g) : nullptr;
    for (unsigned depth = 1 + choose_below(g, 3); statement && depth > 0; depth--) {
        struct statement *branch = make_statement(g, STATEMENT_IF, generate_condition(g));
        if (choose_one_in(g, 3)) {
            branch->body = generate_block(g, nesting, 1);
            branch->else_body = statement;
        } else {
            branch->body = statement;
        }
        statement = branch;
    }
    return statement;
}
