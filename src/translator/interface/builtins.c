// The BuiltIn decoration of each built-in variable, and the requirements for using it.
#include "translator/interface/interface.h"
#include "translator/translator.h"

enum {
    PER_VERTEX = 1,      // a member of gl_PerVertex
    OF_SUBGROUP = 2,     // changes if a ray tracing invocation moves to another subgroup
    AMD_BARYCENTRIC = 4, // requires an extension but no capability
};

// clang-format off
#define BUILTIN(name) {true, SpvBuiltIn##name, 0, 0}
#define BUILTIN_WITH_CAPABILITY(name, get_builtin_capability) {true, SpvBuiltIn##name, SpvCapability##get_builtin_capability, 0}
#define BUILTIN_WITH_TRAITS(traits, name) {true, SpvBuiltIn##name, 0, traits}
#define BUILTIN_WITH_BOTH(traits, name, get_builtin_capability) {true, SpvBuiltIn##name, SpvCapability##get_builtin_capability, traits}
// clang-format on

static const struct {
    bool known;
    uint16_t builtin, capability;
    uint8_t traits;
} builtin_table[GLSPV_BUILTIN_COUNT] = {
    [GLSPV_BUILTIN_VERTEX_ID] = BUILTIN(VertexId),
    [GLSPV_BUILTIN_INSTANCE_ID] = BUILTIN(InstanceId),
    [GLSPV_BUILTIN_VERTEX_INDEX] = BUILTIN(VertexIndex),
    [GLSPV_BUILTIN_INSTANCE_INDEX] = BUILTIN(InstanceIndex),
    [GLSPV_BUILTIN_BASE_VERTEX] = BUILTIN_WITH_CAPABILITY(BaseVertex, DrawParameters),
    [GLSPV_BUILTIN_BASE_INSTANCE] = BUILTIN_WITH_CAPABILITY(BaseInstance, DrawParameters),
    [GLSPV_BUILTIN_DRAW_ID] = BUILTIN_WITH_CAPABILITY(DrawIndex, DrawParameters),
    [GLSPV_BUILTIN_POSITION] = BUILTIN_WITH_TRAITS(PER_VERTEX, Position),
    [GLSPV_BUILTIN_POINT_SIZE] = BUILTIN_WITH_TRAITS(PER_VERTEX, PointSize),
    [GLSPV_BUILTIN_CLIP_DISTANCE] = BUILTIN_WITH_BOTH(PER_VERTEX, ClipDistance, ClipDistance),
    [GLSPV_BUILTIN_CULL_DISTANCE] = BUILTIN_WITH_BOTH(PER_VERTEX, CullDistance, CullDistance),
    [GLSPV_BUILTIN_INVOCATION_ID] = BUILTIN(InvocationId),
    [GLSPV_BUILTIN_PRIMITIVE_ID] = BUILTIN(PrimitiveId),
    [GLSPV_BUILTIN_LAYER] = BUILTIN(Layer),
    [GLSPV_BUILTIN_VIEWPORT_INDEX] = BUILTIN(ViewportIndex),
    [GLSPV_BUILTIN_PATCH_VERTICES] = BUILTIN(PatchVertices),
    [GLSPV_BUILTIN_TESS_LEVEL_OUTER] = BUILTIN(TessLevelOuter),
    [GLSPV_BUILTIN_TESS_LEVEL_INNER] = BUILTIN(TessLevelInner),
    [GLSPV_BUILTIN_TESS_COORD] = BUILTIN(TessCoord),
    [GLSPV_BUILTIN_VIEW_INDEX] = BUILTIN_WITH_CAPABILITY(ViewIndex, MultiView),
    [GLSPV_BUILTIN_DEVICE_INDEX] = BUILTIN_WITH_CAPABILITY(DeviceIndex, DeviceGroup),
    [GLSPV_BUILTIN_PRIMITIVE_SHADING_RATE] =
        BUILTIN_WITH_CAPABILITY(PrimitiveShadingRateKHR, FragmentShadingRateKHR),
    [GLSPV_BUILTIN_VIEWPORT_MASK] = BUILTIN_WITH_CAPABILITY(ViewportMaskNV, ShaderViewportMaskNV),
    [GLSPV_BUILTIN_SECONDARY_POSITION] =
        BUILTIN_WITH_CAPABILITY(SecondaryPositionNV, ShaderStereoViewNV),
    [GLSPV_BUILTIN_SECONDARY_VIEWPORT_MASK] =
        BUILTIN_WITH_CAPABILITY(SecondaryViewportMaskNV, ShaderStereoViewNV),
    [GLSPV_BUILTIN_POSITION_PER_VIEW] =
        BUILTIN_WITH_CAPABILITY(PositionPerViewNV, PerViewAttributesNV),
    [GLSPV_BUILTIN_VIEWPORT_MASK_PER_VIEW] =
        BUILTIN_WITH_CAPABILITY(ViewportMaskPerViewNV, PerViewAttributesNV),
    [GLSPV_BUILTIN_FRONT_FACING] = BUILTIN(FrontFacing),
    [GLSPV_BUILTIN_FRAG_COORD] = BUILTIN(FragCoord),
    [GLSPV_BUILTIN_POINT_COORD] = BUILTIN(PointCoord),
    [GLSPV_BUILTIN_FRAG_DEPTH] = BUILTIN(FragDepth),
    [GLSPV_BUILTIN_FRAG_STENCIL_REF] = BUILTIN_WITH_CAPABILITY(FragStencilRefEXT, StencilExportEXT),
    [GLSPV_BUILTIN_SAMPLE_ID] = BUILTIN_WITH_CAPABILITY(SampleId, SampleRateShading),
    [GLSPV_BUILTIN_SAMPLE_POSITION] = BUILTIN_WITH_CAPABILITY(SamplePosition, SampleRateShading),
    [GLSPV_BUILTIN_SAMPLE_MASK] = BUILTIN(SampleMask),
    [GLSPV_BUILTIN_HELPER_INVOCATION] = BUILTIN(HelperInvocation),
    [GLSPV_BUILTIN_SHADING_RATE] = BUILTIN_WITH_CAPABILITY(ShadingRateKHR, FragmentShadingRateKHR),
    [GLSPV_BUILTIN_FRAG_SIZE] = BUILTIN_WITH_CAPABILITY(FragSizeEXT, FragmentDensityEXT),
    [GLSPV_BUILTIN_FRAG_INVOCATION_COUNT] =
        BUILTIN_WITH_CAPABILITY(FragInvocationCountEXT, FragmentDensityEXT),
    [GLSPV_BUILTIN_FRAG_SIZE_NV] = BUILTIN_WITH_CAPABILITY(FragmentSizeNV, ShadingRateNV),
    [GLSPV_BUILTIN_INVOCATIONS_PER_PIXEL] =
        BUILTIN_WITH_CAPABILITY(InvocationsPerPixelNV, ShadingRateNV),
    [GLSPV_BUILTIN_FULLY_COVERED] =
        BUILTIN_WITH_CAPABILITY(FullyCoveredEXT, FragmentFullyCoveredEXT),
    [GLSPV_BUILTIN_BARY_COORD] = BUILTIN_WITH_CAPABILITY(BaryCoordKHR, FragmentBarycentricKHR),
    [GLSPV_BUILTIN_BARY_COORD_NO_PERSP] =
        BUILTIN_WITH_CAPABILITY(BaryCoordNoPerspKHR, FragmentBarycentricKHR),
    [GLSPV_BUILTIN_BARY_COORD_NV] = BUILTIN_WITH_CAPABILITY(BaryCoordNV, FragmentBarycentricNV),
    [GLSPV_BUILTIN_BARY_COORD_NO_PERSP_NV] =
        BUILTIN_WITH_CAPABILITY(BaryCoordNoPerspNV, FragmentBarycentricNV),
    [GLSPV_BUILTIN_BARY_NO_PERSP_AMD] = BUILTIN_WITH_TRAITS(AMD_BARYCENTRIC, BaryCoordNoPerspAMD),
    [GLSPV_BUILTIN_BARY_NO_PERSP_CENTROID_AMD] =
        BUILTIN_WITH_TRAITS(AMD_BARYCENTRIC, BaryCoordNoPerspCentroidAMD),
    [GLSPV_BUILTIN_BARY_NO_PERSP_SAMPLE_AMD] =
        BUILTIN_WITH_TRAITS(AMD_BARYCENTRIC, BaryCoordNoPerspSampleAMD),
    [GLSPV_BUILTIN_BARY_SMOOTH_AMD] = BUILTIN_WITH_TRAITS(AMD_BARYCENTRIC, BaryCoordSmoothAMD),
    [GLSPV_BUILTIN_BARY_SMOOTH_CENTROID_AMD] =
        BUILTIN_WITH_TRAITS(AMD_BARYCENTRIC, BaryCoordSmoothCentroidAMD),
    [GLSPV_BUILTIN_BARY_SMOOTH_SAMPLE_AMD] =
        BUILTIN_WITH_TRAITS(AMD_BARYCENTRIC, BaryCoordSmoothSampleAMD),
    [GLSPV_BUILTIN_BARY_PULL_MODEL_AMD] =
        BUILTIN_WITH_TRAITS(AMD_BARYCENTRIC, BaryCoordPullModelAMD),
    [GLSPV_BUILTIN_NUM_WORKGROUPS] = BUILTIN(NumWorkgroups),
    [GLSPV_BUILTIN_WORKGROUP_SIZE] = BUILTIN(WorkgroupSize),
    [GLSPV_BUILTIN_WORKGROUP_ID] = BUILTIN(WorkgroupId),
    [GLSPV_BUILTIN_LOCAL_INVOCATION_ID] = BUILTIN(LocalInvocationId),
    [GLSPV_BUILTIN_GLOBAL_INVOCATION_ID] = BUILTIN(GlobalInvocationId),
    [GLSPV_BUILTIN_LOCAL_INVOCATION_INDEX] = BUILTIN(LocalInvocationIndex),
    [GLSPV_BUILTIN_NUM_SUBGROUPS] = BUILTIN_WITH_CAPABILITY(NumSubgroups, GroupNonUniform),
    [GLSPV_BUILTIN_SUBGROUP_ID] = BUILTIN_WITH_CAPABILITY(SubgroupId, GroupNonUniform),
    [GLSPV_BUILTIN_SUBGROUP_SIZE] = BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupSize, GroupNonUniform),
    [GLSPV_BUILTIN_SUBGROUP_INVOCATION] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupLocalInvocationId, GroupNonUniform),
    [GLSPV_BUILTIN_SUBGROUP_EQ_MASK] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupEqMask, GroupNonUniformBallot),
    [GLSPV_BUILTIN_SUBGROUP_GE_MASK] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupGeMask, GroupNonUniformBallot),
    [GLSPV_BUILTIN_SUBGROUP_GT_MASK] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupGtMask, GroupNonUniformBallot),
    [GLSPV_BUILTIN_SUBGROUP_LE_MASK] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupLeMask, GroupNonUniformBallot),
    [GLSPV_BUILTIN_SUBGROUP_LT_MASK] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupLtMask, GroupNonUniformBallot),
    [GLSPV_BUILTIN_SUBGROUP_SIZE_ARB] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupSize, SubgroupBallotKHR),
    [GLSPV_BUILTIN_SUBGROUP_INVOCATION_ARB] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupLocalInvocationId, SubgroupBallotKHR),
    [GLSPV_BUILTIN_SUBGROUP_EQ_MASK_ARB] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupEqMask, SubgroupBallotKHR),
    [GLSPV_BUILTIN_SUBGROUP_GE_MASK_ARB] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupGeMask, SubgroupBallotKHR),
    [GLSPV_BUILTIN_SUBGROUP_GT_MASK_ARB] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupGtMask, SubgroupBallotKHR),
    [GLSPV_BUILTIN_SUBGROUP_LE_MASK_ARB] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupLeMask, SubgroupBallotKHR),
    [GLSPV_BUILTIN_SUBGROUP_LT_MASK_ARB] =
        BUILTIN_WITH_BOTH(OF_SUBGROUP, SubgroupLtMask, SubgroupBallotKHR),
    [GLSPV_BUILTIN_WARPS_PER_SM] = BUILTIN_WITH_CAPABILITY(WarpsPerSMNV, ShaderSMBuiltinsNV),
    [GLSPV_BUILTIN_SM_COUNT] = BUILTIN_WITH_CAPABILITY(SMCountNV, ShaderSMBuiltinsNV),
    [GLSPV_BUILTIN_WARP_ID] = BUILTIN_WITH_BOTH(OF_SUBGROUP, WarpIDNV, ShaderSMBuiltinsNV),
    [GLSPV_BUILTIN_SM_ID] = BUILTIN_WITH_BOTH(OF_SUBGROUP, SMIDNV, ShaderSMBuiltinsNV),
    [GLSPV_BUILTIN_CORE_COUNT_ARM] = BUILTIN_WITH_CAPABILITY(CoreCountARM, CoreBuiltinsARM),
    [GLSPV_BUILTIN_CORE_ID_ARM] = BUILTIN_WITH_CAPABILITY(CoreIDARM, CoreBuiltinsARM),
    [GLSPV_BUILTIN_CORE_MAX_ID_ARM] = BUILTIN_WITH_CAPABILITY(CoreMaxIDARM, CoreBuiltinsARM),
    [GLSPV_BUILTIN_WARP_ID_ARM] = BUILTIN_WITH_CAPABILITY(WarpIDARM, CoreBuiltinsARM),
    [GLSPV_BUILTIN_WARP_MAX_ID_ARM] = BUILTIN_WITH_CAPABILITY(WarpMaxIDARM, CoreBuiltinsARM),
    [GLSPV_BUILTIN_TASK_COUNT] = BUILTIN(TaskCountNV),
    [GLSPV_BUILTIN_PRIMITIVE_COUNT] = BUILTIN(PrimitiveCountNV),
    [GLSPV_BUILTIN_PRIMITIVE_INDICES] = BUILTIN(PrimitiveIndicesNV),
    [GLSPV_BUILTIN_CLIP_DISTANCE_PER_VIEW] = BUILTIN(ClipDistancePerViewNV),
    [GLSPV_BUILTIN_CULL_DISTANCE_PER_VIEW] = BUILTIN(CullDistancePerViewNV),
    [GLSPV_BUILTIN_LAYER_PER_VIEW] = BUILTIN(LayerPerViewNV),
    [GLSPV_BUILTIN_MESH_VIEW_COUNT] = BUILTIN(MeshViewCountNV),
    [GLSPV_BUILTIN_MESH_VIEW_INDICES] = BUILTIN(MeshViewIndicesNV),
    [GLSPV_BUILTIN_POINT_INDICES] = BUILTIN(PrimitivePointIndicesEXT),
    [GLSPV_BUILTIN_LINE_INDICES] = BUILTIN(PrimitiveLineIndicesEXT),
    [GLSPV_BUILTIN_TRIANGLE_INDICES] = BUILTIN(PrimitiveTriangleIndicesEXT),
    [GLSPV_BUILTIN_CULL_PRIMITIVE] = BUILTIN(CullPrimitiveEXT),
    [GLSPV_BUILTIN_LAUNCH_ID] = BUILTIN(LaunchIdKHR),
    [GLSPV_BUILTIN_LAUNCH_SIZE] = BUILTIN(LaunchSizeKHR),
    [GLSPV_BUILTIN_INSTANCE_CUSTOM_INDEX] = BUILTIN(InstanceCustomIndexKHR),
    [GLSPV_BUILTIN_GEOMETRY_INDEX] = BUILTIN_WITH_CAPABILITY(RayGeometryIndexKHR, RayTracingKHR),
    [GLSPV_BUILTIN_WORLD_RAY_ORIGIN] = BUILTIN(WorldRayOriginKHR),
    [GLSPV_BUILTIN_WORLD_RAY_DIRECTION] = BUILTIN(WorldRayDirectionKHR),
    [GLSPV_BUILTIN_OBJECT_RAY_ORIGIN] = BUILTIN(ObjectRayOriginKHR),
    [GLSPV_BUILTIN_OBJECT_RAY_DIRECTION] = BUILTIN(ObjectRayDirectionKHR),
    [GLSPV_BUILTIN_RAY_T_MIN] = BUILTIN(RayTminKHR),
    [GLSPV_BUILTIN_RAY_T_MAX] = BUILTIN(RayTmaxKHR),
    [GLSPV_BUILTIN_CULL_MASK] = BUILTIN_WITH_CAPABILITY(CullMaskKHR, RayCullMaskKHR),
    [GLSPV_BUILTIN_HIT_T] = BUILTIN(RayTmaxKHR),
    [GLSPV_BUILTIN_HIT_KIND] = BUILTIN(HitKindKHR),
    [GLSPV_BUILTIN_OBJECT_TO_WORLD] = BUILTIN(ObjectToWorldKHR),
    [GLSPV_BUILTIN_OBJECT_TO_WORLD_3X4] = BUILTIN(ObjectToWorldKHR),
    [GLSPV_BUILTIN_WORLD_TO_OBJECT] = BUILTIN(WorldToObjectKHR),
    [GLSPV_BUILTIN_WORLD_TO_OBJECT_3X4] = BUILTIN(WorldToObjectKHR),
    [GLSPV_BUILTIN_INCOMING_RAY_FLAGS] = BUILTIN(IncomingRayFlagsKHR),
    [GLSPV_BUILTIN_RAY_TIME] = BUILTIN_WITH_CAPABILITY(CurrentRayTimeNV, RayTracingMotionBlurNV),
    [GLSPV_BUILTIN_HIT_VERTEX_POSITIONS] =
        BUILTIN_WITH_CAPABILITY(HitTriangleVertexPositionsKHR, RayTracingPositionFetchKHR),
    [GLSPV_BUILTIN_MICRO_TRIANGLE_POSITIONS] = BUILTIN_WITH_CAPABILITY(
        HitMicroTriangleVertexPositionsNV, RayTracingDisplacementMicromapNV),
    [GLSPV_BUILTIN_MICRO_TRIANGLE_BARYCENTRICS] = BUILTIN_WITH_CAPABILITY(
        HitMicroTriangleVertexBarycentricsNV, RayTracingDisplacementMicromapNV),
    [GLSPV_BUILTIN_HIT_KIND_FRONT_MICRO_TRIANGLE] = BUILTIN_WITH_CAPABILITY(
        HitKindFrontFacingMicroTriangleNV, RayTracingDisplacementMicromapNV),
    [GLSPV_BUILTIN_HIT_KIND_BACK_MICRO_TRIANGLE] =
        BUILTIN_WITH_CAPABILITY(HitKindBackFacingMicroTriangleNV, RayTracingDisplacementMicromapNV),
    [GLSPV_BUILTIN_CLUSTER_ID] =
        BUILTIN_WITH_CAPABILITY(ClusterIDNV, RayTracingClusterAccelerationStructureNV),
    [GLSPV_BUILTIN_HIT_IS_SPHERE] =
        BUILTIN_WITH_CAPABILITY(HitIsSphereNV, RayTracingSpheresGeometryNV),
    [GLSPV_BUILTIN_HIT_SPHERE_POSITION] =
        BUILTIN_WITH_CAPABILITY(HitSpherePositionNV, RayTracingSpheresGeometryNV),
    [GLSPV_BUILTIN_HIT_SPHERE_RADIUS] =
        BUILTIN_WITH_CAPABILITY(HitSphereRadiusNV, RayTracingSpheresGeometryNV),
    [GLSPV_BUILTIN_HIT_IS_LSS] =
        BUILTIN_WITH_CAPABILITY(HitIsLSSNV, RayTracingLinearSweptSpheresGeometryNV),
    [GLSPV_BUILTIN_HIT_LSS_POSITIONS] =
        BUILTIN_WITH_CAPABILITY(HitLSSPositionsNV, RayTracingLinearSweptSpheresGeometryNV),
    [GLSPV_BUILTIN_HIT_LSS_RADII] =
        BUILTIN_WITH_CAPABILITY(HitLSSRadiiNV, RayTracingLinearSweptSpheresGeometryNV),
    [GLSPV_BUILTIN_HIT_LEVEL_COUNT] = BUILTIN_WITH_CAPABILITY(
        HitInstanceLevelAMDX, RayTracingMultiLevelAccelerationStructureAMDX),
    [GLSPV_BUILTIN_TILE_OFFSET] = BUILTIN_WITH_CAPABILITY(TileOffsetQCOM, TileShadingQCOM),
    [GLSPV_BUILTIN_TILE_DIMENSION] = BUILTIN_WITH_CAPABILITY(TileDimensionQCOM, TileShadingQCOM),
    [GLSPV_BUILTIN_TILE_APRON_SIZE] = BUILTIN_WITH_CAPABILITY(TileApronSizeQCOM, TileShadingQCOM),
};

