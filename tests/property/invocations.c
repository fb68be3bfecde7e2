// Communication between the invocations of a workgroup, through barriers and subgroup operations.
//
// The workgroup is the first MAX_INVOCATIONS invocations of one subgroup, so no result depends on
// the subgroup size. Whether an invocation executes a collective never depends on data.
#include "generator.h"

// One statement sequence has at most this many collectives.
enum { MAX_COLLECTIVES_PER_SEQUENCE = 2 };

static struct expression *make_collective(struct generator *g, const char *text,
                                          const struct expression *operand)
{
    struct expression *collective =
        make_node(g, EXPRESSION_COLLECTIVE, operand->type, text, operand, nullptr);
    collective->number = g->collective_count++;
    return collective;
}

static struct statement *generate_barrier(struct generator *g, bool is_buffer)
{
    struct statement *barrier = make_statement(g, STATEMENT_BARRIER, nullptr);
    barrier->qualifier = choose_one_in(g, 3) ? "synchronize_workgroup();"
                         : is_buffer         ? "memoryBarrierBuffer(); barrier();"
                                             : "barrier();";
    barrier->required = true;
    return barrier;
}

static struct statement *declare_result(struct generator *g, const struct expression *value)
{
    struct variable *result = create_variable(g, value->type, true);
    struct statement *declaration = make_declaration(g, "", result, value);
    declaration->next = make_statement(g, STATEMENT_TRACE, generate_trace_value(g, result));
    return declaration;
}

// Writes this invocation's array element, and reads another invocation's between two barriers.
static struct statement *generate_exchange(struct generator *g)
{
    unsigned array = choose_below(g, 2), operand = choose_below(g, MAX_INVOCATIONS);
    bool is_broadcast = choose_one_in(g, 3);
    struct variable *element = g->exchanged[array];
    const char *text = format_text(g, "%s[%s%uu]", g->exchanged_arrays[array],
                                   is_broadcast ? "" : "gl_LocalInvocationIndex ^ ", operand);
    struct expression *read = make_collective(g, text, make_reference(g, element));
    for (unsigned i = 0; i < MAX_INVOCATIONS; i++)
        read->source_masks[i] = (uint8_t)(1u << (is_broadcast ? operand : i ^ operand));

    struct statement *list = make_statement(g, STATEMENT_EXPRESSION, generate_write_to(g, element));
    struct statement **tail = append_statements(&list->next, generate_barrier(g, array == 1));
    struct statement *result = declare_result(g, read), *trace = result->next;
    // The trace follows the second barrier, since its indices may have side effects.
    result->next = generate_barrier(g, array == 1);
    result->next->next = trace;
    *tail = result;
    return list;
}

static const struct {
    const char *name;
    const char *operation_pattern; // NULL selects the first active invocation's value
    bool is_scan;
} subgroup_functions[] = {
    {"subgroupAdd", "(%s + %s)", false},        {"subgroupXor", "(%s ^ %s)", false},
    {"subgroupMax", "max(%s, %s)", false},      {"subgroupInclusiveAdd", "(%s + %s)", true},
    {"subgroupBroadcastFirst", nullptr, false},
};

static const struct expression *make_subgroup_call(struct generator *g, unsigned index,
                                                   const struct expression *operand)
{
    const char *pattern = subgroup_functions[index].operation_pattern;
    struct expression *call = make_collective(
        g, format_text(g, "%s(%s)", subgroup_functions[index].name, operand->text), operand);
    if (pattern)
        call->operation = make_operation(g, pattern, operand->type, operand, operand)->operation;
    for (unsigned i = 0; i < MAX_INVOCATIONS; i++)
        call->source_masks[i] =
            (uint8_t)(subgroup_functions[index].is_scan ? (2u << i) - 1 : UINT8_MAX);
    return call;
}

// Makes the same call in uniform and in divergent control flow, where its result differs.
static struct statement *generate_subgroup_calls(struct generator *g)
{
    const struct type *type = g->basic[UINT][1];
    const struct expression *invocation = make_reference(g, g->program->invocation_index);
    const struct expression *value = generate_value(g, type);
    if (!choose_one_in(g, 4))
        value = make_operation(g, "(%s + %s)", type, value, invocation);
    struct variable *variable = create_variable(g, type, false);
    struct statement *list = make_declaration(g, "", variable, value);
    const struct expression *operand = make_reference(g, variable);
    unsigned function = choose_below(g, COUNT_OF(subgroup_functions));
    struct statement **tail =
        append_statements(&list->next, declare_result(g, make_subgroup_call(g, function, operand)));

    const struct expression *limit = make_literal(g, UINT, choose_below(g, MAX_INVOCATIONS - 1));
    *tail = make_statement(g, STATEMENT_IF,
                           make_operation(g, "(%s > %s)", g->basic[BOOL][1], invocation, limit));
    (*tail)->body = make_statement(g, STATEMENT_TRACE, make_subgroup_call(g, function, operand));
    return list;
}

static struct statement *generate_collectives(struct generator *g)
{
    bool exchanges =
        has_feature(g->program, FEATURE_BARRIERS) && !choose_feature(g, FEATURE_SUBGROUPS, 2);
    return exchanges ? generate_exchange(g) : generate_subgroup_calls(g);
}

struct statement *generate_communication(struct generator *g)
{
    if (g->collective_count + MAX_COLLECTIVES_PER_SEQUENCE > MAX_COLLECTIVES)
        return nullptr;
    if (!choose_one_in(g, 3))
        return generate_collectives(g);
    struct statement *loop =
        make_counted_loop(g, make_literal(g, INT, 1 + choose_below(g, MAX_UNIFORM_ITERATIONS)));
    struct variable *scope = g->scope;
    declare_variable(g, loop->variable);
    struct statement **tail = append_statements(&loop->body, generate_collectives(g));
    *tail = generate_statements(g, 1, 1);
    g->scope = scope;
    return loop;
}
