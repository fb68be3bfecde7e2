// Instructions, the table that interns globals, and the module's sections.
#include "builder/internal.h"

enum {
    INITIAL_ID_CAPACITY = 512,
    ID_GROWTH_FACTOR = 4,
    INITIAL_SECTION_CAPACITY = 64,
    INITIAL_INTERN_CAPACITY = 256
};

enum { MAX_STRING_LENGTH = 65535 }; // SPIR-V 2.17

// One of the decorations of a local result.
struct local_annotation {
    const struct glspv_instruction *instruction;
    const struct local_annotation *next;
};

struct glspv_builder *glspv_create_builder(struct glspv_context *ctx, uint32_t version)
{
    struct glspv_builder *builder = GLSPV_NEW(ctx, struct glspv_builder, 1);
    builder->ctx = ctx;
    builder->version = version;
    GLSPV_RESERVE(ctx, builder->instructions, INITIAL_ID_CAPACITY);
    GLSPV_RESERVE(ctx, builder->sections[GLSPV_SECTION_GLOBALS], INITIAL_SECTION_CAPACITY);
    GLSPV_RESERVE(ctx, builder->sections[GLSPV_SECTION_DECORATIONS], INITIAL_SECTION_CAPACITY);
    GLSPV_RESERVE(ctx, builder->names, INITIAL_SECTION_CAPACITY);
    GLSPV_RESERVE(ctx, builder->roots, INITIAL_SECTION_CAPACITY);
    builder->intern_capacity = INITIAL_INTERN_CAPACITY;
    builder->intern_table = GLSPV_NEW(ctx, glspv_id, INITIAL_INTERN_CAPACITY);
    glspv_create_instruction(builder, SpvOpNop, 0, GLSPV_NO_OPS); // reserves the id 0
    return builder;
}

void glspv_check_spirv_limit(const struct glspv_builder *builder, uint32_t count, uint32_t limit,
                             const char *subject)
{
    if (count > limit)
        glspv_raise_error(builder->ctx, builder->state.loc, "SPIR-V allows at most %u %s", limit,
                          subject);
}

void glspv_grow_operands(struct glspv_builder *builder, struct glspv_operands *list)
{
    list->capacity = list->count; // a list from GLSPV_OPS() has no capacity
    list->items = glspv_grow_array(builder->ctx, list->items, &list->capacity, sizeof *list->items);
}

void glspv_push_instruction_operands(struct glspv_builder *builder, struct glspv_operands *list,
                                     const struct glspv_instruction *instruction, uint32_t first)
{
    for (uint32_t i = first; i < instruction->operand_count; i++) {
        uint32_t word = instruction->operands[i];
        glspv_push_operand(builder, list,
                           glspv_is_literal(instruction, i) ? GLSPV_LITERAL(word) : word);
    }
}

void glspv_push_string(struct glspv_builder *builder, struct glspv_operands *list, const char *text,
                       size_t length)
{
    for (; length >= sizeof(uint32_t); length -= sizeof(uint32_t), text += sizeof(uint32_t))
        glspv_push_operand(builder, list, GLSPV_LITERAL(glspv_pack_string_word(text)));
    glspv_push_operand(builder, list, GLSPV_LITERAL(glspv_pack_string_end(text, length)));
}

void glspv_grow_id_table(struct glspv_builder *builder)
{
    glspv_instruction_list *table = &builder->instructions;
    if (table->capacity > UINT32_MAX / ID_GROWTH_FACTOR)
        glspv_abort_compilation(builder->ctx, GLSPV_ERROR_MEMORY);
    table->capacity *= ID_GROWTH_FACTOR;
    void *items = glspv_alloc_unzeroed(
        builder->ctx, glspv_compute_array_size(sizeof *table->items, table->capacity));
    table->items = memcpy(items, table->items, table->count * sizeof *table->items);
}

