// Random loops. Every loop has a bounded counter, so every program terminates.
#include "generator.h"

static struct statement *make_loop(struct generator *g, enum statement_kind kind)
{
    struct statement *loop = make_statement(g, kind, nullptr);
    if (has_feature(g->program, FEATURE_UNROLL) && !choose_one_in(g, 6))
        loop->qualifier = "[[unroll]] ";
    else if (choose_one_in(g, 6))
        loop->qualifier = "[[dont_unroll]] ";
    loop->variable = create_variable(g, g->basic[INT][1], false);
    loop->start = make_literal(g, INT, 0);
    return loop;
}

static void set_loop_limit(struct generator *g, struct statement *loop,
                           const struct expression *limit)
{
    const struct expression *counter = make_reference(g, loop->variable);
    const struct expression *increment = make_increment(g, counter, true, true);
    if (loop->kind == STATEMENT_FOR)
        loop->step = increment;
    loop->expression =
        make_operation(g, "(%s < %s)", g->basic[BOOL][1], loop->step ? counter : increment, limit);
}

struct statement *make_counted_loop(struct generator *g, const struct expression *trip_count)
{
    struct statement *loop = make_loop(g, STATEMENT_FOR);
    set_loop_limit(g, loop, trip_count);
    return loop;
}

const struct expression *generate_dynamic_bound(struct generator *g)
{
    const struct type *integer = g->basic[INT][1];
    const struct expression *value = generate_expression(g, integer, (int)choose_below(g, 2));
    if (!choose_one_in(g, 4))
        value = make_operation(g, "(%s + %s)", integer, value, make_reference(g, g->opaque_one));
    return make_operation(g, "(%s & %s)", integer, value, make_literal(g, INT, 3));
}

// Returns a bound that is constant only in some unrolled iterations or inlined calls.
static const struct expression *generate_dependent_bound(struct generator *g)
{
    if (!g->loop_counter || choose_one_in(g, 4))
        return generate_dynamic_bound(g);
    if (choose_one_in(g, 2))
        return make_reference(g, g->loop_counter);
    const struct expression *condition = generate_condition(g);
    const struct expression *constant = make_literal(g, INT, choose_below(g, 4));
    return make_conditional(g, condition, constant, generate_dynamic_bound(g));
}

struct statement *hoist_loop_bound(struct generator *g, const struct expression **bound)
{
    if (choose_one_in(g, 3))
        return nullptr;
    struct variable *variable = create_variable(g, (*bound)->type, false);
    struct statement *declaration = make_declaration(g, "", variable, *bound);
    *bound = make_reference(g, variable);
    return declaration;
}

// Prepends a call or another side effect to `expression`, or returns it unchanged.
static const struct expression *prepend_side_effect(struct generator *g,
                                                    const struct expression *expression)
{
    const struct expression *effect = nullptr;
    if (choose_feature(g, FEATURE_LOOP_CALLS, 2))
        effect = generate_call_with(g, nullptr, nullptr, 1);
    else if (choose_one_in(g, 8))
        effect = generate_side_effect(g, 1);
    return effect ? make_sequence(g, effect, expression) : expression;
}

// Rewrites `loop` as `while (true) { if (!(condition)) break; ... }`.
static void move_condition_into_body(struct generator *g, struct statement *loop)
{
    struct statement *exit = make_statement(
        g, STATEMENT_IF, make_operation(g, "(!%s)", g->basic[BOOL][1], loop->expression, nullptr));
    exit->body = make_statement(g, STATEMENT_BREAK, nullptr);
    exit->next = loop->body;
    loop->body = exit;
    loop->expression = make_literal(g, BOOL, true);
}

struct statement *generate_loop(struct generator *g, int nesting)
{
    static const enum statement_kind kinds[] = {STATEMENT_FOR, STATEMENT_FOR, STATEMENT_FOR,
                                                STATEMENT_WHILE, STATEMENT_DO};
    struct statement *loop = make_loop(g, kinds[choose_below(g, COUNT_OF(kinds))]);
    if (choose_feature(g, FEATURE_DEPENDENT_TRIP_COUNTS, 4))
        loop->start = generate_dependent_bound(g);
    const struct expression *limit = make_literal(g, INT, choose_below(g, 5));
    struct statement *list = nullptr;
    if (choose_feature(g, FEATURE_DEPENDENT_TRIP_COUNTS, 2)) {
        limit = generate_dependent_bound(g);
        list = hoist_loop_bound(g, &limit);
    }
    set_loop_limit(g, loop, limit);

    struct generator outer = *g;
    declare_variable(g, loop->variable);
    g->loop_counter = loop->variable;
    g->can_break = g->can_continue = true;
    if (choose_one_in(g, 5))
        loop->expression =
            make_logical(g, false, generate_value(g, g->basic[BOOL][1]), loop->expression);
    loop->expression = prepend_side_effect(g, loop->expression);
    if (loop->step)
        loop->step = prepend_side_effect(g, loop->step);
    if (nesting > 0 && choose_feature(g, FEATURE_DEPENDENT_TRIP_COUNTS, 3))
        loop->body = generate_loop(g, nesting - 1);
    *append_statements(&loop->body, loop->body) =
        generate_block(g, nesting, 1 + choose_below(g, 3));
    g->scope = outer.scope;
    g->loop_counter = outer.loop_counter;
    g->can_break = outer.can_break;
    g->can_continue = outer.can_continue;
    if (choose_one_in(g, 6))
        move_condition_into_body(g, loop);
    *append_statements(&list, list) = loop;
    return list;
}
