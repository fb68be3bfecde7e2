// The type tree as a header for C11 and C++11. docs/reflection.md describes its contents.
//
// Every gap is an explicit member, so the structs have the same layout on every ABI.
#include "reflect/c_names.h"

#include <stdlib.h>

// Bounds the recursion for a loaded program binary, whose nesting depth no limit has checked.
static constexpr uint32_t MAX_PACKED_DEPTH = 1024;

// The C form of a reflected type. An object `x` of it is declared as "<specifier> x<dimensions>".
struct c_type {
    const char *specifier; // NULL if the type has no C form
    const char *dimensions;
    const char *stem; // names the structs that are derived from the type
    uint64_t size;
    uint32_t alignment;
    const struct c_type *element; // of an array, padded to its stride
    const struct c_type *packed;  // a struct without its tail padding; created on demand
};

typedef GLSPV_LIST(const char *) string_list;

struct header_writer {
    struct glspv_context *ctx;
    const struct glspv_reflection *reflection;
    const char *prefix;
    struct c_type *types; // parallel to the reflection's
    struct glspv_map file_scope;
    struct glspv_map padded_elements; // by element type and stride
    string_list lines;
    uint32_t packed_depth;
    char *text;
};

// A struct whose definition is in progress. The types that its members need are written first.
struct struct_body {
    const char *name;
    struct glspv_map scope;
    string_list members, assertions;
    uint64_t size;
};

struct named_member {
    const struct glspv_reflected_member *member;
    const char *name;
};

static const struct {
    const char *name;
    uint32_t size;
} component_types[] = {
    [GLSPV_COMPONENT_BOOL] = {"uint32_t", 4},     [GLSPV_COMPONENT_INT8] = {"int8_t", 1},
    [GLSPV_COMPONENT_INT16] = {"int16_t", 2},     [GLSPV_COMPONENT_INT] = {"int32_t", 4},
    [GLSPV_COMPONENT_INT64] = {"int64_t", 8},     [GLSPV_COMPONENT_UINT8] = {"uint8_t", 1},
    [GLSPV_COMPONENT_UINT16] = {"uint16_t", 2},   [GLSPV_COMPONENT_UINT] = {"uint32_t", 4},
    [GLSPV_COMPONENT_UINT64] = {"uint64_t", 8},   [GLSPV_COMPONENT_FLOAT16] = {"uint16_t", 2},
    [GLSPV_COMPONENT_FLOAT] = {"float", 4},       [GLSPV_COMPONENT_DOUBLE] = {"double", 8},
    [GLSPV_COMPONENT_BFLOAT16] = {"uint16_t", 2}, [GLSPV_COMPONENT_E5M2] = {"uint8_t", 1},
    [GLSPV_COMPONENT_E4M3] = {"uint8_t", 1},      [GLSPV_COMPONENT_E2M1] = {"uint8_t", 1},
    [GLSPV_COMPONENT_E3M2] = {"uint8_t", 1},      [GLSPV_COMPONENT_E2M3] = {"uint8_t", 1},
    [GLSPV_COMPONENT_UE8M0] = {"uint8_t", 1},     [GLSPV_COMPONENT_MXINT8] = {"int8_t", 1},
};

#define FORMAT(...) glspv_format_string(writer->ctx, __VA_ARGS__)
#define APPEND(list, ...) GLSPV_PUSH(writer->ctx, list, FORMAT(__VA_ARGS__))

static uint64_t round_up(uint64_t value, uint32_t alignment)
{
    return (value + alignment - 1) / alignment * alignment;
}

static const char *declare_global(struct header_writer *writer, const char *name)
{
    return glspv_declare_c_name(writer->ctx, &writer->file_scope,
                                FORMAT("%s_%s", writer->prefix, name));
}

// Returns the GLSL name of `type` for a comment. A loaded program binary can have any text there.
static const char *describe_type(struct header_writer *writer,
                                 const struct glspv_reflected_type *type)
{
    char *name = glspv_copy_string(writer->ctx, type->name);
    for (char *c = name; *c; c++)
        if (*c < ' ' || *c > '~' || *c == '\\' || *c == '?')
            *c = '_';
    const struct glspv_reflected_type *innermost = type;
    bool is_specialized = false;
    while (innermost->kind == GLSPV_CLASS_ARRAY) {
        is_specialized |= innermost->specialized;
        innermost = writer->reflection->types[innermost->element];
    }
    return FORMAT("%s%s%s%s%s", innermost->kind == GLSPV_CLASS_REFERENCE ? "address of " : "",
                  innermost->row_major ? "row_major " : "", *innermost->name ? "" : "struct", name,
                  is_specialized ? ", with the default length" : "");
}