void glspv_set_extra_operands(struct glspv_builder *builder, struct glspv_instruction *instruction,
                              struct glspv_operands operands)
{
    uint32_t word_count =
        operands.count + 1 + (instruction->type != 0) +
        (instruction->type || instruction->op == SpvOpTypeStruct || instruction->op == SpvOpString);
    if (word_count > GLSPV_MAX_WORD_COUNT)
        glspv_raise_error(builder->ctx, builder->state.loc,
                          "instruction word count %u exceeds the SPIR-V limit of %d", word_count,
                          GLSPV_MAX_WORD_COUNT);
    for (uint32_t i = GLSPV_INLINE_MASK_BITS; i < operands.count; i++) {
        instruction->operands[i] = (uint32_t)operands.items[i];
        instruction->operands[operands.count + i / 32] |= (uint32_t)(operands.items[i] >> 32)
                                                          << i % 32;
    }
}

struct glspv_instruction *glspv_create_instruction(struct glspv_builder *builder, uint32_t op,
                                                   glspv_id type, struct glspv_operands operands)
{
    return glspv_create_with_header(
        builder, (struct glspv_instruction_header){.op = op, .type = type}, operands);
}

struct glspv_instruction *glspv_clone_instruction(struct glspv_builder *builder,
                                                  const struct glspv_instruction *original)
{
    size_t size = glspv_get_instruction_size(original->operand_count);
    struct glspv_instruction *clone = memcpy(glspv_alloc(builder->ctx, size), original, size);
    clone->id = glspv_register_instruction(builder, clone);
    if (!original->is_annotated)
        return clone;
    for (const struct local_annotation *annotation =
             glspv_map_get(&builder->local_annotations, original->id, 0);
         annotation; annotation = annotation->next) {
        struct glspv_operands operands = GLSPV_OPS(clone->id);
        glspv_push_instruction_operands(builder, &operands, annotation->instruction, 1);
        glspv_add_annotation(builder, annotation->instruction->op, operands);
    }
    return clone;
}

bool glspv_has_capability(const struct glspv_builder *builder, uint32_t capability)
{
    for (uint32_t i = 0; i < builder->capabilities.count; i++)
        if (builder->capabilities.items[i].capability == capability)
            return true;
    return false;
}

void glspv_require_capability(struct glspv_builder *builder, uint32_t capability)
{
    struct glspv_requirement requirement = {.capability = capability, .loc = builder->state.loc};
    if (capability && !glspv_has_capability(builder, capability))
        GLSPV_PUSH(builder->ctx, builder->capabilities, requirement);
}

void glspv_require_spirv_extension(struct glspv_builder *builder, const char *name)
{
    for (uint32_t i = 0; i < builder->extensions.count; i++)
        if (strcmp(builder->extensions.items[i].extension, name) == 0)
            return;
    struct glspv_requirement requirement = {.extension = name, .loc = builder->state.loc};
    GLSPV_PUSH(builder->ctx, builder->extensions, requirement);
}

void glspv_keep_alive(struct glspv_builder *builder, glspv_id id)
{
    const struct glspv_instruction *root = glspv_get_instruction(builder, id);
    if (root->op == SpvOpFunction)
        builder->functions.items[root->function_index]->is_root = true;
    GLSPV_PUSH(builder->ctx, builder->roots, id);
}

void glspv_add_to_section(struct glspv_builder *builder, enum glspv_section section, uint32_t op,
                          struct glspv_operands operands)
{
    struct glspv_instruction *instruction = glspv_create_instruction(builder, op, 0, operands);
    GLSPV_PUSH(builder->ctx, builder->sections[section], instruction);
    glspv_keep_alive(builder, instruction->id);
    if (op == SpvOpEntryPoint)
        glspv_keep_alive(builder, instruction->operands[1]);
}

