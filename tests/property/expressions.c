// Random expressions, with side effects anywhere.
//
// Operands and arguments are evaluated from left to right, and so is an assignment's target before
// its value. GLSL doesn't say when `a` is read in `a[f()]` or `a += f()`, nor in which order out
// parameters are copied back, so there the variable is write-locked while the other operands are
// generated.
#include "generator.h"

#include <stdlib.h>
#include <string.h>

// Returns NULL where it can't make an expression of the type.
typedef const struct expression *generator_function(struct generator *g, const struct type *type,
                                                    int depth);

struct expression *make_node(struct generator *g, enum expression_kind kind,
                             const struct type *type, const char *text, const struct expression *a,
                             const struct expression *b)
{
    struct expression *expression = allocate_node(g, sizeof *expression);
    *expression = (struct expression){.kind = kind, .type = type, .text = text, .operands = {a, b}};
    g->cost++;
    return expression;
}

static struct expression *make_infix(struct generator *g, enum expression_kind kind,
                                     const struct type *type, const struct expression *a,
                                     const char *token, const struct expression *b)
{
    return make_node(g, kind, type, format_text(g, "(%s %s %s)", a->text, token, b->text), a, b);
}

// name(operands...), for constructors and calls.
static struct expression *make_call_syntax(struct generator *g, enum expression_kind kind,
                                           const struct type *type, const char *name,
                                           const struct expression *const operands[MAX_ELEMENTS])
{
    const char *list = "";
    for (unsigned i = 0; i < MAX_ELEMENTS && operands[i]; i++)
        list = format_text(g, "%s%s%s", list, i ? ", " : "", operands[i]->text);
    struct expression *result =
        make_node(g, kind, type, format_text(g, "%s(%s)", name, list), nullptr, nullptr);
    memcpy(result->operands, operands, sizeof result->operands);
    return result;
}

static void adjust_write_lock(struct generator *g, struct variable *variable, int change)
{
    if (!variable || !variable->writable)
        return;
    variable->write_lock_count += change;
    g->locked_global_count += variable->global ? change : 0;
}

static bool is_numeric(const struct type *type)
{
    return type->shape <= MATRIX && type->scalar != BOOL;
}

uint32_t generate_scalar(struct generator *g, enum scalar scalar)
{
    static const uint32_t extremes[] = {0x7fffffff, 0x80000000, 0xffffffff, 0x12345678, 65536};
    if (scalar == BOOL)
        return choose_below(g, 2);
    if (scalar != FLOAT && choose_one_in(g, 10))
        return extremes[choose_below(g, COUNT_OF(extremes))];
    return scalar == UINT ? choose_below(g, 12) : choose_below(g, 9) - 3;
}

const struct expression *make_literal(struct generator *g, enum scalar scalar, uint32_t value)
{
    static const char *const suffixes[SCALAR_COUNT] = {[INT] = "", [FLOAT] = ".0"};
    const char *text = scalar == BOOL   ? (value ? "true" : "false")
                       : scalar == UINT ? format_text(g, "%uu", value)
                       : value == 0x80000000u
                           ? "0x80000000"
                           : format_text(g, "%d%s", (int)value, suffixes[scalar]);
    struct expression *literal =
        make_node(g, EXPRESSION_LITERAL, g->basic[scalar][1], text, nullptr, nullptr);
    literal->number = value;
    return literal;
}

const struct expression *generate_constant(struct generator *g, const struct type *type)
{
    if (type->shape == SCALAR)
        return make_literal(g, type->scalar, generate_scalar(g, type->scalar));
    unsigned cost = g->cost;
    const struct expression *elements[MAX_ELEMENTS] = {nullptr};
    for (unsigned i = 0; i < type->element_count; i++)
        elements[i] = generate_constant(g, type->elements[i]);
    g->cost = cost;
    return make_call_syntax(g, EXPRESSION_CONSTRUCT, type, type->name, elements);
}

static const struct expression *make_named_reference(struct generator *g, struct variable *variable,
                                                     const char *name)
{
    struct expression *reference =
        make_node(g, EXPRESSION_VARIABLE, variable->type, name, nullptr, nullptr);
    reference->variable = variable;
    return reference;
}

const struct expression *make_reference(struct generator *g, struct variable *variable)
{
    return make_named_reference(g, variable,
                                variable->alias_count
                                    ? variable->aliases[choose_below(g, variable->alias_count)]
                                    : variable->name);
}