bool glspv_translates_builtin(enum glspv_builtin builtin)
{
    return builtin_table[builtin].known || builtin == GLSPV_BUILTIN_BOUNDING_BOX;
}

uint32_t glspv_get_spirv_builtin(const struct glspv_translator *translator,
                                 enum glspv_builtin builtin)
{
    if (builtin == GLSPV_BUILTIN_HIT_T &&
        glspv_is_extension_enabled_in_unit(translator->unit, "GL_NV_ray_tracing"))
        return SpvBuiltInHitTNV;
    return builtin_table[builtin].builtin;
}

// gl_Layer and gl_ViewportIndex are part of geometry shader support; earlier stages require other
// capabilities.
static uint32_t get_layering_capability(const struct glspv_translator *translator, bool is_layer)
{
    if (translator->unit->stage == GLSPV_STAGE_GEOMETRY ||
        glspv_get_stage_group(translator) != GLSPV_STAGES_VERTEX)
        return is_layer ? SpvCapabilityGeometry : SpvCapabilityMultiViewport;
    if (translator->builder->version < GLSPV_SPIRV(5))
        return SpvCapabilityShaderViewportIndexLayerEXT;
    return is_layer ? SpvCapabilityShaderLayer : SpvCapabilityShaderViewportIndex;
}