glspv_id glspv_add_spirv_global(struct glspv_builder *builder, uint32_t op, glspv_id type,
                                struct glspv_operands operands)
{
    struct glspv_instruction *global = glspv_create_instruction(builder, op, type, operands);
    global->has_result = true;
    enum glspv_section section = op == SpvOpString          ? GLSPV_SECTION_STRINGS
                                 : op == SpvOpExtInstImport ? GLSPV_SECTION_IMPORTS
                                                            : GLSPV_SECTION_GLOBALS;
    if (!type && section == GLSPV_SECTION_GLOBALS)
        global->contents = glspv_compute_type_contents(builder, global);
    GLSPV_PUSH(builder->ctx, builder->sections[section], global);
    return global->id;
}

static uint32_t mix_hash(uint32_t hash, uint32_t word)
{
    hash = (hash ^ word) * 0x9e3779b1;
    return hash ^ hash >> 15;
}

static void grow_intern_table(struct glspv_builder *builder)
{
    const glspv_id *old_table = builder->intern_table;
    uint32_t old_capacity = builder->intern_capacity;
    builder->intern_capacity *= 4;
    builder->intern_table = GLSPV_NEW(builder->ctx, glspv_id, builder->intern_capacity);
    for (uint32_t i = 0; i < old_capacity; i++) {
        if (!old_table[i])
            continue;
        const struct glspv_instruction *global = glspv_get_instruction(builder, old_table[i]);
        uint32_t hash = mix_hash(global->type << 12 ^ global->op, global->array_stride);
        for (uint32_t k = 0; k < global->operand_count; k++)
            hash = mix_hash(hash, global->operands[k]);
        while (builder->intern_table[hash & (builder->intern_capacity - 1)])
            hash++;
        builder->intern_table[hash & (builder->intern_capacity - 1)] = global->id;
    }
}

static bool has_operands(const struct glspv_instruction *global, struct glspv_operands operands)
{
    if (global->operand_count != operands.count)
        return false;
    for (uint32_t i = 0; i < operands.count; i++)
        if (((glspv_operand)glspv_is_literal(global, i) << 32 | global->operands[i]) !=
            operands.items[i])
            return false;
    return true;
}

glspv_id glspv_intern_with_stride(struct glspv_builder *builder, uint32_t op, glspv_id type,
                                  struct glspv_operands operands, uint32_t array_stride,
                                  bool *is_new)
{
    uint32_t hash = mix_hash(type << 12 ^ op, array_stride);
    for (uint32_t i = 0; i < operands.count; i++)
        hash = mix_hash(hash, (uint32_t)operands.items[i]);
    glspv_id *slot;
    for (; *(slot = &builder->intern_table[hash & (builder->intern_capacity - 1)]); hash++) {
        const struct glspv_instruction *global = glspv_get_instruction(builder, *slot);
        if (global->op == op && global->type == type && global->array_stride == array_stride &&
            has_operands(global, operands))
            return *slot;
    }
    glspv_id id = *slot = glspv_add_spirv_global(builder, op, type, operands);
    glspv_get_instruction(builder, id)->array_stride = array_stride;
    if (++builder->intern_count > builder->intern_capacity / 4) // so that few lookups probe twice
        grow_intern_table(builder);
    *is_new = true;
    return id;
}

glspv_id glspv_intern_global(struct glspv_builder *builder, uint32_t op, glspv_id type,
                             struct glspv_operands operands)
{
    return glspv_intern_with_stride(builder, op, type, operands, 0, &(bool){});
}

static glspv_id intern_text(struct glspv_builder *builder, uint32_t op, const char *text,
                            size_t length)
{
    glspv_operand buffer[16];
    struct glspv_operands operands = {buffer, 0, GLSPV_COUNT(buffer)};
    glspv_push_string(builder, &operands, text, length);
    return glspv_intern_global(builder, op, 0, operands);
}

glspv_id glspv_intern_import(struct glspv_builder *builder, const char *set)
{
    return intern_text(builder, SpvOpExtInstImport, set, strlen(set));
}

