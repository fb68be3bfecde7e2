// NonSemantic.Shader.DebugInfo.100: functions, scopes, types and variables, for debuggers.
// Every number in these instructions is the id of a constant.
#include "translator/debug/debug.h"
#include "translator/debug/internal.h"
#include "translator/interface/interface.h"
#include "tree/layout.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#define DEBUG(name) NonSemanticShaderDebugInfo100##name

// A function's body, or a block in braces.
struct scope {
    struct scope *parent;
    uint32_t depth;
    glspv_id id; // set when translation enters the scope
};

struct source {
    glspv_id id;
    size_t line_count;
};

struct glspv_debug_info {
    glspv_id instruction_set, void_type, unit;
    struct glspv_map sources;       // by file name
    struct glspv_map scopes;        // by block
    struct scope **variable_scopes; // by variable number: the innermost scope around all its uses
    struct scope *function;
};

static struct glspv_operands build_debug_operands(struct glspv_translator *translator,
                                                  uint32_t code, struct glspv_operands operands)
{
    struct glspv_operands all = {};
    GLSPV_RESERVE(translator->ctx, all, operands.count + 2);
    glspv_push_operand(translator->builder, &all, translator->debug->instruction_set);
    glspv_push_operand(translator->builder, &all, GLSPV_LITERAL(code));
    for (uint32_t i = 0; i < operands.count; i++) { // literals become constant ids
        glspv_operand operand = operands.items[i];
        glspv_push_operand(translator->builder, &all,
                           operand == (glspv_id)operand
                               ? operand
                               : glspv_intern_uint(translator->builder, (uint32_t)operand));
    }
    return all;
}

static glspv_id intern_debug_instruction(struct glspv_translator *translator, uint32_t code,
                                         struct glspv_operands operands)
{
    struct glspv_operands all = build_debug_operands(translator, code, operands);
    return glspv_intern_global(translator->builder, SpvOpExtInst, translator->debug->void_type,
                               all);
}

static void emit_debug_instruction(struct glspv_translator *translator, uint32_t code,
                                   struct glspv_operands operands)
{
    struct glspv_operands all = build_debug_operands(translator, code, operands);
    glspv_emit_effect(translator->builder, SpvOpExtInst, translator->debug->void_type, all);
}

static glspv_id intern_string(struct glspv_translator *translator, const char *string)
{
    return glspv_intern_string(translator->builder, string, strlen(string));
}

static size_t count_lines(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += text[i] == '\n' || i + 1 == length;
    return count;
}

static void describe_file(struct glspv_translator *translator, const struct glspv_file *file)
{
    void **known =
        glspv_map_get_or_insert_name(translator->ctx, &translator->debug->sources, file->name);
    if (*known)
        return;
    size_t length = file->length;
    size_t emitted_length = glspv_get_source_chunk_length(file->text, length);
    glspv_id name = glspv_get_file_name_id(translator, file->name);
    glspv_id id = intern_debug_instruction(
        translator, DEBUG(DebugSource),
        GLSPV_OPS(name, glspv_intern_string(translator->builder, file->text, emitted_length)));
    struct source source = {id, count_lines(file->text, length)};
    *known = glspv_copy_bytes(translator->ctx, &source, sizeof source);
    glspv_keep_alive(translator->builder, id);
    for (size_t chunk = 0; emitted_length < length; emitted_length += chunk) {
        chunk = glspv_get_source_chunk_length(file->text + emitted_length, length - emitted_length);
        struct glspv_operands rest =
            build_debug_operands(translator, DEBUG(DebugSourceContinued),
                                 GLSPV_OPS(glspv_intern_string(
                                     translator->builder, file->text + emitted_length, chunk)));
        glspv_keep_alive(translator->builder,
                         glspv_add_spirv_global(translator->builder, SpvOpExtInst,
                                                translator->debug->void_type, rest));
    }
}

// A source, a line and a column. #line can name a file whose text is unavailable, or a line past
// the end of a known file. Both cases use a DebugSource without text.
struct position {
    glspv_operand source, line, column;
};

