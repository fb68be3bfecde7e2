// Atomic functions and barriers (GLSL 4.60, 8.10, 8.11, 8.16 and 8.17), in the order of strcmp().
#include "frontend/builtins/table_macros.h"

// clang-format off
#define ATOMIC HIGHP, SINCE(430, 310), WITH(ARB_shader_storage_buffer_object, ARB_compute_shader)
#define SCOPED HIGHP, WITH(KHR_memory_scope_semantics)
#define COUNTERS HIGHP, SINCE(420, 310), WITH(ARB_shader_atomic_counters)
#define BARRIERS SINCE(130, 310), STRICT_SINCE(420, 0), WITH(ARB_shader_image_load_store, ARB_shader_storage_buffer_object, ARB_compute_shader)
#define OF_HALVES SIG(T, MEMORY(T), T), OF(F16), COMPONENTS(1 << 2 | 1 << 4), WITH(NV_shader_atomic_fp16_vector)
#define SEMANTICS CONST(INT), CONST(INT) // of storage, and of ordering

enum { SCOPE = INT, COUNTER = OPAQUE(ATOMIC_COUNTER), INTEGER_ATOMICS = I32 | U32 | I64 | U64 };

static const struct glspv_function_info entries[] = {
    {"atomicAdd", OP(ATOMIC_ADD), SIG(S, MEMORY(S), S), OF(INTEGER_ATOMICS | FLOATS), ATOMIC},
    {"atomicAdd", OP(ATOMIC_ADD), SIG(S, MEMORY(S), S, SCOPE, SEMANTICS), OF(INTEGER_ATOMICS | FLOATS), SCOPED},
    {"atomicAdd", OP(ATOMIC_ADD), OF_HALVES},
    {"atomicAnd", OP(ATOMIC_AND), SIG(S, MEMORY(S), S), OF(INTEGER_ATOMICS), ATOMIC},
    {"atomicAnd", OP(ATOMIC_AND), SIG(S, MEMORY(S), S, SCOPE, SEMANTICS), OF(INTEGER_ATOMICS), SCOPED},
    {"atomicCompSwap", OP(ATOMIC_COMPARE_SWAP), SIG(S, MEMORY(S), S, S), OF(INTEGER_ATOMICS), ATOMIC},
    {"atomicCompSwap", OP(ATOMIC_COMPARE_SWAP), SIG(S, MEMORY(S), S, S, SCOPE, SEMANTICS, SEMANTICS), OF(INTEGER_ATOMICS), SCOPED},
    {"atomicCounter", OP(ATOMIC_LOAD), SIG(UINT, COUNTER), COUNTERS},
    {"atomicCounterAdd", OP(ATOMIC_ADD), SIG(UINT, COUNTER, UINT), HIGHP, SINCE(460, 0)},
    {"atomicCounterAddARB", OP(ATOMIC_ADD), SIG(UINT, COUNTER, UINT), HIGHP, WITH(ARB_shader_atomic_counter_ops)},
    {"atomicCounterAnd", OP(ATOMIC_AND), SIG(UINT, COUNTER, UINT), HIGHP, SINCE(460, 0)},
    {"atomicCounterAndARB", OP(ATOMIC_AND), SIG(UINT, COUNTER, UINT), HIGHP, WITH(ARB_shader_atomic_counter_ops)},
    {"atomicCounterCompSwap", OP(ATOMIC_COMPARE_SWAP), SIG(UINT, COUNTER, UINT, UINT), HIGHP, SINCE(460, 0)},
    {"atomicCounterCompSwapARB", OP(ATOMIC_COMPARE_SWAP), SIG(UINT, COUNTER, UINT, UINT), HIGHP, WITH(ARB_shader_atomic_counter_ops)},
    {"atomicCounterDecrement", OP(ATOMIC_DECREMENT), SIG(UINT, COUNTER), COUNTERS},
    {"atomicCounterExchange", OP(ATOMIC_EXCHANGE), SIG(UINT, COUNTER, UINT), HIGHP, SINCE(460, 0)},
    {"atomicCounterExchangeARB", OP(ATOMIC_EXCHANGE), SIG(UINT, COUNTER, UINT), HIGHP, WITH(ARB_shader_atomic_counter_ops)},
    {"atomicCounterIncrement", OP(ATOMIC_INCREMENT), SIG(UINT, COUNTER), COUNTERS},
    {"atomicCounterMax", OP(ATOMIC_MAX), SIG(UINT, COUNTER, UINT), HIGHP, SINCE(460, 0)},
    {"atomicCounterMaxARB", OP(ATOMIC_MAX), SIG(UINT, COUNTER, UINT), HIGHP, WITH(ARB_shader_atomic_counter_ops)},
    {"atomicCounterMin", OP(ATOMIC_MIN), SIG(UINT, COUNTER, UINT), HIGHP, SINCE(460, 0)},
    {"atomicCounterMinARB", OP(ATOMIC_MIN), SIG(UINT, COUNTER, UINT), HIGHP, WITH(ARB_shader_atomic_counter_ops)},
    {"atomicCounterOr", OP(ATOMIC_OR), SIG(UINT, COUNTER, UINT), HIGHP, SINCE(460, 0)},
    {"atomicCounterOrARB", OP(ATOMIC_OR), SIG(UINT, COUNTER, UINT), HIGHP, WITH(ARB_shader_atomic_counter_ops)},
    {"atomicCounterSubtract", OP(ATOMIC_SUBTRACT), SIG(UINT, COUNTER, UINT), HIGHP, SINCE(460, 0)},
    {"atomicCounterSubtractARB", OP(ATOMIC_SUBTRACT), SIG(UINT, COUNTER, UINT), HIGHP, WITH(ARB_shader_atomic_counter_ops)},
    {"atomicCounterXor", OP(ATOMIC_XOR), SIG(UINT, COUNTER, UINT), HIGHP, SINCE(460, 0)},
    {"atomicCounterXorARB", OP(ATOMIC_XOR), SIG(UINT, COUNTER, UINT), HIGHP, WITH(ARB_shader_atomic_counter_ops)},
    {"atomicExchange", OP(ATOMIC_EXCHANGE), SIG(S, MEMORY(S), S), OF(INTEGER_ATOMICS | FLOATS), ATOMIC},
    {"atomicExchange", OP(ATOMIC_EXCHANGE), SIG(S, MEMORY(S), S, SCOPE, SEMANTICS), OF(INTEGER_ATOMICS | FLOATS), SCOPED},
    {"atomicExchange", OP(ATOMIC_EXCHANGE), OF_HALVES},
    {"atomicLoad", OP(ATOMIC_LOAD), SIG(S, MEMORY(S), SCOPE, SEMANTICS), OF(INTEGER_ATOMICS | FLOATS), SCOPED},
    {"atomicMax", OP(ATOMIC_MAX), SIG(S, MEMORY(S), S), OF(INTEGER_ATOMICS | FLOATS), ATOMIC},
    {"atomicMax", OP(ATOMIC_MAX), SIG(S, MEMORY(S), S, SCOPE, SEMANTICS), OF(INTEGER_ATOMICS | FLOATS), SCOPED},
    {"atomicMax", OP(ATOMIC_MAX), OF_HALVES},
    {"atomicMin", OP(ATOMIC_MIN), SIG(S, MEMORY(S), S), OF(INTEGER_ATOMICS | FLOATS), ATOMIC},
    {"atomicMin", OP(ATOMIC_MIN), SIG(S, MEMORY(S), S, SCOPE, SEMANTICS), OF(INTEGER_ATOMICS | FLOATS), SCOPED},
    {"atomicMin", OP(ATOMIC_MIN), OF_HALVES},
    {"atomicOr", OP(ATOMIC_OR), SIG(S, MEMORY(S), S), OF(INTEGER_ATOMICS), ATOMIC},
    {"atomicOr", OP(ATOMIC_OR), SIG(S, MEMORY(S), S, SCOPE, SEMANTICS), OF(INTEGER_ATOMICS), SCOPED},
    {"atomicStore", OP(ATOMIC_STORE), SIG(VOID, MEMORY(S), S, SCOPE, SEMANTICS), OF(INTEGER_ATOMICS | FLOATS), SCOPED},
    {"atomicXor", OP(ATOMIC_XOR), SIG(S, MEMORY(S), S), OF(INTEGER_ATOMICS), ATOMIC},
    {"atomicXor", OP(ATOMIC_XOR), SIG(S, MEMORY(S), S, SCOPE, SEMANTICS), OF(INTEGER_ATOMICS), SCOPED},
    {"barrier", OP(BARRIER), SIG(VOID), ALWAYS, IN(TESC | WORKGROUP_STAGES)},
    {"controlBarrier", OP(CONTROL_BARRIER), SIG(VOID, SCOPE, SCOPE, SEMANTICS), SCOPED},
    {"controlBarrierArrive", OP(BARRIER_ARRIVE), SIG(VOID), WITH(EXT_split_barrier), IN(COMP)},
    {"controlBarrierArrive", OP(BARRIER_ARRIVE), SIG(VOID, SCOPE, SCOPE, SEMANTICS), WITH(EXT_split_barrier), IN(COMP)},
    {"controlBarrierWait", OP(BARRIER_WAIT), SIG(VOID), WITH(EXT_split_barrier), IN(COMP)},
    {"controlBarrierWait", OP(BARRIER_WAIT), SIG(VOID, SCOPE, SCOPE, SEMANTICS), WITH(EXT_split_barrier), IN(COMP)},
    {"groupMemoryBarrier", OP(GROUP_MEMORY_BARRIER), SIG(VOID), ALWAYS, IN(WORKGROUP_STAGES)},
    {"memoryBarrier", OP(MEMORY_BARRIER), SIG(VOID), BARRIERS},
    {"memoryBarrier", OP(SCOPED_MEMORY_BARRIER), SIG(VOID, SCOPE, SEMANTICS), SCOPED},
    {"memoryBarrierAtomicCounter", OP(MEMORY_BARRIER_ATOMIC_COUNTER), SIG(VOID), BARRIERS, ONLY(FOR_OPENGL | FOR_OPENGL_SPIRV | FOR_RELAXED_VULKAN)},
    {"memoryBarrierBuffer", OP(MEMORY_BARRIER_BUFFER), SIG(VOID), BARRIERS},
    {"memoryBarrierImage", OP(MEMORY_BARRIER_IMAGE), SIG(VOID), BARRIERS},
    {"memoryBarrierShared", OP(MEMORY_BARRIER_SHARED), SIG(VOID), ALWAYS, IN(WORKGROUP_STAGES)},
};
// clang-format on

GLSPV_TABLE(glspv_memory_functions);
