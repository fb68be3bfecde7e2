// Restrictions of WebGL 1.0 and 2.0 beyond GLSL ES. Version 100 allows only the loops and indices
// that ESSL 1.00 mandates in appendix A, sections 4 and 5.
#include "frontend/sema/extensions/extensions.h"
#include "tree/visitor.h"

enum { MAX_STRUCT_DEPTH = 4 };

static bool is_reference_to(const struct glspv_node *node, const struct glspv_variable *variable)
{
    return node->kind == GLSPV_NODE_VARIABLE && node->variable == variable;
}

// The variable of `int i = constant` or `float x = constant`, or NULL.
static struct glspv_variable *find_loop_index(const struct glspv_sema *sema,
                                              const struct glspv_node *start)
{
    const struct glspv_source_state *source = &sema->source;
    if (!start || start->kind != GLSPV_NODE_ASSIGN || !source->symbols.count)
        return nullptr;
    const struct glspv_symbol *last = GLSPV_LAST(source->symbols);
    bool number = start->type == glspv_get_scalar_type(GLSPV_INT) ||
                  start->type == glspv_get_scalar_type(GLSPV_FLOAT);
    if (!number || last->depth != source->depth || last->kind != GLSPV_SYMBOL_VARIABLE ||
        start->operands->value->kind != GLSPV_NODE_CONSTANT ||
        !is_reference_to(start->operands->target, &last->object->variable))
        return nullptr;
    return start->operands->target->variable;
}

static bool is_index_comparison(const struct glspv_node *node, const struct glspv_variable *index)
{
    return node && node->kind == GLSPV_NODE_OPERATION && node->child_count == 2 &&
           node->type == glspv_get_scalar_type(GLSPV_BOOL) &&
           is_reference_to(node->operands->left, index) &&
           node->operands->right->kind == GLSPV_NODE_CONSTANT;
}

static bool is_index_increment(const struct glspv_node *node, const struct glspv_variable *index)
{
    return node && node->kind == GLSPV_NODE_ASSIGN &&
           (node->op == GLSPV_OP_ADD || node->op == GLSPV_OP_SUBTRACT) &&
           is_reference_to(node->operands->target, index) &&
           node->operands->value->kind == GLSPV_NODE_CONSTANT;
}

void glspv_check_webgl_loop(struct glspv_sema *sema, const struct glspv_token *loc_token,
                            const struct glspv_node *start, const struct glspv_node *condition,
                            const struct glspv_node *step)
{
    if (glspv_is_version_at_least(sema, 0, 300))
        return;
    struct glspv_variable *index = find_loop_index(sema, start);
    const char *requirement =
        !index ? "be a 'for' that declares one 'int' or 'float' with a constant value"
        : !is_index_comparison(condition, index) ? "compare its index with a constant"
        : !is_index_increment(step, index)       ? "add a constant to its index, or subtract one"
                                                 : nullptr;
    if (requirement)
        glspv_report_error(sema, loc_token, "in WebGL a loop must %s", requirement);
    if (index)
        glspv_get_variable_decl(index)->loop_index = true;
}

static enum glspv_visit_action find_nonconstant_index([[maybe_unused]] void *state,
                                                      const struct glspv_node *node)
{
    bool is_variable =
        node->kind == GLSPV_NODE_VARIABLE && !glspv_get_variable_decl(node->variable)->loop_index;
    return is_variable || node->kind == GLSPV_NODE_CALL ? GLSPV_VISIT_STOP : GLSPV_VISIT_CHILDREN;
}

void glspv_check_webgl_index(struct glspv_sema *sema, const struct glspv_token *loc_token,
                             const struct glspv_node *base, const struct glspv_node *index)
{
    if (glspv_is_version_at_least(sema, 0,
                                  300)) { // ESSL 3.00, 4.1.7, as ANGLE applies it to structs
        if (index->kind != GLSPV_NODE_CONSTANT &&
            glspv_get_type_contents(base->type) & GLSPV_HAS_OPAQUE)
            glspv_report_error(
                sema, loc_token,
                "in WebGL an index into '%s' must be a constant, since it contains samplers",
                glspv_format_diagnostic_type(sema, base->type));
        return;
    }
    bool allows_any_index = glspv_is_stage_in(sema, VERT) &&
                            glspv_get_access_storage(base) == GLSPV_STORAGE_UNIFORM &&
                            !(glspv_get_type_contents(base->type) & GLSPV_HAS_OPAQUE);
    if (!allows_any_index && glspv_visit_tree(index, find_nonconstant_index, nullptr))
        glspv_report_error(
            sema, loc_token,
            "in WebGL an index into '%s' can only contain constants and loop indices",
            glspv_format_diagnostic_type(sema, base->type));
    if (base->kind == GLSPV_NODE_VARIABLE && strcmp(base->variable->name, "gl_FragData") == 0 &&
        !glspv_is_extension_enabled(sema, EXT_draw_buffers) &&
        (index->kind != GLSPV_NODE_CONSTANT || *index->scalars))
        glspv_report_error(
            sema, loc_token,
            "without GL_EXT_draw_buffers, the index of 'gl_FragData' must be 0, not %s",
            index->kind == GLSPV_NODE_CONSTANT
                ? glspv_format_string(sema->ctx, "%d", (int32_t)*index->scalars)
                : "a run-time value");
}

static bool is_within_struct_depth(const struct glspv_type *type, uint32_t levels)
{
    type = glspv_get_innermost_type(type);
    for (uint32_t i = 0; type->kind == GLSPV_TYPE_STRUCT && i < type->count; i++)
        if (!levels || !is_within_struct_depth(type->members[i].type, levels - 1))
            return false;
    return true;
}