static struct position get_source_position(struct glspv_translator *translator,
                                           const struct glspv_loc *loc)
{
    if (!loc->file)
        loc = translator->builder->state.loc;
    const char *name = loc->file ? loc->file : translator->ctx->files.items[0].name;
    const struct source *known = glspv_map_get_name(&translator->debug->sources, name);
    glspv_id source =
        known && loc->line <= known->line_count
            ? known->id
            : intern_debug_instruction(translator, DEBUG(DebugSource),
                                       GLSPV_OPS(glspv_get_file_name_id(translator, name)));
    // The validator checks columns against the source text, which macros and #line invalidate.
    return (struct position){source, GLSPV_LITERAL(loc->line), GLSPV_LITERAL(0)};
}

static glspv_id describe_type_with_layout(struct glspv_translator *translator,
                                          const struct glspv_type *type,
                                          struct glspv_layout layout);

static glspv_id describe_basic_type(struct glspv_translator *translator,
                                    const struct glspv_type *type, enum glspv_scalar scalar)
{
    uint32_t encoding = scalar == GLSPV_BOOL      ? DEBUG(Boolean)
                        : glspv_is_float(scalar)  ? DEBUG(Float)
                        : glspv_is_signed(scalar) ? DEBUG(Signed)
                                                  : DEBUG(Unsigned);
    return intern_debug_instruction(
        translator, DEBUG(DebugTypeBasic),
        GLSPV_OPS(intern_string(translator, glspv_get_type_name(translator->ctx, type)),
                  GLSPV_LITERAL(glspv_get_scalar_bit_width(scalar)), GLSPV_LITERAL(encoding),
                  GLSPV_LITERAL(0)));
}

static glspv_operand make_bit_count_literal(uint64_t bytes)
{
    return GLSPV_LITERAL(bytes <= UINT32_MAX / 8 ? bytes * 8 : 0);
}

static glspv_id describe_member(struct glspv_translator *translator,
                                const struct glspv_member *member, struct glspv_layout layout,
                                uint64_t offset)
{
    glspv_id type = describe_type_with_layout(translator, member->type, layout);
    struct position source_position = get_source_position(translator, &member->loc);
    return intern_debug_instruction(
        translator, DEBUG(DebugTypeMember),
        GLSPV_OPS(intern_string(translator, member->name), type, source_position.source,
                  source_position.line, source_position.column, make_bit_count_literal(offset),
                  make_bit_count_literal(glspv_compute_extent(member->type, layout).size),
                  GLSPV_LITERAL(DEBUG(FlagIsPublic))));
}

// An opaque type is a composite without members, whose name starts with '@'.
static glspv_id describe_composite(struct glspv_translator *translator,
                                   const struct glspv_type *type, struct glspv_layout layout)
{
    // Offsets in a heap block that contains descriptors are device-dependent.
    bool opaque = type->kind != GLSPV_TYPE_STRUCT ||
                  (type->block && !type->heap_buffer && glspv_type_contains_opaque(type));
    if (type->packing)
        layout.packing = type->packing;
    uint32_t detail = layout.packing << 2 | layout.row_major << 1 | layout.hlsl_offsets;
    glspv_id *id = glspv_get_memo_slot(translator, GLSPV_MEMO_DEBUG_TYPE, (uintptr_t)type, detail);
    if (*id)
        return *id;
    const char *name = glspv_get_type_name(translator->ctx, type);
    uint32_t count = opaque ? 0 : type->count;
    struct position source_position = get_source_position(
        translator, count ? &type->members[0].loc : translator->builder->state.loc);
    glspv_operand size =
        opaque ? intern_debug_instruction(translator, DEBUG(DebugInfoNone), GLSPV_NO_OPS)
               : make_bit_count_literal(glspv_compute_extent(type, layout).size);
    glspv_id display_name = intern_string(translator, name);
    struct glspv_operands operands = GLSPV_OPS(
        display_name, GLSPV_LITERAL(opaque ? DEBUG(Class) : DEBUG(Structure)),
        source_position.source, source_position.line, source_position.column,
        translator->debug->unit,
        opaque ? intern_string(translator, glspv_format_string(translator->ctx, "@%s", name))
               : display_name,
        size, GLSPV_LITERAL(DEBUG(FlagIsPublic)));
    uint64_t *offsets = GLSPV_NEW(translator->ctx, uint64_t, count);
    if (count)
        glspv_compute_member_offsets(type, layout, offsets);
    for (uint32_t i = 0; i < count; i++)
        if (!glspv_is_member_omitted(translator, &type->members[i]))
            glspv_push_operand(translator->builder, &operands,
                               describe_member(translator, &type->members[i],
                                               glspv_get_member_layout(type, i, layout),
                                               offsets[i]));
    *id = intern_debug_instruction(translator, DEBUG(DebugTypeComposite), operands);
    return *id;
}