static uint32_t get_builtin_capability(const struct glspv_translator *translator,
                                       enum glspv_builtin builtin)
{
    enum glspv_stage stage = translator->unit->stage;
    switch (builtin) {
    case GLSPV_BUILTIN_POINT_SIZE:
        if (stage == GLSPV_STAGE_TESS_CONTROL || stage == GLSPV_STAGE_TESS_EVALUATION)
            return SpvCapabilityTessellationPointSize;
        return stage == GLSPV_STAGE_GEOMETRY ? SpvCapabilityGeometryPointSize : 0;
    case GLSPV_BUILTIN_PRIMITIVE_ID:
        return stage == GLSPV_STAGE_FRAGMENT ? SpvCapabilityGeometry : 0;
    case GLSPV_BUILTIN_LAYER:
    case GLSPV_BUILTIN_VIEWPORT_INDEX:
        return stage == GLSPV_STAGE_MESH
                   ? 0
                   : get_layering_capability(translator, builtin == GLSPV_BUILTIN_LAYER);
    default:
        return builtin_table[builtin].capability;
    }
}

// Requires the features that the valid usage rules of `builtin` add to its capability. Any of three
// features enables the shading rate capability, and each implies pipelineFragmentShadingRate.
static void require_builtin_features(struct glspv_translator *translator,
                                     enum glspv_builtin builtin)
{
    enum glspv_stage stage = translator->unit->stage;
    bool layering = stage != GLSPV_STAGE_GEOMETRY && stage != GLSPV_STAGE_FRAGMENT &&
                    translator->options->target >= GLSPV_TARGET_VULKAN_1_2;
    if (builtin == GLSPV_BUILTIN_LAYER && layering)
        glspv_require_vulkan_feature(translator, "shaderOutputLayer");
    if (builtin == GLSPV_BUILTIN_VIEWPORT_INDEX && layering)
        glspv_require_vulkan_feature(translator, "shaderOutputViewportIndex");
    if (builtin == GLSPV_BUILTIN_SHADING_RATE)
        glspv_require_vulkan_feature(translator, "pipelineFragmentShadingRate");
    if (builtin == GLSPV_BUILTIN_PRIMITIVE_SHADING_RATE)
        glspv_require_vulkan_feature(translator, "primitiveFragmentShadingRate");
    if (builtin == GLSPV_BUILTIN_PRIMITIVE_SHADING_RATE && stage == GLSPV_STAGE_MESH &&
        glspv_has_capability(translator->builder, SpvCapabilityMeshShadingEXT))
        glspv_require_vulkan_feature(translator, "primitiveFragmentShadingRateMeshShader");
}