const struct expression *generate_read_of(struct generator *g, struct variable *variable)
{
    return variable->readonly_alias && choose_one_in(g, 2)
               ? make_named_reference(g, variable, variable->readonly_alias)
               : make_reference(g, variable);
}

static const struct expression *
make_application(struct generator *g, const struct operation *operation, const struct type *type,
                 const struct expression *a, const struct expression *b)
{
    const char *text = format_text(g, operation->pattern, a->text, b ? b->text : "");
    struct expression *result = make_node(g, EXPRESSION_OPERATION, type, text, a, b);
    result->operation = operation;
    return result;
}

const struct expression *make_operation(struct generator *g, const char *pattern,
                                        const struct type *type, const struct expression *a,
                                        const struct expression *b)
{
    for (unsigned i = 0; i < operation_count; i++)
        if (strcmp(operations[i].pattern, pattern) == 0)
            return make_application(g, &operations[i], type, a, b);
    abort();
}

static const struct expression *make_swizzle(struct generator *g, const struct expression *base,
                                             unsigned count, bool distinct)
{
    uint8_t components[MAX_ELEMENTS] = {};
    char letters[MAX_ELEMENTS + 1] = "";
    for (unsigned i = 0; i < count; i++) {
        do
            components[i] = (uint8_t)choose_below(g, base->type->size);
        while (distinct && memchr(components, components[i], i));
        letters[i] = "xyzw"[components[i]];
    }
    const char *pattern = base->kind == EXPRESSION_LITERAL ? "(%s).%s" : "%s.%s";
    struct expression *swizzle =
        make_node(g, EXPRESSION_SWIZZLE, g->basic[base->type->scalar][count],
                  format_text(g, pattern, base->text, letters), base, nullptr);
    memcpy(swizzle->components, components, sizeof components);
    swizzle->variable = base->variable;
    return swizzle;
}

// Returns element `index` of `base`, or, if `depth` > 0, possibly the one at a dynamic index.
static const struct expression *
make_element_access(struct generator *g, const struct expression *base, unsigned index, int depth)
{
    static const char *const narrow_types[] = {"int8_t", "uint8_t", "int16_t", "uint16_t"};
    const struct type *type = base->type;
    const struct expression *index_value = make_literal(g, INT, index);
    const char *index_text = index_value->text;
    if (type->shape != STRUCT && depth > 0 && choose_one_in(g, 2)) {
        adjust_write_lock(g, base->variable, 1);
        index_value = g->loop_counter && choose_one_in(g, 2)
                          ? generate_trace_value(g, g->loop_counter)
                          : generate_expression(g, g->basic[UINT][1], depth - 1);
        adjust_write_lock(g, base->variable, -1);
        index_text = format_text(g, "%s %% %uu", index_value->text, type->element_count);
    }
    if (type->shape != STRUCT && choose_feature(g, FEATURE_NARROW_INDICES, 2))
        index_text = format_text(g, "%s(%s)", narrow_types[choose_below(g, COUNT_OF(narrow_types))],
                                 index_text);
    else if (type->shape != STRUCT && choose_feature(g, FEATURE_WIDE_INDICES, 3))
        index_text = format_text(g, "%sint64_t(%s)", choose_one_in(g, 2) ? "u" : "", index_text);
    const char *text =
        format_text(g, type->shape == STRUCT ? "%s.m%s" : "%s[%s]", base->text, index_text);
    struct expression *element =
        make_node(g, EXPRESSION_ELEMENT, type->elements[index], text, base, index_value);
    element->variable = base->variable;
    return element;
}

// Selects from `base`, whose type contains `type`. The result is an l-value if `base` is.
static const struct expression *generate_access_chain(struct generator *g,
                                                      const struct expression *base,
                                                      const struct type *type, int depth)
{
    while (base->type != type || (type->shape == VECTOR && choose_one_in(g, 4))) {
        const struct type *composite = base->type;
        if (composite->shape == VECTOR && (type->shape == VECTOR || choose_one_in(g, 2))) {
            base = make_swizzle(
                g, base, type->size + choose_below(g, composite->size - type->size + 1), true);
            continue;
        }
        unsigned index = choose_below(g, composite->element_count);
        if (type_contains(composite->elements[index], type))
            base = make_element_access(g, base, index, depth);
    }
    return base;
}

