// The tables of the structs in <glspv/reflect.h>. A member that is added there needs an entry here,
// and a key in src/web/package/index.d.ts. docs/reflection.md describes the JSON.
#include "reflect/schema_macros.h"

// clang-format off
static const struct glspv_enumerator descriptor_types[] = {
    {GLSPV_DESCRIPTOR_SAMPLER, "sampler"},
    {GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER, "combined_image_sampler"},
    {GLSPV_DESCRIPTOR_SAMPLED_IMAGE, "sampled_image"},
    {GLSPV_DESCRIPTOR_STORAGE_IMAGE, "storage_image"},
    {GLSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER, "uniform_texel_buffer"},
    {GLSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER, "storage_texel_buffer"},
    {GLSPV_DESCRIPTOR_UNIFORM_BUFFER, "uniform_buffer"},
    {GLSPV_DESCRIPTOR_STORAGE_BUFFER, "storage_buffer"},
    {GLSPV_DESCRIPTOR_INPUT_ATTACHMENT, "input_attachment"},
    {GLSPV_DESCRIPTOR_ACCELERATION_STRUCTURE, "acceleration_structure"},
    {GLSPV_DESCRIPTOR_TENSOR, "tensor"},
};

static const struct glspv_enumerator component_types[] = {
    {GLSPV_COMPONENT_BOOL, "bool"},
    {GLSPV_COMPONENT_INT8, "int8"},
    {GLSPV_COMPONENT_INT16, "int16"},
    {GLSPV_COMPONENT_INT, "int"},
    {GLSPV_COMPONENT_INT64, "int64"},
    {GLSPV_COMPONENT_UINT8, "uint8"},
    {GLSPV_COMPONENT_UINT16, "uint16"},
    {GLSPV_COMPONENT_UINT, "uint"},
    {GLSPV_COMPONENT_UINT64, "uint64"},
    {GLSPV_COMPONENT_FLOAT16, "float16"},
    {GLSPV_COMPONENT_FLOAT, "float"},
    {GLSPV_COMPONENT_DOUBLE, "double"},
    {GLSPV_COMPONENT_BFLOAT16, "bfloat16"},
    {GLSPV_COMPONENT_E5M2, "e5m2"},
    {GLSPV_COMPONENT_E4M3, "e4m3"},
    {GLSPV_COMPONENT_E2M1, "e2m1"},
    {GLSPV_COMPONENT_E3M2, "e3m2"},
    {GLSPV_COMPONENT_E2M3, "e2m3"},
    {GLSPV_COMPONENT_UE8M0, "ue8m0"},
    {GLSPV_COMPONENT_MXINT8, "mxint8"},
};

static const struct glspv_enumerator precisions[] = {
    {GLSPV_QUALIFIER_NONE, nullptr},
    {GLSPV_QUALIFIER_LOWP, "lowp"},
    {GLSPV_QUALIFIER_MEDIUMP, "mediump"},
    {GLSPV_QUALIFIER_HIGHP, "highp"},
};

static const struct glspv_enumerator interpolations[] = {
    {GLSPV_INTERPOLATION_NONE, nullptr},
    {GLSPV_INTERPOLATION_SMOOTH, "smooth"},
    {GLSPV_INTERPOLATION_FLAT, "flat"},
    {GLSPV_INTERPOLATION_NOPERSPECTIVE, "noperspective"},
    {GLSPV_INTERPOLATION_EXPLICIT, "explicit"},
};

static const struct glspv_enumerator block_kinds[] = {
    {GLSPV_BLOCK_DEFAULT, "default"},
    {GLSPV_BLOCK_UNIFORM, "uniform"},
    {GLSPV_BLOCK_STORAGE, "storage"},
    {GLSPV_BLOCK_ATOMIC_COUNTERS, "atomic_counters"},
    {GLSPV_BLOCK_PUSH_CONSTANT, "push_constant"},
    {GLSPV_BLOCK_SHADER_RECORD, "shader_record"},
    {GLSPV_BLOCK_FEEDBACK, "feedback"},
    {GLSPV_BLOCK_RESOURCE_HEAP, "resource_heap"},
    {GLSPV_BLOCK_SAMPLER_HEAP, "sampler_heap"},
};