static void pad_body(struct header_writer *writer, struct struct_body *body, uint64_t offset)
{
    if (offset <= body->size)
        return;
    const char *name = glspv_declare_c_name(writer->ctx, &body->scope,
                                            FORMAT("padding_%llu", (unsigned long long)body->size));
    APPEND(body->members, "    uint8_t %s[%llu];", name, (unsigned long long)(offset - body->size));
    body->size = offset;
}

static void add_member(struct header_writer *writer, struct struct_body *body, const char *name,
                       const struct c_type *type, uint64_t offset, const char *comment)
{
    pad_body(writer, body, offset);
    APPEND(body->members, "    %s %s%s; // %s", type->specifier, name, type->dimensions, comment);
    APPEND(body->assertions, "static_assert(offsetof(%s, %s) == %llu, \"wrong offset\");",
           body->name, name, (unsigned long long)offset);
    body->size += type->size;
}

// Writes the definition of `body`, padded to `size` bytes, and returns its type.
static struct c_type define_struct(struct header_writer *writer, struct struct_body *body,
                                   uint64_t size, uint32_t alignment)
{
    bool is_packed = size % alignment;
    pad_body(writer, body, size);
    APPEND(writer->lines, "%s\ntypedef struct %s {", is_packed ? "\n#pragma pack(push, 1)" : "",
           body->name);
    for (uint32_t i = 0; i < body->members.count; i++)
        GLSPV_PUSH(writer->ctx, writer->lines, body->members.items[i]);
    APPEND(writer->lines, "} %s;%s", body->name, is_packed ? "\n#pragma pack(pop)" : "");
    APPEND(writer->lines, "static_assert(sizeof(%s) == %llu, \"wrong size\");", body->name,
           (unsigned long long)size);
    for (uint32_t i = 0; i < body->assertions.count; i++)
        GLSPV_PUSH(writer->ctx, writer->lines, body->assertions.items[i]);
    // The tag still names the type where a C++ member hides the typedef.
    return (struct c_type){.specifier = FORMAT("struct %s", body->name),
                           .dimensions = "",
                           .stem = body->name + strlen(writer->prefix) + 1,
                           .size = size,
                           .alignment = alignment};
}

static struct c_type make_array_type(struct header_writer *writer, const struct c_type *element,
                                     uint32_t length)
{
    return (struct c_type){.specifier = element->specifier,
                           .dimensions = FORMAT("[%u]%s", length, element->dimensions),
                           .stem = FORMAT("%s_x%u", element->stem, length),
                           .size = element->size * length,
                           .alignment = element->alignment,
                           .element = element};
}

// A matrix is an array of columns, or of rows if it is row-major, which includes their padding.
static struct c_type convert_numeric_type(struct header_writer *writer,
                                          const struct glspv_reflected_type *type)
{
    uint32_t component_size = component_types[type->component_type].size;
    const char *dimensions = "";
    if (type->kind == GLSPV_CLASS_VECTOR)
        dimensions = FORMAT("[%u]", type->rows);
    else if (type->kind == GLSPV_CLASS_MATRIX)
        dimensions = FORMAT("[%u][%u]", type->row_major ? type->rows : type->columns,
                            (uint32_t)type->stride / component_size);
    return (struct c_type){.specifier = component_types[type->component_type].name,
                           .dimensions = dimensions,
                           .stem = type->name,
                           .size = (uint64_t)type->size,
                           .alignment = component_size};
}

// Returns the element type of `array`: a struct around the member `value` if the stride is larger.
static const struct c_type *get_padded_element(struct header_writer *writer,
                                               const struct glspv_reflected_type *array)
{
    const struct c_type *element = &writer->types[array->element];
    uint64_t stride = (uint64_t)array->stride;
    if (element->size >= stride)
        return element;
    void **slot =
        glspv_map_get_or_insert(writer->ctx, &writer->padded_elements, (uintptr_t)element, stride);
    if (!*slot) {
        struct struct_body body = {
            .name = declare_global(writer, FORMAT("%s_stride%d", element->stem, array->stride))};
        add_member(writer, &body, "value", element, 0,
                   describe_type(writer, writer->reflection->types[array->element]));
        struct c_type padded = define_struct(writer, &body, stride, element->alignment);
        *slot = glspv_copy_bytes(writer->ctx, &padded, sizeof padded);
    }
    return *slot;
}