// Prefers the variables that were declared last.
static const struct expression *generate_lvalue(struct generator *g, const struct type *type,
                                                int depth, bool to_write)
{
    struct variable *chosen = nullptr;
    unsigned candidates = 0;
    for (struct variable *variable = g->scope; variable; variable = variable->outer) {
        if (!type_contains(variable->type, type) ||
            (to_write && (!variable->writable || variable->write_lock_count)))
            continue;
        if (choose_one_in(g, ++candidates))
            chosen = variable;
        if (choose_one_in(g, 3))
            break;
    }
    if (!chosen)
        return nullptr;
    return generate_access_chain(g, (to_write ? make_reference : generate_read_of)(g, chosen), type,
                                 depth);
}

static const struct expression *generate_read(struct generator *g, const struct type *type,
                                              int depth)
{
    return generate_lvalue(g, type, depth, false);
}

static const struct expression *generate_access(struct generator *g, const struct type *type,
                                                int depth)
{
    const struct type *composite = choose_type(g);
    if (composite->shape <= VECTOR && type->shape <= VECTOR && composite->scalar == type->scalar)
        return make_swizzle(g, generate_expression(g, composite, depth), type->size, false);
    return type_contains(composite, type)
               ? generate_access_chain(g, generate_expression(g, composite, depth), type, depth)
               : nullptr;
}

static const struct expression *make_conversion(struct generator *g, const struct type *type,
                                                const struct expression *value)
{
    const struct expression *operands[MAX_ELEMENTS] = {value};
    return make_call_syntax(g, EXPRESSION_CONSTRUCT, type, type->name, operands);
}

// An argument of `count` components for a constructor of `scalar`s.
static const struct expression *
generate_constructor_argument(struct generator *g, enum scalar scalar, unsigned count, int depth)
{
    enum scalar from = choose_one_in(g, 2) ? scalar : (enum scalar)choose_below(g, SCALAR_COUNT);
    if (from == FLOAT && scalar == UINT)
        from = INT; // a negative float has no uint
    const struct expression *argument = generate_expression(g, g->basic[from][count], depth);
    if (scalar == FLOAT && (from == INT || from == UINT))
        return make_operation(g, "(%s & %s)", argument->type, argument, make_literal(g, from, 7));
    return argument;
}

static const struct expression *generate_construction(struct generator *g, const struct type *type,
                                                      int depth)
{
    const struct expression *operands[MAX_ELEMENTS] = {nullptr};
    if (type->shape > VECTOR) {
        for (unsigned i = 0; i < type->element_count; i++)
            operands[i] = generate_expression(g, type->elements[i], depth - 1);
    } else if (choose_one_in(g, 5)) {
        operands[0] = generate_constructor_argument(g, type->scalar, 1, depth);
    } else {
        // The last argument may have excess components.
        for (unsigned i = 0, filled = 0; filled < type->size; filled += operands[i++]->type->size)
            operands[i] = generate_constructor_argument(g, type->scalar, 1 + choose_below(g, 3),
                                                        depth - (i > 0));
    }
    return make_call_syntax(g, EXPRESSION_CONSTRUCT, type, type->name, operands);
}

static const struct operation *choose_operation(struct generator *g, const struct type *type)
{
    for (int attempt = 0; attempt < 12; attempt++) {
        const struct operation *operation =
            choose_feature(g, FEATURE_EXPLICIT_ARITHMETIC, 2)
                ? &explicit_type_operations[choose_below(g, explicit_type_operation_count)]
                : &operations[choose_below(g, operation_count)];
        if ((operation->shapes & type->shape) && (operation->scalars & 1u << type->scalar))
            return operation;
    }
    return nullptr;
}

static const struct expression *generate_second_operand(struct generator *g,
                                                        const struct operation *operation,
                                                        const struct type *first, int depth)
{
    if (operation->form == UNARY)
        return nullptr;
    bool scalar = operation->form == BINARY_OR_SCALAR && choose_one_in(g, 3);
    return generate_expression(g, scalar ? g->basic[first->scalar][1] : first, depth);
}

static const struct expression *generate_operation(struct generator *g, const struct type *type,
                                                   int depth)
{
    bool compares = type->shape <= VECTOR && type->scalar == BOOL && !choose_one_in(g, 4);
    const struct type *operand =
        compares ? g->basic[choose_below(g, SCALAR_COUNT)][type->size] : type;
    const struct operation *operation = choose_operation(g, operand);
    if (!operation || compares != (operation->form == COMPARISON))
        return nullptr;
    const struct expression *a = generate_expression(g, operand, depth);
    return make_application(g, operation, type, a,
                            generate_second_operand(g, operation, operand, depth));
}

