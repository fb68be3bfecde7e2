// A module's requirements on its target and on the device.
#include "translator/interface/feature_tables.h"
#include "translator/interface/interface.h"

struct requirements {
    GLSPV_LIST(const char *) features, extensions;
};

void glspv_require_vulkan_feature(struct glspv_translator *translator, const char *name)
{
    for (uint32_t i = 0; i < translator->features.count; i++)
        if (translator->features.items[i].name == name ||
            strcmp(translator->features.items[i].name, name) == 0)
            return;
    struct glspv_feature_use use = {name, translator->builder->state.loc};
    GLSPV_PUSH(translator->ctx, translator->features, use);
}

bool glspv_device_has_feature(const struct glspv_translator *translator, const char *name)
{
    return glspv_is_feature_supported(translator->ctx, name);
}

static bool is_core(uint32_t since, uint32_t minor)
{
    return since && minor >= since;
}

static uint32_t get_spirv_minor_version(const struct glspv_translator *translator)
{
    return translator->builder->version >> 8 & 0xff;
}

// The validator accepts these extensions in any SPIR-V version, so builds that use glslc may rely
// on that.
static bool is_version_mismatch_tolerated(const char *what)
{
    static const char *const tolerated[] = {
        "SPV_KHR_ray_tracing", "SPV_KHR_subgroup_uniform_control_flow", "SPV_EXT_opacity_micromap",
        "SPV_NV_displacement_micromap", "SPV_QCOM_image_processing3"};
    for (size_t i = 0; i < GLSPV_COUNT(tolerated); i++)
        if (strcmp(what, tolerated[i]) == 0)
            return true;
    return false;
}

void glspv_require_min_spirv_version(struct glspv_translator *translator, const char *what,
                                     uint32_t minor)
{
    static const char *const targets[] = {
        [2] = "--target-env=vulkan1.1",
        [3] = "--target-env=vulkan1.1",
        [4] = "--target-env=vulkan1.2, or vulkan1.1 with --target-spv=spv1.4"};
    if (get_spirv_minor_version(translator) >= minor)
        return;
    glspv_report_diagnostic(
        translator->ctx,
        is_version_mismatch_tolerated(what) ? GLSPV_SEVERITY_WARNING : GLSPV_SEVERITY_ERROR,
        translator->builder->state.loc, "%s requires SPIR-V 1.%u; compile with %s", what, minor,
        targets[minor]);
    if (translator->ctx->status != GLSPV_OK)
        glspv_abort_compilation(translator->ctx, GLSPV_ERROR_SOURCE);
}

void glspv_require_khr_ray_capability(struct glspv_translator *translator)
{
    if (glspv_has_capability(translator->builder, SpvCapabilityRayQueryKHR) ||
        glspv_has_capability(translator->builder, SpvCapabilityRayTracingKHR))
        return;
    bool uses_pipeline = glspv_get_stage_group(translator) == GLSPV_STAGES_RAY &&
                         !glspv_is_extension_enabled_in_unit(translator->unit, "GL_EXT_ray_query");
    glspv_require_capability(translator->builder,
                             uses_pipeline ? SpvCapabilityRayTracingKHR : SpvCapabilityRayQueryKHR);
}

// A device profile lists an extension only if none of its features is involved.
static bool is_featureless_extension(const struct extension_info *extension)
{
    static const char *const with_other_features[] = {
        "SPV_KHR_terminate_invocation", "SPV_KHR_shader_clock", "SPV_KHR_maximal_reconvergence"};
    for (size_t i = 0; i < GLSPV_COUNT(capability_entries); i++)
        if (capability_entries[i].feature && capability_entries[i].extension &&
            strcmp(capability_entries[i].extension, extension->name) == 0)
            return false;
    for (size_t i = 0; i < GLSPV_COUNT(with_other_features); i++)
        if (strcmp(with_other_features[i], extension->name) == 0)
            return false;
    return extension->vulkan_extension && !strstr(extension->name, "atomic_float");
}

// Returns entry `index` of all names that a device profile can contain. Entries may be duplicated
// or NULL.
static const char *get_profile_name(size_t index)
{
    if (index < GLSPV_COUNT(capability_entries))
        return capability_entries[index].feature;
    index -= GLSPV_COUNT(capability_entries);
    if (index < GLSPV_COUNT(feature_entries))
        return feature_entries[index].name;
    const struct extension_info *entry = &extension_entries[index - GLSPV_COUNT(feature_entries)];
    return is_featureless_extension(entry) ? entry->vulkan_extension : nullptr;
}

const char *glspv_feature_name(size_t index)
{
    enum {
        TOTAL = GLSPV_COUNT(capability_entries) + GLSPV_COUNT(feature_entries) +
                GLSPV_COUNT(extension_entries)
    };
    const char *names[TOTAL];
    size_t count = 0;
    for (size_t i = 0; i < TOTAL && count <= index; i++) {
        const char *name = get_profile_name(i);
        for (size_t k = 0; name && k < count; k++)
            name = strcmp(names[k], name) == 0 ? nullptr : name;
        if (name)
            names[count++] = name;
    }
    return index < count ? names[index] : nullptr;
}

// From Vulkan 1.3, formatless access is a property of each format rather than a feature.
bool glspv_target_has_formatless_features(const struct glspv_translator *translator)
{
    return translator->options->target < GLSPV_TARGET_VULKAN_1_3;
}

static bool is_formatless(uint32_t capability)
{
    return capability == SpvCapabilityStorageImageReadWithoutFormat ||
           capability == SpvCapabilityStorageImageWriteWithoutFormat;
}

