// Interprets a program by the rules of GLSL, to compute the compiled shader's expected results.
#include "program.h"

#include <assert.h>
#include <string.h>

// Sums of products of such floats stay below 2^24. Lavapipe ends a shader's loops at 65,535
// iterations.
enum { MAX_FLOAT = 1024, MAX_STATEMENTS = 20000 };

// A value's scalars, or the addresses of an l-value's scalars: selecting an element is the same for
// both.
struct value_words {
    uint32_t scalars[MAX_SCALARS];
};

// The operands of one execution of a collective expression.
struct collective {
    unsigned active_mask;
    struct value_words operands[MAX_INVOCATIONS];
};

struct evaluator {
    struct evaluation *state;
    struct value_words returned;
    bool inexact;
    unsigned invocation;
    struct collective (*collectives)[MAX_UNIFORM_ITERATIONS];
    unsigned execution_counts[MAX_COLLECTIVES];
    bool collective_changed;
};

enum flow { FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN };

static struct value_words evaluate_expression(struct evaluator *evaluator,
                                              const struct expression *e);
static enum flow run_statements(struct evaluator *evaluator, const struct statement *list);

static uint32_t evaluate_scalar(struct evaluator *evaluator, const struct expression *e)
{
    return evaluate_expression(evaluator, e).scalars[0];
}

static struct value_words get_addresses(const struct variable *variable)
{
    struct value_words lvalue = {{0}};
    for (unsigned i = 0; i < variable->type->size; i++)
        lvalue.scalars[i] = variable->address + i;
    return lvalue;
}

static struct value_words load_value(const struct evaluator *evaluator, const struct type *type,
                                     struct value_words lvalue)
{
    for (unsigned i = 0; i < type->size; i++)
        lvalue.scalars[i] = evaluator->state->memory[lvalue.scalars[i]];
    return lvalue;
}

static void check_exact(struct evaluator *evaluator, const struct type *type,
                        const struct value_words *value)
{
    for (unsigned i = 0; type->shape <= MATRIX && type->scalar == FLOAT && i < type->size; i++)
        evaluator->inexact |= value->scalars[i] + MAX_FLOAT > 2 * MAX_FLOAT;
}

static void store_value(struct evaluator *evaluator, const struct type *type,
                        struct value_words lvalue, struct value_words value)
{
    check_exact(evaluator, type, &value);
    for (unsigned i = 0; i < type->size; i++)
        evaluator->state->memory[lvalue.scalars[i]] = value.scalars[i];
}

static struct value_words select_elements(struct evaluator *evaluator, const struct expression *e,
                                          struct value_words composite)
{
    unsigned first = 0;
    if (e->kind == EXPRESSION_ELEMENT) {
        const struct type *type = e->operands[0]->type;
        for (unsigned i = evaluate_scalar(evaluator, e->operands[1]) % type->element_count; i > 0;
             i--)
            first += type->elements[i - 1]->size;
    }
    struct value_words element = {{0}};
    for (unsigned i = 0; i < e->type->size; i++)
        element.scalars[i] =
            composite.scalars[e->kind == EXPRESSION_ELEMENT ? first + i : e->components[i]];
    return element;
}

static struct value_words evaluate_lvalue(struct evaluator *evaluator, const struct expression *e)
{
    if (e->kind == EXPRESSION_VARIABLE)
        return get_addresses(e->variable);
    return select_elements(evaluator, e, evaluate_lvalue(evaluator, e->operands[0]));
}

static struct value_words evaluate_literal(struct evaluator *evaluator, const struct expression *e)
{
    (void)evaluator;
    return (struct value_words){{e->number}};
}

static struct value_words evaluate_variable(struct evaluator *evaluator, const struct expression *e)
{
    return load_value(evaluator, e->type, get_addresses(e->variable));
}

static struct value_words evaluate_access(struct evaluator *evaluator, const struct expression *e)
{
    return select_elements(evaluator, e, evaluate_expression(evaluator, e->operands[0]));
}

