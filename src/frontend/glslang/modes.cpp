// Converts the stage's execution modes and other stage-wide state.
#include "frontend/glslang/tree_converter.h"

using namespace glslang;

namespace glspv
{
namespace
{

// Sets mode `first + choice - 1`. The modes from `first` are in the order of glslang's enum, in
// which 0 means none.
void set_mode_from_enum(bool *modes, glspv_mode first, int choice)
{
    if (choice > 0)
        modes[first + choice - 1] = true;
}

void copy_fragment_modes(const TIntermediate &source, bool *modes)
{
    static_assert(EldGreater == 2 && EldUnchanged == 4 && ElsRefLessBackAMD == 6 &&
                  EioShadingRateInterlockUnordered == 6);
    modes[GLSPV_MODE_ORIGIN_UPPER_LEFT] = source.getOriginUpperLeft();
    modes[GLSPV_MODE_PIXEL_CENTER_INTEGER] = source.getPixelCenterInteger();
    modes[GLSPV_MODE_EARLY_FRAGMENT_TESTS] = source.getEarlyFragmentTests();
    modes[GLSPV_MODE_EARLY_AND_LATE_FRAGMENT_TESTS] = source.getEarlyAndLateFragmentTestsAMD();
    modes[GLSPV_MODE_POST_DEPTH_COVERAGE] = source.getPostDepthCoverage();
    modes[GLSPV_MODE_OVERRIDE_COVERAGE] = source.getLayoutOverrideCoverage();
    set_mode_from_enum(modes, GLSPV_MODE_DEPTH_GREATER, source.getDepth() - EldAny);
    set_mode_from_enum(modes, GLSPV_MODE_STENCIL_UNCHANGED_FRONT, source.getStencil());
    set_mode_from_enum(modes, GLSPV_MODE_PIXEL_INTERLOCK_ORDERED, source.getInterlockOrdering());
#if GLSLANG_VERSION_MAJOR >= 13
    modes[GLSPV_MODE_NON_COHERENT_COLOR_READ] = source.getNonCoherentColorAttachmentReadEXT();
    modes[GLSPV_MODE_NON_COHERENT_DEPTH_READ] = source.getNonCoherentDepthAttachmentReadEXT();
    modes[GLSPV_MODE_NON_COHERENT_STENCIL_READ] = source.getNonCoherentStencilAttachmentReadEXT();
#endif
}

void copy_geometry(const TIntermediate &source, glspv_unit *unit)
{
    static_assert(int{ElgIsolines} == GLSPV_PRIMITIVE_ISOLINES && EvsFractionalOdd == 3 &&
                  EvoCcw == 2 && int{TQualifier::layoutNotSet} == GLSPV_UNSET);
    unit->input_primitive = static_cast<glspv_primitive>(source.getInputPrimitive());
    unit->output_primitive = static_cast<glspv_primitive>(source.getOutputPrimitive());
    unit->vertices = source.getVertices();
    unit->primitives = source.getPrimitives();
    unit->invocations = source.getInvocations();
    set_mode_from_enum(unit->modes, GLSPV_MODE_EQUAL_SPACING, source.getVertexSpacing());
    set_mode_from_enum(unit->modes, GLSPV_MODE_CW, source.getVertexOrder());
    unit->modes[GLSPV_MODE_POINT_MODE] = source.getPointMode();
    unit->modes[GLSPV_MODE_XFB] = source.getXfbMode();
    unit->modes[GLSPV_MODE_MULTIPLE_STREAMS] = source.isMultiStream();
}

glspv_profile copy_profile(EProfile profile)
{
    return profile == EEsProfile              ? GLSPV_PROFILE_ES
           : profile == ECoreProfile          ? GLSPV_PROFILE_CORE
           : profile == ECompatibilityProfile ? GLSPV_PROFILE_COMPATIBILITY
                                              : GLSPV_PROFILE_NONE;
}

} // namespace

void copy_modes(TreeConverter &converter)
{
    const TIntermediate &source = *converter.source;
    if (source.getBindlessMode())
        glspv_raise_error(converter.ctx, nullptr, "GL_ARB_bindless_texture is not supported");
    glspv_unit *unit = converter.unit;
    unit->version = source.getVersion();
    unit->profile = copy_profile(source.getProfile());
    for (const std::string &name : source.getRequestedExtensions())
        GLSPV_PUSH(converter.ctx, unit->extensions, glspv_copy_string(converter.ctx, name.c_str()));

    copy_geometry(source, unit);
    if (unit->stage == GLSPV_STAGE_FRAGMENT)
        copy_fragment_modes(source, unit->modes);
    for (int axis = 0; axis < 3; axis++) {
        unit->local_size[axis] = source.getLocalSize(axis);
        unit->local_size_id[axis] = source.getLocalSizeSpecId(axis);
    }
    // all other equations have lower bits
    const uint32_t all_equations = 1U << glslang::EBlendAllEquations;
    unit->blend_equations = std::min<uint32_t>(source.getBlendEquations(), all_equations - 1);
    set_mode_from_enum(unit->modes, GLSPV_MODE_DERIVATIVE_QUADS,
                       source.getLayoutDerivativeModeNone());
    unit->modes[GLSPV_MODE_SUBGROUP_UNIFORM_CONTROL_FLOW] = source.getSubgroupUniformControlFlow();
    unit->modes[GLSPV_MODE_PRIMITIVE_CULLING] = source.getLayoutPrimitiveCulling();
    unit->modes[GLSPV_MODE_VULKAN_MEMORY_MODEL] = source.usingVulkanMemoryModel();
    unit->modes[GLSPV_MODE_STORAGE_BUFFER] = source.usingStorageBuffer();
    unit->modes[GLSPV_MODE_VARIABLE_POINTERS] = source.usingVariablePointers();
}

} // namespace glspv