// A matrix times a column, or a row times a matrix.
static const struct expression *generate_product(struct generator *g, const struct type *type,
                                                 int depth)
{
    const struct type *matrix = choose_type(g);
    if (matrix->shape != MATRIX)
        return nullptr;
    const struct type *column = matrix->elements[0], *row = g->basic[FLOAT][matrix->element_count];
    if (type != column && type != row)
        return nullptr;
    bool matrix_first = type == column && (type != row || choose_one_in(g, 2));
    const struct expression *a = generate_expression(g, matrix_first ? matrix : column, depth);
    const struct expression *b = generate_expression(g, matrix_first ? row : matrix, depth);
    struct expression *product = make_infix(g, EXPRESSION_PRODUCT, type, a, "*", b);
    product->number = matrix_first ? row->size : column->size;
    return product;
}

static const struct expression *generate_equality(struct generator *g, const struct type *type,
                                                  int depth)
{
    if (type != g->basic[BOOL][1])
        return nullptr;
    const struct type *compared = choose_type(g);
    const struct expression *a = generate_expression(g, compared, depth - 1);
    const struct expression *b = generate_expression(g, compared, depth - 1);
    bool equal = choose_one_in(g, 2);
    struct expression *result = make_infix(g, EXPRESSION_EQUAL, type, a, equal ? "==" : "!=", b);
    result->number = equal;
    return result;
}

const struct expression *make_logical(struct generator *g, bool is_or, const struct expression *a,
                                      const struct expression *b)
{
    struct expression *result =
        make_infix(g, EXPRESSION_LOGICAL, a->type, a, is_or ? "||" : "&&", b);
    result->number = is_or;
    return result;
}

static const struct expression *generate_logical(struct generator *g, const struct type *type,
                                                 int depth)
{
    if (type != g->basic[BOOL][1])
        return nullptr;
    const struct expression *a = generate_expression(g, type, depth);
    const struct expression *b = generate_expression(g, type, depth);
    return make_logical(g, choose_one_in(g, 2), a, b);
}

const struct expression *make_conditional(struct generator *g, const struct expression *condition,
                                          const struct expression *a, const struct expression *b)
{
    const char *text = format_text(g, "(%s ? %s : %s)", condition->text, a->text, b->text);
    struct expression *conditional =
        make_node(g, EXPRESSION_CONDITIONAL, a->type, text, condition, a);
    conditional->operands[2] = b;
    return conditional;
}

static const struct expression *generate_conditional(struct generator *g, const struct type *type,
                                                     int depth)
{
    const struct expression *condition = generate_expression(g, g->basic[BOOL][1], depth);
    const struct expression *a = generate_expression(g, type, depth);
    return make_conditional(g, condition, a, generate_expression(g, type, depth));
}

const struct expression *make_sequence(struct generator *g, const struct expression *a,
                                       const struct expression *b)
{
    return make_node(g, EXPRESSION_SEQUENCE, b->type, format_text(g, "(%s, %s)", a->text, b->text),
                     a, b);
}

static const struct expression *generate_sequence(struct generator *g, const struct type *type,
                                                  int depth)
{
    const struct expression *first = generate_side_effect(g, depth);
    return make_sequence(g, first, generate_expression(g, type, depth));
}

const struct expression *make_assignment(struct generator *g, const struct expression *target,
                                         const struct expression *value)
{
    return make_infix(g, EXPRESSION_ASSIGN, target->type, target, "=", value);
}

static const struct expression *generate_assignment(struct generator *g, const struct type *type,
                                                    int depth)
{
    const struct expression *target = generate_lvalue(g, type, depth, true);
    if (!target)
        return nullptr;
    const struct operation *operation = is_numeric(type) ? choose_operation(g, type) : nullptr;
    if (!operation || !operation->compound)
        return make_assignment(g, target, generate_expression(g, type, depth));
    adjust_write_lock(g, target->variable, 1);
    const struct expression *value = generate_second_operand(g, operation, type, depth);
    adjust_write_lock(g, target->variable, -1);
    struct expression *result =
        make_infix(g, EXPRESSION_ASSIGN, type, target, operation->compound, value);
    result->operation = operation;
    return result;
}