static struct c_type convert_struct(struct header_writer *writer,
                                    const struct glspv_reflected_type *type, bool is_packed);

// Adds a member that must end at or before `end_offset`. In the scalar layout, a member can start
// in the tail padding of a preceding struct. That struct then has a packed type, and as the last
// element of an array it becomes a separate member:
//
//     Pair pairs[3]; float next;   ->   Pair pairs[2]; Pair_packed pairs_last; float next;
static void add_bounded_member(struct header_writer *writer, struct struct_body *body,
                               const char *name, int32_t type_index, uint64_t offset,
                               uint64_t end_offset)
{
    const struct glspv_reflected_type *type = writer->reflection->types[type_index];
    const char *comment = describe_type(writer, type);
    struct c_type *c_type = &writer->types[type_index];
    while (offset + c_type->size > end_offset && type->kind == GLSPV_CLASS_ARRAY) {
        if (type->length > 1) {
            struct c_type head =
                make_array_type(writer, c_type->element, (uint32_t)type->length - 1);
            add_member(writer, body, name, &head, offset, comment);
            offset += head.size;
        }
        comment = FORMAT("the last element of %s", name);
        name = glspv_declare_c_name(writer->ctx, &body->scope, FORMAT("%s_last", name));
        c_type = &writer->types[type->element];
        type = writer->reflection->types[type->element];
    }
    bool is_packed = offset + c_type->size > end_offset && type->kind == GLSPV_CLASS_STRUCT;
    if (is_packed && !c_type->packed) {
        if (++writer->packed_depth > MAX_PACKED_DEPTH)
            glspv_abort_compilation(writer->ctx, GLSPV_ERROR_MEMORY);
        struct c_type packed = convert_struct(writer, type, true);
        writer->packed_depth--;
        c_type->packed = glspv_copy_bytes(writer->ctx, &packed, sizeof packed);
    }
    add_member(writer, body, name, is_packed ? c_type->packed : c_type, offset, comment);
}

// C++ has no flexible array member, and C requires another member before one.
static void define_runtime_array(struct header_writer *writer, const char *block_name,
                                 const struct glspv_reflected_member *member)
{
    const struct glspv_reflected_type *array = writer->reflection->types[member->type];
    const struct c_type *element = writer->types[member->type].element;
    const char *stem = FORMAT("%s_%s", block_name, member->name);
    const char *element_name = declare_global(writer, FORMAT("%s_element", stem));
    const char *offset_name = declare_global(writer, FORMAT("%s_OFFSET", stem));
    const char *function_name = declare_global(writer, FORMAT("get_%s", stem));
    APPEND(writer->lines, "\ntypedef %s %s%s; // of %s", element->specifier, element_name,
           element->dimensions, describe_type(writer, array));
    APPEND(writer->lines, "static_assert(sizeof(%s) == %d, \"wrong stride\");", element_name,
           array->stride);
    APPEND(writer->lines, "enum { %s = %d };", offset_name, member->offset);
    APPEND(writer->lines,
           "static inline %s *%s(void *block)\n{\n"
           "    void *elements = (char *)block + %s;\n    return (%s *)elements;\n}",
           element_name, function_name, offset_name, element_name);
}

static int compare_offsets(const void *left, const void *right)
{
    int32_t a = ((const struct named_member *)left)->member->offset;
    int32_t b = ((const struct named_member *)right)->member->offset;
    return (a > b) - (a < b);
}

// Returns the members of `type` in order of offset. The names that need no change are declared
// first, so that `class` does not take the name of a member `class_`.
static struct named_member *declare_members(struct header_writer *writer, struct struct_body *body,
                                            const struct glspv_reflected_type *type)
{
    struct named_member *members = GLSPV_NEW(writer->ctx, struct named_member, type->member_count);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < type->member_count; i++) {
            const struct glspv_reflected_member *member = type->members[i];
            if (!members[i].name && (pass || !glspv_is_reserved_c_name(member->name)))
                members[i] = (struct named_member){
                    member, glspv_declare_c_name(writer->ctx, &body->scope, member->name)};
        }
    }
    qsort(members, type->member_count, sizeof *members, compare_offsets);
    return members;
}

