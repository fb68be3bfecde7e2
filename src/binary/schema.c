// The schemas of the result structs that enclose the reflection, and schema-driven deep copying.
// Each member added to one of these structs needs an entry.
#include "binary/schema.h"

#include "reflect/schema_macros.h"

// clang-format off
#define T struct glspv_module
static const struct glspv_field module_fields[] = {
    VALUE(stage, STAGE),
    COUNT(word_count),
    ARRAY(words, word_count, uint32_t),
    COUNT(text_length),
    ARRAY(text, text_length, char),
    LIST(features, feature_count, nullptr),
    LIST(extensions, extension_count, nullptr),
    OPTIONAL(check_table, nullptr),
};
static const struct glspv_schema module = RECORD(module_fields);
ENDS_WITH(check_table);
#undef T

static const struct glspv_schema diagnostic;

// A diagnostic is never serialized, so only its pointers need entries.
#define T struct glspv_diagnostic
static const struct glspv_field diagnostic_fields[] = {
    OPTIONAL(file, nullptr),
    STRING(message),
    OPTIONAL(source_line, nullptr),
    OPTIONAL(included_from, &diagnostic),
    OPTIONAL(warning_name, nullptr),
    LIST(notes, note_count, &diagnostic),
    OPTIONAL(physical_file, nullptr),
};
static const struct glspv_schema diagnostic = RECORD(diagnostic_fields);
ENDS_WITH(physical_file);
#undef T

#define T struct glspv_result
static const struct glspv_field program_fields[] = {
    LIST(modules, module_count, &module),
    OPTIONAL(reflection, &glspv_reflection_record),
};
const struct glspv_schema glspv_program_schema = RECORD(program_fields);
#undef T

#define T struct glspv_result
static const struct glspv_field result_fields[] = {
    LIST(modules, module_count, &module),
    OPTIONAL(reflection, &glspv_reflection_record),
    LIST(diagnostics, diagnostic_count, &diagnostic),
    STRING(log),
    LIST(includes, include_count, nullptr),
    VALUE(linked, BOOL),
};
const struct glspv_schema glspv_result_schema = RECORD(result_fields);
ENDS_WITH(linked);
#undef T

// clang-format on

static size_t align_size(size_t size)
{
    return size + -size % sizeof(uint64_t);
}

static size_t get_object_size(const struct glspv_schema *record, const void *object)
{
    return record ? record->size : strlen(object);
}

// Returns the size of the data that the pointer `field` references directly.
static size_t get_target_size(const struct glspv_field *field, const void *object)
{
    if (field->kind == GLSPV_FIELD_OBJECT)
        return get_object_size(field->record, glspv_get_field_pointer(field, object));
    size_t item = field->kind == GLSPV_FIELD_LIST ? sizeof(void *) : field->size;
    return item * glspv_get_field_length(field, object);
}

static const void *get_field_target(const struct glspv_field *field, const void *object)
{
    bool is_inline = field->kind == GLSPV_FIELD_INLINE || field->kind == GLSPV_FIELD_COUNT;
    return is_inline ? nullptr : glspv_get_field_pointer(field, object);
}

// Every copy is followed by a zero byte, which terminates a string.
static size_t get_allocation_size(size_t size)
{
    return align_size(size + 1);
}

size_t glspv_compute_deep_copy_size(const struct glspv_schema *record, const void *object)
{
    size_t total = 0;
    for (uint32_t i = 0; record && i < record->count; i++) {
        const struct glspv_field *field = &record->fields[i];
        const void *target = get_field_target(field, object);
        if (!target)
            continue;
        total += get_allocation_size(get_target_size(field, object));
        if (field->kind == GLSPV_FIELD_OBJECT)
            total += glspv_compute_deep_copy_size(field->record, target);
        for (size_t k = 0;
             field->kind == GLSPV_FIELD_LIST && k < glspv_get_field_length(field, object); k++) {
            const void *item = ((const void *const *)target)[k];
            total += get_allocation_size(get_object_size(field->record, item)) +
                     glspv_compute_deep_copy_size(field->record, item);
        }
    }
    return total;
}

static void *copy_bytes(const void *bytes, size_t size, char **memory)
{
    void *copy = memcpy(*memory, bytes, size);
    *memory += get_allocation_size(size);
    return copy;
}

void glspv_deep_copy_fields(const struct glspv_schema *record, void *object, char **memory)
{
    for (uint32_t i = 0; record && i < record->count; i++) {
        const struct glspv_field *field = &record->fields[i];
        const void *target = get_field_target(field, object);
        if (!target)
            continue;
        void *copy = copy_bytes(target, get_target_size(field, object), memory);
        memcpy((char *)object + field->offset, (const void *)&copy, sizeof copy);
        if (field->kind == GLSPV_FIELD_OBJECT)
            glspv_deep_copy_fields(field->record, copy, memory);
        for (size_t k = 0;
             field->kind == GLSPV_FIELD_LIST && k < glspv_get_field_length(field, object); k++) {
            void **item = (void **)copy + k;
            *item = copy_bytes(*item, get_object_size(field->record, *item), memory);
            glspv_deep_copy_fields(field->record, *item, memory);
        }
    }
}