static struct value_words evaluate_constructor(struct evaluator *evaluator,
                                               const struct expression *e)
{
    bool to_bool = e->type->shape <= VECTOR && e->type->scalar == BOOL;
    struct value_words result = {{0}};
    unsigned count = 0;
    for (unsigned i = 0; i < MAX_ELEMENTS && e->operands[i]; i++) {
        struct value_words argument = evaluate_expression(evaluator, e->operands[i]);
        for (unsigned j = 0; j < e->operands[i]->type->size; j++)
            result.scalars[count++] = to_bool ? argument.scalars[j] != 0 : argument.scalars[j];
    }
    for (; count < e->type->size; count++)
        result.scalars[count] = result.scalars[0];
    return result;
}

// Applies the expression's operation to `a` and to its second operand, if it has one.
static struct value_words apply_operation(struct evaluator *evaluator, const struct expression *e,
                                          struct value_words a)
{
    const struct expression *second = e->operands[1];
    struct value_words b = second ? evaluate_expression(evaluator, second) : a;
    for (unsigned i = 0; i < e->type->size; i++)
        a.scalars[i] =
            e->operation->apply(a.scalars[i], b.scalars[second && second->type->size == 1 ? 0 : i]);
    return a;
}

static struct value_words evaluate_operation(struct evaluator *evaluator,
                                             const struct expression *e)
{
    return apply_operation(evaluator, e, evaluate_expression(evaluator, e->operands[0]));
}

// Both operands are matrices in column-major order: a vector is one row on the left, or one column
// on the right.
static struct value_words evaluate_product(struct evaluator *evaluator, const struct expression *e)
{
    struct value_words a = evaluate_expression(evaluator, e->operands[0]),
                       b = evaluate_expression(evaluator, e->operands[1]), result = {{0}};
    unsigned inner = e->number, rows = e->operands[0]->type->size / inner;
    for (unsigned i = 0; i < e->type->size; i++)
        for (unsigned k = 0; k < inner; k++)
            result.scalars[i] += a.scalars[k * rows + i % rows] * b.scalars[i / rows * inner + k];
    return result;
}

static struct value_words evaluate_equality(struct evaluator *evaluator, const struct expression *e)
{
    struct value_words a = evaluate_expression(evaluator, e->operands[0]),
                       b = evaluate_expression(evaluator, e->operands[1]);
    bool equal = memcmp(a.scalars, b.scalars, e->operands[0]->type->size * sizeof *a.scalars) == 0;
    return (struct value_words){{equal == e->number}};
}

static struct value_words evaluate_logical(struct evaluator *evaluator, const struct expression *e)
{
    struct value_words left = evaluate_expression(evaluator, e->operands[0]);
    return left.scalars[0] == e->number ? left : evaluate_expression(evaluator, e->operands[1]);
}

static struct value_words evaluate_conditional(struct evaluator *evaluator,
                                               const struct expression *e)
{
    return evaluate_expression(evaluator,
                               e->operands[evaluate_scalar(evaluator, e->operands[0]) ? 1 : 2]);
}

static struct value_words evaluate_sequence(struct evaluator *evaluator, const struct expression *e)
{
    evaluate_expression(evaluator, e->operands[0]);
    return evaluate_expression(evaluator, e->operands[1]);
}

static struct value_words evaluate_assignment(struct evaluator *evaluator,
                                              const struct expression *e)
{
    struct value_words lvalue = evaluate_lvalue(evaluator, e->operands[0]);
    struct value_words value =
        e->operation ? apply_operation(evaluator, e, load_value(evaluator, e->type, lvalue))
                     : evaluate_expression(evaluator, e->operands[1]);
    store_value(evaluator, e->type, lvalue, value);
    return value;
}

static struct value_words evaluate_increment(struct evaluator *evaluator,
                                             const struct expression *e)
{
    struct value_words lvalue = evaluate_lvalue(evaluator, e->operands[0]);
    struct value_words before = load_value(evaluator, e->type, lvalue), after = before;
    for (unsigned i = 0; i < e->type->size; i++)
        after.scalars[i] += e->number;
    store_value(evaluator, e->type, lvalue, after);
    return e->postfix ? before : after;
}

