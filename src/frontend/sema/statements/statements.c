// Labels, jumps, chains of `else if`, and attributes.
#include "frontend/sema/statements/statements.h"
#include "frontend/sema/extensions/bindless.h"
#include "tree/evaluate.h"

#include <stddef.h>

struct glspv_node *glspv_check_switch_selector(struct glspv_sema *sema,
                                               const struct glspv_token *loc_token,
                                               struct glspv_node *selector)
{
    if (glspv_check_readable(sema, loc_token, selector) &&
        !glspv_is_integer_scalar_type(selector->type))
        return glspv_report_error(sema, loc_token, "a switch selector must be an integer, not '%s'",
                                  glspv_format_diagnostic_type(sema, selector->type));
    glspv_require_arithmetic_support(sema, loc_token, selector->type);
    return selector;
}

struct glspv_node *glspv_build_case_label(struct glspv_sema *sema,
                                          const struct glspv_token *loc_token,
                                          struct glspv_switch *switch_state,
                                          struct glspv_node *value)
{
    const struct glspv_type *type = switch_state->selector->type;
    int64_t number = 0;
    if (value &&
        (glspv_is_error_node(value) || glspv_is_error_node(switch_state->selector) ||
         !glspv_evaluate_integer_constant(sema, loc_token, value, "a case label", &number)))
        return glspv_build_error_node(sema);
    if (value && !glspv_is_implicitly_convertible(sema, value->type, type) &&
        !glspv_is_implicitly_convertible(sema, type, value->type))
        glspv_report_strict_error(
            sema, loc_token, "case label type '%s' does not match the switch selector type '%s'",
            glspv_format_diagnostic_type(sema, value->type),
            glspv_format_diagnostic_type(sema, type));
    if (value &&
        glspv_get_scalar_bit_width(value->type->scalar) >
            glspv_get_scalar_bit_width(type->scalar) &&
        glspv_extend_integer_bits(
            type->scalar, glspv_convert_bits(*value->scalars, value->type->scalar, type->scalar)) !=
            number)
        return glspv_report_error(sema, loc_token, "a switch on '%s' can't have the label %lld",
                                  glspv_format_diagnostic_type(sema, type), (long long)number);
    value = value ? glspv_build_cast(sema, loc_token, type, value) : nullptr;
    struct glspv_node *label =
        glspv_build_node(sema, loc_token, GLSPV_NODE_CASE, glspv_get_void_type(), &value, 1);
    void **slot = glspv_map_get_or_insert(sema->ctx, &switch_state->labels,
                                          value ? *value->scalars : 0, !value);
    if (*slot) {
        glspv_report_error(sema, loc_token, "duplicate label in switch: '%s'",
                           value ? glspv_format_string(sema->ctx, "case %lld", (long long)number)
                                 : "default");
        glspv_report_note(sema, &((struct glspv_node *)*slot)->loc, "the first label is here");
    }
    return *slot = label;
}

// Only some versions of the specifications forbid a label without a following statement.
void glspv_report_trailing_label(struct glspv_sema *sema, const struct glspv_token *loc_token)
{
    if (glspv_is_version_at_least(sema, 440, 310) && !glspv_is_version_at_least(sema, 460, 320))
        glspv_report_warning(sema, loc_token, "the last label of this switch has no statement");
    else
        glspv_report_error(sema, loc_token, "the last label of a switch needs a statement");
}

struct glspv_node *glspv_build_jump(struct glspv_sema *sema, const struct glspv_token *token)
{
    const struct glspv_keyword *keyword = token->identifier->keyword;
    if (keyword->kind == GLSPV_KEYWORD_OPERATION)
        return glspv_build_operation(sema, token, keyword->value, glspv_get_void_type(), nullptr,
                                     0);
    if (keyword->value == GLSPV_NODE_BREAK && !sema->function.loop_depth &&
        !sema->function.switch_depth)
        return glspv_report_error(sema, token, "'break' must be in a loop or a switch");
    if (keyword->value == GLSPV_NODE_CONTINUE && !sema->function.loop_depth)
        return glspv_report_error(sema, token, "'continue' must be in a loop");
    sema->function.is_plain &= keyword->value != GLSPV_NODE_DISCARD;
    return glspv_build_node(sema, token, keyword->value, glspv_get_void_type(), nullptr, 0);
}

