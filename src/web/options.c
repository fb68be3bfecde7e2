// The package's options by name, and their fields in a job. package/index.d.ts documents them.
#include "web/job.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum kind { FLAG, CHOICE, NUMBER, TEXT, NAME_LIST, LOCATION_LIST };

// A choice is stored as `first` plus `step` times its index in `choices`.
static const struct glspv_web_option {
    const char *name;
    size_t offset;
    enum kind kind;
    const char *choices;
    uint32_t first, step;
    size_t count_offset; // of a list
} options[] = {
#define AT(field) offsetof(struct glspv_web_job, field)
#define SWITCH(name, field) {name, AT(field), FLAG, "false|true", .step = 1}
#define ENUM(name, field, choices) {name, AT(field), CHOICE, choices, .step = 1}
#define LIST(name, kind, field, count) {name, AT(field), kind, .count_offset = AT(count)}
    ENUM("dialect", options.dialect, "vulkan|gl|relaxed"),
    ENUM("target", options.target, "vulkan1.0|vulkan1.1|vulkan1.2|vulkan1.3|vulkan1.4"),
    {"target", AT(options.target), CHOICE, "opengl", .first = GLSPV_TARGET_OPENGL},
    {"spirvVersion", AT(options.spirv_version), CHOICE, "1.0|1.1|1.2|1.3|1.4|1.5|1.6",
     .first = GLSPV_SPIRV(0), .step = GLSPV_SPIRV(1) - GLSPV_SPIRV(0)},
    ENUM("optimize", options.optimize, "none|speed|size"),
    ENUM("debug", options.debug, "none|lines|full"),
    ENUM("names", options.names, "keep|strip|hash"),
    ENUM("warnings", options.warnings, "report|ignore|error"),
    ENUM("discard", options.discard, "default|kill|terminate|demote|deferred"),
    ENUM("robust", checks.robust, "none|clamp|zero"),
    SWITCH("strict", options.strict),
    SWITCH("reflect", options.reflect),
    ENUM("reflectionForm", options.reflection_form, "flat|tree|both"),
    SWITCH("invertY", options.invert_y),
    SWITCH("autoMapLocations", options.auto_map_locations),
    SWITCH("autoBindUniforms", options.auto_bind_uniforms),
    {"defaultVersion", AT(options.default_version), .kind = NUMBER},
    {"entryPoint", AT(options.entry_point), .kind = TEXT},
    {"preamble", AT(options.preamble), .kind = TEXT},
    LIST("warningFlags", NAME_LIST, options.warning_flags, options.warning_flag_count),

    ENUM("gl.api", gl.api, "any|core|compatibility|es|webgl1|webgl2"),
    {"gl.maxVersion", AT(gl.max_version), .kind = NUMBER},
    LIST("gl.extensions", NAME_LIST, gl.extensions, gl.extension_count),
    SWITCH("gl.remapDepth", gl.remap_depth),
    SWITCH("gl.flipY", gl.flip_y),
    SWITCH("gl.preRotation", gl.pre_rotation),
    SWITCH("gl.drawIds", gl.draw_ids),
    SWITCH("gl.depthRange", gl.depth_range),
    SWITCH("gl.numSamples", gl.num_samples),
    SWITCH("gl.clipMask", gl.clip_mask),
    SWITCH("gl.clipPosition", gl.clip_position),
    SWITCH("gl.pointSize", gl.point_size),
    SWITCH("gl.alphaTest", gl.alpha_test),
    SWITCH("gl.twoSidedColor", gl.two_sided_color),
    SWITCH("gl.clampVertexColor", gl.clamp_vertex_color),
    SWITCH("gl.flatColor", gl.flat_color),
    SWITCH("gl.depthTextureMode", gl.depth_texture_mode),
    SWITCH("gl.multisampledFetch", gl.multisampled_fetch),
    SWITCH("gl.notLastStage", gl.not_last_stage),
    SWITCH("gl.feedbackStorage", gl.feedback_storage),
    SWITCH("gl.nativeBlend", gl.native_blend),
    {"gl.fragColorCount", AT(gl.frag_color_count), .kind = NUMBER},
    {"gl.descriptorSet", AT(gl.descriptor_set), .kind = NUMBER},
    {"gl.stateOffset", AT(gl.state_offset), .kind = NUMBER},

    LIST("link.attributes", LOCATION_LIST, link.attributes, link.attribute_count),
    LIST("link.fragmentOutputs", LOCATION_LIST, link.fragment_outputs, link.fragment_output_count),
    LIST("link.feedbackVaryings", NAME_LIST, link.feedback_varyings, link.feedback_varying_count),
    SWITCH("link.feedbackSeparate", link.feedback_separate),
    SWITCH("link.keepUnreadOutputs", link.keep_unread_outputs),
    {"link.varyingLocations", AT(link.varying_locations), .kind = NUMBER},
    {"link.patchVertices", AT(link.patch_vertices), .kind = NUMBER},

    LIST("device.features", NAME_LIST, device.features, device.feature_count),
    SWITCH("device.allExcept", device.all_except),
};