glspv_id glspv_intern_string(struct glspv_builder *builder, const char *text, size_t length)
{
    return intern_text(builder, SpvOpString, text, length);
}

// Returns false unless the decoration is one that a value carries as a bit.
static bool set_decoration_bit(struct glspv_instruction *target, glspv_operand decoration)
{
    for (uint32_t bit = 0; target->type && bit < GLSPV_COUNT(glspv_bit_decorations); bit++) {
        if (decoration == GLSPV_LITERAL(glspv_bit_decorations[bit])) {
            target->decorations |= 1 << bit;
            if (target->decorations & GLSPV_DECORATION_RESTRICT_POINTER)
                target->decorations &= ~GLSPV_DECORATION_ALIASED_POINTER;
            return true;
        }
    }
    return false;
}

static void record_local_annotation(struct glspv_builder *builder, glspv_id target,
                                    const struct glspv_instruction *instruction)
{
    struct local_annotation *annotation = GLSPV_NEW(builder->ctx, struct local_annotation, 1);
    void **slot = glspv_map_get_or_insert(builder->ctx, &builder->local_annotations, target, 0);
    *annotation = (struct local_annotation){instruction, *slot};
    *slot = annotation;
}

void glspv_add_annotation(struct glspv_builder *builder, uint32_t op,
                          struct glspv_operands operands)
{
    assert(operands.count >= 2);
    struct glspv_instruction *target = glspv_get_instruction(builder, operands.items[0]);
    if (op == SpvOpDecorate && operands.count == 2 && set_decoration_bit(target, operands.items[1]))
        return;
    struct glspv_instruction *annotation = glspv_create_instruction(builder, op, 0, operands);
    GLSPV_PUSH(builder->ctx, builder->sections[GLSPV_SECTION_DECORATIONS], annotation);
    target->is_annotated = true;
    if (target->is_local)
        record_local_annotation(builder, target->id, annotation);
    bool has_only_literals = operands.count <= GLSPV_INLINE_MASK_BITS &&
                             annotation->literal_mask == (1U << operands.count) - 2;
    for (uint32_t i = 1; !has_only_literals && i < operands.count; i++)
        if (!glspv_is_literal(annotation, i))
            glspv_keep_alive(builder, annotation->operands[i]);
}

void glspv_add_name(struct glspv_builder *builder, glspv_id target, int member, const char *name)
{
    size_t length = strlen(name);
    glspv_check_spirv_limit(builder, length < UINT32_MAX ? (uint32_t)length : UINT32_MAX,
                            MAX_STRING_LENGTH, "characters in a name");
    GLSPV_PUSH(builder->ctx, builder->names,
               ((struct glspv_name){name, (uint32_t)length, target, member}));
}

// `decoration` is one or two literals.
static GLSPV_INLINE void add_decoration(struct glspv_builder *builder, glspv_id target, int member,
                                        struct glspv_operands decoration)
{
    bool is_member = member != GLSPV_NO_MEMBER;
    glspv_operand buffer[4] = {target, GLSPV_LITERAL(member)};
    for (uint32_t i = 0; i < decoration.count; i++)
        buffer[1 + is_member + i] = decoration.items[i];
    glspv_add_annotation(builder, is_member ? SpvOpMemberDecorate : SpvOpDecorate,
                         (struct glspv_operands){buffer, 1 + is_member + decoration.count, 0});
}

void glspv_add_decoration(struct glspv_builder *builder, glspv_id target, int member,
                          uint32_t decoration)
{
    add_decoration(builder, target, member, GLSPV_OPS(GLSPV_LITERAL(decoration)));
}

void glspv_add_literal_decoration(struct glspv_builder *builder, glspv_id target, int member,
                                  uint32_t decoration, uint32_t literal)
{
    add_decoration(builder, target, member,
                   GLSPV_OPS(GLSPV_LITERAL(decoration), GLSPV_LITERAL(literal)));
}
