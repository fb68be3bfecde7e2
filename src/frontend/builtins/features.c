// Where each optional rule, each stage and each scalar type exists.
#include "frontend/builtins/features.h"

#define TYPES(kind) EXT_shader_explicit_arithmetic_types_##kind
#define LENIENT(rules) .lenient = (rules)

enum { PACK_420 = ARB_shading_language_420pack };

// clang-format off
const struct glspv_feature_row glspv_features[GLSPV_FEATURE_COUNT] = {
    [GLSPV_ANY_QUALIFIER_ORDER] = {"this order of qualifiers", SINCE(420, 310), WITH(PACK_420), LENIENT(FOR_OPENGL)},
    [GLSPV_ARRAY_OF_ARRAYS] = {"an array of arrays", SINCE(430, 310), WITH(ARB_arrays_of_arrays)},
    [GLSPV_ARRAY_VALUES] = {"an array as a value", SINCE(120, 300), WITH(_3DL_array_objects)},
    [GLSPV_ATTRIBUTES] = {"an attribute", WITH(EXT_control_flow_attributes, EXT_control_flow_attributes2, EXT_subgroup_uniform_control_flow, EXT_maximal_reconvergence, EXT_function_control_attributes, QCOM_multiple_wait_queues)},
    [GLSPV_BITWISE_OPERATORS] = {"this integer operator", SINCE(130, 300), WITH(EXT_gpu_shader4)},
    [GLSPV_BLOCK_REDECLARATION] = {"redeclaring a built-in block", SINCE(410, 320), WITH(ARB_separate_shader_objects, OES_shader_io_blocks)},
    [GLSPV_COMPUTE_DERIVATIVES] = {"a derivative outside fragment shaders", WITH(NV_compute_shader_derivatives, KHR_compute_shader_derivatives)},
    [GLSPV_CONSTANT_SEQUENCE] = {"a constant ','", SINCE(110, 100), UNTIL(430, 300), ONLY(FOR_OPENGL)},
    [GLSPV_DOUBLE_ATTRIBUTES] = {"a vertex input of doubles", SINCE(410, 0), WITH(ARB_vertex_attrib_64bit, NV_gpu_shader5)},
    [GLSPV_EMPTY_DECLARATIONS] = {"an empty declaration", SINCE(460, 0), LENIENT(FOR_OPENGL)},
    [GLSPV_EXPLICIT_CONVERSIONS] = {"this conversion", WITH(TYPES(int8), TYPES(int16), TYPES(int32), TYPES(int64), TYPES(float16), TYPES(float32), TYPES(float64))},
    [GLSPV_FETCHED_OUTPUTS] = {"'inout' at global scope", WITH(EXT_shader_framebuffer_fetch), IN(FRAG)},
    [GLSPV_FLOAT_SUFFIX] = {"the suffix 'f'", SINCE(120, 300), LENIENT(FOR_OPENGL)},
    [GLSPV_FORMATLESS_IMAGES] = {"an image without a format that isn't 'writeonly'", WITH(EXT_shader_image_load_formatted)},
    [GLSPV_GLOBAL_IN_AND_OUT] = {"'in' or 'out' at global scope", SINCE(130, 300), WITH(ARB_explicit_attrib_location, ARB_separate_shader_objects, ARB_fragment_coord_conventions, ARB_conservative_depth, EXT_gpu_shader4)},
    [GLSPV_HALF_VECTOR_ATOMICS] = {"an atomic function of a vector", WITH(NV_shader_atomic_fp16_vector)},
    [GLSPV_IMPLICIT_CONVERSIONS] = {"an implicit conversion", SINCE(120, 0), WITH(EXT_shader_implicit_conversions, EXT_gpu_shader4)},
    [GLSPV_INDEXED_BLOCKS] = {"a variable index into an array of blocks", SINCE(140, 320), WITH(OES_gpu_shader5, ARB_uniform_buffer_object)},
    [GLSPV_INDEXED_SAMPLERS] = {"a variable index into an array of samplers", SINCE(400, 320), WITH(ARB_gpu_shader5, OES_gpu_shader5)},
    [GLSPV_INITIALIZER_LISTS] = {"an initializer list", SINCE(420, 0), WITH(PACK_420)},
    [GLSPV_INT_TO_UINT] = {"converting 'int' to 'uint'", SINCE(400, 0), WITH(ARB_gpu_shader5, EXT_shader_implicit_conversions)},
    [GLSPV_IO_BLOCKS] = {"an input or output block", SINCE(150, 320), WITH(ARB_separate_shader_objects, OES_shader_io_blocks)},
    [GLSPV_LAYOUT_EXPRESSIONS] = {"a layout value that is no literal", SINCE(440, 0), WITH(ARB_enhanced_layouts)},
    [GLSPV_LENGTH_OF_VECTORS] = {"'length()' of a vector or matrix", SINCE(420, 310), WITH(PACK_420)},
    [GLSPV_MATRIX_FROM_MATRIX] = {"constructing a matrix from a matrix", SINCE(120, 100)},
    [GLSPV_MEMBER_LOCATIONS] = {"a location on a block or its member", SINCE(440, 320), WITH(ARB_enhanced_layouts, OES_shader_io_blocks)},
    [GLSPV_NULL_INITIALIZERS] = {"an empty initializer", WITH(EXT_null_initializer)},
    [GLSPV_POINT_SIZE_IN_GEOMETRY] = {"'gl_PointSize' in a geometry shader", SINCE(150, 0), WITH(OES_geometry_point_size)},
    [GLSPV_POINT_SIZE_IN_TESSELLATION] = {"'gl_PointSize' in a tessellation shader", SINCE(150, 0), WITH(OES_tessellation_point_size)},
    [GLSPV_PRECISION_QUALIFIERS] = {"a precision qualifier", SINCE(130, 100), LENIENT(FOR_OPENGL)},
    [GLSPV_RANKED_OVERLOADS] = {"a best match", SINCE(400, 0), WITH(ARB_gpu_shader5, ARB_gpu_shader_fp64, EXT_shader_implicit_conversions)},
    [GLSPV_REFERENCE_ARITHMETIC] = {"arithmetic on a buffer reference", WITH(EXT_buffer_reference2)},
    [GLSPV_REFERENCE_FROM_UVEC2] = {"converting between a reference and 'uvec2'", WITH(EXT_buffer_reference_uvec2)},
    [GLSPV_RETURN_CONVERSIONS] = {"converting a returned value", SINCE(420, 0), WITH(PACK_420, EXT_shader_implicit_conversions), LENIENT(FOR_OPENGL | FOR_SPIRV)},
    [GLSPV_RUNTIME_DESCRIPTOR_ARRAYS] = {"a variable index into an array without a size", WITH(EXT_nonuniform_qualifier)},
    [GLSPV_SAMPLERLESS_FUNCTIONS] = {"this function of a texture without a sampler", WITH(EXT_samplerless_texture_functions)},
    [GLSPV_SCALAR_SWIZZLES] = {"a swizzle of a scalar", SINCE(420, 0), WITH(PACK_420)},
    [GLSPV_SCOPED_MEMORY] = {"an atomic function with a scope", WITH(KHR_memory_scope_semantics)},
    [GLSPV_SHARED_BLOCKS] = {"a shared block", WITH(EXT_shared_memory_block)},
    [GLSPV_STD430_UNIFORMS] = {"'std430' on a uniform block", WITH(EXT_scalar_block_layout)},
    [GLSPV_STRING_LITERALS] = {"a string", WITH(EXT_debug_printf, EXT_spirv_intrinsics, EXT_abort)},
    [GLSPV_UNIFORM_BLOCKS] = {"a uniform block", SINCE(140, 300), WITH(ARB_uniform_buffer_object)},
    [GLSPV_UNIFORM_INITIALIZERS] = {"a uniform's initializer", SINCE(120, 0)},
    [GLSPV_VARIABLE_CONSTANTS] = {"a 'const' initializer that is not constant", SINCE(420, 0), WITH(PACK_420), LENIENT(FOR_OPENGL)},
    [GLSPV_VARIABLE_GATHER_OFFSETS] = {"a gather offset that is not constant", SINCE(400, 320), WITH(ARB_gpu_shader5, OES_gpu_shader5)},
    [GLSPV_VARIABLE_GLOBAL_INITIALIZERS] = {"a global initializer that is not constant", SINCE(110, 0), WITH(EXT_shader_non_constant_global_initializers), LENIENT(FOR_OPENGL)},
    [GLSPV_VARIABLE_OFFSETS] = {"a texel offset that is not constant", WITH(EXT_texture_offset_non_const, NV_gpu_shader5)},
    [GLSPV_VARYING_STRUCTS] = {"a struct as an input or output", SINCE(150, 300), LENIENT_SINCE(110)},
    [GLSPV_VERTEX_INPUT_ARRAYS] = {"an array as a vertex input", SINCE(150, 0), LENIENT_SINCE(110)},
    [GLSPV_WIDE_INDICES] = {"a 64-bit index or length", WITH(EXT_shader_64bit_indexing)},
};

