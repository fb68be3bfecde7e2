// The program binary: a header, the caller's key, and then the result, laid out by the schemas of
// schema.c and reflect/schema.c. Numbers are in the host's byte order, as a module's words are.
//
//     record   its count of fields, then each of them
//     string   its length, then its bytes
//     list     its items; an earlier field has their count, as for an array
//     pointer  where it may be NULL: 0, or 1 and then what it points to
#include "binary/programs.h"
#include "binary/schema.h"

enum { FORMAT_VERSION = 1 };

static const char magic[8] = {'g', 'l', 's', 'p', 'v', 'p', 'r', 'g'};

struct header {
    char magic[sizeof magic];
    uint32_t version;
    uint32_t size;     // of the data after the header
    uint64_t checksum; // of the data after the header
};

// FNV-1a. It detects accidental corruption; the reader's validation handles malicious input.
static uint64_t compute_checksum(const uint8_t *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3;
    return hash;
}

// If `bytes` is NULL, the writer only computes `size`.
struct writer {
    uint8_t *bytes;
    size_t size;
};

static void write_bytes(struct writer *writer, const void *bytes, size_t size)
{
    if (writer->bytes && size)
        memcpy(writer->bytes + writer->size, bytes, size);
    writer->size += size;
}

// A binary's size fits in 32 bits, so every `count` in it does too.
static void write_count(struct writer *writer, size_t count)
{
    write_bytes(writer, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
}

static void write_object(struct writer *writer, const struct glspv_schema *record,
                         const void *object);

static void write_pointer(struct writer *writer, const struct glspv_field *field,
                          const void *object)
{
    const void *target = glspv_get_field_pointer(field, object);
    if (field->optional)
        write_count(writer, target != nullptr);
    if (!target)
        return;
    if (field->kind == GLSPV_FIELD_OBJECT)
        write_object(writer, field->record, target);
    else if (field->kind == GLSPV_FIELD_ARRAY)
        write_bytes(writer, target, field->size * glspv_get_field_length(field, object));
    else
        for (size_t i = 0; i < glspv_get_field_length(field, object); i++)
            write_object(writer, field->record, ((const void *const *)target)[i]);
}

static void write_object(struct writer *writer, const struct glspv_schema *record,
                         const void *object)
{
    write_count(writer, record ? record->count : strlen(object));
    if (!record)
        write_bytes(writer, object, strlen(object));
    for (uint32_t i = 0; record && i < record->count; i++) {
        const struct glspv_field *field = &record->fields[i];
        const void *member = (const char *)object + field->offset;
        if (field->kind == GLSPV_FIELD_INLINE)
            write_bytes(writer, member, field->size);
        else if (field->kind == GLSPV_FIELD_COUNT)
            write_count(writer, *(const size_t *)member);
        else
            write_pointer(writer, field, object);
    }
}

static size_t write_body(struct writer writer, const struct glspv_result *result, const char *key)
{
    write_object(&writer, nullptr, key ? key : "");
    write_object(&writer, &glspv_program_schema, result);
    return writer.size;
}

size_t glspv_save_program(const struct glspv_result *result, const char *key, void *buffer,
                          size_t capacity)
{
    if (!result || result->status != GLSPV_OK)
        return 0;
    struct header header = {.version = FORMAT_VERSION};
    size_t size = write_body((struct writer){}, result, key);
    if (size > UINT32_MAX - sizeof header)
        return 0;
    if (buffer && capacity >= sizeof header + size) {
        uint8_t *body = (uint8_t *)buffer + sizeof header;
        write_body((struct writer){.bytes = body}, result, key);
        memcpy(header.magic, magic, sizeof magic);
        header.size = (uint32_t)size;
        header.checksum = compute_checksum(body, size);
        memcpy(buffer, &header, sizeof header);
    }
    return sizeof header + size;
}

struct reader {
    struct glspv_context *ctx;
    const uint8_t *next;
    size_t remaining_size;
};

static void require_valid(const struct reader *reader, bool is_valid)
{
    if (!is_valid)
        glspv_fail_with_status(reader->ctx, GLSPV_ERROR_BINARY, "the program binary is corrupt");
}

static const void *consume_items(struct reader *reader, size_t count, size_t item_size)
{
    require_valid(reader, count <= reader->remaining_size / item_size);
    const uint8_t *bytes = reader->next;
    reader->next += count * item_size;
    reader->remaining_size -= count * item_size;
    return bytes;
}

static uint32_t read_count(struct reader *reader)
{
    uint32_t count = 0;
    memcpy(&count, consume_items(reader, 1, sizeof count), sizeof count);
    return count;
}

static void *read_object(struct reader *reader, const struct glspv_schema *record);

static void *read_pointer(struct reader *reader, const struct glspv_field *field,
                          const void *object)
{
    if (field->optional && !read_count(reader))
        return nullptr;
    if (field->kind == GLSPV_FIELD_OBJECT)
        return read_object(reader, field->record);
    size_t count = glspv_get_field_length(field, object);
    if (field->kind == GLSPV_FIELD_ARRAY)
        return glspv_copy_bytes(reader->ctx, consume_items(reader, count, field->size),
                                count * field->size);
    require_valid(reader, count <= reader->remaining_size);
    void **items = GLSPV_NEW(reader->ctx, void *, count);
    for (size_t i = 0; i < count; i++)
        items[i] = read_object(reader, field->record);
    return (void *)items;
}

static void read_inline_field(struct reader *reader, const struct glspv_field *field, void *member)
{
    memcpy(member, consume_items(reader, 1, field->size), field->size);
    if (field->value_type == GLSPV_VALUE_BOOL)
        require_valid(reader, *(uint8_t *)member <= 1);
    else if (field->value_type == GLSPV_VALUE_STAGE)
        require_valid(reader, *(uint32_t *)member < GLSPV_STAGE_COUNT);
    else if (field->value_type == GLSPV_VALUE_ENUM)
        require_valid(reader, glspv_find_enumerator(field, *(uint32_t *)member));
}

// Returns whether a serialized record may end before `field`, as in a binary of an earlier release.
static bool is_field_omittable(const struct glspv_field *field, const void *object)
{
    if (field->kind == GLSPV_FIELD_OBJECT)
        return field->optional;
    return field->kind != GLSPV_FIELD_LIST || !glspv_get_field_length(field, object);
}

static void *read_object(struct reader *reader, const struct glspv_schema *record)
{
    uint32_t count = read_count(reader);
    if (!record)
        return glspv_copy_bytes(reader->ctx, consume_items(reader, count, 1), count);
    if (count > record->count)
        glspv_fail_with_status(reader->ctx, GLSPV_ERROR_BINARY,
                               "the program binary is from a later release of glspv");
    char *object = glspv_alloc(reader->ctx, record->size);
    for (uint32_t i = 0; i < record->count; i++) {
        const struct glspv_field *field = &record->fields[i];
        void *member = object + field->offset;
        if (i >= count && field->value_type == GLSPV_VALUE_SIGNED)
            memset(member, 0xff, field->size); // -1
        else if (i >= count)
            require_valid(reader, is_field_omittable(field, object));
        else if (field->kind == GLSPV_FIELD_INLINE)
            read_inline_field(reader, field, member);
        else if (field->kind == GLSPV_FIELD_COUNT)
            *(size_t *)member = read_count(reader);
        else
            memcpy(member, (const void *)&(void *){read_pointer(reader, field, object)},
                   sizeof(void *));
    }
    return object;
}

static bool is_valid_index(int32_t index, size_t count)
{
    return index == -1 || (index >= 0 && (size_t)index < count);
}

static void check_resources(const struct reader *reader, const struct glspv_reflection *reflection,
                            const struct glspv_resource *const *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        require_valid(reader,
                      is_valid_index(list[i]->block, reflection->block_count) &&
                          is_valid_index(list[i]->descriptor, reflection->descriptor_count));
}

static bool is_present_index(int32_t index, size_t count)
{
    return index != -1 && is_valid_index(index, count);
}

// A type contains only earlier types, so that a recursive walk terminates.
static void check_type_tree(const struct reader *reader, const struct glspv_reflection *reflection)
{
    for (size_t i = 0; i < reflection->type_count; i++) {
        const struct glspv_reflected_type *type = reflection->types[i];
        if (type->kind == GLSPV_CLASS_REFERENCE)
            require_valid(reader, is_present_index(type->element, reflection->type_count));
        else if (type->kind == GLSPV_CLASS_ARRAY || type->element != -1)
            require_valid(reader, is_present_index(type->element, i));
        for (size_t m = 0; m < type->member_count; m++)
            require_valid(reader, is_present_index(type->members[m]->type, i));
    }
    for (size_t i = 0; i < reflection->variable_count; i++)
        require_valid(
            reader,
            is_present_index(reflection->variables[i]->type, reflection->type_count) &&
                is_valid_index(reflection->variables[i]->descriptor, reflection->descriptor_count));
}

// Validates the indices in `reflection`, since callers use them without bounds checks.
static void check_reflection(const struct reader *reader, const struct glspv_reflection *reflection)
{
    for (size_t i = 0; i < reflection->block_count; i++)
        require_valid(reader, is_valid_index(reflection->blocks[i]->descriptor,
                                             reflection->descriptor_count));
    require_valid(reader, is_valid_index(reflection->default_block, reflection->block_count));
    check_resources(reader, reflection, reflection->uniforms, reflection->uniform_count);
    check_resources(reader, reflection, reflection->subroutine_uniforms,
                    reflection->subroutine_uniform_count);
    check_resources(reader, reflection, reflection->buffer_variables,
                    reflection->buffer_variable_count);
    check_resources(reader, reflection, reflection->inputs, reflection->input_count);
    check_resources(reader, reflection, reflection->outputs, reflection->output_count);
    check_resources(reader, reflection, reflection->feedback_varyings,
                    reflection->feedback_varying_count);
    check_type_tree(reader, reflection);
}

static void check_modules(const struct reader *reader, const struct glspv_result *result)
{
    for (size_t i = 0; i < result->module_count; i++) {
        const struct glspv_module *module = result->modules[i];
        require_valid(reader, (module->words || !module->word_count) &&
                                  (module->text || !module->text_length) &&
                                  (!i || module->stage > result->modules[i - 1]->stage));
    }
}

static void read_header(struct reader *reader)
{
    struct header header;
    if (reader->remaining_size < sizeof magic || memcmp(reader->next, magic, sizeof magic) != 0)
        glspv_fail_with_status(reader->ctx, GLSPV_ERROR_BINARY,
                               "not a program binary of glspv: the magic number does not match");
    memcpy(&header, consume_items(reader, 1, sizeof header), sizeof header);
    if (header.version != FORMAT_VERSION)
        glspv_fail_with_status(reader->ctx, GLSPV_ERROR_BINARY,
                               "the program binary has version %u, but this glspv reads version %d",
                               header.version, FORMAT_VERSION);
    require_valid(reader,
                  header.size == reader->remaining_size &&
                      header.checksum == compute_checksum(reader->next, reader->remaining_size));
}

void glspv_read_program(struct glspv_context *ctx, struct glspv_result *result, const void *bytes,
                        size_t size, const char *key)
{
    struct reader reader = {ctx, bytes, bytes ? size : 0};
    read_header(&reader);
    if (strcmp(read_object(&reader, nullptr), key ? key : "") != 0)
        glspv_fail_with_status(ctx, GLSPV_ERROR_BINARY,
                               "the program binary was saved with another key");
    *result = *(const struct glspv_result *)read_object(&reader, &glspv_program_schema);
    require_valid(&reader, !reader.remaining_size);
    check_modules(&reader, result);
    if (result->reflection)
        check_reflection(&reader, result->reflection);
}