static const struct glspv_enumerator forms[] = {
    {GLSPV_REFLECTION_FLAT, nullptr},
    {GLSPV_REFLECTION_TREE, "tree"},
    {GLSPV_REFLECTION_BOTH, "both"},
};

static const struct glspv_enumerator type_classes[] = {
    {GLSPV_CLASS_SCALAR, "scalar"},
    {GLSPV_CLASS_VECTOR, "vector"},
    {GLSPV_CLASS_MATRIX, "matrix"},
    {GLSPV_CLASS_ARRAY, "array"},
    {GLSPV_CLASS_STRUCT, "struct"},
    {GLSPV_CLASS_REFERENCE, "reference"},
    {GLSPV_CLASS_OPAQUE, "opaque"},
};

static const struct glspv_enumerator variable_kinds[] = {
    {GLSPV_VARIABLE_UNIFORM, "uniform"},
    {GLSPV_VARIABLE_BUFFER, "buffer"},
    {GLSPV_VARIABLE_PUSH_CONSTANT, "push_constant"},
    {GLSPV_VARIABLE_SHADER_RECORD, "shader_record"},
    {GLSPV_VARIABLE_RESOURCE_HEAP, "resource_heap"},
    {GLSPV_VARIABLE_SAMPLER_HEAP, "sampler_heap"},
    {GLSPV_VARIABLE_INPUT, "input"},
    {GLSPV_VARIABLE_OUTPUT, "output"},
};

