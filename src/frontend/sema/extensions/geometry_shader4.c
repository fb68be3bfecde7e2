// GL_ARB_geometry_shader4, whose primitives and vertex count are program parameters. Each of its
// input arrays is a read-only copy of a member of gl_in:
//
//     gl_PositionIn   ->   vec4 gl_PositionIn[2];
//                          gl_PositionIn[0] = gl_in[0].gl_Position; gl_PositionIn[1] = ...
#include "frontend/sema/extensions/extensions.h"

static_assert((int)GLSPV_GL_POINTS == GLSPV_PRIMITIVE_POINTS &&
              (int)GLSPV_GL_TRIANGLE_STRIP == GLSPV_PRIMITIVE_TRIANGLE_STRIP);

static enum glspv_primitive get_primitive_or_default(enum glspv_gl_primitive option,
                                                     enum glspv_primitive default_primitive)
{
    return option ? (enum glspv_primitive)option : default_primitive;
}

static void set_input_primitive(struct glspv_sema *sema)
{
    static const struct glspv_token start = {.line = 1, .column = 1};
    if (sema->unit->input_primitive)
        return;
    sema->unit->input_primitive =
        get_primitive_or_default(sema->ctx->link.geometry_input, GLSPV_PRIMITIVE_TRIANGLES);
    glspv_resize_arrayed_io(sema, &start);
}

// glCompileShader precedes glProgramParameteri, so a check without a module assumes no primitive.
void glspv_apply_geometry_input(struct glspv_sema *sema)
{
    if (sema->ctx->options.output != GLSPV_OUTPUT_NONE)
        set_input_primitive(sema);
}

void glspv_apply_geometry_parameters(struct glspv_sema *sema)
{
    const struct glspv_link_options *link = &sema->ctx->link;
    struct glspv_unit *unit = sema->unit;
    set_input_primitive(sema);
    if (!unit->output_primitive)
        unit->output_primitive =
            get_primitive_or_default(link->geometry_output, GLSPV_PRIMITIVE_TRIANGLE_STRIP);
    if (unit->vertices != GLSPV_UNSET)
        return;
    int max_count = glspv_get_resource_limit(sema, "MaxGeometryOutputVertices");
    if (!link->geometry_vertices || link->geometry_vertices > (uint32_t)max_count)
        glspv_report_stage_error(sema, unit->entry ? &unit->entry->loc : nullptr,
                                 "a geometry shader without 'max_vertices' requires the link "
                                 "option 'geometry_vertices' from 1 to %d, not %u",
                                 max_count, link->geometry_vertices);
    unit->vertices = (int32_t)(link->geometry_vertices & INT32_MAX);
}

// Returns the largest count if the input primitive is unknown.
static uint32_t get_input_vertex_count(struct glspv_sema *sema)
{
    glspv_apply_geometry_input(sema);
    return glspv_get_primitive_vertex_count(sema->unit->input_primitive
                                                ? sema->unit->input_primitive
                                                : GLSPV_PRIMITIVE_TRIANGLES_ADJACENCY);
}

static const struct glspv_builtin_block_info *get_input_block_info(void)
{
    size_t index = 0;
    while (strcmp(glspv_get_builtin_block_info(index)->instance, "gl_in") != 0)
        index++;
    return glspv_get_builtin_block_info(index);
}

// Returns the member of gl_in that `name` denotes, such as gl_Position for gl_PositionIn, or NULL.
static const struct glspv_builtin_variable_info *find_input_member(const struct glspv_sema *sema,
                                                                   const char *name)
{
    for (const struct glspv_builtin_variable_info *member = get_input_block_info()->members;
         member->name; member++) {
        size_t length = strlen(member->name);
        if (strncmp(name, member->name, length) == 0 && strcmp(name + length, "In") == 0 &&
            member->builtin != GLSPV_BUILTIN_CULL_DISTANCE &&
            glspv_is_available_in_version(&sema->source.dialect, &member->availability))
            return member;
    }
    return nullptr;
}

static struct glspv_node *build_element(struct glspv_sema *sema, const struct glspv_token *name,
                                        struct glspv_variable_decl *array, uint32_t index)
{
    struct glspv_node *base = glspv_build_variable_reference(sema, name, array);
    return glspv_build_subscript(sema, name, base,
                                 glspv_build_integer_constant(sema, name, GLSPV_INT, index));
}

#define COUNTER glspv_build_variable_reference(sema, name, counter)

