// An entry for each operator and built-in function: its family, its traits, and its opcode if it is
// a single instruction.
#include "translator/operations/operations.h"

#include <spirv/unified1/AMD_gcn_shader.h>
#include <spirv/unified1/AMD_shader_ballot.h>
#include <spirv/unified1/AMD_shader_explicit_vertex_parameter.h>
#include <spirv/unified1/AMD_shader_trinary_minmax.h>

enum { CORE, STD_450, GCN, BALLOT, MINMAX, VERTEX_PARAMETER };

// An AMD set has the name of its extension.
static const char *const sets[] = {
    [GCN] = "SPV_AMD_gcn_shader",
    [BALLOT] = "SPV_AMD_shader_ballot",
    [MINMAX] = "SPV_AMD_shader_trinary_minmax",
    [VERTEX_PARAMETER] = "SPV_AMD_shader_explicit_vertex_parameter",
};

enum {
    SPLAT = GLSPV_OPCODE_SPLAT,
    PINNED = GLSPV_OPCODE_PINNED,
    EFFECT = GLSPV_OPCODE_SIDE_EFFECT,
    TERMINATES = GLSPV_OPCODE_TERMINATOR,
    PER_COMPONENT = GLSPV_OPCODE_PER_COMPONENT,
    SCOPED = GLSPV_OPCODE_SCOPED,
    REDUCES = GLSPV_OPCODE_REDUCTION,
    COMMITTED = GLSPV_OPCODE_COMMITTED,
    OPERATOR = GLSPV_OPCODE_OPERATOR,
    DERIVATIVE = GLSPV_OPCODE_DERIVATIVE,
    KHR_SUBGROUP = GLSPV_OPCODE_KHR_SUBGROUP,
    WITH_HELPERS = GLSPV_OPCODE_WITH_HELPERS,
};

// clang-format off
#define ENTRY(family, f, s, u, b, capability, set, traits) {f, s, u, b, capability, set, traits, GLSPV_FAMILY_##family}
#define SAME(family, code, capability, set, traits) ENTRY(family, code, code, code, code, capability, set, traits)