void glspv_require_builtin_support(struct glspv_translator *translator, enum glspv_builtin builtin)
{
    require_builtin_features(translator, builtin);
    glspv_require_capability(translator->builder, get_builtin_capability(translator, builtin));
    if (builtin_table[builtin].traits & AMD_BARYCENTRIC)
        glspv_require_spirv_extension(translator->builder,
                                      "SPV_AMD_shader_explicit_vertex_parameter");
}

// `out gl_PerVertex { float gl_ClipDistance[]; }` requires the ClipDistance capability only if the
// shader uses that member. This applies to all of gl_PerVertex, and to mesh block members other
// than the shading rate. Any other built-in requires its capability when declared.
static bool can_declare_without_capability(const struct glspv_translator *translator,
                                           enum glspv_builtin builtin)
{
    return builtin_table[builtin].traits & PER_VERTEX ||
           (translator->unit->stage == GLSPV_STAGE_MESH &&
            builtin != GLSPV_BUILTIN_PRIMITIVE_SHADING_RATE);
}

bool glspv_is_member_omitted(const struct glspv_translator *translator,
                             const struct glspv_member *member)
{
    const struct glspv_qualifiers *qualifiers = &member->qualifiers;
    return qualifiers->builtin && !translator->uses_member[qualifiers->builtin] &&
           builtin_table[qualifiers->builtin].capability &&
           !can_declare_without_capability(translator, qualifiers->builtin) &&
           qualifiers->xfb_offset == GLSPV_UNSET;
}