// With `is_packed`, the struct has no tail padding beyond the size of `type`. A block ends where
// its runtime array starts.
static struct c_type convert_struct(struct header_writer *writer,
                                    const struct glspv_reflected_type *type, bool is_packed)
{
    struct struct_body body = {};
    const struct named_member *members = declare_members(writer, &body, type);
    const struct glspv_reflected_member *last = members[type->member_count - 1].member;
    bool has_runtime_array = !writer->types[last->type].specifier;
    size_t count = type->member_count - has_runtime_array;
    uint32_t alignment = 1;
    for (size_t i = 0; i < count; i++)
        if (writer->types[members[i].member->type].alignment > alignment)
            alignment = writer->types[members[i].member->type].alignment;
    uint64_t size = has_runtime_array ? (uint64_t)last->offset
                                      : round_up((uint64_t)type->size, is_packed ? 1 : alignment);

    struct c_type result = {};
    const char *stem = *type->name ? type->name : "unnamed";
    if (count) {
        body.name = declare_global(writer, is_packed ? FORMAT("%s_packed", stem) : stem);
        for (size_t i = 0; i < count; i++)
            add_bounded_member(writer, &body, members[i].name, members[i].member->type,
                               (uint64_t)members[i].member->offset,
                               i + 1 < count ? (uint64_t)members[i + 1].member->offset : size);
        result = define_struct(writer, &body, size, alignment);
    }
    if (!has_runtime_array)
        return result;
    define_runtime_array(writer, count ? result.stem : stem, last);
    return (struct c_type){}; // it cannot be a member
}

// Returns whether each member of `type` has an offset and a C form. The last one may instead be a
// runtime array, at the largest offset.
static bool are_members_convertible(const struct header_writer *writer,
                                    const struct glspv_reflected_type *type)
{
    int32_t max_offset = -1;
    for (size_t i = 0; i < type->member_count; i++) {
        const struct glspv_reflected_member *member = type->members[i];
        const struct c_type *c_type = &writer->types[member->type];
        bool is_runtime_array =
            c_type->element && i + 1 == type->member_count && member->offset > max_offset;
        if (member->offset < 0 || !(c_type->specifier || is_runtime_array))
            return false;
        max_offset = member->offset > max_offset ? member->offset : max_offset;
    }
    return type->member_count;
}

static struct c_type convert_array(struct header_writer *writer,
                                   const struct glspv_reflected_type *type)
{
    if (!writer->types[type->element].specifier || type->stride < 0)
        return (struct c_type){};
    const struct c_type *element = get_padded_element(writer, type);
    return type->length > 0 ? make_array_type(writer, element, (uint32_t)type->length)
                            : (struct c_type){.element = element};
}

static struct c_type convert_type(struct header_writer *writer,
                                  const struct glspv_reflected_type *type)
{
    if (type->size < 0 || type->kind == GLSPV_CLASS_OPAQUE)
        return (struct c_type){};
    if (type->kind == GLSPV_CLASS_ARRAY)
        return convert_array(writer, type);
    if (type->kind == GLSPV_CLASS_REFERENCE)
        return (struct c_type){.specifier = "uint64_t",
                               .dimensions = "",
                               .stem = FORMAT("%s_address", type->name),
                               .size = sizeof(uint64_t),
                               .alignment = sizeof(uint64_t)};
    if (type->kind != GLSPV_CLASS_STRUCT)
        return convert_numeric_type(writer, type);
    return are_members_convertible(writer, type) ? convert_struct(writer, type, false)
                                                 : (struct c_type){};
}

// Adds an enumerator, since a macro could replace a member's name. Does nothing for a negative
// `value`, which means that it does not apply.
static void add_constant(struct header_writer *writer, const char *name, const char *suffix,
                         int64_t value)
{
    if (value < 0)
        return;
    const char *identifier = declare_global(writer, FORMAT("%s_%s", name, suffix));
    APPEND(writer->lines, "    %s = %lld,", identifier, (long long)value);
}

