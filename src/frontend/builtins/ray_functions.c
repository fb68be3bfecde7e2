// Built-in functions of ray tracing, ray queries and hit objects, in the order of strcmp().
#include "frontend/builtins/rows.h"

// clang-format off
#define QUERIES HIGHP, WITH(EXT_ray_query)
#define HITS HIGHP, WITH(NV_shader_invocation_reorder), IN(TRACING_STAGES)
#define MICROMAPS HIGHP, WITH(NV_displacement_micromap), IN(RGEN | COMP | MESH)
#define RAY VEC3, FLOAT, VEC3, FLOAT                  // origin, least t, direction, greatest t
#define TRACE SCENE, UINT, UINT, UINT, UINT, UINT, RAY // flags, mask, record offset and stride, miss
#define PRIMITIVE SCENE, INT, INT, INT, UINT           // instance, primitive, geometry, hit kind

enum {
    SCENE = OPAQUE(ACCELERATION_STRUCTURE), QUERY = OPAQUE(RAY_QUERY), HIT = OPAQUE(HIT_OBJECT),
    LOCATION = CONST(INT), COMMITTED = CONST(BOOL), TIME = FLOAT,
};

static const struct glspv_function_row rows[] = {
    {"executeCallableEXT", OP(EXECUTE_CALLABLE), SIG(VOID, UINT, LOCATION), WITH(EXT_ray_tracing), IN(TRACING_STAGES | RCALL)},
    {"executeCallableNV", OP(EXECUTE_CALLABLE_NV), SIG(VOID, UINT, LOCATION), WITH(NV_ray_tracing), IN(TRACING_STAGES | RCALL)},
    {"fetchMicroTriangleVertexBarycentricNV", OP(MICRO_TRIANGLE_BARYCENTRICS), SIG(VEC2, SCENE, INT, INT, INT, IVEC2), MICROMAPS},
    {"fetchMicroTriangleVertexPositionNV", OP(MICRO_TRIANGLE_POSITION), SIG(VEC3, SCENE, INT, INT, INT, IVEC2), MICROMAPS},
    {"hitObjectExecuteShaderNV", OP(HIT_EXECUTE_SHADER), SIG(VOID, HIT, LOCATION), HITS},
    {"hitObjectGetAttributesNV", OP(HIT_ATTRIBUTES), SIG(VOID, HIT, LOCATION), HITS},
    {"hitObjectGetCurrentTimeNV", OP(HIT_TIME), SIG(FLOAT, HIT), HITS},
    {"hitObjectGetGeometryIndexNV", OP(HIT_GEOMETRY_INDEX), SIG(INT, HIT), HITS},
    {"hitObjectGetHitKindNV", OP(HIT_KIND), SIG(UINT, HIT), HITS},
    {"hitObjectGetInstanceCustomIndexNV", OP(HIT_INSTANCE_CUSTOM_INDEX), SIG(INT, HIT), HITS},
    {"hitObjectGetInstanceIdNV", OP(HIT_INSTANCE_ID), SIG(INT, HIT), HITS},
    {"hitObjectGetObjectRayDirectionNV", OP(HIT_OBJECT_DIRECTION), SIG(VEC3, HIT), HITS},
    {"hitObjectGetObjectRayOriginNV", OP(HIT_OBJECT_ORIGIN), SIG(VEC3, HIT), HITS},
    {"hitObjectGetObjectToWorldNV", OP(HIT_OBJECT_TO_WORLD), SIG(MAT(4, 3), HIT), HITS},
    {"hitObjectGetPrimitiveIndexNV", OP(HIT_PRIMITIVE_INDEX), SIG(INT, HIT), HITS},
    {"hitObjectGetRayTMaxNV", OP(HIT_T_MAX), SIG(FLOAT, HIT), HITS},
    {"hitObjectGetRayTMinNV", OP(HIT_T_MIN), SIG(FLOAT, HIT), HITS},
    {"hitObjectGetShaderBindingTableRecordIndexNV", OP(HIT_RECORD_INDEX), SIG(UINT, HIT), HITS},
    {"hitObjectGetShaderRecordBufferHandleNV", OP(HIT_RECORD_HANDLE), SIG(UVEC2, HIT), HITS},
    {"hitObjectGetWorldRayDirectionNV", OP(HIT_WORLD_DIRECTION), SIG(VEC3, HIT), HITS},
    {"hitObjectGetWorldRayOriginNV", OP(HIT_WORLD_ORIGIN), SIG(VEC3, HIT), HITS},
    {"hitObjectGetWorldToObjectNV", OP(HIT_WORLD_TO_OBJECT), SIG(MAT(4, 3), HIT), HITS},
    {"hitObjectIsEmptyNV", OP(HIT_IS_EMPTY), SIG(BOOL, HIT), HITS},
    {"hitObjectIsHitNV", OP(HIT_IS_HIT), SIG(BOOL, HIT), HITS},
    {"hitObjectIsMissNV", OP(HIT_IS_MISS), SIG(BOOL, HIT), HITS},
    {"hitObjectRecordEmptyNV", OP(HIT_RECORD_EMPTY), SIG(VOID, HIT), HITS},
    {"hitObjectRecordHitMotionNV", OP(HIT_RECORD_HIT_MOTION), SIG(VOID, HIT, PRIMITIVE, UINT, UINT, RAY, TIME, LOCATION), HITS},
    {"hitObjectRecordHitNV", OP(HIT_RECORD_HIT), SIG(VOID, HIT, PRIMITIVE, UINT, UINT, RAY, LOCATION), HITS},
    {"hitObjectRecordHitWithIndexMotionNV", OP(HIT_RECORD_HIT_WITH_INDEX_MOTION), SIG(VOID, HIT, PRIMITIVE, UINT, RAY, TIME, LOCATION), HITS},
    {"hitObjectRecordHitWithIndexNV", OP(HIT_RECORD_HIT_WITH_INDEX), SIG(VOID, HIT, PRIMITIVE, UINT, RAY, LOCATION), HITS},
    {"hitObjectRecordMissMotionNV", OP(HIT_RECORD_MISS_MOTION), SIG(VOID, HIT, UINT, RAY, TIME), HITS},
    {"hitObjectRecordMissNV", OP(HIT_RECORD_MISS), SIG(VOID, HIT, UINT, RAY), HITS},
    {"hitObjectTraceRayMotionNV", OP(HIT_TRACE_RAY_MOTION), SIG(VOID, HIT, TRACE, TIME, LOCATION), HITS},
    {"hitObjectTraceRayNV", OP(HIT_TRACE_RAY), SIG(VOID, HIT, TRACE, LOCATION), HITS},
    {"ignoreIntersectionNV", OP(IGNORE_INTERSECTION_NV), SIG(VOID), WITH(NV_ray_tracing), IN(RAHIT)},
    {"rayQueryConfirmIntersectionEXT", OP(RAY_QUERY_CONFIRM_INTERSECTION), SIG(VOID, QUERY), QUERIES},
    {"rayQueryGenerateIntersectionEXT", OP(RAY_QUERY_GENERATE_INTERSECTION), SIG(VOID, QUERY, FLOAT), QUERIES},
    {"rayQueryGetIntersectionBarycentricsEXT", OP(RAY_QUERY_BARYCENTRICS), SIG(VEC2, QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionCandidateAABBOpaqueEXT", OP(RAY_QUERY_AABB_OPAQUE), SIG(BOOL, QUERY), QUERIES},
    {"rayQueryGetIntersectionFrontFaceEXT", OP(RAY_QUERY_FRONT_FACE), SIG(BOOL, QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionGeometryIndexEXT", OP(RAY_QUERY_GEOMETRY_INDEX), SIG(INT, QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionInstanceCustomIndexEXT", OP(RAY_QUERY_INSTANCE_CUSTOM_INDEX), SIG(INT, QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionInstanceIdEXT", OP(RAY_QUERY_INSTANCE_ID), SIG(INT, QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT", OP(RAY_QUERY_RECORD_OFFSET), SIG(UINT, QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionObjectRayDirectionEXT", OP(RAY_QUERY_OBJECT_DIRECTION), SIG(VEC3, QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionObjectRayOriginEXT", OP(RAY_QUERY_OBJECT_ORIGIN), SIG(VEC3, QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionObjectToWorldEXT", OP(RAY_QUERY_OBJECT_TO_WORLD), SIG(MAT(4, 3), QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionPrimitiveIndexEXT", OP(RAY_QUERY_PRIMITIVE_INDEX), SIG(INT, QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionTEXT", OP(RAY_QUERY_T), SIG(FLOAT, QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionTriangleVertexPositionsEXT", OP(RAY_QUERY_VERTEX_POSITIONS), SIG(VOID, QUERY, COMMITTED, OUT(ARRAY_OF_3(3))), WITH(EXT_ray_tracing_position_fetch)},
    {"rayQueryGetIntersectionTypeEXT", OP(RAY_QUERY_TYPE), SIG(UINT, QUERY, COMMITTED), QUERIES},
    {"rayQueryGetIntersectionWorldToObjectEXT", OP(RAY_QUERY_WORLD_TO_OBJECT), SIG(MAT(4, 3), QUERY, COMMITTED), QUERIES},
    {"rayQueryGetRayFlagsEXT", OP(RAY_QUERY_FLAGS), SIG(UINT, QUERY), QUERIES},
    {"rayQueryGetRayTMinEXT", OP(RAY_QUERY_T_MIN), SIG(FLOAT, QUERY), QUERIES},
    {"rayQueryGetWorldRayDirectionEXT", OP(RAY_QUERY_WORLD_DIRECTION), SIG(VEC3, QUERY), QUERIES},
    {"rayQueryGetWorldRayOriginEXT", OP(RAY_QUERY_WORLD_ORIGIN), SIG(VEC3, QUERY), QUERIES},
    {"rayQueryInitializeEXT", OP(RAY_QUERY_INITIALIZE), SIG(VOID, QUERY, SCENE, UINT, UINT, RAY), QUERIES},
    {"rayQueryProceedEXT", OP(RAY_QUERY_PROCEED), SIG(BOOL, QUERY), QUERIES},
    {"rayQueryTerminateEXT", OP(RAY_QUERY_TERMINATE), SIG(VOID, QUERY), QUERIES},
    {"reorderThreadNV", OP(REORDER_THREAD), SIG(VOID, UINT, UINT), WITH(NV_shader_invocation_reorder), IN(RGEN)},
    {"reorderThreadNV", OP(REORDER_THREAD), SIG(VOID, HIT), WITH(NV_shader_invocation_reorder), IN(RGEN)},
    {"reorderThreadNV", OP(REORDER_THREAD), SIG(VOID, HIT, UINT, UINT), WITH(NV_shader_invocation_reorder), IN(RGEN)},
    {"reportIntersectionEXT", OP(REPORT_INTERSECTION), SIG(BOOL, FLOAT, UINT), WITH(EXT_ray_tracing), IN(RINT)},
    {"reportIntersectionNV", OP(REPORT_INTERSECTION), SIG(BOOL, FLOAT, UINT), WITH(NV_ray_tracing), IN(RINT)},
    {"terminateRayNV", OP(TERMINATE_RAY_NV), SIG(VOID), WITH(NV_ray_tracing), IN(RAHIT)},
    {"traceNV", OP(TRACE_RAY_NV), SIG(VOID, TRACE, LOCATION), WITH(NV_ray_tracing), IN(TRACING_STAGES)},
    {"traceRayEXT", OP(TRACE_RAY), SIG(VOID, TRACE, LOCATION), WITH(EXT_ray_tracing), IN(TRACING_STAGES)},
    {"traceRayMotionNV", OP(TRACE_RAY_MOTION), SIG(VOID, TRACE, TIME, LOCATION), WITH(NV_ray_tracing_motion_blur), IN(TRACING_STAGES)},
};
// clang-format on

GLSPV_TABLE(glspv_ray_functions);
