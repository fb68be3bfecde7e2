// Writes to the report buffer, whose layout is in <glspv/check.h>.
//
// A failing check only increments its site's count and saves the first failure's values, both in
// Private memory. The invocation flushes these pending records to the buffer when it ends. So a
// check has no atomics and no loop, which matters on drivers that execute both sides of every
// branch.
#include "translator/code/code.h"
#include "translator/instrumentation/hooks.h"
#include "translator/instrumentation/internal.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"

#define HEADER_WORD(field) (offsetof(struct glspv_report_header, field) / sizeof(uint32_t))

enum {
    HEADER_WORDS = sizeof(struct glspv_report_header) / sizeof(uint32_t),
    COUNTER_WORDS = sizeof(struct glspv_report_counter) / sizeof(uint32_t),
    RECORD_WORDS = sizeof(struct glspv_report_record) / sizeof(uint32_t),
    KIND_SHIFT = 16, // a pending record is `kind << KIND_SHIFT | word count`, then the words
};

static enum glspv_scalar get_recorded_scalar(enum glspv_scalar scalar)
{
    if (scalar != GLSPV_BOOL && glspv_get_scalar_bit_width(scalar) >= 32)
        return scalar;
    return glspv_is_float(scalar) ? GLSPV_FLOAT : glspv_is_signed(scalar) ? GLSPV_INT : GLSPV_UINT;
}

static struct glspv_operands convert_to_words(struct glspv_translator *translator,
                                              struct glspv_operands values)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_operands words = {};
    for (uint32_t i = 0; i < values.count; i++) {
        enum glspv_scalar from = glspv_get_value_scalar_type(translator, values.items[i]),
                          to = get_recorded_scalar(from);
        glspv_id value = glspv_emit_conversion(translator, values.items[i], from, to);
        uint32_t component_count =
            glspv_get_vector_size(builder, glspv_get_type_id(builder, value));
        uint32_t size = glspv_get_scalar_bit_width(to) / 32;
        for (uint32_t component = 0; component < component_count; component++) {
            glspv_id bits =
                component_count == 1 ? value : glspv_emit_extract(builder, value, component);
            if (to != GLSPV_UINT)
                bits = glspv_emit_pure(builder, SpvOpBitcast,
                                       glspv_get_numeric_type_id(translator, GLSPV_UINT, size),
                                       GLSPV_OPS(bits));
            for (uint32_t word = 0; word < size; word++)
                glspv_push_operand(builder, &words,
                                   size == 1 ? bits : glspv_emit_extract(builder, bits, word));
        }
    }
    return words;
}

glspv_id glspv_add_check_site(struct glspv_translator *translator, enum glspv_check kind,
                              const char *message, struct glspv_operands values)
{
    struct glspv_instrumentation *checks = translator->checks;
    struct glspv_check_site site = {
        .kind = kind, .loc = *translator->builder->state.loc, .message = message};
    if (!site.loc.file)
        site.loc.file = "<generated>";
    for (uint32_t i = 0; i < values.count; i++) {
        struct glspv_site_value value = {
            get_recorded_scalar(glspv_get_value_scalar_type(translator, values.items[i])),
            glspv_get_vector_size(translator->builder,
                                  glspv_get_type_id(translator->builder, values.items[i]))};
        GLSPV_PUSH(translator->ctx, site.values, value);
    }
    if (kind != GLSPV_CHECK_PRINTF && checks->pending.note_words <= glspv_count_site_words(&site))
        checks->pending.note_words = glspv_count_site_words(&site) + 1;
    assert(!checks->pending.any); // the pending arrays are sized by the site count
    GLSPV_PUSH(translator->ctx, checks->table.sites, site);
    return glspv_intern_uint(translator->builder, checks->table.sites.count - 1);
}

glspv_id glspv_call_check_helper(struct glspv_translator *translator,
                                 struct glspv_helper_function check, glspv_id result,
                                 enum glspv_check kind, const char *message,
                                 struct glspv_operands values)
{
    struct glspv_operands arguments =
        GLSPV_OPS(glspv_add_check_site(translator, kind, message, values));
    glspv_push_operands(translator->builder, &arguments, values);
    return glspv_call_helper(translator, check, result, arguments);
}