static struct value_words evaluate_call(struct evaluator *evaluator, const struct expression *e)
{
    const struct function *callee = e->callee;
    unsigned count = callee->parameter_count;
    struct value_words lvalues[MAX_ELEMENTS] = {{{0}}}, values[MAX_ELEMENTS];
    for (unsigned i = 0; i < count; i++) {
        const struct expression *argument = e->operands[i];
        if (callee->directions[i] == IN) {
            values[i] = evaluate_expression(evaluator, argument);
        } else {
            lvalues[i] = evaluate_lvalue(evaluator, argument);
            values[i] = load_value(evaluator, argument->type, lvalues[i]);
        }
    }
    for (unsigned i = 0; i < count; i++)
        store_value(evaluator, callee->parameters[i]->type, get_addresses(callee->parameters[i]),
                    values[i]);
    run_statements(evaluator, callee->body);
    for (unsigned i = 0; i < count; i++) {
        const struct type *type = callee->parameters[i]->type;
        if (callee->directions[i] != IN)
            store_value(evaluator, type, lvalues[i],
                        load_value(evaluator, type, get_addresses(callee->parameters[i])));
    }
    return evaluator->returned;
}

static struct value_words evaluate_collective(struct evaluator *evaluator,
                                              const struct expression *e)
{
    struct value_words result = evaluate_expression(evaluator, e->operands[0]);
    unsigned invocation = evaluator->invocation,
             execution = evaluator->execution_counts[e->number]++;
    assert(execution < MAX_UNIFORM_ITERATIONS);
    struct collective *collective = &evaluator->collectives[e->number][execution];
    evaluator->collective_changed |=
        !(collective->active_mask >> invocation & 1) ||
        memcmp(&collective->operands[invocation], &result, e->type->size * sizeof(uint32_t)) != 0;
    collective->active_mask |= 1u << invocation;
    collective->operands[invocation] = result;

    bool is_first = true;
    for (unsigned i = 0; i < MAX_INVOCATIONS; i++) {
        if (!((collective->active_mask & e->source_masks[invocation]) >> i & 1))
            continue;
        if (is_first)
            result = collective->operands[i];
        else if (e->operation)
            result.scalars[0] =
                e->operation->apply(result.scalars[0], collective->operands[i].scalars[0]);
        is_first = false;
    }
    return result;
}

static struct value_words evaluate_expression(struct evaluator *evaluator,
                                              const struct expression *e)
{
    static struct value_words (*const evaluators[EXPRESSION_KIND_COUNT])(
        struct evaluator *,
        const struct expression *) = {[EXPRESSION_LITERAL] = evaluate_literal,
                                      [EXPRESSION_VARIABLE] = evaluate_variable,
                                      [EXPRESSION_ELEMENT] = evaluate_access,
                                      [EXPRESSION_SWIZZLE] = evaluate_access,
                                      [EXPRESSION_CONSTRUCT] = evaluate_constructor,
                                      [EXPRESSION_OPERATION] = evaluate_operation,
                                      [EXPRESSION_PRODUCT] = evaluate_product,
                                      [EXPRESSION_EQUAL] = evaluate_equality,
                                      [EXPRESSION_LOGICAL] = evaluate_logical,
                                      [EXPRESSION_CONDITIONAL] = evaluate_conditional,
                                      [EXPRESSION_SEQUENCE] = evaluate_sequence,
                                      [EXPRESSION_ASSIGN] = evaluate_assignment,
                                      [EXPRESSION_INCREMENT] = evaluate_increment,
                                      [EXPRESSION_CALL] = evaluate_call,
                                      [EXPRESSION_COLLECTIVE] = evaluate_collective};
    struct value_words value = evaluators[e->kind](evaluator, e);
    if (e->type)
        check_exact(evaluator, e->type, &value);
    return value;
}