struct glspv_node *glspv_build_return(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                      struct glspv_node *value)
{
    const struct glspv_function *function = &sema->function.decl->function;
    sema->function.decl->has_return = sema->function.after_return = true;
    if (value && function->result == glspv_get_void_type())
        return glspv_report_error(sema, loc_token,
                                  "function '%s' returns 'void', so 'return' can't have a value",
                                  function->name);
    if (!value && function->result->kind != GLSPV_TYPE_VOID)
        return glspv_report_error(sema, loc_token, "function '%s' must return a value",
                                  function->name);
    if (value) {
        struct glspv_node *original = value;
        value = glspv_build_argument_conversion(sema, loc_token, original, function->result);
        if (value != original && !glspv_is_error_node(value))
            glspv_require_feature(sema, loc_token, GLSPV_RETURN_CONVERSIONS);
        if (glspv_get_type_contents(value->type) & GLSPV_HAS_OPAQUE &&
            !glspv_accept_handles(sema, value->type) &&
            (glspv_uses_rule_set(sema, FOR_SPIRV) || glspv_is_strict(sema)))
            glspv_report_error(sema, loc_token, "a function can't return '%s'",
                               glspv_format_diagnostic_type(sema, value->type));
    }
    return glspv_build_node(sema, loc_token, GLSPV_NODE_RETURN, glspv_get_void_type(), &value, 1);
}

static struct glspv_node *nest_branches(struct glspv_sema *sema,
                                        const struct glspv_token *loc_token,
                                        struct glspv_node **branches, uint32_t count,
                                        struct glspv_node *last)
{
    while (count--) {
        const struct glspv_node *branch = branches[count];
        last = glspv_build_node(
            sema, loc_token, GLSPV_NODE_IF, glspv_get_void_type(),
            GLSPV_NODES(branch->operands->condition, branch->operands->then_branch, last));
        last->loc = branch->loc;
        last->flags = branch->flags;
    }
    return last;
}

static struct glspv_node *build_flag_store(struct glspv_sema *sema,
                                           const struct glspv_token *loc_token,
                                           struct glspv_variable_decl *flag, bool value)
{
    return glspv_build_store(sema, loc_token, glspv_build_variable_reference(sema, loc_token, flag),
                             glspv_build_integer_constant(sema, loc_token, GLSPV_BOOL, value));
}

// Each `else if` adds a nesting level, and SPIR-V allows 1,023. So a long chain is split into
// segments:
//
//     undecided = true;
//     if (undecided) { undecided = false; if (a) x; else if (b) y; ... else undecided = true; }
//     if (undecided) { ... }
struct glspv_node *glspv_build_if_chain(struct glspv_sema *sema,
                                        const struct glspv_token *loc_token,
                                        struct glspv_node **branches, uint32_t count,
                                        struct glspv_node *last)
{
    enum { MAX_SEGMENT_LENGTH = 128 };
    if (count <= 2 * MAX_SEGMENT_LENGTH)
        return nest_branches(sema, loc_token, branches, count, last);
    struct glspv_variable_decl *undecided =
        glspv_create_temporary_decl(sema, glspv_get_scalar_type(GLSPV_BOOL));
    glspv_node_list steps = {};
    struct glspv_node *step = build_flag_store(sema, loc_token, undecided, true);
    GLSPV_PUSH(sema->ctx, steps, step);
    for (uint32_t first = 0; first < count; first += MAX_SEGMENT_LENGTH) {
        bool ends = count - first <= MAX_SEGMENT_LENGTH;
        step = nest_branches(sema, loc_token, branches + first,
                             ends ? count - first : MAX_SEGMENT_LENGTH,
                             ends ? last : build_flag_store(sema, loc_token, undecided, true));
        step = glspv_build_node(
            sema, loc_token, GLSPV_NODE_BLOCK, glspv_get_void_type(),
            GLSPV_NODES(build_flag_store(sema, loc_token, undecided, false), step));
        step = glspv_build_node(
            sema, loc_token, GLSPV_NODE_IF, glspv_get_void_type(),
            GLSPV_NODES(glspv_build_variable_reference(sema, loc_token, undecided), step, nullptr));
        GLSPV_PUSH(sema->ctx, steps, step);
    }
    return glspv_build_node(sema, loc_token, GLSPV_NODE_BLOCK, glspv_get_void_type(), steps.items,
                            steps.count);
}

enum target { ON_FUNCTION, ON_SELECTION, ON_LOOP };

// clang-format off
#define CONTROL(kind, flag) .target = (kind), .flags = (flag), WITH(EXT_control_flow_attributes)
#define HINT(member, minimum) .target = ON_LOOP, .hint = offsetof(struct glspv_loop_hints, member) + 1, .min_value = (minimum), WITH(EXT_control_flow_attributes, EXT_control_flow_attributes2)

