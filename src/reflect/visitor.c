#include "reflect/visitor.h"

#include "reflect/schema.h"

#include <stdio.h>

enum { JSON_FORMAT_VERSION = 1 };

static void visit_string(const struct glspv_reflection_visitor *visitor, const char *key,
                         const char *text)
{
    if (text)
        visitor->add_string(visitor->user, key, text);
}

static void visit_stage_mask(const struct glspv_reflection_visitor *visitor, const char *key,
                             uint32_t mask)
{
    visitor->open_container(visitor->user, key, true);
    for (int stage = GLSPV_STAGE_VERTEX; stage < GLSPV_STAGE_COUNT; stage++)
        if (mask >> stage & 1)
            visit_string(visitor, nullptr, glspv_stage_extension((enum glspv_stage)stage));
    visitor->close_container(visitor->user, true);
}

static int64_t read_number(const struct glspv_field *field, const uint32_t *word)
{
    return field->value_type == GLSPV_VALUE_SIGNED ? (int64_t)(int32_t)*word : (int64_t)*word;
}

// A single negative number is omitted.
static void visit_numbers(const struct glspv_reflection_visitor *visitor,
                          const struct glspv_field *field, const uint32_t *words)
{
    if (field->size == sizeof *words) {
        if (read_number(field, words) >= 0)
            visitor->add_number(visitor->user, field->key, read_number(field, words));
        return;
    }
    visitor->open_container(visitor->user, field->key, true);
    for (size_t i = 0; i < field->size / sizeof *words; i++)
        visitor->add_number(visitor->user, nullptr, read_number(field, &words[i]));
    visitor->close_container(visitor->user, true);
}

static void visit_value(const struct glspv_reflection_visitor *visitor,
                        const struct glspv_field *field, const void *member)
{
    switch (field->value_type) {
    case GLSPV_VALUE_UNSIGNED:
    case GLSPV_VALUE_SIGNED:
        visit_numbers(visitor, field, member);
        break;
    case GLSPV_VALUE_BOOL: // false is omitted, except in a nested object
        if (*(const bool *)member || (field->group && field->group->key))
            visitor->add_bool(visitor->user, field->key, *(const bool *)member);
        break;
    case GLSPV_VALUE_ENUM: {
        const struct glspv_enumerator *enumerator =
            glspv_find_enumerator(field, *(const uint32_t *)member);
        visit_string(visitor, field->key, enumerator ? enumerator->name : nullptr);
        break;
    }
    case GLSPV_VALUE_STAGE:
        visit_string(visitor, field->key, glspv_stage_extension(*(const enum glspv_stage *)member));
        break;
    case GLSPV_VALUE_STAGE_MASK:
        visit_stage_mask(visitor, field->key, *(const uint32_t *)member);
        break;
    case GLSPV_VALUE_BITS: { // as a string, since many JSON readers round a 64-bit number
        char text[sizeof "0x" + 2 * sizeof(uint64_t)];
        snprintf(text, sizeof text, "0x%llx", (unsigned long long)*(const uint64_t *)member);
        visit_string(visitor, field->key, text);
        break;
    }
    }
}

static void visit_object(const struct glspv_reflection_visitor *visitor, const char *key,
                         const struct glspv_schema *record, const void *object);

static void visit_field(const struct glspv_reflection_visitor *visitor,
                        const struct glspv_field *field, const void *object)
{
    if (field->kind == GLSPV_FIELD_INLINE) {
        visit_value(visitor, field, (const char *)object + field->offset);
        return;
    }
    if (field->kind == GLSPV_FIELD_COUNT)
        return;
    const void *target = glspv_get_field_pointer(field, object);
    if (field->kind == GLSPV_FIELD_LIST) {
        visitor->open_container(visitor->user, field->key, true);
        for (size_t i = 0; i < glspv_get_field_length(field, object); i++)
            visit_object(visitor, nullptr, field->record, ((const void *const *)target)[i]);
        visitor->close_container(visitor->user, true);
    } else if (target && field->kind == GLSPV_FIELD_ARRAY) {
        visitor->add_hex_string(visitor->user, field->key, target,
                                field->size * glspv_get_field_length(field, object));
    } else if (target) {
        visit_object(visitor, field->key, field->record, target);
    }
}

static void visit_fields(const struct glspv_reflection_visitor *visitor,
                         const struct glspv_schema *record, const void *object)
{
    const struct glspv_field *end = record->fields + record->count;
    for (const struct glspv_field *field = record->fields; field < end; field++) {
        const struct glspv_field_group *group = field->group;
        if (group && !group->is_present(object))
            continue;
        bool is_nested = group && group->key;
        if (is_nested && (field == record->fields || field[-1].group != group))
            visitor->open_container(visitor->user, group->key, false);
        visit_field(visitor, field, object);
        if (is_nested && (field + 1 == end || field[1].group != group))
            visitor->close_container(visitor->user, false);
    }
}

// Without a `record`, `object` is a string.
static void visit_object(const struct glspv_reflection_visitor *visitor, const char *key,
                         const struct glspv_schema *record, const void *object)
{
    if (!record) {
        visit_string(visitor, key, object);
        return;
    }
    visitor->open_container(visitor->user, key, false);
    visit_fields(visitor, record, object);
    visitor->close_container(visitor->user, false);
}

void glspv_visit_reflection(const struct glspv_reflection_visitor *visitor, const char *key,
                            const struct glspv_reflection *reflection)
{
    visitor->open_container(visitor->user, key, false);
    visitor->add_number(visitor->user, "version", JSON_FORMAT_VERSION);
    visit_fields(visitor, &glspv_reflection_record, reflection);
    visitor->close_container(visitor->user, false);
}