static void declare_pending(struct glspv_translator *translator)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_instrumentation *checks = translator->checks;
    if (checks->pending.any)
        return;
    uint32_t sites = checks->table.sites.count;
    glspv_id word = glspv_get_uint_type_id(translator);
    glspv_id notes = glspv_intern_array_type(
        builder, word, glspv_intern_uint(builder, sites * checks->pending.note_words), 0);
    checks->pending.any =
        glspv_declare_private_variable(translator, "glspv_failed", glspv_intern_bool_type(builder));
    checks->pending.counts = glspv_declare_private_variable(
        translator, "glspv_failures",
        glspv_intern_array_type(builder, word, glspv_intern_uint(builder, sites), 0));
    checks->pending.notes =
        glspv_declare_global_variable(translator, SpvStorageClassPrivate, notes, 0);
    glspv_emit_debug_name(translator, checks->pending.notes, GLSPV_NO_MEMBER, "glspv_notes");
}

static glspv_id get_pending_record_offset(struct glspv_translator *translator, glspv_id site)
{
    return glspv_emit_arithmetic(
        translator, SpvOpIMul, site,
        glspv_intern_uint(translator->builder, translator->checks->pending.note_words));
}

static struct glspv_operands get_value_parameters(const struct glspv_helper_function *helper)
{
    return (struct glspv_operands){helper->parameters.items + 1, helper->parameters.count - 1, 0};
}

// `void note(uint site, values...)`, for the check kind in `variant`.
static glspv_id emit_record_failure_body(struct glspv_translator *translator,
                                         const struct glspv_helper_function *helper)
{
    struct glspv_builder *builder = translator->builder;
    declare_pending(translator);
    glspv_id counts = translator->checks->pending.counts, notes = translator->checks->pending.notes;
    glspv_id site = helper->parameters.items[0];
    glspv_id count = glspv_load_variable(translator, counts, site);
    glspv_store_variable(translator, counts, site, glspv_emit_add_constant(translator, count, 1));
    glspv_begin_if(
        builder,
        glspv_emit_predicate(translator, SpvOpIEqual, count, glspv_intern_uint(builder, 0)), 0);
    glspv_store_variable(translator, translator->checks->pending.any, 0,
                         glspv_intern_bool(builder, true));
    struct glspv_operands words = convert_to_words(translator, get_value_parameters(helper));
    glspv_id note = get_pending_record_offset(translator, site);
    glspv_store_variable(translator, notes, note,
                         glspv_intern_uint(builder, helper->variant << KIND_SHIFT | words.count));
    for (uint32_t i = 0; i < words.count; i++)
        glspv_store_variable(translator, notes, glspv_emit_add_constant(translator, note, 1 + i),
                             words.items[i]);
    glspv_end_if(builder);
    return 0;
}

void glspv_record_failure_if(struct glspv_translator *translator,
                             const struct glspv_helper_function *check, enum glspv_check kind,
                             glspv_id failed)
{
    struct glspv_helper_function note = {
        .name = "glspv_note", .body = emit_record_failure_body, .variant = kind};
    glspv_begin_if(translator->builder, failed, 0);
    glspv_call_helper(translator, note, 0, check->parameters);
    glspv_end_if(translator->builder);
}

void glspv_report_failure_if(struct glspv_translator *translator, glspv_id failed,
                             enum glspv_check kind, const char *message,
                             struct glspv_operands values)
{
    struct glspv_helper_function note = {
        .name = "glspv_note", .body = emit_record_failure_body, .variant = kind};
    glspv_begin_if(translator->builder, failed, 0);
    glspv_call_check_helper(translator, note, 0, kind, message, values);
    glspv_end_if(translator->builder);
}

static struct glspv_lvalue get_report_array(struct glspv_translator *translator)
{
    return glspv_get_word_buffer(translator, &translator->checks->report, "glspv_report",
                                 translator->checks->options.report_binding, 0);
}

static glspv_id emit_report_length(struct glspv_translator *translator)
{
    struct glspv_lvalue words = get_report_array(translator);
    return glspv_emit_array_length(translator, &words);
}

static glspv_id emit_report_pointer(struct glspv_translator *translator, glspv_id index)
{
    struct glspv_lvalue word = get_report_array(translator);
    glspv_select_element(translator, &word, index);
    return glspv_emit_lvalue_pointer(translator, word);
}

// Emits the relaxed atomic `op` on word `index` of the report. The operands `rest` follow the
// semantics.
static glspv_id emit_report_atomic(struct glspv_translator *translator, uint32_t op, glspv_id index,
                                   struct glspv_operands rest)
{
    glspv_id pointer = emit_report_pointer(translator, index);
    glspv_id scope = glspv_get_device_scope(translator);
    struct glspv_operands operands =
        GLSPV_OPS(pointer, scope, glspv_intern_uint(translator->builder, 0));
    glspv_push_operands(translator->builder, &operands, rest);
    return glspv_emit_effect(translator->builder, op, glspv_get_uint_type_id(translator), operands);
}