static const struct attribute_info {
    const char *name;
    enum target target;
    uint32_t flags; // of the node
    size_t hint;    // offset of the loop hint member plus 1, or 0
    int min_value;      // lowest valid value; -1 is stored for an attribute without a value
    int mode;       // the execution mode to set plus 1, or 0
    uint8_t inlining;
    bool optional;  // the value may be omitted, and is stored plus 1
    struct glspv_availability availability;
} attribute_table[] = {
    {"flatten", CONTROL(ON_SELECTION, GLSPV_NODE_FLATTEN)},
    {"dont_flatten", CONTROL(ON_SELECTION, GLSPV_NODE_DONT_FLATTEN)},
    {"branch", CONTROL(ON_SELECTION, GLSPV_NODE_DONT_FLATTEN)},
    {"unroll", CONTROL(ON_LOOP, GLSPV_NODE_FLATTEN)},
    {"dont_unroll", CONTROL(ON_LOOP, GLSPV_NODE_DONT_FLATTEN)},
    {"loop", CONTROL(ON_LOOP, GLSPV_NODE_DONT_FLATTEN)},
    {"dependency_infinite", HINT(dependency_length, -1)},
    {"dependency_length", HINT(dependency_length, 1)},
    {"min_iterations", HINT(min_iterations, 0)},
    {"max_iterations", HINT(max_iterations, 0)},
    {"iteration_multiple", HINT(iteration_multiple, 1)},
    {"peel_count", HINT(peel_count, 0)},
    {"partial_count", HINT(partial_count, 0)},
    {"subgroup_uniform_control_flow", .mode = GLSPV_MODE_SUBGROUP_UNIFORM_CONTROL_FLOW + 1, WITH(EXT_subgroup_uniform_control_flow)},
    {"maximally_reconverges", .mode = GLSPV_MODE_MAXIMAL_RECONVERGENCE + 1, WITH(EXT_maximal_reconvergence)},
    {"multiple_wait_queuesQCOM", .target = ON_LOOP, .hint = offsetof(struct glspv_loop_hints, wait_queues) + 1, .optional = true, WITH(QCOM_multiple_wait_queues)},
    {"inline", .inlining = GLSPV_ALWAYS_INLINED, WITH(EXT_function_control_attributes)},
    {"noinline", .inlining = GLSPV_NEVER_INLINED, WITH(EXT_function_control_attributes)},
};
// clang-format on

static void set_hint(struct glspv_sema *sema, const struct attribute_info *info,
                     struct glspv_attribute attribute, struct glspv_node *loop)
{
    int64_t value = info->min_value;
    if (attribute.value && !glspv_evaluate_integer_constant(sema, attribute.name, attribute.value,
                                                            "an attribute's value", &value))
        return;
    if (value < info->min_value || value > INT32_MAX)
        glspv_report_error(sema, attribute.name, "'%s' must be from %d to %d, not %lld", info->name,
                           info->min_value, INT32_MAX, (long long)value);
    if (!loop->hints)
        loop->hints = GLSPV_NEW(sema->ctx, struct glspv_loop_hints, 1);
    memcpy((char *)loop->hints + info->hint - 1, &(uint32_t){(uint32_t)value + info->optional},
           sizeof(uint32_t));
}

// GL_EXT_control_flow_attributes: an unknown or misplaced attribute is ignored, with a warning.
static void apply_attribute(struct glspv_sema *sema, struct glspv_attribute attribute,
                            struct glspv_node *statement)
{
    enum target target = !statement                           ? ON_FUNCTION
                         : statement->kind == GLSPV_NODE_LOOP ? ON_LOOP
                                                              : ON_SELECTION;
    const struct attribute_info *info = attribute_table;
    while (info < attribute_table + GLSPV_COUNT(attribute_table) &&
           !glspv_has_spelling(attribute.name, info->name))
        info++;
    if (info == attribute_table + GLSPV_COUNT(attribute_table) || info->target != target ||
        (!info->optional && (attribute.value != nullptr) != (info->hint && info->min_value >= 0))) {
        glspv_report_warning(sema, attribute.name, "attribute '%s' is ignored here",
                             attribute.name->identifier->text);
        return;
    }
    if (!glspv_require_availability(sema, attribute.name, &info->availability, info->name))
        return;
    if (info->inlining)
        sema->function.inlining |= info->inlining;
    else if (!statement)
        sema->unit->modes[info->mode - 1] = true;
    else if (info->hint)
        set_hint(sema, info, attribute, statement);
    else
        statement->flags =
            (statement->flags & ~(uint32_t)(GLSPV_NODE_FLATTEN | GLSPV_NODE_DONT_FLATTEN)) |
            info->flags;
}

void glspv_apply_attributes(struct glspv_sema *sema, glspv_attribute_list attributes,
                            struct glspv_node *statement)
{
    for (uint32_t i = 0; i < attributes.count; i++)
        apply_attribute(sema, attributes.items[i], statement);
}