// Defines the group `name`, which the JSON has if `condition` is true of `object`, a T.
#define GROUP(name, key, condition) \
    static bool has_##name(const void *pointer) \
    { \
        const T *object = pointer; \
        return (condition); \
    } \
    static const struct glspv_field_group name = {(key), has_##name}

#define T struct glspv_descriptor
GROUP(uint_view, nullptr, object->uint_view);
GROUP(bindless, nullptr, object->bindless);
static const struct glspv_field descriptor_fields[] = {
    STRING(name),
    ENUM(type, descriptor_types),
    VALUE(set, UNSIGNED),
    VALUE(binding, UNSIGNED),
    VALUE(count, UNSIGNED),
    VALUE(stages, STAGE_MASK),
    VALUE(attachment, SIGNED),
    VALUE(uint_view, BOOL, .group = &uint_view),
    VALUE(bindless, BOOL, .group = &bindless),
};
static const struct glspv_schema descriptor = RECORD(descriptor_fields);
ENDS_WITH(bindless);
#undef T

#define T struct glspv_resource
GROUP(is_handle, nullptr, object->is_handle);
static const struct glspv_field resource_fields[] = {
    STRING(name),
    STRING_AS("type", type_name),
    VALUE(gl_type, UNSIGNED),
    ENUM(component_type, component_types),
    VALUE(rows, UNSIGNED),
    VALUE(columns, UNSIGNED),
    VALUE(array_size, UNSIGNED),
    VALUE(stages, STAGE_MASK),
    VALUE(location, SIGNED),
    VALUE(component, SIGNED),
    VALUE(index, SIGNED),
    VALUE(patch, BOOL),
    VALUE(block, SIGNED),
    VALUE(offset, SIGNED),
    VALUE(array_stride, SIGNED),
    VALUE(matrix_stride, SIGNED),
    VALUE(row_major, BOOL),
    VALUE(top_level_array_size, SIGNED),
    VALUE(top_level_array_stride, SIGNED),
    VALUE(descriptor, SIGNED),
    VALUE(descriptor_element, SIGNED),
    VALUE(gl_binding, SIGNED),
    ENUM(precision, precisions),
    ENUM(interpolation, interpolations),
    VALUE(centroid, BOOL),
    VALUE(sample, BOOL),
    VALUE(invariant, BOOL),
    VALUE(built_in, BOOL),
    VALUE(in_heap, BOOL),
    VALUE(is_handle, BOOL, .group = &is_handle),
};
static const struct glspv_schema resource = RECORD(resource_fields);
ENDS_WITH(is_handle);
#undef T

#define T struct glspv_block
GROUP(bank, nullptr, object->bank);
GROUP(base_offset, nullptr, object->base_offset || object->in_heap);
static const struct glspv_field block_fields[] = {
    STRING(name),
    ENUM(kind, block_kinds),
    VALUE(size, UNSIGNED),
    VALUE(stages, STAGE_MASK),
    VALUE(descriptor, SIGNED),
    VALUE(descriptor_element, SIGNED),
    VALUE(gl_binding, SIGNED),
    ARRAY(initial_data, size, char),
    VALUE(bank, UNSIGNED, .group = &bank),
    VALUE(base_offset, SIGNED, .group = &base_offset),
    VALUE(in_heap, BOOL),
};
static const struct glspv_schema block = RECORD(block_fields);
ENDS_WITH(in_heap);
#undef T

#define T struct glspv_specialization_constant
static const struct glspv_field specialization_constant_fields[] = {
    STRING(name),
    VALUE(id, UNSIGNED),
    ENUM(type, component_types),
    VALUE(default_bits, BITS),
    VALUE(stages, STAGE_MASK),
};
static const struct glspv_schema specialization_constant = RECORD(specialization_constant_fields);
ENDS_WITH(stages);
#undef T

#define T struct glspv_subroutine
static const struct glspv_field subroutine_fields[] = {
    STRING(name),
    VALUE(stage, STAGE),
    VALUE(index, UNSIGNED),
    LIST(types, type_count, nullptr),
};
static const struct glspv_schema subroutine = RECORD(subroutine_fields);
ENDS_WITH(type_count);
#undef T

#define T struct glspv_reflected_member
static const struct glspv_field member_fields[] = {
    STRING(name),
    VALUE(type, SIGNED),
    VALUE(offset, SIGNED),
    VALUE(location, SIGNED),
    VALUE(stages, STAGE_MASK),
    VALUE(readonly, BOOL),
    VALUE(writeonly, BOOL),
};
static const struct glspv_schema reflected_member = RECORD(member_fields);
ENDS_WITH(writeonly);
#undef T

#define T struct glspv_reflected_type
GROUP(components, nullptr, object->rows);
GROUP(members, nullptr, object->kind == GLSPV_CLASS_STRUCT);
static const struct glspv_field type_fields[] = {
    STRING(name),
    ENUM(kind, type_classes),
    VALUE(size, SIGNED),
    VALUE(alignment, SIGNED),
    VALUE(stride, SIGNED),
    ENUM(component_type, component_types, .group = &components),
    VALUE(rows, UNSIGNED, .group = &components),
    VALUE(columns, UNSIGNED, .group = &components),
    VALUE(row_major, BOOL),
    VALUE(element, SIGNED),
    VALUE(target_alignment, SIGNED),
    VALUE(length, SIGNED),
    VALUE(specialized, BOOL),
    VALUE(length_id, SIGNED),
    LIST(members, member_count, &reflected_member, .group = &members),
};
static const struct glspv_schema reflected_type = RECORD(type_fields);
ENDS_WITH(member_count);
#undef T

#define T struct glspv_reflected_variable
static const struct glspv_field variable_fields[] = {
    STRING(name),
    OPTIONAL(instance_name, nullptr),
    ENUM(kind, variable_kinds),
    VALUE(type, SIGNED),
    VALUE(descriptor, SIGNED),
    VALUE(location, SIGNED),
    VALUE(component, SIGNED),
    VALUE(index, SIGNED),
    VALUE(stages, STAGE_MASK),
    VALUE(readonly, BOOL),
    VALUE(writeonly, BOOL),
};
static const struct glspv_schema reflected_variable = RECORD(variable_fields);
ENDS_WITH(writeonly);
#undef T

#define T struct glspv_reflection
GROUP(tree, nullptr, object->form != GLSPV_REFLECTION_FLAT);
GROUP(push_constants, "push_constants", object->push_constant_size);
GROUP(workgroup, "workgroup", object->workgroup_size[0]);
GROUP(geometry, "geometry", object->stages >> GLSPV_STAGE_GEOMETRY & 1);
GROUP(patch_vertices, nullptr, object->stages >> GLSPV_STAGE_TESS_CONTROL & 1);
GROUP(tessellation, "tessellation", object->stages >> GLSPV_STAGE_TESS_EVALUATION & 1);
GROUP(blend_equations, nullptr, object->blend_equations);
GROUP(separable, nullptr, object->separable);
GROUP(subroutines, nullptr, object->subroutine_count);
static const struct glspv_field reflection_fields[] = {
    VALUE(stages, STAGE_MASK),
    LIST(descriptors, descriptor_count, &descriptor),
    VALUE_AS("stages", push_constant_stages, STAGE_MASK, .group = &push_constants),
    VALUE_AS("offset", push_constant_offset, UNSIGNED, .group = &push_constants),
    VALUE_AS("size", push_constant_size, UNSIGNED, .group = &push_constants),
    LIST(specialization_constants, specialization_constant_count, &specialization_constant),
    VALUE_AS("size", workgroup_size, UNSIGNED, .group = &workgroup),
    VALUE_AS("ids", workgroup_size_ids, SIGNED, .group = &workgroup),
    LIST(blocks, block_count, &block),
    VALUE(default_block, SIGNED),
    LIST(uniforms, uniform_count, &resource),
    LIST(buffer_variables, buffer_variable_count, &resource),
    LIST(inputs, input_count, &resource),
    LIST(outputs, output_count, &resource),
    LIST(feedback_varyings, feedback_varying_count, &resource),
    VALUE_AS("input", geometry_input, UNSIGNED, .group = &geometry),
    VALUE_AS("output", geometry_output, UNSIGNED, .group = &geometry),
    VALUE_AS("vertices", geometry_vertices, UNSIGNED, .group = &geometry),
    VALUE_AS("invocations", geometry_invocations, UNSIGNED, .group = &geometry),
    VALUE(patch_vertices, UNSIGNED, .group = &patch_vertices),
    VALUE_AS("mode", tessellation_mode, UNSIGNED, .group = &tessellation),
    VALUE_AS("spacing", tessellation_spacing, UNSIGNED, .group = &tessellation),
    VALUE_AS("order", tessellation_order, UNSIGNED, .group = &tessellation),
    VALUE_AS("points", tessellation_points, BOOL, .group = &tessellation),
    VALUE(blend_equations, UNSIGNED, .group = &blend_equations),
    VALUE(separable, BOOL),
    VALUE(spare_control_stage, BOOL),
    LIST(open_inputs, open_input_count, &resource, .group = &separable),
    LIST(open_outputs, open_output_count, &resource, .group = &separable),
    LIST(subroutine_uniforms, subroutine_uniform_count, &resource, .group = &subroutines),
    LIST(subroutines, subroutine_count, &subroutine, .group = &subroutines),
    VALUE(yuv_output, BOOL),
    ENUM(form, forms),
    LIST(variables, variable_count, &reflected_variable, .group = &tree),
    LIST(types, type_count, &reflected_type, .group = &tree),
};
const struct glspv_schema glspv_reflection_record = RECORD(reflection_fields);
ENDS_WITH(type_count);
#undef T

// clang-format on

const void *glspv_get_field_pointer(const struct glspv_field *field, const void *object)
{
    const void *pointer = nullptr;
    memcpy((void *)&pointer, (const char *)object + field->offset, sizeof pointer);
    return pointer;
}

size_t glspv_get_field_length(const struct glspv_field *field, const void *object)
{
    const void *count = (const char *)object + field->count_offset;
    return field->count_size == sizeof(uint32_t) ? *(const uint32_t *)count
                                                 : *(const size_t *)count;
}

const struct glspv_enumerator *glspv_find_enumerator(const struct glspv_field *field,
                                                     uint32_t value)
{
    for (uint32_t i = 0; i < field->enumerator_count; i++)
        if (field->enumerators[i].value == value)
            return &field->enumerators[i];
    return nullptr;
}
