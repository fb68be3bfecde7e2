// The keywords that have one spelling each (GLSL 4.60, 3.6; ESSL 3.20, 3.8; ESSL 1.00, 3.7).
#include "frontend/builtins/keywords.h"
#include "frontend/builtins/name_index.h"
#include "tree/tree.h"

#define IS(what) .kind = GLSPV_KEYWORD_##what
#define AS(what, with) .kind = GLSPV_KEYWORD_##what, .value = (with)
#define STORAGE(name) AS(STORAGE, GLSPV_STORAGE_##name)
#define RESERVED_SINCE(first, first_es) .reserved = (first), .reserved_es = (first_es)
#define RESERVED(first, first_es) IS(RESERVED), RESERVED_SINCE(first, first_es)
#define MEMORY(flag)                                                                               \
    AS(FLAG, flag), SINCE(420, 310),                                                               \
        WITH(ARB_shader_image_load_store, ARB_shader_storage_buffer_object)
#define SCOPED(flag) AS(FLAG, flag), WITH(KHR_memory_scope_semantics)
#define RAYS WITH(EXT_ray_tracing, EXT_ray_query) // glslc accepts either
#define YUV WITH(EXT_YUV_target), ONLY(FOR_OPENGL)
#define SPIRV(name) AS(INTRINSIC, GLSPV_SPIRV_##name), WITH(EXT_spirv_intrinsics)