const struct glspv_feature_row glspv_stage_features[GLSPV_STAGE_COUNT] = {
    [GLSPV_STAGE_VERTEX] = {"a vertex shader", ALWAYS},
    [GLSPV_STAGE_TESS_CONTROL] = {"a tessellation shader", SINCE(400, 320), WITH(ARB_tessellation_shader, OES_tessellation_shader)},
    [GLSPV_STAGE_TESS_EVALUATION] = {"a tessellation shader", SINCE(400, 320), WITH(ARB_tessellation_shader, OES_tessellation_shader)},
    [GLSPV_STAGE_GEOMETRY] = {"a geometry shader", SINCE(150, 320), WITH(OES_geometry_shader)},
    [GLSPV_STAGE_TASK] = {"a task shader", WITH(EXT_mesh_shader, NV_mesh_shader)},
    [GLSPV_STAGE_MESH] = {"a mesh shader", WITH(EXT_mesh_shader, NV_mesh_shader)},
    [GLSPV_STAGE_FRAGMENT] = {"a fragment shader", ALWAYS},
    [GLSPV_STAGE_COMPUTE] = {"a compute shader", SINCE(430, 310), WITH(ARB_compute_shader)},
    [GLSPV_STAGE_RAY_GENERATION] = {"a ray generation shader", SINCE(460, 0)},
    [GLSPV_STAGE_INTERSECTION] = {"an intersection shader", SINCE(460, 0)},
    [GLSPV_STAGE_ANY_HIT] = {"an any-hit shader", SINCE(460, 0)},
    [GLSPV_STAGE_CLOSEST_HIT] = {"a closest-hit shader", SINCE(460, 0)},
    [GLSPV_STAGE_MISS] = {"a miss shader", SINCE(460, 0)},
    [GLSPV_STAGE_CALLABLE] = {"a callable shader", SINCE(460, 0)},
};