static void resolve_capability(struct glspv_translator *translator, uint32_t capability)
{
    if (capability == SpvCapabilityShader) // every module has it, and it has no entry
        return;
    if (translator->vulkan &&
        (capability == SpvCapabilitySampledRect || capability == SpvCapabilityImageRect))
        glspv_raise_error(
            translator->ctx, translator->builder->state.loc,
            "Vulkan does not support rectangle textures; compile with --gl or --target-env=opengl");
    if (translator->vulkan && capability == SpvCapabilityFloat16ImageAMD)
        glspv_raise_error(
            translator->ctx, translator->builder->state.loc,
            "Vulkan does not support images of 16-bit texels; compile with --target-env=opengl");
    if (capability >= SpvCapabilityGroupNonUniform &&
        capability <= SpvCapabilityGroupNonUniformQuad)
        glspv_require_min_spirv_version(translator, "a subgroup operation", 3);
    if (capability == SpvCapabilityRayTraversalPrimitiveCullingKHR) // for its extension
        glspv_require_khr_ray_capability(translator);
    // Vulkan 1.2 replaces it by two capabilities
    if (capability == SpvCapabilityShaderViewportIndexLayerEXT)
        glspv_require_spirv_extension(translator->builder, "VK_EXT_shader_viewport_index_layer");
    if (capability == SpvCapabilityGroupNonUniformQuad &&
        translator->unit->stage != GLSPV_STAGE_FRAGMENT &&
        translator->unit->stage != GLSPV_STAGE_COMPUTE)
        glspv_require_vulkan_feature(translator, "subgroupQuadOperationsInAllStages");
    for (size_t i = 0; i < GLSPV_COUNT(capability_entries); i++) {
        const struct capability_info *entry = &capability_entries[i];
        if (entry->capability != capability ||
            (entry->glsl_extension &&
             !glspv_is_extension_enabled_in_unit(translator->unit, entry->glsl_extension)))
            continue;
        if (entry->feature &&
            !(is_formatless(capability) && !glspv_target_has_formatless_features(translator)))
            glspv_require_vulkan_feature(translator, entry->feature);
        if (entry->extension)
            glspv_require_spirv_extension(translator->builder, entry->extension);
        return;
    }
}

static void require_vulkan_extension(struct glspv_translator *translator,
                                     struct requirements *requirements, const char *name,
                                     uint32_t core_in_vulkan)
{
    if (!translator->vulkan || !name || is_core(core_in_vulkan, translator->options->target))
        return;
    for (uint32_t i = 0; i < requirements->extensions.count; i++)
        if (strcmp(requirements->extensions.items[i], name) == 0)
            return;
    GLSPV_PUSH(translator->ctx, requirements->extensions, name);
}

// Returns whether the module must declare the extension `name`.
static bool resolve_extension(struct glspv_translator *translator,
                              struct requirements *requirements, const char *name)
{
    for (size_t i = 0; i < GLSPV_COUNT(extension_entries); i++) {
        const struct extension_info *entry = &extension_entries[i];
        if (strcmp(entry->name, name) != 0)
            continue;
        glspv_require_min_spirv_version(translator, name, entry->min_spirv);
        require_vulkan_extension(translator, requirements, entry->vulkan_extension,
                                 entry->core_in_vulkan);
        if (translator->options->device && translator->vulkan &&
            !is_core(entry->core_in_vulkan, translator->options->target) &&
            is_featureless_extension(entry) &&
            !glspv_device_has_feature(translator, entry->vulkan_extension))
            glspv_raise_error(
                translator->ctx, translator->builder->state.loc,
                "the shader requires the Vulkan extension %s, which the device does not support",
                entry->vulkan_extension);
        return !is_core(entry->core_in_spirv, get_spirv_minor_version(translator)) &&
               strncmp(name, "VK_", 3) != 0;
    }
    return true;
}

static void resolve_feature(struct glspv_translator *translator, struct requirements *requirements,
                            struct glspv_feature_use use)
{
    if (!glspv_device_has_feature(translator, use.name))
        glspv_raise_error(
            translator->ctx, use.loc,
            "the shader requires the Vulkan feature %s, which the device does not support",
            use.name);
    GLSPV_PUSH(translator->ctx, requirements->features, use.name);
    for (size_t i = 0; i < GLSPV_COUNT(feature_entries); i++)
        if (feature_entries[i].vulkan_extension && strcmp(feature_entries[i].name, use.name) == 0)
            require_vulkan_extension(translator, requirements, feature_entries[i].vulkan_extension,
                                     feature_entries[i].core_in_vulkan);
}

void glspv_resolve_required_features(struct glspv_translator *translator,
                                     struct glspv_module *module)
{
    struct glspv_builder *builder = translator->builder;
    struct requirements requirements = {};
    builder->state.loc = &translator->unit->entry->loc;
    if (builder->version == GLSPV_SPIRV(4))
        glspv_require_spirv_extension(builder, "VK_KHR_spirv_1_4");
    for (uint32_t i = 0; i < builder->capabilities.count; i++) {
        builder->state.loc = builder->capabilities.items[i].loc;
        resolve_capability(translator, builder->capabilities.items[i].capability);
    }
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < builder->extensions.count; i++) {
        builder->state.loc = builder->extensions.items[i].loc;
        if (resolve_extension(translator, &requirements, builder->extensions.items[i].extension))
            builder->extensions.items[kept_count++] = builder->extensions.items[i];
    }
    builder->extensions.count = kept_count;
    for (uint32_t i = 0; translator->vulkan && i < translator->features.count; i++)
        resolve_feature(translator, &requirements, translator->features.items[i]);
    module->features = requirements.features.items;
    module->feature_count = requirements.features.count;
    module->extensions = requirements.extensions.items;
    module->extension_count = requirements.extensions.count;
}