static glspv_id add_to_header(struct glspv_translator *translator, uint32_t word, glspv_id addend)
{
    return emit_report_atomic(translator, SpvOpAtomicIAdd,
                              glspv_intern_uint(translator->builder, word), GLSPV_OPS(addend));
}

// Opens an `if` whose condition is that the invocation may report and the buffer can contain its
// header.
static void begin_reporting(struct glspv_translator *translator)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id length = emit_report_length(translator);
    glspv_id can_report = glspv_emit_predicate(translator, SpvOpUGreaterThanEqual, length,
                                               glspv_intern_uint(builder, HEADER_WORDS));
    can_report = glspv_combine_guards(translator, can_report, glspv_get_write_guard(translator));
    if (translator->unit->stage == GLSPV_STAGE_FRAGMENT)
        can_report =
            glspv_combine_guards(translator, can_report,
                                 glspv_emit_arithmetic(translator, SpvOpLogicalNot,
                                                       glspv_emit_is_helper(translator), 0));
    glspv_begin_if(builder, can_report, 0);
    glspv_id version = glspv_intern_uint(builder, GLSPV_REPORT_VERSION);
    emit_report_atomic(translator, SpvOpAtomicExchange,
                       glspv_intern_uint(builder, HEADER_WORD(version)), GLSPV_OPS(version));
}

// Returns the words of `struct glspv_report_record.invocation`, omitting those that the stage does
// not use.
static struct glspv_operands emit_invocation_words(struct glspv_translator *translator)
{
    struct glspv_operands ids = {};
    const struct glspv_type *number = glspv_get_scalar_type(GLSPV_INT),
                            *triple = glspv_get_vector_type(GLSPV_UINT, 3);
    enum glspv_stage stage = translator->unit->stage;
#define READ(builtin, name, type)                                                                  \
    glspv_read_builtin(translator, GLSPV_BUILTIN_##builtin, name, type)
    if (stage == GLSPV_STAGE_VERTEX) {
        glspv_push_operand(translator->builder, &ids,
                           translator->vulkan ? READ(VERTEX_INDEX, "gl_VertexIndex", number)
                                              : READ(VERTEX_ID, "gl_VertexID", number));
        glspv_push_operand(translator->builder, &ids,
                           translator->vulkan ? READ(INSTANCE_INDEX, "gl_InstanceIndex", number)
                                              : READ(INSTANCE_ID, "gl_InstanceID", number));
    } else if (glspv_get_stage_group(translator) == GLSPV_STAGES_VERTEX) {
        glspv_push_operand(translator->builder, &ids, READ(PRIMITIVE_ID, "gl_PrimitiveID", number));
        glspv_push_operand(translator->builder, &ids,
                           stage == GLSPV_STAGE_TESS_EVALUATION
                               ? glspv_resize_vector(translator,
                                                     READ(TESS_COORD, "gl_TessCoord",
                                                          glspv_get_vector_type(GLSPV_FLOAT, 3)),
                                                     2)
                               : READ(INVOCATION_ID, "gl_InvocationID", number));
    } else if (stage == GLSPV_STAGE_FRAGMENT) {
        glspv_id coord = READ(FRAG_COORD, "gl_FragCoord", glspv_get_vector_type(GLSPV_FLOAT, 4));
        glspv_push_operand(translator->builder, &ids,
                           glspv_emit_conversion(translator,
                                                 glspv_resize_vector(translator, coord, 2),
                                                 GLSPV_FLOAT, GLSPV_UINT));
    } else {
        glspv_push_operand(translator->builder, &ids,
                           glspv_get_stage_group(translator) == GLSPV_STAGES_WORKGROUP
                               ? READ(GLOBAL_INVOCATION_ID, "gl_GlobalInvocationID", triple)
                               : READ(LAUNCH_ID, "gl_LaunchIDEXT", triple));
    }
#undef READ
    return convert_to_words(translator, ids);
}

static void write_words(struct glspv_translator *translator, glspv_id offset,
                        struct glspv_operands words)
{
    for (uint32_t i = 0; i < words.count; i++)
        glspv_store_variable(
            translator,
            emit_report_pointer(translator, glspv_emit_add_constant(translator, offset, i)), 0,
            words.items[i]);
}

// Allocates a record, and opens an `if` on success. Returns the word offset of the record's values.
// Once the buffer is full, `used` is not incremented, so that it never wraps.
static glspv_id begin_record(struct glspv_translator *translator, glspv_id site, glspv_id kind,
                             glspv_id value_words)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id size = glspv_emit_add_constant(translator, value_words, RECORD_WORDS);
    glspv_id capacity = glspv_emit_add_constant(translator, emit_report_length(translator),
                                                (uint32_t)-HEADER_WORDS);
    glspv_id used = emit_report_atomic(translator, SpvOpAtomicLoad,
                                       glspv_intern_uint(builder, HEADER_WORD(used)), GLSPV_NO_OPS);
    glspv_begin_if(builder, glspv_emit_predicate(translator, SpvOpULessThan, used, capacity), 0);
    used =
        glspv_end_if_with_value(builder, add_to_header(translator, HEADER_WORD(used), size), used);