const struct glspv_feature_row glspv_scalar_arithmetic[GLSPV_SCALAR_COUNT] = {
    [GLSPV_BOOL] = {"'bool'", ALWAYS},
    [GLSPV_INT] = {"'int'", ALWAYS},
    [GLSPV_FLOAT] = {"'float'", ALWAYS},
    [GLSPV_UINT] = {"'uint'", SINCE(130, 300), WITH(EXT_gpu_shader4)},
    [GLSPV_DOUBLE] = {"'double'", SINCE(400, 0), WITH(ARB_gpu_shader_fp64, ARB_vertex_attrib_64bit, TYPES(float64), NV_gpu_shader5)},
    [GLSPV_INT8] = {"this use of 'int8_t'", WITH(TYPES(int8), NV_gpu_shader5)},
    [GLSPV_UINT8] = {"this use of 'uint8_t'", WITH(TYPES(int8), NV_gpu_shader5)},
    [GLSPV_INT16] = {"this use of 'int16_t'", WITH(TYPES(int16), AMD_gpu_shader_int16, NV_gpu_shader5)},
    [GLSPV_UINT16] = {"this use of 'uint16_t'", WITH(TYPES(int16), AMD_gpu_shader_int16, NV_gpu_shader5)},
    [GLSPV_FLOAT16] = {"this use of 'float16_t'", WITH(TYPES(float16), AMD_gpu_shader_half_float, NV_gpu_shader5)},
    [GLSPV_INT64] = {"'int64_t'", WITH(TYPES(int64), ARB_gpu_shader_int64, NV_gpu_shader5)},
    [GLSPV_UINT64] = {"'uint64_t'", WITH(TYPES(int64), ARB_gpu_shader_int64, NV_gpu_shader5)},
    [GLSPV_BFLOAT16] = {"'bfloat16_t'", WITH(EXT_bfloat16)},
    [GLSPV_E5M2] = {"'floate5m2_t'", WITH(EXT_float_e5m2)},
    [GLSPV_E4M3] = {"'floate4m3_t'", WITH(EXT_float_e4m3)},
    [GLSPV_E2M1] = {"'floate2m1_t'", WITH(EXT_float_e2m1)},
    [GLSPV_E3M2] = {"'floate3m2_t'", WITH(EXT_float_e3m2)},
    [GLSPV_E2M3] = {"'floate2m3_t'", WITH(EXT_float_e2m3)},
    [GLSPV_UE8M0] = {"'floatue8m0_t'", WITH(EXT_float_ue8m0)},
    [GLSPV_MXINT8] = {"'floatmxint8_t'", WITH(EXT_float_mxint8)},
};