// Older validators reject a specialization constant as a length, and all accept an unsigned global
// variable. So `length` initializes such a variable.
static glspv_id describe_length(struct glspv_translator *translator,
                                const struct glspv_node *length)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id value = glspv_translate_constant_expression(translator, length);
    glspv_id *id = glspv_get_memo_slot(translator, GLSPV_MEMO_DEBUG_LENGTH, value, 0);
    if (*id)
        return *id;
    glspv_id pointer = glspv_intern_pointer_type(builder, SpvStorageClassPrivate,
                                                 glspv_get_type_id(builder, value));
    glspv_id variable = glspv_add_spirv_global(
        builder, SpvOpVariable, pointer, GLSPV_OPS(GLSPV_LITERAL(SpvStorageClassPrivate), value));
    GLSPV_PUSH(translator->ctx, translator->globals, variable);
    enum glspv_scalar scalar =
        glspv_get_scalar_bit_width(length->type->scalar) == 64 ? GLSPV_UINT64 : GLSPV_UINT;
    glspv_id type = describe_basic_type(translator, glspv_get_scalar_type(scalar), scalar);
    glspv_id name = intern_string(
        translator, length->kind == GLSPV_NODE_VARIABLE ? length->variable->name : "length");
    struct position source_position = get_source_position(translator, &length->loc);
    *id = intern_debug_instruction(
        translator, DEBUG(DebugGlobalVariable),
        GLSPV_OPS(name, type, source_position.source, source_position.line, source_position.column,
                  translator->debug->unit, name, variable,
                  GLSPV_LITERAL(DEBUG(FlagIsDefinition) | DEBUG(FlagArtificial))));
    return *id;
}

static glspv_id describe_type_with_layout(struct glspv_translator *translator,
                                          const struct glspv_type *type, struct glspv_layout layout)
{
    if (type->kind == GLSPV_TYPE_VOID)
        return glspv_intern_void_type(translator->builder);
    if (type->kind == GLSPV_TYPE_SCALAR)
        return describe_basic_type(translator, type, type->scalar);
    if (type->kind == GLSPV_TYPE_REFERENCE) // as an address, since its block may contain it
        return describe_basic_type(translator, type, GLSPV_UINT64);
    if (!glspv_has_elements(type))
        return describe_composite(translator, type, layout);
    glspv_id element = describe_type_with_layout(translator, type->element, layout);
    if (type->kind == GLSPV_TYPE_MATRIX)
        return intern_debug_instruction(translator, DEBUG(DebugTypeMatrix),
                                        GLSPV_OPS(element, GLSPV_LITERAL(type->count),
                                                  glspv_intern_bool(translator->builder, true)));
    glspv_operand count =
        type->length ? describe_length(translator, type->length) : GLSPV_LITERAL(type->count);
    return intern_debug_instruction(translator,
                                    type->kind == GLSPV_TYPE_VECTOR ? DEBUG(DebugTypeVector)
                                                                    : DEBUG(DebugTypeArray),
                                    GLSPV_OPS(element, count));
}

// A type outside a block has no memory layout, and is described as tightly packed.
static glspv_id describe_type(struct glspv_translator *translator, const struct glspv_type *type)
{
    return describe_type_with_layout(translator, type,
                                     (struct glspv_layout){.packing = GLSPV_PACKING_SCALAR});
}