    glspv_begin_if(builder,
                   glspv_emit_predicate(translator, SpvOpULessThanEqual,
                                        glspv_emit_arithmetic(translator, SpvOpIAdd, used, size),
                                        capacity),
                   0);
    glspv_id shader = glspv_intern_uint(builder, translator->checks->table.shader);
    struct glspv_operands head =
        GLSPV_OPS(size, shader, site, kind, glspv_intern_uint(builder, translator->unit->stage));
    glspv_push_operands(builder, &head, emit_invocation_words(translator));
    write_words(translator, glspv_emit_add_constant(translator, used, HEADER_WORDS), head);
    return glspv_emit_add_constant(translator, used, HEADER_WORDS + RECORD_WORDS);
}

// Adds `failures` to the counter of `site`, found by linear probing. Returns whether to write a
// record.
static glspv_id count_failures(struct glspv_translator *translator, glspv_id site,
                               glspv_id failures)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id zero = glspv_intern_uint(builder, 0), one = glspv_intern_uint(builder, 1);
    glspv_id key = glspv_emit_add_constant(translator, site, translator->checks->table.shader);
    glspv_id counters = glspv_intern_uint(builder, GLSPV_REPORT_COUNTERS);
    glspv_id found = glspv_add_local_variable(builder, glspv_get_uint_type_id(translator), 0);
    glspv_write_variable(builder, found, zero);

    struct glspv_counted_loop probe = glspv_begin_counted_loop(builder, counters);
    glspv_id slot = glspv_emit_arithmetic(
        translator, SpvOpUMod, glspv_emit_arithmetic(translator, SpvOpIAdd, key, probe.index),
        counters);
    slot = glspv_emit_add_constant(translator,
                                   glspv_emit_arithmetic(translator, SpvOpIMul, slot,
                                                         glspv_intern_uint(builder, COUNTER_WORDS)),
                                   HEADER_WORD(counters));
    glspv_id owner = emit_report_atomic(translator, SpvOpAtomicCompareExchange, slot,
                                        GLSPV_OPS(zero, key, zero));
    glspv_id was_free = glspv_emit_predicate(translator, SpvOpIEqual, owner, zero);
    glspv_begin_if(builder,
                   glspv_emit_arithmetic(translator, SpvOpLogicalOr, was_free,
                                         glspv_emit_predicate(translator, SpvOpIEqual, owner, key)),
                   0);
    glspv_write_variable(builder, found, slot);
    glspv_emit_break(builder);
    glspv_end_if(builder);
    glspv_end_counted_loop(builder, probe);

    slot = glspv_read_variable(builder, found);
    glspv_begin_if(builder, glspv_emit_predicate(translator, SpvOpINotEqual, slot, zero), 0);
    emit_report_atomic(translator, SpvOpAtomicIAdd, glspv_emit_add_constant(translator, slot, 1),
                       GLSPV_OPS(failures));
    glspv_id earlier = emit_report_atomic(
        translator, SpvOpAtomicIAdd, glspv_emit_add_constant(translator, slot, 2), GLSPV_OPS(one));
    glspv_id records = glspv_emit_predicate(
        translator, SpvOpULessThan, earlier,
        glspv_intern_uint(builder, translator->checks->options.reports_per_site));
    glspv_begin_else(builder);
    add_to_header(translator, HEADER_WORD(lost), failures);
    return glspv_end_if_with_value(builder, records, glspv_intern_bool(builder, false));
}