// An array is copied by element, so that the linker can still extend it to the previous stage's
// size:
//
//     for (i = 0; i < target.length(); i++) target[i] = value[i];
static struct glspv_node *build_copy(struct glspv_sema *sema, const struct glspv_token *name,
                                     struct glspv_node *target, struct glspv_node *value)
{
    if (target->type->kind != GLSPV_TYPE_ARRAY)
        return glspv_build_store(sema, name, target, value);
    const struct glspv_type *integer = glspv_get_scalar_type(GLSPV_INT);
    struct glspv_variable_decl *counter = glspv_create_temporary_decl(sema, integer);
    struct glspv_node *length =
        glspv_build_operation(sema, name, GLSPV_OP_ARRAY_LENGTH, integer, &target, 1);
    GLSPV_PUSH(sema->ctx, sema->deferred.linked_lengths, length);
    struct glspv_node *elements[] = {target, value};
    for (size_t i = 0; i < GLSPV_COUNT(elements); i++)
        elements[i] = glspv_build_node(sema, name, GLSPV_NODE_INDEX, target->type->element,
                                       GLSPV_NODES(elements[i], COUNTER));
    struct glspv_node *start = glspv_build_store(
        sema, name, COUNTER, glspv_build_integer_constant(sema, name, GLSPV_INT, 0));
    struct glspv_node *condition = glspv_build_binary(sema, name, GLSPV_OP_LESS, COUNTER, length);
    struct glspv_node *step = glspv_build_store(
        sema, name, COUNTER, glspv_build_integer_constant(sema, name, GLSPV_INT, 1));
    step->op = GLSPV_OP_ADD;
    struct glspv_node *body = glspv_build_store(sema, name, elements[0], elements[1]);
    struct glspv_node *loop = glspv_build_node(sema, name, GLSPV_NODE_LOOP, glspv_get_void_type(),
                                               GLSPV_NODES(condition, body, step));
    return glspv_build_node(sema, name, GLSPV_NODE_BLOCK, glspv_get_void_type(),
                            GLSPV_NODES(start, loop));
}

// The copy shares the member's type, so an implicitly sized member has one size in both.
static struct glspv_variable_decl *get_input_array(struct glspv_sema *sema,
                                                   const struct glspv_token *name,
                                                   const struct glspv_builtin_variable_info *member)
{
    struct glspv_variable_decl *array =
        glspv_map_get(&sema->declarations.builtins, (uintptr_t)member, 1);
    if (array)
        return array;
    uint32_t vertex_count = get_input_vertex_count(sema);
    const struct glspv_builtin_block_info *block_info = get_input_block_info();
    struct glspv_block_state *block = glspv_get_builtin_block_state(sema, name, block_info);
    uint32_t member_index = (uint32_t)(member - block_info->members);
    struct glspv_qualifiers qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_GLOBAL);
    array = glspv_create_variable_decl(
        sema, name->identifier->text,
        glspv_create_array_type(sema->ctx, block->type->members[member_index].type, vertex_count),
        &qualifiers);
    array->variable.loc = glspv_get_source_location(sema, name);
    array->read_only = true;
    glspv_register_global(sema, array);
    *glspv_map_get_or_insert(sema->ctx, &sema->declarations.builtins, (uintptr_t)member, 1) = array;
    for (uint32_t i = 0; sema->unit->input_primitive && i < vertex_count; i++) {
        struct glspv_node *vertex = build_element(sema, name, block->object, i);
        struct glspv_node *value =
            glspv_is_error_node(vertex)
                ? vertex
                : glspv_build_member_access(sema, name, vertex, member_index);
        if (glspv_is_error_node(value))
            break;
        struct glspv_node *copy =
            build_copy(sema, name, build_element(sema, name, array, i), value);
        GLSPV_PUSH(sema->ctx, sema->declarations.initializers, copy);
    }
    return array;
}

struct glspv_symbol *glspv_declare_geometry_symbol(struct glspv_sema *sema,
                                                   const struct glspv_token *name)
{
    const struct glspv_builtin_variable_info *member =
        find_input_member(sema, name->identifier->text);
    if (!member && !glspv_has_spelling(name, "gl_VerticesIn"))
        return nullptr;
    struct glspv_symbol *symbol = GLSPV_NEW(sema->ctx, struct glspv_symbol, 1);
    symbol->identifier = name->identifier;
    symbol->kind = member ? GLSPV_SYMBOL_VARIABLE : GLSPV_SYMBOL_CONSTANT;
    symbol->availability = &glspv_stage_features[GLSPV_STAGE_GEOMETRY].availability;
    if (member)
        symbol->object = get_input_array(sema, name, member);
    else
        symbol->value =
            glspv_build_integer_constant(sema, name, GLSPV_INT, get_input_vertex_count(sema));
    return name->identifier->symbol = symbol;
}

bool glspv_redeclare_geometry_input(struct glspv_sema *sema,
                                    const struct glspv_specifiers *specifiers,
                                    const struct glspv_token *name, const struct glspv_type *type,
                                    bool initialized)
{
    const struct glspv_builtin_variable_info *member =
        find_input_member(sema, name->identifier->text);
    if (!member || !member->size)
        return false;
    const struct glspv_type *array = get_input_array(sema, name, member)->variable.type;
    const struct glspv_type *inner = array->element;
    bool matches = type->kind == GLSPV_TYPE_ARRAY && type->element->kind == GLSPV_TYPE_ARRAY &&
                   type->element->element == inner->element &&
                   (!type->count || type->count == array->count || !sema->unit->input_primitive);
    if (matches && type->element->count && glspv_is_unsized_array(inner))
        glspv_set_array_size(sema, name, inner, type->element);
    if (!matches || (type->element->count && type->element->count != inner->count) || initialized ||
        specifiers->qualifiers.storage != GLSPV_STORAGE_INPUT)
        glspv_report_error(sema, name, "the built-in '%s' is an input of type '%s'",
                           name->identifier->text, glspv_format_diagnostic_type(sema, array));
    return true;
}
