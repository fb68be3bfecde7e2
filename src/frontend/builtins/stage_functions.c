// Built-in functions of fragments, primitives and meshes (GLSL 4.60, 8.13 and 8.14), and those for
// debugging, in the order of strcmp().
#include "frontend/builtins/table_macros.h"

// clang-format off
// The translator rejects a derivative or an interpolation of doubles if the entry point reaches it.
#define DERIVATIVE SIG(T, T), OF(FLOATS), TRAITS(GLSPV_DERIVATIVE), IN(FRAG | WORKGROUP_STAGES)
#define INTERPOLATION SINCE(400, 320), WITH(ARB_gpu_shader5, OES_shader_multisample_interpolation), IN(FRAG)

static const struct glspv_function_info entries[] = {
    {"EmitMeshTasksEXT", OP(EMIT_MESH_TASKS), SIG(VOID, UINT, UINT, UINT), WITH(EXT_mesh_shader), IN(TASK)},
    {"EmitStreamVertex", OP(EMIT_STREAM_VERTEX), SIG(VOID, CONST(INT)), SINCE(400, 0), WITH(ARB_gpu_shader5), IN(GEOM)},
    {"EmitVertex", OP(EMIT_VERTEX), SIG(VOID), ALWAYS, IN(GEOM)},
    {"EndPrimitive", OP(END_PRIMITIVE), SIG(VOID), ALWAYS, IN(GEOM)},
    {"EndStreamPrimitive", OP(END_STREAM_PRIMITIVE), SIG(VOID, CONST(INT)), SINCE(400, 0), WITH(ARB_gpu_shader5), IN(GEOM)},
    {"SetMeshOutputsEXT", OP(SET_MESH_OUTPUTS), SIG(VOID, UINT, UINT), WITH(EXT_mesh_shader), IN(MESH)},
    {"abortEXT", OP(ABORT), SIG(VOID), WITH(EXT_abort)},
    {"abortEXT", OP(ABORT), TRAITS(GLSPV_BY_ARGUMENTS), WITH(EXT_abort)},
    {"beginInvocationInterlockARB", OP(BEGIN_INTERLOCK), SIG(VOID), WITH(ARB_fragment_shader_interlock), IN(FRAG)},
    {"clock2x32ARB", OP(CLOCK_SUBGROUP), SIG(UVEC2), HIGHP, WITH(ARB_shader_clock)},
    {"clockARB", OP(CLOCK_SUBGROUP), SIG(UINT64), WITH(ARB_shader_clock)},
    {"clockRealtime2x32EXT", OP(CLOCK_DEVICE), SIG(UVEC2), HIGHP, WITH(EXT_shader_realtime_clock)},
    {"clockRealtimeEXT", OP(CLOCK_DEVICE), SIG(UINT64), WITH(EXT_shader_realtime_clock)},
    {"dFdx", OP(DFDX), DERIVATIVE, SINCE(110, 300), WITH(OES_standard_derivatives)},
    {"dFdxCoarse", OP(DFDX_COARSE), DERIVATIVE, SINCE(450, 0), WITH(ARB_derivative_control, NV_compute_shader_derivatives, KHR_compute_shader_derivatives)},
    {"dFdxFine", OP(DFDX_FINE), DERIVATIVE, SINCE(450, 0), WITH(ARB_derivative_control, NV_compute_shader_derivatives, KHR_compute_shader_derivatives)},
    {"dFdy", OP(DFDY), DERIVATIVE, SINCE(110, 300), WITH(OES_standard_derivatives)},
    {"dFdyCoarse", OP(DFDY_COARSE), DERIVATIVE, SINCE(450, 0), WITH(ARB_derivative_control, NV_compute_shader_derivatives, KHR_compute_shader_derivatives)},
    {"dFdyFine", OP(DFDY_FINE), DERIVATIVE, SINCE(450, 0), WITH(ARB_derivative_control, NV_compute_shader_derivatives, KHR_compute_shader_derivatives)},
    {"debugPrintfEXT", OP(DEBUG_PRINTF), TRAITS(GLSPV_BY_ARGUMENTS), WITH(EXT_debug_printf)},
    {"endInvocationInterlockARB", OP(END_INTERLOCK), SIG(VOID), WITH(ARB_fragment_shader_interlock), IN(FRAG)},
    {"fwidth", OP(FWIDTH), DERIVATIVE, SINCE(110, 300), WITH(OES_standard_derivatives)},
    {"fwidthCoarse", OP(FWIDTH_COARSE), DERIVATIVE, SINCE(450, 0), WITH(ARB_derivative_control, NV_compute_shader_derivatives, KHR_compute_shader_derivatives)},
    {"fwidthFine", OP(FWIDTH_FINE), DERIVATIVE, SINCE(450, 0), WITH(ARB_derivative_control, NV_compute_shader_derivatives, KHR_compute_shader_derivatives)},
    {"helperInvocationEXT", OP(IS_HELPER_INVOCATION), SIG(BOOL), WITH(EXT_demote_to_helper_invocation), IN(FRAG)},
    {"interpolateAtCentroid", OP(INTERPOLATE_AT_CENTROID), SIG(T, MEMORY(T)), OF(FLOATS), INTERPOLATION},
    {"interpolateAtOffset", OP(INTERPOLATE_AT_OFFSET), SIG(T, MEMORY(T), T2), OF(FLOATS), INTERPOLATION},
    {"interpolateAtSample", OP(INTERPOLATE_AT_SAMPLE), SIG(T, MEMORY(T), INT), OF(FLOATS), INTERPOLATION},
    {"interpolateAtVertexAMD", OP(INTERPOLATE_AT_VERTEX), SIG(T, MEMORY(T), CONST(UINT)), OF(F16 | F32 | I32 | U32), WITH(AMD_shader_explicit_vertex_parameter), IN(FRAG)},
    {"timeAMD", OP(TIME), SIG(UINT64), WITH(AMD_gcn_shader)},
    {"writePackedPrimitiveIndices4x8NV", OP(WRITE_PACKED_PRIMITIVE_INDICES), SIG(VOID, UINT, UINT), WITH(NV_mesh_shader), IN(MESH)},
};
// clang-format on

GLSPV_TABLE(glspv_stage_functions);