static enum flow run_loop(struct evaluator *evaluator, const struct statement *loop)
{
    evaluator->state->memory[loop->variable->address] = evaluate_scalar(evaluator, loop->start);
    for (bool skip_test = loop->kind == STATEMENT_DO;
         evaluator->state->statement_count++ < MAX_STATEMENTS; skip_test = false) {
        if (!skip_test && !evaluate_scalar(evaluator, loop->expression))
            break;
        enum flow flow = run_statements(evaluator, loop->body);
        if (flow == FLOW_RETURN)
            return flow;
        if (flow == FLOW_BREAK)
            break;
        if (loop->step)
            evaluate_expression(evaluator, loop->step);
    }
    return FLOW_NEXT;
}

static enum flow run_switch(struct evaluator *evaluator, const struct statement *statement)
{
    uint32_t selector = evaluate_scalar(evaluator, statement->expression);
    const struct statement *start = nullptr;
    for (const struct statement *label = statement->body; label; label = label->next)
        if (!label->removed && (label->expression ? label->expression->number == selector : !start))
            start = label;
    enum flow flow = run_statements(evaluator, start);
    return flow == FLOW_BREAK ? FLOW_NEXT : flow;
}

static enum flow run_statement(struct evaluator *evaluator, const struct statement *s)
{
    evaluator->state->statement_count++;
    if (s->kind == STATEMENT_FOR || s->kind == STATEMENT_WHILE || s->kind == STATEMENT_DO)
        return run_loop(evaluator, s);
    if (s->kind == STATEMENT_SWITCH)
        return run_switch(evaluator, s);
    struct value_words value =
        s->expression ? evaluate_expression(evaluator, s->expression) : (struct value_words){{0}};
    switch (s->kind) {
    case STATEMENT_DECLARE:
        store_value(evaluator, s->variable->type, get_addresses(s->variable), value);
        return FLOW_NEXT;
    case STATEMENT_TRACE:
        evaluator->state->traces[evaluator->invocation] =
            evaluator->state->traces[evaluator->invocation] * 31 + value.scalars[0];
        return FLOW_NEXT;
    case STATEMENT_IF:
        return run_statements(evaluator, value.scalars[0] ? s->body : s->else_body);
    case STATEMENT_CASE:
        return run_statements(evaluator, s->body);
    case STATEMENT_BREAK:
        return FLOW_BREAK;
    case STATEMENT_CONTINUE:
        return FLOW_CONTINUE;
    case STATEMENT_RETURN:
        evaluator->returned = value;
        return FLOW_RETURN;
    default:
        return FLOW_NEXT;
    }
}

static enum flow run_statements(struct evaluator *evaluator, const struct statement *list)
{
    enum flow flow = FLOW_NEXT;
    for (; list && flow == FLOW_NEXT; list = list->next)
        if (!list->removed)
            flow = run_statement(evaluator, list);
    return flow;
}

// Invocations run one after the other, so a collective reads operands that the previous pass
// recorded. Each pass makes at least one more collective correct, until a fixed point is reached.
bool evaluate_program(const struct program *program, struct evaluation *evaluation)
{
    struct collective collectives[MAX_COLLECTIVES][MAX_UNIFORM_ITERATIONS] = {};
    bool changed = true, accepted = false;
    while (changed) {
        changed = false;
        accepted = true;
        for (unsigned i = 0; i < program->invocation_count; i++) {
            evaluation->traces[i] = 1;
            evaluation->statement_count = 0;
            memcpy(evaluation->memory, program->memory, sizeof evaluation->memory);
            evaluation->memory[program->invocation_index->address] = i;
            struct evaluator evaluator = {
                .state = evaluation, .invocation = i, .collectives = collectives};
            run_statements(&evaluator, program->globals);
            run_statements(&evaluator, program->functions[program->function_count - 1].body);
            if (evaluation->statement_count >= MAX_STATEMENTS)
                return false;
            accepted &= !evaluator.inexact;
            changed |= evaluator.collective_changed;
        }
    }
    return accepted;
}