void glspv_check_webgl_struct(struct glspv_sema *sema, const struct glspv_token *loc_token,
                              const struct glspv_type *type)
{
    if (!is_within_struct_depth(type, MAX_STRUCT_DEPTH))
        glspv_report_error(sema, loc_token, "struct '%s' exceeds WebGL's nesting limit of %d",
                           glspv_format_diagnostic_type(sema, type), MAX_STRUCT_DEPTH);
}

void glspv_check_webgl_operand(struct glspv_sema *sema, const struct glspv_token *loc_token,
                               const struct glspv_type *type)
{
    bool webgl2 = sema->source.dialect.language.api == GLSPV_GL_API_WEBGL2;
    if (webgl2 &&
        (type == glspv_get_void_type() || glspv_get_type_contents(type) & GLSPV_HAS_ARRAY))
        glspv_report_error(sema, loc_token, "in WebGL 2 '%s' does not accept '%s'",
                           loc_token->identifier->text, glspv_format_diagnostic_type(sema, type));
}

// Valid operands are unqualified globals, non-sampler uniforms, and pure expressions of them.
static enum glspv_visit_action find_invalid_initializer([[maybe_unused]] void *state,
                                                        const struct glspv_node *node)
{
    bool is_valid = node->kind != GLSPV_NODE_CALL && node->kind != GLSPV_NODE_ASSIGN &&
                    node->op != GLSPV_OP_TEXTURE;
    if (node->kind == GLSPV_NODE_VARIABLE) {
        enum glspv_storage storage = node->variable->qualifiers.storage;
        is_valid = !glspv_get_variable_decl(node->variable)->builtin_info &&
                   (storage == GLSPV_STORAGE_GLOBAL || storage == GLSPV_STORAGE_UNIFORM);
    }
    return is_valid ? GLSPV_VISIT_CHILDREN : GLSPV_VISIT_STOP;
}

void glspv_check_webgl_initializer(struct glspv_sema *sema, const struct glspv_token *name,
                                   const struct glspv_node *value)
{
    if (glspv_visit_tree(value, find_invalid_initializer, nullptr))
        glspv_report_error(sema, name,
                           "in WebGL the initializer of global '%s' can only contain constants, "
                           "uniforms and other globals",
                           name->identifier->text);
    else if (!sema->diagnostics.suppress_errors)
        glspv_report_warning(sema, name, "GLSL ES requires a constant initializer for '%s'",
                             name->identifier->text);
}

// Drivers crash or hang on very large private variables. These limits are ANGLE's.
static constexpr uint64_t MAX_VARIABLE_BYTES = 64 << 10;
static constexpr uint64_t MAX_PRIVATE_BYTES = 16 << 20;

struct private_memory {
    struct glspv_context *ctx;
    bool *counted; // indexed by variable number
    uint64_t total_bytes;
};

static uint64_t check_private_size(struct glspv_context *ctx, const struct glspv_loc *loc,
                                   const char *name, const struct glspv_type *type)
{
    uint64_t bytes = (uint64_t)glspv_count_scalars(type) * sizeof(uint32_t);
    if (bytes > MAX_VARIABLE_BYTES)
        glspv_raise_error(
            ctx, loc, "in WebGL '%s' exceeds the limit of %u bytes for a private value",
            name && *name ? name : glspv_get_type_name(ctx, type), (unsigned)MAX_VARIABLE_BYTES);
    return bytes;
}

// An output counts, since it becomes a private variable if the next stage does not read it.
static void count_variable(struct private_memory *memory, const struct glspv_variable *variable)
{
    enum glspv_storage storage = variable->qualifiers.storage;
    if (memory->counted[variable->index] ||
        !(glspv_is_private_storage(storage) || storage == GLSPV_STORAGE_OUTPUT))
        return;
    memory->counted[variable->index] = true;
    memory->total_bytes +=
        check_private_size(memory->ctx, &variable->loc, variable->name, variable->type);
    if (memory->total_bytes > MAX_PRIVATE_BYTES)
        glspv_raise_error(memory->ctx, &variable->loc,
                          "in WebGL '%s' exceeds the limit of %u bytes for all private variables",
                          variable->name, (unsigned)MAX_PRIVATE_BYTES);
}

static enum glspv_visit_action count_private_memory(void *state, const struct glspv_node *node)
{
    struct private_memory *memory = state;
    if (node->kind == GLSPV_NODE_VARIABLE || node->kind == GLSPV_NODE_DECLARE)
        count_variable(memory, node->variable);
    else if (node->kind == GLSPV_NODE_CONSTANT || node->kind == GLSPV_NODE_CONSTRUCT ||
             node->kind == GLSPV_NODE_CALL)
        check_private_size(memory->ctx, &node->loc, nullptr, node->type);
    return GLSPV_VISIT_CHILDREN;
}

void glspv_check_webgl_private_memory(const struct glspv_sema *sema)
{
    const struct glspv_unit *unit = sema->unit;
    struct private_memory memory = {unit->ctx, GLSPV_NEW(unit->ctx, bool, unit->variable_count), 0};
    for (uint32_t i = 0; i < unit->globals.count; i++)
        count_variable(&memory, unit->globals.items[i]);
    glspv_visit_tree(unit->initializers, count_private_memory, &memory);
    for (uint32_t i = 0; i < sema->declarations.definitions.count; i++) {
        const struct glspv_function *function = &sema->declarations.definitions.items[i]->function;
        for (uint32_t j = 0; j < function->parameter_count; j++)
            count_variable(&memory, function->parameters[j]);
        glspv_visit_tree(function->body, count_private_memory, &memory);
    }
}