// For any family: entries with no opcode, with one opcode, and with one for each operand type.
#define HANDLED(family, traits) SAME(family, 0, 0, CORE, traits)
#define ANY_IN(family, op, capability, traits) SAME(family, SpvOp##op, capability, CORE, traits)
#define TYPED_IN(family, f, s, u, b, capability, traits) \
    ENTRY(family, SpvOp##f, SpvOp##s, SpvOp##u, SpvOp##b, capability, CORE, traits)
#define AMD(family, set, code, traits) SAME(family, code, 0, set, traits)

// Calculations.
#define ANY(op, capability, traits) ANY_IN(CALCULATION, op, capability, traits)
#define TYPED(f, s, u, b, capability, traits) TYPED_IN(CALCULATION, f, s, u, b, capability, traits)
#define STD(name, traits) SAME(CALCULATION, GLSLstd450##name, 0, STD_450, traits)
#define STD_TYPED(f, s, u, traits) \
    ENTRY(CALCULATION, GLSLstd450##f, GLSLstd450##s, GLSLstd450##u, 0, 0, STD_450, SPLAT | (traits))
#define TRINARY(name) \
    ENTRY(CALCULATION, AMD_shader_trinary_minmaxF##name##AMD, AMD_shader_trinary_minmaxS##name##AMD, \
        AMD_shader_trinary_minmaxU##name##AMD, 0, 0, MINMAX, 0)
#define INTEL(s, u) TYPED(Nop, s##INTEL, u##INTEL, Nop, SpvCapabilityIntegerFunctions2INTEL, 0)

// Particular families.
#define INTERPOLATE(name) \
    SAME(INTERPOLATION, GLSLstd450##name, SpvCapabilityInterpolationFunction, STD_450, PINNED)
#define GROUP(op, capability, traits) \
    ANY_IN(SUBGROUP, GroupNonUniform##op, SpvCapability##capability, PINNED | SCOPED | KHR_SUBGROUP | (traits))
#define REDUCTION(f, s, u) \
    TYPED_IN(SUBGROUP, GroupNonUniform##f, GroupNonUniform##s, GroupNonUniform##u, Nop, 0, \
             PINNED | SCOPED | KHR_SUBGROUP | REDUCES)
#define BIT_REDUCTION(op) \
    TYPED_IN(SUBGROUP, Nop, GroupNonUniformBitwise##op, GroupNonUniformBitwise##op, \
             GroupNonUniformLogical##op, 0, PINNED | SCOPED | KHR_SUBGROUP | REDUCES)
#define QUAD_VOTE(op) \
    ANY_IN(SUBGROUP, GroupNonUniformQuad##op##KHR, SpvCapabilityQuadControlKHR, PINNED | KHR_SUBGROUP | WITH_HELPERS)
#define COOPERATIVE(op, capability, traits) ANY_IN(COOPERATIVE, op, SpvCapability##capability, traits)
#define ADDRESSING(op) ANY(op##NV, SpvCapabilityTensorAddressingNV, 0)
#define QUERY(op) ANY_IN(RAY, RayQuery##op##KHR, 0, EFFECT)
#define INTERSECTION(op) ANY_IN(RAY, RayQueryGetIntersection##op##KHR, 0, EFFECT | COMMITTED)
#define HIT(op) ANY_IN(RAY, HitObject##op##NV, 0, EFFECT)
#define EXT_HIT(op) ANY_IN(RAY, HitObject##op##EXT, 0, EFFECT)
#define SHAPE(op, shape, traits) ANY_IN(RAY, op##NV, SpvCapabilityRayTracing##shape##NV, EFFECT | (traits))
#define LEVEL(op) \
    ANY_IN(RAY, Get##op##AMDX, SpvCapabilityRayTracingMultiLevelAccelerationStructureAMDX, PINNED)
#define QUERY_LEVEL(op) \
    ANY_IN(RAY, RayQueryGetIntersection##op##AMDX, SpvCapabilityRayQueryMultiLevelAccelerationStructureAMDX, EFFECT | COMMITTED)
#define BLOCK_MATCH_2(op) ANY_IN(IMAGE_PROCESSING, ImageBlockMatch##op##QCOM, SpvCapabilityTextureBlockMatch2QCOM, PINNED)
// clang-format on

static const struct glspv_opcode_info opcode_table[GLSPV_OP_COUNT] = {
    // Operators.
    [GLSPV_OP_NEGATE] = TYPED(FNegate, SNegate, SNegate, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_ADD] = TYPED(FAdd, IAdd, IAdd, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_SUBTRACT] = TYPED(FSub, ISub, ISub, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_MULTIPLY] = TYPED(FMul, IMul, IMul, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_COMPONENT_MULTIPLY] = TYPED(FMul, IMul, IMul, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_DIVIDE] = TYPED(FDiv, SDiv, UDiv, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_MODULO] = TYPED(FMod, SMod, UMod, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_SHIFT_RIGHT] =
        TYPED(Nop, ShiftRightArithmetic, ShiftRightLogical, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_LESS] = TYPED(FOrdLessThan, SLessThan, ULessThan, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_GREATER] =
        TYPED(FOrdGreaterThan, SGreaterThan, UGreaterThan, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_LESS_EQUAL] =
        TYPED(FOrdLessThanEqual, SLessThanEqual, ULessThanEqual, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_GREATER_EQUAL] =
        TYPED(FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual, Nop, 0, SPLAT | OPERATOR),
    [GLSPV_OP_COMPONENT_EQUAL] =
        TYPED(FOrdEqual, IEqual, IEqual, LogicalEqual, 0, SPLAT | OPERATOR),
    [GLSPV_OP_COMPONENT_NOT_EQUAL] =
        TYPED(FUnordNotEqual, INotEqual, INotEqual, LogicalNotEqual, 0, SPLAT | OPERATOR),
    [GLSPV_OP_BITWISE_AND] = TYPED(Nop, BitwiseAnd, BitwiseAnd, LogicalAnd, 0, SPLAT | OPERATOR),
    [GLSPV_OP_BITWISE_OR] = TYPED(Nop, BitwiseOr, BitwiseOr, LogicalOr, 0, SPLAT | OPERATOR),
    [GLSPV_OP_BITWISE_XOR] =
        TYPED(Nop, BitwiseXor, BitwiseXor, LogicalNotEqual, 0, SPLAT | OPERATOR),
    [GLSPV_OP_SHIFT_LEFT] = ANY(ShiftLeftLogical, 0, SPLAT | OPERATOR),
    [GLSPV_OP_LOGICAL_NOT] = ANY(LogicalNot, 0, OPERATOR),
    [GLSPV_OP_BITWISE_NOT] = ANY(Not, 0, OPERATOR),
    [GLSPV_OP_LOGICAL_AND] = ANY_IN(LOGICAL, LogicalAnd, 0, OPERATOR),
    [GLSPV_OP_LOGICAL_OR] = ANY_IN(LOGICAL, LogicalOr, 0, OPERATOR),
    [GLSPV_OP_LOGICAL_XOR] = ANY(LogicalNotEqual, 0, OPERATOR),
    [GLSPV_OP_BITCAST] = ANY(Bitcast, 0, 0),
    [GLSPV_OP_BITCAST_EXTRACT] = ANY(BitcastExtractEXT, SpvCapabilityBitcastExtractEXT, 0),
    [GLSPV_OP_EXPECT] = ANY(ExpectKHR, SpvCapabilityExpectAssumeKHR, 0),
    [GLSPV_OP_ASSUME] = ANY(AssumeTrueKHR, SpvCapabilityExpectAssumeKHR, EFFECT),

    // Mathematics.
    [GLSPV_OP_RADIANS] = STD(Radians, 0),
    [GLSPV_OP_DEGREES] = STD(Degrees, 0),
    [GLSPV_OP_SIN] = STD(Sin, 0),
    [GLSPV_OP_COS] = STD(Cos, 0),
    [GLSPV_OP_TAN] = STD(Tan, 0),
    [GLSPV_OP_ASIN] = STD(Asin, 0),
    [GLSPV_OP_ACOS] = STD(Acos, 0),
    [GLSPV_OP_ATAN] = STD(Atan, 0),
    [GLSPV_OP_ATAN2] = STD(Atan2, 0),
    [GLSPV_OP_SINH] = STD(Sinh, 0),
    [GLSPV_OP_COSH] = STD(Cosh, 0),
    [GLSPV_OP_TANH] = STD(Tanh, 0),
    [GLSPV_OP_ASINH] = STD(Asinh, 0),
    [GLSPV_OP_ACOSH] = STD(Acosh, 0),
    [GLSPV_OP_ATANH] = STD(Atanh, 0),
    [GLSPV_OP_POW] = STD(Pow, 0),
    [GLSPV_OP_EXP] = STD(Exp, 0),
    [GLSPV_OP_LOG] = STD(Log, 0),
    [GLSPV_OP_EXP2] = STD(Exp2, 0),
    [GLSPV_OP_LOG2] = STD(Log2, 0),
    [GLSPV_OP_SQRT] = STD(Sqrt, 0),
    [GLSPV_OP_INVERSE_SQRT] = STD(InverseSqrt, 0),
    [GLSPV_OP_FLOOR] = STD(Floor, 0),
    [GLSPV_OP_TRUNC] = STD(Trunc, 0),
    [GLSPV_OP_ROUND] = STD(Round, 0),
    [GLSPV_OP_ROUND_EVEN] = STD(RoundEven, 0),
    [GLSPV_OP_CEIL] = STD(Ceil, 0),
    [GLSPV_OP_FRACT] = STD(Fract, 0),
    [GLSPV_OP_LDEXP] = STD(Ldexp, 0),
    [GLSPV_OP_FMA] = STD(Fma, 0),
    [GLSPV_OP_LENGTH] = STD(Length, 0),
    [GLSPV_OP_DISTANCE] = STD(Distance, 0),
    [GLSPV_OP_CROSS] = STD(Cross, 0),
    [GLSPV_OP_NORMALIZE] = STD(Normalize, 0),
    [GLSPV_OP_FACE_FORWARD] = STD(FaceForward, 0),
    [GLSPV_OP_REFLECT] = STD(Reflect, 0),
    [GLSPV_OP_REFRACT] = STD(Refract, 0),
    [GLSPV_OP_DETERMINANT] = STD(Determinant, 0),
    [GLSPV_OP_INVERSE] = STD(MatrixInverse, 0),
    [GLSPV_OP_MIX] = STD(FMix, SPLAT),
    [GLSPV_OP_STEP] = STD(Step, SPLAT),
    [GLSPV_OP_SMOOTH_STEP] = STD(SmoothStep, SPLAT),
    [GLSPV_OP_ABS] = STD_TYPED(FAbs, SAbs, SAbs, 0),
    [GLSPV_OP_SIGN] = STD_TYPED(FSign, SSign, SSign, 0),
    [GLSPV_OP_MIN] = STD_TYPED(FMin, SMin, UMin, 0),
    [GLSPV_OP_MAX] = STD_TYPED(FMax, SMax, UMax, 0),
    [GLSPV_OP_CLAMP] = STD_TYPED(FClamp, SClamp, UClamp, 0),
    [GLSPV_OP_IS_NAN] = ANY(IsNan, 0, 0),
    [GLSPV_OP_IS_INF] = ANY(IsInf, 0, 0),
    [GLSPV_OP_ANY] = ANY(Any, 0, 0),
    [GLSPV_OP_ALL] = ANY(All, 0, 0),
    [GLSPV_OP_OUTER_PRODUCT] = ANY(OuterProduct, 0, 0),
    [GLSPV_OP_TRANSPOSE] = ANY(Transpose, 0, 0),
    [GLSPV_OP_DOT] = TYPED(Dot, Nop, Nop, Nop, 0, 0),
    [GLSPV_OP_MIN3] = TRINARY(Min3),
    [GLSPV_OP_MAX3] = TRINARY(Max3),
    [GLSPV_OP_MID3] = TRINARY(Mid3),
    [GLSPV_OP_CUBE_FACE_INDEX] = AMD(CALCULATION, GCN, AMD_gcn_shaderCubeFaceIndexAMD, 0),
    [GLSPV_OP_CUBE_FACE_COORD] = AMD(CALCULATION, GCN, AMD_gcn_shaderCubeFaceCoordAMD, 0),
    [GLSPV_OP_TIME] = AMD(CALCULATION, GCN, AMD_gcn_shaderTimeAMD, EFFECT),

    // Bits.
    [GLSPV_OP_PACK_SNORM_2X16] = STD(PackSnorm2x16, 0),
    [GLSPV_OP_UNPACK_SNORM_2X16] = STD(UnpackSnorm2x16, 0),
    [GLSPV_OP_PACK_UNORM_2X16] = STD(PackUnorm2x16, 0),
    [GLSPV_OP_UNPACK_UNORM_2X16] = STD(UnpackUnorm2x16, 0),
    [GLSPV_OP_PACK_SNORM_4X8] = STD(PackSnorm4x8, 0),
    [GLSPV_OP_UNPACK_SNORM_4X8] = STD(UnpackSnorm4x8, 0),
    [GLSPV_OP_PACK_UNORM_4X8] = STD(PackUnorm4x8, 0),
    [GLSPV_OP_UNPACK_UNORM_4X8] = STD(UnpackUnorm4x8, 0),
    [GLSPV_OP_PACK_HALF_2X16] = STD(PackHalf2x16, 0),
    [GLSPV_OP_UNPACK_HALF_2X16] = STD(UnpackHalf2x16, 0),
    [GLSPV_OP_PACK_DOUBLE_2X32] = STD(PackDouble2x32, 0),
    [GLSPV_OP_UNPACK_DOUBLE_2X32] = STD(UnpackDouble2x32, 0),
    [GLSPV_OP_FIND_LSB] = STD(FindILsb, 0),
    [GLSPV_OP_FIND_MSB] = STD_TYPED(Bad, FindSMsb, FindUMsb, 0),
    [GLSPV_OP_BITFIELD_EXTRACT] = TYPED(Nop, BitFieldSExtract, BitFieldUExtract, Nop, 0, 0),
    [GLSPV_OP_MULTIPLY_EXTENDED] =
        TYPED_IN(TWO_RESULTS, Nop, SMulExtended, UMulExtended, Nop, 0, 0),
    [GLSPV_OP_ADD_CARRY] = ANY_IN(TWO_RESULTS, IAddCarry, 0, 0),
    [GLSPV_OP_SUBTRACT_BORROW] = ANY_IN(TWO_RESULTS, ISubBorrow, 0, 0),
    [GLSPV_OP_BITFIELD_INSERT] = ANY(BitFieldInsert, 0, 0),
    [GLSPV_OP_BITFIELD_REVERSE] = ANY(BitReverse, 0, 0),
    [GLSPV_OP_BIT_COUNT] = ANY(BitCount, 0, 0),
    [GLSPV_OP_COUNT_LEADING_ZEROS] = INTEL(UCountLeadingZeros, UCountLeadingZeros),
    [GLSPV_OP_COUNT_TRAILING_ZEROS] = INTEL(UCountTrailingZeros, UCountTrailingZeros),
    [GLSPV_OP_ABS_DIFFERENCE] = INTEL(AbsISub, AbsUSub),
    [GLSPV_OP_ADD_SATURATE] = INTEL(IAddSat, UAddSat),
    [GLSPV_OP_SUBTRACT_SATURATE] = INTEL(ISubSat, USubSat),
    [GLSPV_OP_AVERAGE] = INTEL(IAverage, UAverage),
    [GLSPV_OP_AVERAGE_ROUNDED] = INTEL(IAverageRounded, UAverageRounded),
    [GLSPV_OP_MULTIPLY_32X16] = INTEL(IMul32x16, UMul32x16),

    // Fragments, primitives and meshes.
    [GLSPV_OP_DFDX] = ANY(DPdx, 0, PINNED | DERIVATIVE),
    [GLSPV_OP_DFDY] = ANY(DPdy, 0, PINNED | DERIVATIVE),
    [GLSPV_OP_FWIDTH] = ANY(Fwidth, 0, PINNED | DERIVATIVE),
    [GLSPV_OP_DFDX_FINE] = ANY(DPdxFine, SpvCapabilityDerivativeControl, PINNED | DERIVATIVE),
    [GLSPV_OP_DFDY_FINE] = ANY(DPdyFine, SpvCapabilityDerivativeControl, PINNED | DERIVATIVE),
    [GLSPV_OP_FWIDTH_FINE] = ANY(FwidthFine, SpvCapabilityDerivativeControl, PINNED | DERIVATIVE),
    [GLSPV_OP_DFDX_COARSE] = ANY(DPdxCoarse, SpvCapabilityDerivativeControl, PINNED | DERIVATIVE),
    [GLSPV_OP_DFDY_COARSE] = ANY(DPdyCoarse, SpvCapabilityDerivativeControl, PINNED | DERIVATIVE),
    [GLSPV_OP_FWIDTH_COARSE] =
        ANY(FwidthCoarse, SpvCapabilityDerivativeControl, PINNED | DERIVATIVE),
    [GLSPV_OP_INTERPOLATE_AT_CENTROID] = INTERPOLATE(InterpolateAtCentroid),
    [GLSPV_OP_INTERPOLATE_AT_SAMPLE] = INTERPOLATE(InterpolateAtSample),
    [GLSPV_OP_INTERPOLATE_AT_OFFSET] = INTERPOLATE(InterpolateAtOffset),
    [GLSPV_OP_INTERPOLATE_AT_VERTEX] =
        AMD(INTERPOLATION, VERTEX_PARAMETER,
            AMD_shader_explicit_vertex_parameterInterpolateAtVertexAMD, PINNED),
    [GLSPV_OP_BEGIN_INTERLOCK] = ANY(BeginInvocationInterlockEXT, 0, EFFECT),
    [GLSPV_OP_END_INTERLOCK] = ANY(EndInvocationInterlockEXT, 0, EFFECT),
    [GLSPV_OP_EMIT_VERTEX] = ANY(EmitVertex, 0, EFFECT),
    [GLSPV_OP_END_PRIMITIVE] = ANY(EndPrimitive, 0, EFFECT),
    [GLSPV_OP_WRITE_PACKED_PRIMITIVE_INDICES] = ANY(WritePackedPrimitiveIndices4x8NV, 0, EFFECT),
    [GLSPV_OP_SET_MESH_OUTPUTS] = ANY(SetMeshOutputsEXT, 0, EFFECT),
    [GLSPV_OP_EMIT_STREAM_VERTEX] = ANY(EmitStreamVertex, SpvCapabilityGeometryStreams, EFFECT),
    [GLSPV_OP_END_STREAM_PRIMITIVE] = ANY(EndStreamPrimitive, SpvCapabilityGeometryStreams, EFFECT),
    [GLSPV_OP_EMIT_MESH_TASKS] = ANY_IN(MESH_TASKS, EmitMeshTasksEXT, 0, TERMINATES),
    [GLSPV_OP_TEXELS_RESIDENT] = ANY(ImageSparseTexelsResident, SpvCapabilitySparseResidency, 0),
    [GLSPV_OP_DEPTH_ATTACHMENT_READ] =
        ANY(DepthAttachmentReadEXT, SpvCapabilityTileImageDepthReadAccessEXT, PINNED),
    [GLSPV_OP_STENCIL_ATTACHMENT_READ] =
        ANY(StencilAttachmentReadEXT, SpvCapabilityTileImageStencilReadAccessEXT, PINNED),
    [GLSPV_OP_COLOR_ATTACHMENT_READ] = ANY(ColorAttachmentReadEXT, 0, PINNED),
    [GLSPV_OP_FRAGMENT_MASK_FETCH] =
        ANY_IN(IMAGE_READ, FragmentMaskFetchAMD, SpvCapabilityFragmentMaskAMD, PINNED),
    [GLSPV_OP_FRAGMENT_FETCH] =
        ANY_IN(IMAGE_READ, FragmentFetchAMD, SpvCapabilityFragmentMaskAMD, PINNED),
    [GLSPV_OP_SAMPLE_WEIGHTED] = ANY_IN(IMAGE_PROCESSING, ImageSampleWeightedQCOM,
                                        SpvCapabilityTextureSampleWeightedQCOM, PINNED),
    [GLSPV_OP_BOX_FILTER] =
        ANY_IN(IMAGE_PROCESSING, ImageBoxFilterQCOM, SpvCapabilityTextureBoxFilterQCOM, PINNED),
    [GLSPV_OP_BLOCK_MATCH_SAD] = ANY_IN(IMAGE_PROCESSING, ImageBlockMatchSADQCOM,
                                        SpvCapabilityTextureBlockMatchQCOM, PINNED),
    [GLSPV_OP_BLOCK_MATCH_SSD] = ANY_IN(IMAGE_PROCESSING, ImageBlockMatchSSDQCOM,
                                        SpvCapabilityTextureBlockMatchQCOM, PINNED),
    [GLSPV_OP_BLOCK_MATCH_GATHER_SAD] = BLOCK_MATCH_2(GatherSAD),
    [GLSPV_OP_BLOCK_MATCH_GATHER_SSD] = BLOCK_MATCH_2(GatherSSD),
    [GLSPV_OP_BLOCK_MATCH_WINDOW_SAD] = BLOCK_MATCH_2(WindowSAD),
    [GLSPV_OP_BLOCK_MATCH_WINDOW_SSD] = BLOCK_MATCH_2(WindowSSD),

    // Atomics.
    [GLSPV_OP_ATOMIC_ADD] = TYPED_IN(ATOMIC, AtomicFAddEXT, AtomicIAdd, AtomicIAdd, Nop, 0, EFFECT),
    [GLSPV_OP_ATOMIC_MIN] = TYPED_IN(ATOMIC, AtomicFMinEXT, AtomicSMin, AtomicUMin, Nop, 0, EFFECT),
    [GLSPV_OP_ATOMIC_MAX] = TYPED_IN(ATOMIC, AtomicFMaxEXT, AtomicSMax, AtomicUMax, Nop, 0, EFFECT),
    [GLSPV_OP_ATOMIC_SUBTRACT] = ANY_IN(ATOMIC, AtomicISub, 0, EFFECT),
    [GLSPV_OP_ATOMIC_AND] = ANY_IN(ATOMIC, AtomicAnd, 0, EFFECT),
    [GLSPV_OP_ATOMIC_OR] = ANY_IN(ATOMIC, AtomicOr, 0, EFFECT),
    [GLSPV_OP_ATOMIC_XOR] = ANY_IN(ATOMIC, AtomicXor, 0, EFFECT),
    [GLSPV_OP_ATOMIC_EXCHANGE] = ANY_IN(ATOMIC, AtomicExchange, 0, EFFECT),
    [GLSPV_OP_ATOMIC_COMPARE_SWAP] = ANY_IN(ATOMIC, AtomicCompareExchange, 0, EFFECT),
    [GLSPV_OP_ATOMIC_LOAD] = ANY_IN(ATOMIC, AtomicLoad, 0, EFFECT),
    [GLSPV_OP_ATOMIC_STORE] = ANY_IN(ATOMIC, AtomicStore, 0, EFFECT),
    [GLSPV_OP_ATOMIC_INCREMENT] = ANY_IN(ATOMIC, AtomicIIncrement, 0, EFFECT),
    [GLSPV_OP_ATOMIC_DECREMENT] = ANY_IN(ATOMIC, AtomicIDecrement, 0, EFFECT),

    // Subgroups.
    [GLSPV_OP_SUBGROUP_ELECT] = GROUP(Elect, GroupNonUniform, 0),
    [GLSPV_OP_SUBGROUP_ALL] = GROUP(All, GroupNonUniformVote, 0),
    [GLSPV_OP_SUBGROUP_ANY] = GROUP(Any, GroupNonUniformVote, 0),
    [GLSPV_OP_SUBGROUP_ALL_EQUAL] = GROUP(AllEqual, GroupNonUniformVote, 0),
    [GLSPV_OP_SUBGROUP_BROADCAST] = GROUP(Broadcast, GroupNonUniformBallot, 0),
    [GLSPV_OP_SUBGROUP_BROADCAST_FIRST] = GROUP(BroadcastFirst, GroupNonUniformBallot, 0),
    [GLSPV_OP_SUBGROUP_BALLOT] = GROUP(Ballot, GroupNonUniformBallot, 0),
    [GLSPV_OP_SUBGROUP_INVERSE_BALLOT] = GROUP(InverseBallot, GroupNonUniformBallot, WITH_HELPERS),
    [GLSPV_OP_SUBGROUP_BALLOT_BIT_EXTRACT] =
        GROUP(BallotBitExtract, GroupNonUniformBallot, WITH_HELPERS),
    [GLSPV_OP_SUBGROUP_BALLOT_FIND_LSB] = GROUP(BallotFindLSB, GroupNonUniformBallot, WITH_HELPERS),
    [GLSPV_OP_SUBGROUP_BALLOT_FIND_MSB] = GROUP(BallotFindMSB, GroupNonUniformBallot, WITH_HELPERS),
    [GLSPV_OP_SUBGROUP_BALLOT_BIT_COUNT] =
        GROUP(BallotBitCount, GroupNonUniformBallot, REDUCES | WITH_HELPERS),
    [GLSPV_OP_SUBGROUP_SHUFFLE] = GROUP(Shuffle, GroupNonUniformShuffle, 0),
    [GLSPV_OP_SUBGROUP_SHUFFLE_XOR] = GROUP(ShuffleXor, GroupNonUniformShuffle, 0),
    [GLSPV_OP_SUBGROUP_SHUFFLE_UP] = GROUP(ShuffleUp, GroupNonUniformShuffleRelative, 0),
    [GLSPV_OP_SUBGROUP_SHUFFLE_DOWN] = GROUP(ShuffleDown, GroupNonUniformShuffleRelative, 0),
    [GLSPV_OP_SUBGROUP_QUAD_BROADCAST] = GROUP(QuadBroadcast, GroupNonUniformQuad, WITH_HELPERS),
    [GLSPV_OP_SUBGROUP_QUAD_SWAP_HORIZONTAL] = GROUP(QuadSwap, GroupNonUniformQuad, WITH_HELPERS),
    [GLSPV_OP_SUBGROUP_QUAD_SWAP_VERTICAL] = GROUP(QuadSwap, GroupNonUniformQuad, WITH_HELPERS),
    [GLSPV_OP_SUBGROUP_QUAD_SWAP_DIAGONAL] = GROUP(QuadSwap, GroupNonUniformQuad, WITH_HELPERS),
    [GLSPV_OP_SUBGROUP_ROTATE] = GROUP(RotateKHR, GroupNonUniformRotateKHR, 0),
    [GLSPV_OP_SUBGROUP_QUAD_ALL] = QUAD_VOTE(All),
    [GLSPV_OP_SUBGROUP_QUAD_ANY] = QUAD_VOTE(Any),
    [GLSPV_OP_SUBGROUP_ADD] = REDUCTION(FAdd, IAdd, IAdd),
    [GLSPV_OP_SUBGROUP_MULTIPLY] = REDUCTION(FMul, IMul, IMul),
    [GLSPV_OP_SUBGROUP_MIN] = REDUCTION(FMin, SMin, UMin),
    [GLSPV_OP_SUBGROUP_MAX] = REDUCTION(FMax, SMax, UMax),
    [GLSPV_OP_SUBGROUP_AND] = BIT_REDUCTION(And),
    [GLSPV_OP_SUBGROUP_OR] = BIT_REDUCTION(Or),
    [GLSPV_OP_SUBGROUP_XOR] = BIT_REDUCTION(Xor),
    [GLSPV_OP_SUBGROUP_PARTITION] = ANY_IN(SUBGROUP, GroupNonUniformPartitionNV,
                                           SpvCapabilityGroupNonUniformPartitionedNV, PINNED),
    [GLSPV_OP_BALLOT] = ANY_IN(SUBGROUP, SubgroupBallotKHR, SpvCapabilitySubgroupBallotKHR, PINNED),
    [GLSPV_OP_READ_INVOCATION] = ANY_IN(SUBGROUP, SubgroupReadInvocationKHR,
                                        SpvCapabilitySubgroupBallotKHR, PINNED | PER_COMPONENT),
    [GLSPV_OP_READ_FIRST_INVOCATION] =
        ANY_IN(SUBGROUP, SubgroupFirstInvocationKHR, SpvCapabilitySubgroupBallotKHR,
               PINNED | PER_COMPONENT),
    [GLSPV_OP_ANY_INVOCATION] =
        ANY_IN(SUBGROUP, SubgroupAnyKHR, SpvCapabilitySubgroupVoteKHR, PINNED),
    [GLSPV_OP_ALL_INVOCATIONS] =
        ANY_IN(SUBGROUP, SubgroupAllKHR, SpvCapabilitySubgroupVoteKHR, PINNED),
    [GLSPV_OP_ALL_INVOCATIONS_EQUAL] =
        ANY_IN(SUBGROUP, SubgroupAllEqualKHR, SpvCapabilitySubgroupVoteKHR, PINNED),
    [GLSPV_OP_ADD_INVOCATIONS] =
        TYPED_IN(SUBGROUP, GroupFAdd, GroupIAdd, GroupIAdd, Nop, SpvCapabilityGroups,
                 PINNED | PER_COMPONENT | SCOPED | REDUCES),
    [GLSPV_OP_MIN_INVOCATIONS] =
        TYPED_IN(SUBGROUP, GroupFMin, GroupSMin, GroupUMin, Nop, SpvCapabilityGroups,
                 PINNED | PER_COMPONENT | SCOPED | REDUCES),
    [GLSPV_OP_MAX_INVOCATIONS] =
        TYPED_IN(SUBGROUP, GroupFMax, GroupSMax, GroupUMax, Nop, SpvCapabilityGroups,
                 PINNED | PER_COMPONENT | SCOPED | REDUCES),
    [GLSPV_OP_SWIZZLE_INVOCATIONS] =
        AMD(SUBGROUP, BALLOT, AMD_shader_ballotSwizzleInvocationsAMD, PINNED | WITH_HELPERS),
    [GLSPV_OP_SWIZZLE_INVOCATIONS_MASKED] =
        AMD(SUBGROUP, BALLOT, AMD_shader_ballotSwizzleInvocationsMaskedAMD, PINNED | WITH_HELPERS),
    [GLSPV_OP_WRITE_INVOCATION] =
        AMD(SUBGROUP, BALLOT, AMD_shader_ballotWriteInvocationAMD, PINNED | WITH_HELPERS),
    [GLSPV_OP_MBCNT] = AMD(SUBGROUP, BALLOT, AMD_shader_ballotMbcntAMD, PINNED | WITH_HELPERS),

    // Rays.
    [GLSPV_OP_TRACE_RAY] = ANY_IN(RAY, TraceRayKHR, SpvCapabilityRayTracingKHR, EFFECT),
    [GLSPV_OP_TRACE_RAY_NV] = ANY_IN(RAY, TraceNV, SpvCapabilityRayTracingNV, EFFECT),
    [GLSPV_OP_REPORT_INTERSECTION] = ANY_IN(RAY, ReportIntersectionKHR, 0, EFFECT),
    [GLSPV_OP_IGNORE_INTERSECTION_NV] =
        ANY_IN(RAY, IgnoreIntersectionNV, SpvCapabilityRayTracingNV, EFFECT),
    [GLSPV_OP_TERMINATE_RAY_NV] = ANY_IN(RAY, TerminateRayNV, SpvCapabilityRayTracingNV, EFFECT),
    [GLSPV_OP_EXECUTE_CALLABLE] =
        ANY_IN(RAY, ExecuteCallableKHR, SpvCapabilityRayTracingKHR, EFFECT),
    [GLSPV_OP_EXECUTE_CALLABLE_NV] =
        ANY_IN(RAY, ExecuteCallableNV, SpvCapabilityRayTracingNV, EFFECT),
    [GLSPV_OP_IGNORE_INTERSECTION] =
        ANY_IN(RAY, IgnoreIntersectionKHR, SpvCapabilityRayTracingKHR, TERMINATES),
    [GLSPV_OP_TERMINATE_RAY] = ANY_IN(RAY, TerminateRayKHR, SpvCapabilityRayTracingKHR, TERMINATES),
    [GLSPV_OP_TRACE_RAY_MOTION] =
        ANY_IN(RAY, TraceRayMotionNV, SpvCapabilityRayTracingMotionBlurNV, EFFECT),
    [GLSPV_OP_RAY_QUERY_INITIALIZE] = QUERY(Initialize),
    [GLSPV_OP_RAY_QUERY_TERMINATE] = QUERY(Terminate),
    [GLSPV_OP_RAY_QUERY_GENERATE_INTERSECTION] = QUERY(GenerateIntersection),
    [GLSPV_OP_RAY_QUERY_CONFIRM_INTERSECTION] = QUERY(ConfirmIntersection),
    [GLSPV_OP_RAY_QUERY_PROCEED] = QUERY(Proceed),
    [GLSPV_OP_RAY_QUERY_T_MIN] = QUERY(GetRayTMin),
    [GLSPV_OP_RAY_QUERY_FLAGS] = QUERY(GetRayFlags),
    [GLSPV_OP_RAY_QUERY_AABB_OPAQUE] = QUERY(GetIntersectionCandidateAABBOpaque),
    [GLSPV_OP_RAY_QUERY_WORLD_DIRECTION] = QUERY(GetWorldRayDirection),
    [GLSPV_OP_RAY_QUERY_WORLD_ORIGIN] = QUERY(GetWorldRayOrigin),
    [GLSPV_OP_RAY_QUERY_TYPE] = INTERSECTION(Type),
    [GLSPV_OP_RAY_QUERY_T] = INTERSECTION(T),
    [GLSPV_OP_RAY_QUERY_INSTANCE_CUSTOM_INDEX] = INTERSECTION(InstanceCustomIndex),
    [GLSPV_OP_RAY_QUERY_INSTANCE_ID] = INTERSECTION(InstanceId),
    [GLSPV_OP_RAY_QUERY_RECORD_OFFSET] = INTERSECTION(InstanceShaderBindingTableRecordOffset),
    [GLSPV_OP_RAY_QUERY_GEOMETRY_INDEX] = INTERSECTION(GeometryIndex),
    [GLSPV_OP_RAY_QUERY_PRIMITIVE_INDEX] = INTERSECTION(PrimitiveIndex),
    [GLSPV_OP_RAY_QUERY_BARYCENTRICS] = INTERSECTION(Barycentrics),
    [GLSPV_OP_RAY_QUERY_FRONT_FACE] = INTERSECTION(FrontFace),
    [GLSPV_OP_RAY_QUERY_OBJECT_DIRECTION] = INTERSECTION(ObjectRayDirection),
    [GLSPV_OP_RAY_QUERY_OBJECT_ORIGIN] = INTERSECTION(ObjectRayOrigin),
    [GLSPV_OP_RAY_QUERY_OBJECT_TO_WORLD] = INTERSECTION(ObjectToWorld),
    [GLSPV_OP_RAY_QUERY_WORLD_TO_OBJECT] = INTERSECTION(WorldToObject),
    [GLSPV_OP_RAY_QUERY_VERTEX_POSITIONS] =
        ANY_IN(RAY, RayQueryGetIntersectionTriangleVertexPositionsKHR,
               SpvCapabilityRayQueryPositionFetchKHR, EFFECT | COMMITTED),
    [GLSPV_OP_HIT_TRACE_RAY] = HIT(TraceRay),
    [GLSPV_OP_HIT_TRACE_RAY_MOTION] = HIT(TraceRayMotion),
    [GLSPV_OP_HIT_RECORD_HIT] = HIT(RecordHit),
    [GLSPV_OP_HIT_RECORD_HIT_MOTION] = HIT(RecordHitMotion),
    [GLSPV_OP_HIT_RECORD_HIT_WITH_INDEX] = HIT(RecordHitWithIndex),
    [GLSPV_OP_HIT_RECORD_HIT_WITH_INDEX_MOTION] = HIT(RecordHitWithIndexMotion),
    [GLSPV_OP_HIT_RECORD_MISS] = HIT(RecordMiss),
    [GLSPV_OP_HIT_RECORD_MISS_MOTION] = HIT(RecordMissMotion),
    [GLSPV_OP_HIT_RECORD_EMPTY] = HIT(RecordEmpty),
    [GLSPV_OP_HIT_EXECUTE_SHADER] = HIT(ExecuteShader),
    [GLSPV_OP_HIT_IS_EMPTY] = HIT(IsEmpty),
    [GLSPV_OP_HIT_IS_MISS] = HIT(IsMiss),
    [GLSPV_OP_HIT_IS_HIT] = HIT(IsHit),
    [GLSPV_OP_HIT_T_MIN] = HIT(GetRayTMin),
    [GLSPV_OP_HIT_T_MAX] = HIT(GetRayTMax),
    [GLSPV_OP_HIT_OBJECT_ORIGIN] = HIT(GetObjectRayOrigin),
    [GLSPV_OP_HIT_OBJECT_DIRECTION] = HIT(GetObjectRayDirection),
    [GLSPV_OP_HIT_WORLD_ORIGIN] = HIT(GetWorldRayOrigin),
    [GLSPV_OP_HIT_WORLD_DIRECTION] = HIT(GetWorldRayDirection),
    [GLSPV_OP_HIT_WORLD_TO_OBJECT] = HIT(GetWorldToObject),
    [GLSPV_OP_HIT_OBJECT_TO_WORLD] = HIT(GetObjectToWorld),
    [GLSPV_OP_HIT_INSTANCE_CUSTOM_INDEX] = HIT(GetInstanceCustomIndex),
    [GLSPV_OP_HIT_INSTANCE_ID] = HIT(GetInstanceId),
    [GLSPV_OP_HIT_GEOMETRY_INDEX] = HIT(GetGeometryIndex),
    [GLSPV_OP_HIT_PRIMITIVE_INDEX] = HIT(GetPrimitiveIndex),
    [GLSPV_OP_HIT_KIND] = HIT(GetHitKind),
    [GLSPV_OP_HIT_RECORD_INDEX] = HIT(GetShaderBindingTableRecordIndex),
    [GLSPV_OP_HIT_RECORD_HANDLE] = HIT(GetShaderRecordBufferHandle),
    [GLSPV_OP_HIT_ATTRIBUTES] = HIT(GetAttributes),
    [GLSPV_OP_HIT_TIME] = HIT(GetCurrentTime),
    [GLSPV_OP_RAY_QUERY_CLUSTER_ID] =
        SHAPE(RayQueryGetIntersectionClusterId, ClusterAccelerationStructure, COMMITTED),
    [GLSPV_OP_HIT_CLUSTER_ID] = SHAPE(HitObjectGetClusterId, ClusterAccelerationStructure, 0),
    [GLSPV_OP_RAY_QUERY_IS_SPHERE] = SHAPE(RayQueryIsSphereHit, SpheresGeometry, COMMITTED),
    [GLSPV_OP_HIT_IS_SPHERE] = SHAPE(HitObjectIsSphereHit, SpheresGeometry, 0),
    [GLSPV_OP_RAY_QUERY_SPHERE_POSITION] =
        SHAPE(RayQueryGetIntersectionSpherePosition, SpheresGeometry, COMMITTED),
    [GLSPV_OP_HIT_SPHERE_POSITION] = SHAPE(HitObjectGetSpherePosition, SpheresGeometry, 0),
    [GLSPV_OP_RAY_QUERY_SPHERE_RADIUS] =
        SHAPE(RayQueryGetIntersectionSphereRadius, SpheresGeometry, COMMITTED),
    [GLSPV_OP_HIT_SPHERE_RADIUS] = SHAPE(HitObjectGetSphereRadius, SpheresGeometry, 0),
    [GLSPV_OP_RAY_QUERY_IS_LSS] = SHAPE(RayQueryIsLSSHit, LinearSweptSpheresGeometry, COMMITTED),
    [GLSPV_OP_HIT_IS_LSS] = SHAPE(HitObjectIsLSSHit, LinearSweptSpheresGeometry, 0),
    [GLSPV_OP_RAY_QUERY_LSS_POSITIONS] =
        SHAPE(RayQueryGetIntersectionLSSPositions, LinearSweptSpheresGeometry, COMMITTED),
    [GLSPV_OP_HIT_LSS_POSITIONS] = SHAPE(HitObjectGetLSSPositions, LinearSweptSpheresGeometry, 0),
    [GLSPV_OP_RAY_QUERY_LSS_RADII] =
        SHAPE(RayQueryGetIntersectionLSSRadii, LinearSweptSpheresGeometry, COMMITTED),
    [GLSPV_OP_HIT_LSS_RADII] = SHAPE(HitObjectGetLSSRadii, LinearSweptSpheresGeometry, 0),
    [GLSPV_OP_RAY_QUERY_LSS_HIT_VALUE] =
        SHAPE(RayQueryGetIntersectionLSSHitValue, LinearSweptSpheresGeometry, COMMITTED),
    [GLSPV_OP_LEVEL_INSTANCE_CUSTOM_INDEX] = LEVEL(InstanceCustomIndexAtLevel),
    [GLSPV_OP_LEVEL_INSTANCE_ID] = LEVEL(InstanceIdAtLevel),
    [GLSPV_OP_LEVEL_OBJECT_TO_WORLD] = LEVEL(ObjectToWorldAtLevel),
    [GLSPV_OP_LEVEL_WORLD_TO_OBJECT] = LEVEL(WorldToObjectAtLevel),
    [GLSPV_OP_RAY_QUERY_LEVEL_COUNT] = QUERY_LEVEL(InstanceLevel),
    [GLSPV_OP_RAY_QUERY_LEVEL_INSTANCE_CUSTOM_INDEX] = QUERY_LEVEL(InstanceCustomIndexAtLevel),
    [GLSPV_OP_RAY_QUERY_LEVEL_INSTANCE_ID] = QUERY_LEVEL(InstanceIdAtLevel),
    [GLSPV_OP_RAY_QUERY_LEVEL_OBJECT_TO_WORLD] = QUERY_LEVEL(ObjectToWorldAtLevel),
    [GLSPV_OP_RAY_QUERY_LEVEL_WORLD_TO_OBJECT] = QUERY_LEVEL(WorldToObjectAtLevel),
    [GLSPV_OP_HIT_RAY_FLAGS] = EXT_HIT(GetRayFlags),
    [GLSPV_OP_HIT_VERTEX_POSITIONS] = EXT_HIT(GetIntersectionTriangleVertexPositions),
    [GLSPV_OP_HIT_SET_RECORD_INDEX] = EXT_HIT(SetShaderBindingTableRecordIndex),
    [GLSPV_OP_HIT_RECORD_FROM_QUERY] = EXT_HIT(RecordFromQuery),
    [GLSPV_OP_HIT_REORDER_EXECUTE] = EXT_HIT(ReorderExecuteShader),
    [GLSPV_OP_HIT_TRACE_REORDER_EXECUTE] = EXT_HIT(TraceReorderExecute),
    [GLSPV_OP_HIT_TRACE_MOTION_REORDER_EXECUTE] = EXT_HIT(TraceMotionReorderExecute),
    [GLSPV_OP_REORDER_THREAD] =
        ANY_IN(RAY, ReorderThreadWithHitObjectNV, SpvCapabilityShaderInvocationReorderNV, EFFECT),
    [GLSPV_OP_MICRO_TRIANGLE_POSITION] = ANY_IN(RAY, FetchMicroTriangleVertexPositionNV,
                                                SpvCapabilityDisplacementMicromapNV, PINNED),
    [GLSPV_OP_MICRO_TRIANGLE_BARYCENTRICS] = ANY_IN(RAY, FetchMicroTriangleVertexBarycentricNV,
                                                    SpvCapabilityDisplacementMicromapNV, PINNED),
    [GLSPV_OP_CLOCK_SUBGROUP] = ANY_IN(CLOCK, ReadClockKHR, SpvCapabilityShaderClockKHR, EFFECT),
    [GLSPV_OP_CLOCK_DEVICE] = ANY_IN(CLOCK, ReadClockKHR, SpvCapabilityShaderClockKHR, EFFECT),
    [GLSPV_OP_BARRIER_ARRIVE] =
        ANY_IN(BARRIER, ControlBarrierArriveEXT, SpvCapabilitySplitBarrierEXT, EFFECT),
    [GLSPV_OP_BARRIER_WAIT] =
        ANY_IN(BARRIER, ControlBarrierWaitEXT, SpvCapabilitySplitBarrierEXT, EFFECT),
    [GLSPV_OP_ABORT] = ANY_IN(ABORT, AbortKHR, SpvCapabilityAbortKHR, TERMINATES),

    // Cooperative matrices and vectors, and tensors.
    [GLSPV_OP_COOPERATIVE_LOAD_TENSOR] =
        COOPERATIVE(CooperativeMatrixLoadTensorNV, CooperativeMatrixTensorAddressingNV, PINNED),
    [GLSPV_OP_COOPERATIVE_STORE_TENSOR] =
        COOPERATIVE(CooperativeMatrixStoreTensorNV, CooperativeMatrixTensorAddressingNV, EFFECT),
    [GLSPV_OP_COOPERATIVE_REDUCE] =
        COOPERATIVE(CooperativeMatrixReduceNV, CooperativeMatrixReductionsNV, PINNED),
    [GLSPV_OP_COOPERATIVE_PER_ELEMENT] = COOPERATIVE(
        CooperativeMatrixPerElementOpNV, CooperativeMatrixPerElementOperationsNV, PINNED),
    [GLSPV_OP_COOPERATIVE_TRANSPOSE] =
        COOPERATIVE(CooperativeMatrixTransposeNV, CooperativeMatrixConversionsNV, PINNED),
    [GLSPV_OP_COOPERATIVE_COORDINATE] =
        COOPERATIVE(CooperativeMatrixGetCoordinateEXT, CooperativeMatrixGetCoordinateEXT, PINNED),
    [GLSPV_OP_ARRAY_BITCAST] = COOPERATIVE(BitCastArrayQCOM, CooperativeMatrixConversionQCOM, 0),
    [GLSPV_OP_SUBARRAY] = COOPERATIVE(ExtractSubArrayQCOM, CooperativeMatrixConversionQCOM, 0),
    [GLSPV_OP_ARRAY_TO_MATRIX] =
        COOPERATIVE(CompositeConstructCoopMatQCOM, CooperativeMatrixConversionQCOM, PINNED),
    [GLSPV_OP_MATRIX_TO_ARRAY] =
        COOPERATIVE(CompositeExtractCoopMatQCOM, CooperativeMatrixConversionQCOM, PINNED),
    [GLSPV_OP_VECTOR_LOAD] = COOPERATIVE(CooperativeVectorLoadNV, CooperativeVectorNV, PINNED),
    [GLSPV_OP_VECTOR_STORE] = COOPERATIVE(CooperativeVectorStoreNV, CooperativeVectorNV, EFFECT),
    [GLSPV_OP_VECTOR_MULTIPLY] =
        COOPERATIVE(CooperativeVectorMatrixMulNV, CooperativeVectorNV, PINNED),
    [GLSPV_OP_VECTOR_MULTIPLY_ADD] =
        COOPERATIVE(CooperativeVectorMatrixMulAddNV, CooperativeVectorNV, PINNED),
    [GLSPV_OP_VECTOR_OUTER_PRODUCT] =
        COOPERATIVE(CooperativeVectorOuterProductAccumulateNV, CooperativeVectorTrainingNV, EFFECT),
    [GLSPV_OP_VECTOR_REDUCE_SUM] =
        COOPERATIVE(CooperativeVectorReduceSumAccumulateNV, CooperativeVectorTrainingNV, EFFECT),
    [GLSPV_OP_VECTOR_MATRIX_LOAD] =
        COOPERATIVE(CooperativeVectorMatrixLoadEXT, CooperativeVectorEXT, PINNED),
    [GLSPV_OP_VECTOR_MATRIX_MULTIPLY] =
        COOPERATIVE(CooperativeVectorMatrixMulEXT, CooperativeVectorEXT, PINNED),
    [GLSPV_OP_VECTOR_MATRIX_MULTIPLY_ADD] =
        COOPERATIVE(CooperativeVectorMatrixMulAddEXT, CooperativeVectorEXT, PINNED),
    [GLSPV_OP_VECTOR_MATRIX_OUTER_PRODUCT] =
        COOPERATIVE(CooperativeVectorOuterProductEXT, CooperativeVectorTrainingEXT, PINNED),
    [GLSPV_OP_VECTOR_MATRIX_ACCUMULATE] =
        COOPERATIVE(CooperativeVectorMatrixAccumulateEXT, CooperativeVectorTrainingEXT, EFFECT),
    [GLSPV_OP_LAYOUT_CREATE] = ADDRESSING(CreateTensorLayout),
    [GLSPV_OP_LAYOUT_BLOCK_SIZE] = ADDRESSING(TensorLayoutSetBlockSize),
    [GLSPV_OP_LAYOUT_DIMENSIONS] = ADDRESSING(TensorLayoutSetDimension),
    [GLSPV_OP_LAYOUT_STRIDE] = ADDRESSING(TensorLayoutSetStride),
    [GLSPV_OP_LAYOUT_SLICE] = ADDRESSING(TensorLayoutSlice),
    [GLSPV_OP_LAYOUT_CLAMP_VALUE] = ADDRESSING(TensorLayoutSetClampValue),
    [GLSPV_OP_VIEW_CREATE] = ADDRESSING(CreateTensorView),
    [GLSPV_OP_VIEW_DIMENSIONS] = ADDRESSING(TensorViewSetDimension),
    [GLSPV_OP_VIEW_STRIDE] = ADDRESSING(TensorViewSetStride),
    [GLSPV_OP_VIEW_CLIP] = ADDRESSING(TensorViewSetClip),
    [GLSPV_OP_TENSOR_READ] = ANY_IN(TENSOR, TensorReadARM, SpvCapabilityTensorsARM, PINNED),
    [GLSPV_OP_TENSOR_WRITE] = ANY_IN(TENSOR, TensorWriteARM, SpvCapabilityTensorsARM, EFFECT),
    [GLSPV_OP_TENSOR_SIZE] = ANY_IN(TENSOR, TensorQuerySizeARM, SpvCapabilityTensorsARM, PINNED),

    // Operations whose handler selects the instructions.
    [GLSPV_OP_EQUAL] = HANDLED(CALCULATION, OPERATOR),
    [GLSPV_OP_NOT_EQUAL] = HANDLED(CALCULATION, OPERATOR),
    [GLSPV_OP_ARRAY_LENGTH] = HANDLED(LENGTH, 0),
    [GLSPV_OP_NONUNIFORM] = HANDLED(NONUNIFORM, 0),
    [GLSPV_OP_MODF] = HANDLED(TWO_RESULTS, 0),
    [GLSPV_OP_FREXP] = HANDLED(TWO_RESULTS, 0),
    [GLSPV_OP_IS_HELPER_INVOCATION] = HANDLED(DEMOTION, 0),
    [GLSPV_OP_DEMOTE] = HANDLED(DEMOTION, 0),
    [GLSPV_OP_TERMINATE_INVOCATION] = HANDLED(DEMOTION, 0),
    [GLSPV_OP_BARRIER] = HANDLED(BARRIER, 0),
    [GLSPV_OP_CONTROL_BARRIER] = HANDLED(BARRIER, 0),
    [GLSPV_OP_MEMORY_BARRIER] = HANDLED(BARRIER, 0),
    [GLSPV_OP_SCOPED_MEMORY_BARRIER] = HANDLED(BARRIER, 0),
    [GLSPV_OP_MEMORY_BARRIER_ATOMIC_COUNTER] = HANDLED(BARRIER, 0),
    [GLSPV_OP_MEMORY_BARRIER_BUFFER] = HANDLED(BARRIER, 0),
    [GLSPV_OP_MEMORY_BARRIER_IMAGE] = HANDLED(BARRIER, 0),
    [GLSPV_OP_MEMORY_BARRIER_SHARED] = HANDLED(BARRIER, 0),
    [GLSPV_OP_GROUP_MEMORY_BARRIER] = HANDLED(BARRIER, 0),
    [GLSPV_OP_SUBGROUP_BARRIER] = HANDLED(BARRIER, 0),
    [GLSPV_OP_SUBGROUP_MEMORY_BARRIER] = HANDLED(BARRIER, 0),
    [GLSPV_OP_SUBGROUP_MEMORY_BARRIER_BUFFER] = HANDLED(BARRIER, 0),
    [GLSPV_OP_SUBGROUP_MEMORY_BARRIER_IMAGE] = HANDLED(BARRIER, 0),
    [GLSPV_OP_SUBGROUP_MEMORY_BARRIER_SHARED] = HANDLED(BARRIER, 0),
    [GLSPV_OP_TEXTURE] = HANDLED(SAMPLING, 0),
    [GLSPV_OP_TEXTURE_GATHER] = HANDLED(SAMPLING, 0),
    [GLSPV_OP_TEXEL_FETCH] = HANDLED(SAMPLING, 0),
    [GLSPV_OP_TEXTURE_FOOTPRINT] = HANDLED(SAMPLING, 0),
    [GLSPV_OP_TEXTURE_SIZE] = HANDLED(IMAGE_QUERY, 0),
    [GLSPV_OP_TEXTURE_QUERY_LOD] = HANDLED(IMAGE_QUERY, 0),
    [GLSPV_OP_TEXTURE_LEVELS] = HANDLED(IMAGE_QUERY, 0),
    [GLSPV_OP_TEXTURE_SAMPLES] = HANDLED(IMAGE_QUERY, 0),
    [GLSPV_OP_IMAGE_LOAD] = HANDLED(IMAGE_ACCESS, 0),
    [GLSPV_OP_IMAGE_STORE] = HANDLED(IMAGE_ACCESS, 0),
    [GLSPV_OP_SUBPASS_LOAD] = HANDLED(IMAGE_ACCESS, 0),
    [GLSPV_OP_COOPERATIVE_LOAD] = HANDLED(COOPERATIVE, 0),
    [GLSPV_OP_COOPERATIVE_STORE] = HANDLED(COOPERATIVE, 0),
    [GLSPV_OP_COOPERATIVE_MULTIPLY_ADD] = HANDLED(COOPERATIVE, 0),
    [GLSPV_OP_SATURATED_CONVERT] = HANDLED(COOPERATIVE, 0),
    [GLSPV_OP_INTEGER_DOT] = HANDLED(INTEGER_DOT, 0),
    [GLSPV_OP_DEBUG_PRINTF] = HANDLED(PRINTF, 0),
    [GLSPV_OP_INTRINSIC] = HANDLED(INTRINSIC, 0),
};

const struct glspv_opcode_info *glspv_get_opcode_info(enum glspv_op op)
{
    assert(op < GLSPV_OP_COUNT);
    return &opcode_table[op];
}

static uint32_t select_opcode(struct glspv_translator *translator,
                              const struct glspv_opcode_info *info, enum glspv_scalar scalar)
{
    uint32_t code = glspv_is_float(scalar)    ? info->real
                    : glspv_is_signed(scalar) ? info->sint
                    : scalar == GLSPV_BOOL    ? info->boolean
                                              : info->uint;
    if (!code)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "SPIR-V does not support this operation on '%s'",
                          glspv_get_type_name(translator->ctx, glspv_get_scalar_type(scalar)));
    // GLSL does not specify it, but OpenGL drivers return the non-NaN operand, and applications
    // rely on that.
    bool prefers_number =
        translator->options->nan_clamp || translator->options->dialect == GLSPV_DIALECT_GL;
    if (info->set != STD_450 || !prefers_number)
        return code;
    return code == GLSLstd450FMin     ? GLSLstd450NMin
           : code == GLSLstd450FMax   ? GLSLstd450NMax
           : code == GLSLstd450FClamp ? GLSLstd450NClamp
                                      : code;
}

glspv_id glspv_emit_opcode(struct glspv_translator *translator,
                           const struct glspv_opcode_info *info, enum glspv_scalar scalar,
                           glspv_id type, struct glspv_operands operands)
{
    struct glspv_builder *builder = translator->builder;
    uint32_t op = select_opcode(translator, info, scalar);
    glspv_require_capability(builder, info->capability);
    for (uint32_t i = 0; info->traits & SPLAT && i < operands.count; i++)
        operands.items[i] = glspv_emit_splat(builder, (glspv_id)operands.items[i],
                                             glspv_get_vector_size(builder, type));

    glspv_operand operand_buffer[8];
    if (info->set) {
        if (info->set != STD_450)
            glspv_require_spirv_extension(builder, sets[info->set]);
        struct glspv_operands all = {operand_buffer, 2, GLSPV_COUNT(operand_buffer)};
        operand_buffer[0] = info->set == STD_450 ? glspv_intern_glsl_std(builder)
                                                 : glspv_intern_import(builder, sets[info->set]);
        operand_buffer[1] = GLSPV_LITERAL(op);
        glspv_push_operands(builder, &all, operands);
        operands = all;
        op = SpvOpExtInst;
    }
    if (info->traits & TERMINATES) {
        if (translator->specialization->in_continue_construct)
            glspv_raise_error(translator->ctx, builder->state.loc,
                              "SPIR-V cannot end an invocation in a loop's increment expression or "
                              "do-while condition; move this call into a function");
        glspv_emit_terminator(builder, op, operands);
        return 0;
    }
    if (info->traits & EFFECT)
        return glspv_emit_effect(
            builder, op, glspv_get_instruction(builder, type)->op == SpvOpTypeVoid ? 0 : type,
            operands);
    return info->traits & PINNED ? glspv_emit_ordered(builder, op, type, operands)
                                 : glspv_emit_pure(builder, op, type, operands);
}

glspv_id glspv_emit_operation(struct glspv_translator *translator, enum glspv_op op,
                              enum glspv_scalar scalar, glspv_id type,
                              struct glspv_operands operands)
{
    return glspv_emit_opcode(translator, &opcode_table[op], scalar, type, operands);
}