// In the order of strcmp().
// clang-format off
static const struct glspv_keyword keywords[] = {
    {"__explicitInterpAMD", AS(INTERPOLATION, GLSPV_EXPLICIT_INTERPOLATION), WITH(AMD_shader_explicit_vertex_parameter)},
    {"accelerationStructureEXT", AS(TYPE, GLSPV_TYPE_ACCELERATION_STRUCTURE), WITH(EXT_ray_tracing, EXT_ray_query, NV_displacement_micromap)},
    {"accelerationStructureNV", AS(TYPE, GLSPV_TYPE_ACCELERATION_STRUCTURE), WITH(NV_ray_tracing)},
    {"active", RESERVED(130, 300)},
    {"asm", RESERVED(110, 100)},
    {"atomic_uint", AS(TYPE, GLSPV_TYPE_ATOMIC_COUNTER), SINCE(420, 310), WITH(ARB_shader_atomic_counters), RESERVED_SINCE(0, 300)},
    {"attribute", IS(ATTRIBUTE), ALWAYS, UNTIL(420, 300), IN(VERT), RESERVED_SINCE(110, 100)},
    {"break", AS(JUMP, GLSPV_NODE_BREAK), ALWAYS},
    {"buffer", STORAGE(BUFFER), SINCE(430, 310), WITH(ARB_shader_storage_buffer_object)},
    {"callableDataEXT", STORAGE(CALLABLE_DATA), RAYS, IN(TRACING_STAGES | RCALL)},
    {"callableDataInEXT", STORAGE(CALLABLE_DATA_IN), RAYS, IN(RCALL)},
    {"callableDataInNV", STORAGE(CALLABLE_DATA_IN), WITH(NV_ray_tracing), IN(RCALL)},
    {"callableDataNV", STORAGE(CALLABLE_DATA), WITH(NV_ray_tracing), IN(TRACING_STAGES | RCALL)},
    {"case", AS(LABEL, true), SINCE(130, 300)},
    {"cast", RESERVED(110, 100)},
    {"centroid", AS(AUXILIARY, GLSPV_CENTROID), SINCE(120, 300), WITH(EXT_gpu_shader4, ARB_explicit_attrib_location)},
    {"class", RESERVED(110, 100)},
    {"coherent", MEMORY(GLSPV_COHERENT), RESERVED_SINCE(0, 300)},
    {"common", RESERVED(130, 300)},
    {"const", IS(CONST), ALWAYS},
    {"continue", AS(JUMP, GLSPV_NODE_CONTINUE), ALWAYS},
    {"coopmat", AS(PARAMETERIZED, GLSPV_COOPMAT), WITH(KHR_cooperative_matrix)},
    {"coopvecNV", AS(PARAMETERIZED, GLSPV_COOPVEC), WITH(NV_cooperative_vector)},
    {"coopvecmatEXT", AS(PARAMETERIZED, GLSPV_COOPVECMAT), WITH(EXT_cooperative_vector)},
    {"default", AS(LABEL, false), SINCE(130, 300), RESERVED_SINCE(110, 100)},
    {"demote", AS(OPERATION, GLSPV_OP_DEMOTE), WITH(EXT_demote_to_helper_invocation), IN(FRAG)},
    {"devicecoherent", SCOPED(GLSPV_DEVICE_COHERENT)},
    {"discard", AS(JUMP, GLSPV_NODE_DISCARD), ALWAYS, IN(FRAG)},
    {"do", IS(DO), ALWAYS},
    {"else", IS(ELSE), ALWAYS},
    {"enum", RESERVED(110, 100)},
    {"extern", RESERVED(110, 100)},
    {"external", RESERVED(110, 100)},
    {"false", AS(LITERAL, GLSPV_LITERAL_FALSE), ALWAYS},
    {"fcoopmatNV", AS(PARAMETERIZED, GLSPV_FCOOPMAT), WITH(NV_cooperative_matrix)},
    {"filter", RESERVED(130, 300)},
    {"fixed", RESERVED(110, 100)},
    {"flat", AS(INTERPOLATION, GLSPV_FLAT), SINCE(130, 300), WITH(EXT_gpu_shader4), RESERVED_SINCE(0, 100)},
    {"for", IS(FOR), ALWAYS},
    {"fvec2", RESERVED(110, 100)},
    {"fvec3", RESERVED(110, 100)},
    {"fvec4", RESERVED(110, 100)},
    {"goto", RESERVED(110, 100)},
    {"half", RESERVED(110, 100)},
    {"highp", AS(PRECISION, GLSPV_PRECISION_HIGH), SINCE(130, 100)},
    {"hitAttributeEXT", STORAGE(HIT_ATTRIBUTE), RAYS, IN(HIT_STAGES)},
    {"hitAttributeNV", STORAGE(HIT_ATTRIBUTE), WITH(NV_ray_tracing), IN(HIT_STAGES)},
    {"hitObjectAttributeEXT", STORAGE(HIT_OBJECT_ATTRIBUTE_EXT), WITH(EXT_shader_invocation_reorder), IN(TRACING_STAGES)},
    {"hitObjectAttributeNV", STORAGE(HIT_OBJECT_ATTRIBUTE), WITH(NV_shader_invocation_reorder), IN(TRACING_STAGES)},
    {"hitObjectEXT", AS(TYPE, GLSPV_TYPE_HIT_OBJECT_EXT), WITH(EXT_shader_invocation_reorder), IN(TRACING_STAGES)},
    {"hitObjectNV", AS(TYPE, GLSPV_TYPE_HIT_OBJECT), WITH(NV_shader_invocation_reorder)},
    {"hvec2", RESERVED(110, 100)},
    {"hvec3", RESERVED(110, 100)},
    {"hvec4", RESERVED(110, 100)},
    {"icoopmatNV", AS(PARAMETERIZED, GLSPV_ICOOPMAT), WITH(NV_integer_cooperative_matrix)},
    {"if", IS(IF), ALWAYS},
    {"ignoreIntersectionEXT", AS(OPERATION, GLSPV_OP_IGNORE_INTERSECTION), WITH(EXT_ray_tracing), IN(RAHIT)},
    {"in", AS(DIRECTION, GLSPV_IN), ALWAYS},
    {"inline", RESERVED(110, 100)},
    {"inout", AS(DIRECTION, GLSPV_IN | GLSPV_OUT), ALWAYS},
    {"input", RESERVED(110, 100)},
    {"interface", RESERVED(110, 100)},
    {"invariant", AS(INVARIANT, GLSPV_INVARIANT), SINCE(120, 100)},
    {"itu_601", AS(LITERAL, GLSPV_LITERAL_ITU_601), YUV},
    {"itu_601_full_range", AS(LITERAL, GLSPV_LITERAL_ITU_601_FULL), YUV},
    {"itu_709", AS(LITERAL, GLSPV_LITERAL_ITU_709), YUV},
    {"layout", IS(LAYOUT), SINCE(140, 300)},
    {"long", RESERVED(110, 100)},
    {"lowp", AS(PRECISION, GLSPV_PRECISION_LOW), SINCE(130, 100)},
    {"mediump", AS(PRECISION, GLSPV_PRECISION_MEDIUM), SINCE(130, 100)},
    {"namespace", RESERVED(110, 100)},
    {"noinline", RESERVED(110, 100)},
    {"nonprivate", SCOPED(GLSPV_NONPRIVATE)},
    {"nontemporal", AS(FLAG, GLSPV_NONTEMPORAL), WITH(EXT_nontemporal_keyword)},
    {"nonuniformEXT", AS(FLAG, GLSPV_NONUNIFORM), WITH(EXT_nonuniform_qualifier)},
    {"noperspective", AS(INTERPOLATION, GLSPV_NOPERSPECTIVE), SINCE(130, 0), WITH(NV_shader_noperspective_interpolation, EXT_gpu_shader4), RESERVED_SINCE(0, 300)},
    {"out", AS(DIRECTION, GLSPV_OUT), ALWAYS},
    {"output", RESERVED(110, 100)},
    {"partition", RESERVED(130, 300)},
    {"patch", AS(AUXILIARY, GLSPV_PATCH), SINCE(400, 320), WITH(ARB_tessellation_shader, OES_tessellation_shader), IN(TESC | TESE), RESERVED_SINCE(0, 300)},
    {"perprimitiveEXT", AS(FLAG, GLSPV_PER_PRIMITIVE), WITH(EXT_mesh_shader), IN(MESH | FRAG)},
    {"perprimitiveNV", AS(FLAG, GLSPV_PER_PRIMITIVE), WITH(NV_mesh_shader), IN(MESH | FRAG)},
    {"pervertexEXT", AS(FLAG, GLSPV_PER_VERTEX), WITH(EXT_fragment_shader_barycentric), IN(FRAG)},
    {"pervertexNV", AS(FLAG, GLSPV_PER_VERTEX), WITH(NV_fragment_shader_barycentric), IN(FRAG)},
    {"perviewNV", AS(FLAG, GLSPV_PER_VIEW), WITH(NV_mesh_shader), IN(MESH)},
    {"precise", AS(PRECISE, GLSPV_PRECISE), SINCE(400, 320), WITH(ARB_gpu_shader5, OES_gpu_shader5, ARB_tessellation_shader, OES_tessellation_shader)},
    {"precision", IS(DEFAULT_PRECISION), SINCE(130, 100)},
    {"public", RESERVED(110, 100)},
    {"queuefamilycoherent", SCOPED(GLSPV_QUEUE_FAMILY_COHERENT)},
    {"rayPayloadEXT", STORAGE(RAY_PAYLOAD), RAYS, IN(TRACING_STAGES | RAHIT)},
    {"rayPayloadInEXT", STORAGE(RAY_PAYLOAD_IN), RAYS, IN(RAHIT | RCHIT | RMISS)},
    {"rayPayloadInNV", STORAGE(RAY_PAYLOAD_IN), WITH(NV_ray_tracing), IN(RAHIT | RCHIT | RMISS)},
    {"rayPayloadNV", STORAGE(RAY_PAYLOAD), WITH(NV_ray_tracing), IN(TRACING_STAGES | RAHIT)},
    {"rayQueryEXT", AS(TYPE, GLSPV_TYPE_RAY_QUERY), WITH(EXT_ray_query)},
    {"readonly", MEMORY(GLSPV_READONLY), RESERVED_SINCE(0, 300)},
    {"resource", RESERVED(420, 300)},
    {"resourceheap", STORAGE(RESOURCE_HEAP), WITH(EXT_structured_descriptor_heap), ONLY(FOR_VULKAN)},
    {"restrict", MEMORY(GLSPV_RESTRICT), RESERVED_SINCE(0, 300)},
    {"return", IS(RETURN), ALWAYS},
    {"sample", AS(AUXILIARY, GLSPV_SAMPLE), SINCE(400, 320), WITH(ARB_gpu_shader5, OES_shader_multisample_interpolation), RESERVED_SINCE(0, 300)},
    {"sampler", AS(TYPE, GLSPV_TYPE_SAMPLER), ALWAYS, ONLY(FOR_VULKAN)},
    {"sampler3DRect", RESERVED(110, 100)},
    {"samplerShadow", AS(TYPE, GLSPV_TYPE_SAMPLER), ALWAYS, ONLY(FOR_VULKAN)},
    {"samplerheap", STORAGE(SAMPLER_HEAP), WITH(EXT_structured_descriptor_heap), ONLY(FOR_VULKAN)},
    {"shadercallcoherent", AS(FLAG, GLSPV_SHADER_CALL_COHERENT), WITH(EXT_ray_tracing)},
    {"shared", STORAGE(SHARED), SINCE(430, 310), WITH(ARB_compute_shader), IN(WORKGROUP_STAGES)},
    {"short", RESERVED(110, 100)},
    {"sizeof", RESERVED(110, 100)},
    {"smooth", AS(INTERPOLATION, GLSPV_SMOOTH), SINCE(130, 300)},
    {"spirv_by_reference", SPIRV(BY_REFERENCE)},
    {"spirv_decorate", SPIRV(DECORATE)},
    {"spirv_decorate_id", SPIRV(DECORATE_ID)},
    {"spirv_decorate_string", SPIRV(DECORATE_STRING)},
    {"spirv_execution_mode", SPIRV(EXECUTION_MODE)},
    {"spirv_execution_mode_id", SPIRV(EXECUTION_MODE_ID)},
    {"spirv_instruction", SPIRV(INSTRUCTION)},
    {"spirv_literal", SPIRV(LITERAL)},
    {"spirv_storage_class", SPIRV(STORAGE_CLASS)},
    {"spirv_type", IS(INTRINSIC_TYPE), WITH(EXT_spirv_intrinsics)},
    {"static", RESERVED(110, 100)},
    {"struct", IS(STRUCT), ALWAYS},
    {"subgroupcoherent", SCOPED(GLSPV_SUBGROUP_COHERENT)},
    {"subroutine", IS(SUBROUTINE), SINCE(400, 0), WITH(ARB_shader_subroutine), RESERVED_SINCE(0, 300)},
    {"superp", RESERVED(130, 100)},
    {"switch", IS(SWITCH), SINCE(130, 300), RESERVED_SINCE(110, 100)},
    {"taskNV", AS(FLAG, GLSPV_PER_TASK), WITH(NV_mesh_shader), IN(TASK | MESH)},
    {"taskPayloadSharedEXT", STORAGE(TASK_PAYLOAD), WITH(EXT_mesh_shader), IN(TASK | MESH)},
    {"template", RESERVED(110, 100)},
    {"tensorARM", AS(PARAMETERIZED, GLSPV_TENSOR), WITH(ARM_tensors)},
    {"tensorLayoutNV", AS(PARAMETERIZED, GLSPV_TENSOR_LAYOUT), WITH(NV_cooperative_matrix2)},
    {"tensorViewNV", AS(PARAMETERIZED, GLSPV_TENSOR_VIEW), WITH(NV_cooperative_matrix2)},
    {"terminateInvocation", AS(OPERATION, GLSPV_OP_TERMINATE_INVOCATION), WITH(EXT_terminate_invocation), IN(FRAG)},
    {"terminateRayEXT", AS(OPERATION, GLSPV_OP_TERMINATE_RAY), WITH(EXT_ray_tracing), IN(RAHIT)},
    {"this", RESERVED(110, 100)},
    {"tileImageEXT", STORAGE(TILE_IMAGE), WITH(EXT_shader_tile_image), IN(FRAG)},
    {"true", AS(LITERAL, GLSPV_LITERAL_TRUE), ALWAYS},
    {"typedef", RESERVED(110, 100)},
    {"ucoopmatNV", AS(PARAMETERIZED, GLSPV_UCOOPMAT), WITH(NV_integer_cooperative_matrix)},
    {"uniform", STORAGE(UNIFORM), ALWAYS},
    {"union", RESERVED(110, 100)},
    {"unsigned", RESERVED(110, 100)},
    {"using", RESERVED(110, 100)},
    {"varying", IS(VARYING), ALWAYS, UNTIL(420, 300), RESERVED_SINCE(110, 100)},
    {"vector", AS(PARAMETERIZED, GLSPV_LONG_VECTOR), WITH(EXT_long_vector)},
    {"void", AS(TYPE, GLSPV_TYPE_VOID), ALWAYS},
    {"volatile", MEMORY(GLSPV_VOLATILE), RESERVED_SINCE(110, 100)},
    {"while", IS(WHILE), ALWAYS},
    {"workgroupcoherent", SCOPED(GLSPV_WORKGROUP_COHERENT)},
    {"writeonly", MEMORY(GLSPV_WRITEONLY), RESERVED_SINCE(0, 300)},
    {"yuvCscStandardEXT", AS(TYPE, GLSPV_TYPE_STRUCT), YUV},
};
// clang-format on

const struct glspv_keyword *glspv_find_keyword(struct glspv_context *ctx, const char *text)
{
    if (text[0] < '_' || !text[1]) // none starts with a capital
        return nullptr;
    const struct glspv_name_slot *slot = glspv_find_name_slot(&glspv_keyword_index, text);
    if (slot->count)
        return &keywords[slot->first];
    struct glspv_keyword family;
    return glspv_parse_type_name(ctx, text, &family) ? glspv_copy_bytes(ctx, &family, sizeof family)
                                                     : nullptr;
}

const struct glspv_keyword *glspv_get_keyword(size_t index)
{
    return index < GLSPV_COUNT(keywords) ? &keywords[index] : nullptr;
}