void glspv_begin_debug_info(struct glspv_translator *translator)
{
    enum { VERSION = 1, DWARF_VERSION = 4 };
    translator->debug = GLSPV_NEW(translator->ctx, struct glspv_debug_info, 1);
    translator->debug->variable_scopes =
        GLSPV_NEW(translator->ctx, struct scope *, translator->unit->variable_count);
    glspv_require_spirv_extension(translator->builder, "SPV_KHR_non_semantic_info");
    translator->debug->instruction_set =
        glspv_intern_import(translator->builder, "NonSemantic.Shader.DebugInfo.100");
    translator->debug->void_type = glspv_intern_void_type(translator->builder);
    for (uint32_t i = 0; i < translator->ctx->files.count; i++)
        describe_file(translator, &translator->ctx->files.items[i]);
    translator->debug->unit = intern_debug_instruction(
        translator, DEBUG(DebugCompilationUnit),
        GLSPV_OPS(GLSPV_LITERAL(VERSION), GLSPV_LITERAL(DWARF_VERSION),
                  get_source_position(translator, &translator->unit->entry->loc).source,
                  GLSPV_LITERAL(SpvSourceLanguageGLSL)));
}

// Not every local has a declaration node, so its scope is the innermost one that encloses any
// declaration and all uses.
static void assign_variable_scopes(struct glspv_translator *translator,
                                   const struct glspv_node *node, struct scope *scope)
{
    if (node->flags & GLSPV_NODE_SCOPE) {
        struct scope *inner = GLSPV_NEW(translator->ctx, struct scope, 1);
        *inner = (struct scope){scope, scope->depth + 1, 0};
        *glspv_map_get_or_insert(translator->ctx, &translator->debug->scopes, (uintptr_t)node, 0) =
            scope = inner;
    }
    if ((node->kind == GLSPV_NODE_VARIABLE || node->kind == GLSPV_NODE_DECLARE) &&
        node->variable->qualifiers.storage == GLSPV_STORAGE_LOCAL) {
        struct scope **enclosing_scope = &translator->debug->variable_scopes[node->variable->index];
        struct scope *other = *enclosing_scope ? *enclosing_scope : scope;
        while (other != scope) {
            if (other->depth > scope->depth)
                other = other->parent;
            else
                scope = scope->parent;
        }
        *enclosing_scope = scope;
    }
    for (uint32_t i = 0; i < node->child_count; i++)
        if (node->children[i])
            assign_variable_scopes(translator, node->children[i], scope);
}

void glspv_emit_debug_function(struct glspv_translator *translator)
{
    if (!translator->debug)
        return;
    const struct glspv_function *function = translator->specialization->function;
    struct scope *scope = translator->debug->function = GLSPV_NEW(translator->ctx, struct scope, 1);
    // clear another specialization's scopes
    if (translator->specializations[function->index]->next_of_function)
        memset(translator->debug->variable_scopes, 0,
               translator->unit->variable_count * sizeof(struct scope *));
    assign_variable_scopes(translator, function->body, scope);

    struct glspv_operands signature =
        GLSPV_OPS(GLSPV_LITERAL(DEBUG(FlagIsPublic)), describe_type(translator, function->result));
    for (uint32_t i = 0; i < function->parameter_count; i++)
        glspv_push_operand(translator->builder, &signature,
                           describe_type(translator, function->parameters[i]->type));
    glspv_id type = intern_debug_instruction(translator, DEBUG(DebugTypeFunction), signature);
    glspv_id name = intern_string(translator, function->name);
    struct position source_position = get_source_position(translator, &function->loc);
    struct glspv_operands operands =
        build_debug_operands(translator, DEBUG(DebugFunction),
                             GLSPV_OPS(name, type, source_position.source, source_position.line,
                                       source_position.column, translator->debug->unit, name,
                                       GLSPV_LITERAL(DEBUG(FlagIsPublic)), source_position.line));
    scope->id = translator->builder->state.scope = glspv_add_spirv_global(
        translator->builder, SpvOpExtInst, translator->debug->void_type, operands);
    emit_debug_instruction(translator, DEBUG(DebugFunctionDefinition),
                           GLSPV_OPS(scope->id, glspv_get_spirv_function_id(
                                                    translator->specialization->spirv_function)));
}