static void write_pending_record(struct glspv_translator *translator, glspv_id site)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id notes = translator->checks->pending.notes,
             note = get_pending_record_offset(translator, site);
    glspv_id head = glspv_load_variable(translator, notes, note);
    glspv_id kind = glspv_emit_arithmetic(translator, SpvOpShiftRightLogical, head,
                                          glspv_intern_uint(builder, KIND_SHIFT));
    glspv_id words = glspv_emit_arithmetic(translator, SpvOpBitwiseAnd, head,
                                           glspv_intern_uint(builder, (1 << KIND_SHIFT) - 1));
    glspv_id offset = begin_record(translator, site, kind, words);
    struct glspv_counted_loop word = glspv_begin_counted_loop(builder, words);
    glspv_id value = glspv_load_variable(
        translator, notes,
        glspv_emit_arithmetic(translator, SpvOpIAdd, glspv_emit_add_constant(translator, note, 1),
                              word.index));
    write_words(translator, glspv_emit_arithmetic(translator, SpvOpIAdd, offset, word.index),
                GLSPV_OPS(value));
    glspv_end_counted_loop(builder, word);
    glspv_end_if(builder);
}

static glspv_id emit_flush_body(struct glspv_translator *translator,
                                const struct glspv_helper_function *helper)
{
    (void)helper;
    struct glspv_builder *builder = translator->builder;
    struct glspv_instrumentation *checks = translator->checks;
    if (!checks->pending.note_words)
        return 0;
    declare_pending(translator);
    glspv_id zero = glspv_intern_uint(builder, 0);
    glspv_begin_if(builder, glspv_load_variable(translator, checks->pending.any, 0), 0);
    glspv_store_variable(translator, checks->pending.any, 0, glspv_intern_bool(builder, false));
    begin_reporting(translator);
    struct glspv_counted_loop site =
        glspv_begin_counted_loop(builder, glspv_intern_uint(builder, checks->table.sites.count));
    glspv_id failures = glspv_load_variable(translator, checks->pending.counts, site.index);
    glspv_begin_if(builder, glspv_emit_predicate(translator, SpvOpINotEqual, failures, zero), 0);
    glspv_store_variable(translator, checks->pending.counts, site.index, zero);
    glspv_begin_if(builder, count_failures(translator, site.index, failures), 0);
    write_pending_record(translator, site.index);
    glspv_end_if(builder);
    glspv_end_if(builder);
    glspv_end_counted_loop(builder, site);
    glspv_end_if(builder);
    glspv_end_if(builder);
    return 0;
}

void glspv_instrument_exit(struct glspv_translator *translator)
{
    if (translator->reports)
        glspv_call_helper(
            translator,
            (struct glspv_helper_function){.name = "glspv_flush", .body = emit_flush_body}, 0,
            GLSPV_NO_OPS);
}

// `void emit_print_body(uint site, values...)`
static glspv_id emit_print_body(struct glspv_translator *translator,
                                const struct glspv_helper_function *helper)
{
    struct glspv_builder *builder = translator->builder;
    begin_reporting(translator);
    struct glspv_operands words = convert_to_words(translator, get_value_parameters(helper));
    glspv_id kind = glspv_intern_uint(builder, GLSPV_CHECK_PRINTF);
    write_words(translator,
                begin_record(translator, helper->parameters.items[0], kind,
                             glspv_intern_uint(builder, words.count)),
                words);
    glspv_begin_else(builder);
    add_to_header(translator, HEADER_WORD(lost), glspv_intern_uint(builder, 1));
    glspv_end_if(builder);
    glspv_end_if(builder);
    return 0;
}

glspv_id glspv_print_to_report(struct glspv_translator *translator, const struct glspv_node *node)
{
    const struct glspv_node *format = node->child_count ? node->children[0] : nullptr;
    if (!format || format->kind != GLSPV_NODE_STRING)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "the first argument of debugPrintfEXT must be a format string");
    for (uint32_t i = 1; i < node->child_count; i++) {
        const struct glspv_type *type = node->children[i]->type;
        if (type->kind != GLSPV_TYPE_SCALAR && type->kind != GLSPV_TYPE_VECTOR)
            glspv_raise_error(translator->ctx, translator->builder->state.loc,
                              "the report buffer cannot print a value of type '%s'",
                              glspv_get_type_name(translator->ctx, type));
    }
    struct glspv_helper_function helper = {.name = "glspv_print", .body = emit_print_body};
    glspv_call_check_helper(translator, helper, 0, GLSPV_CHECK_PRINTF, format->string,
                            glspv_translate_operands(translator, node, 1));
    return 0;
}