enum { OPTION_COUNT = sizeof options / sizeof *options };

static bool is_in_group(const struct glspv_web_option *option, const char *prefix)
{
    return strncmp(option->name, prefix, strlen(prefix)) == 0;
}

static bool is_list(const struct glspv_web_option *option)
{
    return option->kind == NAME_LIST || option->kind == LOCATION_LIST;
}

// Returns the field of `option`, after attaching the struct that contains it to `job->options`.
static void *enable_field(struct glspv_web_job *job, const struct glspv_web_option *option)
{
    if (is_in_group(option, "gl."))
        job->options.gl = &job->gl;
    else if (is_in_group(option, "link."))
        job->options.link = &job->link;
    else if (is_in_group(option, "device."))
        job->options.device = &job->device;
    return (char *)job + option->offset;
}

static bool parse_option_value(const struct glspv_web_option *option, const char *value,
                               uint32_t *number)
{
    if (option->kind == NUMBER) {
        char *end;
        unsigned long long parsed = strtoull(value, &end, 10);
        *number = (uint32_t)parsed;
        return end > value && !*end && parsed <= INT_MAX;
    }
    *number = option->first;
    for (const char *choice = option->choices; *choice; *number += option->step) {
        size_t length = strcspn(choice, "|");
        if (strlen(value) == length && memcmp(choice, value, length) == 0)
            return true;
        choice += length + (choice[length] == '|');
    }
    return false;
}

bool glspv_web_set_option(struct glspv_web_job *job, const char *name, const char *value)
{
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const struct glspv_web_option *option = &options[i];
        uint32_t number = 0;
        if (strcmp(option->name, name) != 0 || is_list(option) ||
            (option->kind != TEXT && !parse_option_value(option, value, &number)))
            continue;
        void *field = enable_field(job, option);
        if (option->kind == TEXT)
            *(const char **)field = value;
        else if (option->kind == FLAG)
            *(bool *)field = number;
        else
            memcpy(field, &number, sizeof number);
        return true;
    }
    return false;
}

static void *get_list_items(const struct glspv_web_job *job, const struct glspv_web_option *option)
{
    void *items;
    memcpy((void *)&items, (const char *)job + option->offset, sizeof items);
    return items;
}

enum glspv_web_list_status glspv_web_begin_list(struct glspv_web_job *job, const char *name,
                                                size_t capacity, bool has_locations)
{
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const struct glspv_web_option *option = &options[i];
        if (option->kind != (has_locations ? LOCATION_LIST : NAME_LIST) ||
            strcmp(option->name, name) != 0 || get_list_items(job, option))
            continue;
        // An empty list is not NULL, which for `gl.extensions` would mean every extension.
        void *items = calloc(capacity + 1,
                             has_locations ? sizeof(struct glspv_location_binding) : sizeof name);
        memcpy(enable_field(job, option), (void *)&items, sizeof items);
        job->open_list = option;
        return items ? GLSPV_WEB_LIST_OK : GLSPV_WEB_LIST_OUT_OF_MEMORY;
    }
    return GLSPV_WEB_LIST_INVALID;
}

void glspv_web_append_item(struct glspv_web_job *job, const char *name, uint32_t location,
                           uint32_t index)
{
    void *items = get_list_items(job, job->open_list);
    size_t *count = (size_t *)((char *)job + job->open_list->count_offset);
    if (job->open_list->kind == LOCATION_LIST)
        ((struct glspv_location_binding *)items)[(*count)++] =
            (struct glspv_location_binding){name, location, index};
    else
        ((const char **)items)[(*count)++] = name;
}

void glspv_web_free_lists(struct glspv_web_job *job)
{
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (is_list(&options[i]))
            free(get_list_items(job, &options[i]));
}