const struct glspv_feature_row glspv_scalar_storage[GLSPV_SCALAR_COUNT] = {
    [GLSPV_INT8] = {"'int8_t'", WITH(TYPES(int8), EXT_shader_8bit_storage, NV_gpu_shader5)},
    [GLSPV_UINT8] = {"'uint8_t'", WITH(TYPES(int8), EXT_shader_8bit_storage, NV_gpu_shader5)},
    [GLSPV_INT16] = {"'int16_t'", WITH(TYPES(int16), AMD_gpu_shader_int16, EXT_shader_16bit_storage, NV_gpu_shader5)},
    [GLSPV_UINT16] = {"'uint16_t'", WITH(TYPES(int16), AMD_gpu_shader_int16, EXT_shader_16bit_storage, NV_gpu_shader5)},
    [GLSPV_FLOAT16] = {"'float16_t'", WITH(TYPES(float16), AMD_gpu_shader_half_float, EXT_shader_16bit_storage, NV_gpu_shader5)},
};

const struct glspv_feature_row glspv_scalar_in_subgroups[GLSPV_SCALAR_COUNT] = {
    [GLSPV_INT8] = {"a subgroup function of 'int8_t'", WITH(EXT_shader_subgroup_extended_types_int8)},
    [GLSPV_UINT8] = {"a subgroup function of 'uint8_t'", WITH(EXT_shader_subgroup_extended_types_int8)},
    [GLSPV_INT16] = {"a subgroup function of 'int16_t'", WITH(EXT_shader_subgroup_extended_types_int16)},
    [GLSPV_UINT16] = {"a subgroup function of 'uint16_t'", WITH(EXT_shader_subgroup_extended_types_int16)},
    [GLSPV_INT64] = {"a subgroup function of 'int64_t'", WITH(EXT_shader_subgroup_extended_types_int64)},
    [GLSPV_UINT64] = {"a subgroup function of 'uint64_t'", WITH(EXT_shader_subgroup_extended_types_int64)},
    [GLSPV_FLOAT16] = {"a subgroup function of 'float16_t'", WITH(EXT_shader_subgroup_extended_types_float16)},
};
// clang-format on