const struct expression *make_increment(struct generator *g, const struct expression *target,
                                        bool up, bool postfix)
{
    const char *token = up ? "++" : "--";
    const char *text =
        format_text(g, "(%s%s%s)", postfix ? "" : token, target->text, postfix ? token : "");
    struct expression *increment =
        make_node(g, EXPRESSION_INCREMENT, target->type, text, target, nullptr);
    increment->number = up ? 1 : UINT32_MAX;
    increment->postfix = postfix;
    return increment;
}

static const struct expression *generate_increment(struct generator *g, const struct type *type,
                                                   int depth)
{
    const struct expression *target =
        is_numeric(type) ? generate_lvalue(g, type, depth, true) : nullptr;
    bool up = choose_one_in(g, 2);
    return target ? make_increment(g, target, up, choose_one_in(g, 2)) : nullptr;
}

const struct expression *generate_call_with(struct generator *g, const struct type *type,
                                            struct variable *argument, int depth)
{
    unsigned callable = g->program->function_count;
    if (callable == 0 || g->locked_global_count)
        return nullptr;
    const struct function *callee = &g->program->functions[choose_below(g, callable)];
    if ((type && callee->result != type) || g->cost + callee->cost > g->cost_limit)
        return nullptr;

    const struct expression *arguments[MAX_ELEMENTS] = {nullptr};
    unsigned count = 0;
    for (; count < callee->parameter_count; count++) {
        const struct type *parameter_type = callee->parameters[count]->type;
        bool written = callee->directions[count] != IN;
        if (written)
            arguments[count] = generate_lvalue(g, parameter_type, depth, true);
        else if (argument && argument->type == parameter_type)
            arguments[count] = generate_read_of(g, argument);
        else
            arguments[count] = generate_expression(g, parameter_type, depth);
        if (!arguments[count])
            break;
        adjust_write_lock(g, arguments[count]->variable, written);
    }
    for (unsigned i = 0; i < count; i++)
        adjust_write_lock(g, arguments[i]->variable, -(callee->directions[i] != IN));
    if (count < callee->parameter_count)
        return nullptr;

    struct expression *call =
        make_call_syntax(g, EXPRESSION_CALL, callee->result, callee->name, arguments);
    call->callee = callee;
    g->cost += callee->cost;
    return call;
}

static const struct expression *generate_call(struct generator *g, const struct type *type,
                                              int depth)
{
    return generate_call_with(g, type, nullptr, depth);
}

const struct expression *generate_expression(struct generator *g, const struct type *type,
                                             int depth)
{
    static generator_function *const generators[] = {
        generate_read,        generate_read,         generate_read,      generate_access,
        generate_access,      generate_construction, generate_operation, generate_operation,
        generate_operation,   generate_operation,    generate_operation, generate_product,
        generate_product,     generate_equality,     generate_logical,   generate_logical,
        generate_conditional, generate_sequence,     generate_increment, generate_call,
        generate_assignment,  generate_call};
    const struct expression *result = nullptr;
    while (!result && depth > 0 && g->cost < g->cost_limit)
        result = generators[choose_below(g, COUNT_OF(generators))](g, type, depth - 1);
    if (!result && !choose_one_in(g, 5))
        result = generate_read(g, type, 0);
    return result ? result : generate_constant(g, type);
}

const struct expression *generate_side_effect(struct generator *g, int depth)
{
    const struct expression *effect =
        choose_one_in(g, 2) ? generate_call(g, nullptr, depth) : nullptr;
    if (!effect)
        effect = (choose_one_in(g, 5) ? generate_increment : generate_assignment)(g, choose_type(g),
                                                                                  depth);
    return effect ? effect : generate_expression(g, g->basic[INT][1], 0);
}

const struct expression *generate_scalar_access(struct generator *g, const struct expression *base,
                                                int depth)
{
    while (base->type->shape != SCALAR)
        base = make_element_access(g, base, choose_below(g, base->type->element_count), depth);
    return base;
}

const struct expression *generate_write_to(struct generator *g, struct variable *variable)
{
    const struct expression *target = make_reference(g, variable);
    if (!choose_one_in(g, 3))
        target = generate_scalar_access(g, target, 1);
    return make_assignment(g, target, generate_expression(g, target->type, 1));
}

const struct expression *generate_trace_value(struct generator *g, struct variable *variable)
{
    int depth = choose_feature(g, FEATURE_AGGREGATE_COPIES, 2);
    const struct expression *element =
        generate_scalar_access(g, generate_read_of(g, variable), depth);
    if (element->type->scalar == FLOAT)
        element = make_conversion(g, g->basic[INT][1], element);
    return make_conversion(g, g->basic[UINT][1], element);
}