uint32_t glspv_get_spirv_member_index(const struct glspv_translator *translator,
                                      const struct glspv_type *type, uint32_t member)
{
    uint32_t index = member;
    for (uint32_t i = 0; type->members[member].qualifiers.builtin && i < member; i++)
        index -= glspv_is_member_omitted(translator, &type->members[i]);
    return index;
}

void glspv_decorate_builtin(struct glspv_translator *translator, glspv_id id, int member,
                            enum glspv_builtin builtin)
{
    if (!builtin_table[builtin].known)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "SPIR-V does not support the built-in variables of the compatibility "
                          "profile; compile with --gl");
    if (member == GLSPV_NO_MEMBER || !can_declare_without_capability(translator, builtin))
        glspv_require_builtin_support(translator, builtin);
    glspv_add_literal_decoration(translator->builder, id, member, SpvDecorationBuiltIn,
                                 glspv_get_spirv_builtin(translator, builtin));
}

// Returns whether `builtin` can change during execution
// (VUID-StandaloneSpirv-VulkanMemoryModel-04678).
bool glspv_is_volatile_builtin(const struct glspv_translator *translator,
                               enum glspv_builtin builtin)
{
    enum glspv_stage stage = translator->unit->stage;
    if (builtin == GLSPV_BUILTIN_HELPER_INVOCATION)
        return translator->builder->version >= GLSPV_SPIRV(6);
    if (builtin == GLSPV_BUILTIN_RAY_T_MAX)
        return stage == GLSPV_STAGE_INTERSECTION;
    return builtin_table[builtin].traits & OF_SUBGROUP &&
           glspv_get_stage_group(translator) == GLSPV_STAGES_RAY && stage != GLSPV_STAGE_ANY_HIT;
}