void glspv_emit_debug_scope(struct glspv_translator *translator, const struct glspv_node *block)
{
    struct scope *scope = translator->debug
                              ? glspv_map_get(&translator->debug->scopes, (uintptr_t)block, 0)
                              : nullptr;
    if (!scope)
        return;
    struct position source_position = get_source_position(translator, &block->loc);
    struct glspv_operands operands =
        build_debug_operands(translator, DEBUG(DebugLexicalBlock),
                             GLSPV_OPS(source_position.source, source_position.line,
                                       source_position.column, translator->builder->state.scope));
    scope->id = translator->builder->state.scope = glspv_add_spirv_global(
        translator->builder, SpvOpExtInst, translator->debug->void_type, operands);
}

static void describe_local(struct glspv_translator *translator,
                           const struct glspv_variable *variable, glspv_id pointer,
                           struct glspv_operands operands)
{
    const struct glspv_function *function = translator->specialization->function;
    const struct scope *enclosing_scope = translator->debug->variable_scopes[variable->index];
    glspv_push_operand(
        translator->builder, &operands,
        (enclosing_scope && enclosing_scope->id ? enclosing_scope : translator->debug->function)
            ->id);
    glspv_push_operand(translator->builder, &operands, GLSPV_LITERAL(DEBUG(FlagIsLocal)));
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->parameters[i] == variable)
            glspv_push_operand(translator->builder, &operands, GLSPV_LITERAL(i + 1));
    glspv_id local = intern_debug_instruction(translator, DEBUG(DebugLocalVariable), operands);
    emit_debug_instruction(
        translator, DEBUG(DebugDeclare),
        GLSPV_OPS(local, pointer,
                  intern_debug_instruction(translator, DEBUG(DebugExpression), GLSPV_NO_OPS)));
}

void glspv_emit_debug_variable(struct glspv_translator *translator,
                               const struct glspv_variable *variable, glspv_id pointer)
{
    if (!translator->debug)
        return;
    glspv_id name = intern_string(translator, variable->name);
    glspv_id type = describe_type(translator, variable->type);
    struct position source_position = get_source_position(translator, &variable->loc);
    struct glspv_operands operands =
        GLSPV_OPS(name, type, source_position.source, source_position.line, source_position.column);
    if (glspv_is_local_storage(variable->qualifiers.storage)) {
        describe_local(translator, variable, pointer, operands);
        return;
    }
    if (!pointer) // it is a view of a heap
        pointer = intern_debug_instruction(translator, DEBUG(DebugInfoNone), GLSPV_NO_OPS);
    glspv_push_operands(
        translator->builder, &operands,
        GLSPV_OPS(translator->debug->unit, name, pointer, GLSPV_LITERAL(DEBUG(FlagIsDefinition))));
    glspv_keep_alive(translator->builder,
                     intern_debug_instruction(translator, DEBUG(DebugGlobalVariable), operands));
}

// Generated helper functions have no scope, and therefore no line information.
void glspv_emit_debug_line(struct glspv_translator *translator, bool is_new_scope)
{
    const struct glspv_emit_state *state = &translator->builder->state;
    if (!state->scope)
        return;
    if (is_new_scope)
        emit_debug_instruction(translator, DEBUG(DebugScope), GLSPV_OPS(state->scope));
    if (!state->loc->line) { // after `#line 0`; debug lines start at 1
        emit_debug_instruction(translator, DEBUG(DebugNoLine), GLSPV_NO_OPS);
        return;
    }
    struct position source_position = get_source_position(translator, state->loc);
    emit_debug_instruction(translator, DEBUG(DebugLine),
                           GLSPV_OPS(source_position.source, source_position.line,
                                     source_position.line, source_position.column,
                                     source_position.column));
}