static void add_variable_constants(struct header_writer *writer,
                                   const struct glspv_reflected_variable *variable)
{
    const struct glspv_reflection *reflection = writer->reflection;
    const struct glspv_reflected_type *type = reflection->types[variable->type];
    if (variable->descriptor >= 0) {
        const struct glspv_descriptor *descriptor = reflection->descriptors[variable->descriptor];
        add_constant(writer, variable->name, "SET", descriptor->set);
        add_constant(writer, variable->name, "BINDING", descriptor->binding);
        if (type->kind == GLSPV_CLASS_ARRAY)
            add_constant(writer, variable->name, "COUNT", descriptor->count);
    }
    add_constant(writer, variable->name, "LOCATION", variable->location);
    while (type->kind == GLSPV_CLASS_ARRAY)
        type = reflection->types[type->element];
    for (size_t i = 0; i < type->member_count; i++)
        add_constant(writer, FORMAT("%s_%s", variable->name, type->members[i]->name), "LOCATION",
                     type->members[i]->location);
}

static void add_constants(struct header_writer *writer)
{
    const struct glspv_reflection *reflection = writer->reflection;
    for (size_t i = 0; i < reflection->variable_count; i++)
        add_variable_constants(writer, reflection->variables[i]);
    for (size_t i = 0; i < reflection->specialization_constant_count; i++) {
        const struct glspv_specialization_constant *constant =
            reflection->specialization_constants[i];
        add_constant(writer, constant->name, "CONSTANT_ID", constant->id);
    }
    if (reflection->push_constant_size) {
        add_constant(writer, "PUSH_CONSTANT", "OFFSET", reflection->push_constant_offset);
        add_constant(writer, "PUSH_CONSTANT", "SIZE", reflection->push_constant_size);
    }
    for (int axis = 0; reflection->workgroup_size[0] && axis < 3; axis++) {
        const char *name = FORMAT("WORKGROUP_%c", 'X' + axis);
        add_constant(writer, name, "SIZE", reflection->workgroup_size[axis]);
        add_constant(writer, name, "CONSTANT_ID", reflection->workgroup_size_ids[axis]);
    }
}

// Returns `lines` with a newline after each, for free(), or NULL if allocation fails.
static char *join_lines(const string_list *lines)
{
    size_t size = 1;
    for (uint32_t i = 0; i < lines->count; i++)
        size += strlen(lines->items[i]) + 1;
    char *text = calloc(size, 1);
    char *end = text;
    for (uint32_t i = 0; text && i < lines->count; i++) {
        size_t length = strlen(lines->items[i]);
        memcpy(end, lines->items[i], length);
        end[length] = '\n';
        end += length + 1;
    }
    return text;
}

static void write_header(void *argument)
{
    struct header_writer *writer = argument;
    const struct glspv_reflection *reflection = writer->reflection;
    writer->prefix = glspv_sanitize_c_name(writer->ctx, writer->prefix);
    writer->types = GLSPV_NEW(writer->ctx, struct c_type, reflection->type_count);
    const char *guard = declare_global(writer, "REFLECTION_H");
    APPEND(writer->lines,
           "// The interface of a shader program. Generated by glspv; do not edit.\n"
           "#ifndef %s\n#define %s\n\n"
           "#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>",
           guard, guard);
    for (size_t i = 0; i < reflection->type_count; i++)
        writer->types[i] = convert_type(writer, reflection->types[i]);
    GLSPV_PUSH(writer->ctx, writer->lines, "\nenum {");
    uint32_t line_count = writer->lines.count;
    add_constants(writer);
    if (writer->lines.count > line_count)
        GLSPV_PUSH(writer->ctx, writer->lines, "};");
    else
        writer->lines.count--; // an enum cannot be empty
    GLSPV_PUSH(writer->ctx, writer->lines, "\n#endif");
    writer->text = join_lines(&writer->lines);
}

char *glspv_format_reflection_header(const struct glspv_reflection *reflection, const char *prefix)
{
    if (!reflection || reflection->form == GLSPV_REFLECTION_FLAT)
        return nullptr;
    struct glspv_context ctx = {};
    struct header_writer writer = {
        .ctx = &ctx, .reflection = reflection, .prefix = prefix && *prefix ? prefix : "shader"};
    glspv_init_context(&ctx, nullptr);
    glspv_try_call(&ctx, write_header, &writer);
    glspv_free_arena(&ctx.arena);
    return writer.text;
}
