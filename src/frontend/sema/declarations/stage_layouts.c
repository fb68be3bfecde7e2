// Layout qualifiers that apply to a whole stage. Any source of the stage may repeat one, but not
// change its value (GLSL 4.60, 4.4.1 and 4.4.2).
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/extensions.h"

static bool is_nv_mesh(const struct glspv_sema *sema)
{
    return sema->stage.enabled_extensions[NV_mesh_shader] &&
           !sema->stage.enabled_extensions[EXT_mesh_shader];
}

static void report_conflicting_layout(struct glspv_sema *sema, const struct glspv_layout_item *item)
{
    glspv_report_error(sema, item->name, "'%s' contradicts an earlier layout of the stage",
                       item->name->identifier->text);
}

static void check_range(struct glspv_sema *sema, const struct glspv_layout_item *item,
                        int min_value, const char *limit)
{
    int max_value = limit ? glspv_get_resource_limit(sema, limit) : INT32_MAX;
    if (item->value < min_value)
        glspv_report_error(sema, item->name, "'%s' must be at least %d, not %d",
                           item->name->identifier->text, min_value, item->value);
    else if (item->value > max_value)
        glspv_report_error(sema, item->name, "'%s' exceeds the limit %s (%d): it is %d",
                           item->name->identifier->text, limit, max_value, item->value);
}

void glspv_resize_arrayed_io(struct glspv_sema *sema, const struct glspv_token *loc_token)
{
    for (uint32_t i = 0; i < sema->unit->globals.count; i++)
        glspv_size_arrayed_io(sema, loc_token, sema->unit->globals.items[i]);
    for (uint32_t i = 0; i < sema->declarations.builtin_objects.count; i++)
        glspv_size_arrayed_io(sema, loc_token,
                              &sema->declarations.builtin_objects.items[i]->variable);
}

static void set_count(struct glspv_sema *sema, const struct glspv_layout_item *item,
                      const struct glspv_layout_info *info)
{
    struct glspv_unit *unit = sema->unit;
    int32_t *count = (int32_t *)((char *)unit + info->value);
    if (count == &unit->invocations)
        check_range(sema, item, 1,
                    glspv_is_strict(sema) ? "MaxGeometryShaderInvocations" : nullptr);
    else if (glspv_is_stage_in(sema, TESC))
        check_range(sema, item, 1, "MaxPatchVertices");
    else if (glspv_is_stage_in(sema, GEOM))
        check_range(sema, item, 0, "MaxGeometryOutputVertices");
    else
        check_range(sema, item, !is_nv_mesh(sema),
                    glspv_format_string(sema->ctx, "MaxMeshOutput%s%s",
                                        count == &unit->vertices ? "Vertices" : "Primitives",
                                        is_nv_mesh(sema) ? "NV" : "EXT"));
    if (*count != GLSPV_UNSET && *count != item->value)
        report_conflicting_layout(sema, item);
    if (*count != GLSPV_UNSET || sema->diagnostics.suppress_errors)
        return;
    *count = item->value;
    glspv_resize_arrayed_io(sema, item->name);
}

static void set_primitive(struct glspv_sema *sema, const struct glspv_layout_item *item,
                          enum glspv_primitive value, enum glspv_storage storage)
{
    enum glspv_primitive *primitive = storage == GLSPV_STORAGE_INPUT
                                          ? &sema->unit->input_primitive
                                          : &sema->unit->output_primitive;
    if (*primitive && *primitive != value)
        report_conflicting_layout(sema, item);
    if (*primitive)
        return;
    *primitive = value;
    glspv_resize_arrayed_io(sema, item->name);
}

// An earlier use of gl_WorkGroupSize has been folded with another value.
static void check_earlier_use(struct glspv_sema *sema, bool changes)
{
    if (changes && sema->deferred.local_size_use.file)
        glspv_report_stage_error(sema, &sema->deferred.local_size_use,
                                 "'gl_WorkGroupSize' is used before the local size is declared");
    if (changes)
        sema->deferred.local_size_use.file = nullptr;
}

static void set_local_size(struct glspv_sema *sema, const struct glspv_layout_item *item,
                           uint32_t axis)
{
    static const char *const compute[] = {"MaxComputeWorkGroupSizeX", "MaxComputeWorkGroupSizeY",
                                          "MaxComputeWorkGroupSizeZ"};
    check_range(sema, item, 1,
                glspv_is_stage_in(sema, COMP)
                    ? compute[axis]
                    : glspv_format_string(sema->ctx, "Max%sWorkGroupSize%c_%s",
                                          glspv_is_stage_in(sema, MESH) ? "Mesh" : "Task",
                                          "XYZ"[axis], is_nv_mesh(sema) ? "NV" : "EXT"));
    bool changes = sema->unit->local_size[axis] != (uint32_t)item->value;
    if (changes && sema->stage.has_local_size[axis])
        report_conflicting_layout(sema, item);
    if (sema->diagnostics.suppress_errors)
        return;
    check_earlier_use(sema, changes);
    sema->unit->local_size[axis] = (uint32_t)item->value;
    sema->stage.has_local_size[axis] = true;
    sema->source.local_size_axes |= 1U << axis;
    sema->source.local_size_loc = glspv_get_source_location(sema, item->name);
}

// ESSL 3.10, 4.4.1.1: each declaration states the whole size, in which an omitted axis is 1.
void glspv_check_repeated_local_size(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     uint32_t earlier_axes, uint32_t axes)
{
    if (!earlier_axes || !axes || !glspv_is_strict_gl(&sema->source.dialect.language))
        return;
    for (int axis = 0; axis < 3; axis++)
        if ((earlier_axes ^ axes) >> axis & 1 && sema->unit->local_size[axis] != 1)
            glspv_report_error(
                sema, loc_token,
                "local_size_%c is %u in one declaration, and defaults to 1 in another", "xyz"[axis],
                sema->unit->local_size[axis]);
}

static void set_view_count(struct glspv_sema *sema, const struct glspv_layout_item *item)
{
    check_range(sema, item, 1, nullptr);
    if (sema->unit->view_count && sema->unit->view_count != (uint32_t)item->value &&
        glspv_is_strict(sema))
        report_conflicting_layout(sema, item);
    sema->unit->view_count = (uint32_t)item->value;
}

static void set_local_size_id(struct glspv_sema *sema, const struct glspv_layout_item *item,
                              uint32_t axis)
{
    int32_t *ids = sema->unit->local_size_id, *id = &ids[axis];
    if (*id != GLSPV_UNSET && *id != item->value)
        report_conflicting_layout(sema, item);
    check_earlier_use(sema,
                      ids[0] == GLSPV_UNSET && ids[1] == GLSPV_UNSET && ids[2] == GLSPV_UNSET);
    *id = item->value;
}

static void set_tile_rate(struct glspv_sema *sema, const struct glspv_layout_item *item,
                          uint32_t axis)
{
    uint32_t *rate = &sema->unit->tile_rate[axis], value = (uint32_t)item->value;
    check_range(sema, item, 1, nullptr);
    if (axis < 2 && value & (value - 1))
        glspv_report_error(sema, item->name, "'%s' must be a power of two, not %u",
                           item->name->identifier->text, value);
    if (*rate && *rate != value)
        report_conflicting_layout(sema, item);
    *rate = value;
}

static void select_group_mode(struct glspv_sema *sema, const struct glspv_layout_item *item,
                              const struct glspv_layout_info *info)
{
    uint8_t *chosen = &sema->stage.chosen_modes[info->group];
    if (*chosen && *chosen != info->value + 1)
        report_conflicting_layout(sema, item);
    *chosen = (uint8_t)(info->value + 1);
}

static void set_mode(struct glspv_sema *sema, const struct glspv_layout_item *item,
                     const struct glspv_layout_info *info)
{
    if (info->value == GLSPV_MODE_DEPTH_UNCHANGED && glspv_is_webgl_source(sema))
        glspv_report_error(sema, item->name, "WebGL does not have the layout 'depth_unchanged'");
    sema->unit->modes[info->value] = true;
    if (info->value == GLSPV_MODE_POST_DEPTH_COVERAGE &&
        glspv_is_extension_enabled(sema, ARB_post_depth_coverage))
        sema->unit->modes[GLSPV_MODE_EARLY_FRAGMENT_TESTS] = true;
}

void glspv_apply_stage_layout(struct glspv_sema *sema, const struct glspv_layout_item *item,
                              const struct glspv_layout_info *info, enum glspv_storage storage)
{
    if (info->group)
        select_group_mode(sema, item, info);
    if (info->action == GLSPV_LAYOUT_COUNT)
        set_count(sema, item, info);
    else if (info->action == GLSPV_LAYOUT_PRIMITIVE)
        set_primitive(sema, item, info->value, storage);
    else if (info->action == GLSPV_LAYOUT_LOCAL_SIZE)
        set_local_size(sema, item, info->value);
    else if (info->action == GLSPV_LAYOUT_LOCAL_SIZE_ID)
        set_local_size_id(sema, item, info->value);
    else if (info->action == GLSPV_LAYOUT_TILE_RATE)
        set_tile_rate(sema, item, info->value);
    else if (info->action == GLSPV_LAYOUT_MODE)
        set_mode(sema, item, info);
    else if (info->action == GLSPV_LAYOUT_BLEND)
        sema->unit->blend_equations |= info->value;
    else if (info->action == GLSPV_LAYOUT_VIEWS)
        set_view_count(sema, item);
}

static void require_layout(struct glspv_sema *sema, uint32_t stages, bool is_declared,
                           const char *layout)
{
    if (glspv_is_stage_in(sema, stages) && !is_declared && !sema->ctx->options.no_link)
        glspv_report_stage_error(sema, nullptr, "a %s shader must declare %s",
                                 glspv_stage_name(sema->unit->stage), layout);
}

static void check_derivative_groups(struct glspv_sema *sema)
{
    const struct glspv_unit *unit = sema->unit;
    const uint32_t *size = unit->local_size;
    const int32_t *ids = unit->local_size_id;
    bool quads = unit->modes[GLSPV_MODE_DERIVATIVE_QUADS],
         linear = unit->modes[GLSPV_MODE_DERIVATIVE_LINEAR];
    bool fixed = ids[0] == GLSPV_UNSET && ids[1] == GLSPV_UNSET && ids[2] == GLSPV_UNSET;
    if (sema->deferred.derivative_use.file && !quads && !linear)
        glspv_report_stage_error(sema, &sema->deferred.derivative_use,
                                 "derivatives in a %s shader need a 'derivative_group_' layout",
                                 glspv_stage_name(unit->stage));
    if (quads && ((size[0] % 2 && ids[0] == GLSPV_UNSET) || (size[1] % 2 && ids[1] == GLSPV_UNSET)))
        glspv_report_stage_error(
            sema, nullptr,
            "quad derivative groups require an even local_size_x and local_size_y, not %u and %u",
            size[0], size[1]);
    if (linear && fixed && size[0] * size[1] * size[2] % 4)
        glspv_report_stage_error(
            sema, nullptr,
            "linear derivative groups require a workgroup size that is a multiple of 4, not %u",
            size[0] * size[1] * size[2]);
}

// GL_QCOM_tile_shading: with a rate, the device chooses the size of a workgroup.
static void complete_tile_rate(struct glspv_sema *sema)
{
    uint32_t *rate = sema->unit->tile_rate;
    if (!(rate[0] | rate[1] | rate[2]))
        return;
    for (int axis = 0; axis < 3; axis++)
        rate[axis] += !rate[axis];
    if (sema->deferred.local_size_use.file)
        glspv_report_stage_error(
            sema, &sema->deferred.local_size_use,
            "'gl_WorkGroupSize' isn't known in a shader with a tile shading rate");
}

// Sets `mode` unless one of the others is set.
static void set_default_mode(bool *modes, enum glspv_mode mode, const enum glspv_mode *others,
                             size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (modes[others[i]])
            return;
    modes[mode] = true;
}

#define SET_DEFAULT_MODE(mode, ...)                                                                \
    set_default_mode(unit->modes, mode, (const enum glspv_mode[]){__VA_ARGS__},                    \
                     GLSPV_COUNT(((const enum glspv_mode[]){__VA_ARGS__})))

void glspv_complete_stage_layout(struct glspv_sema *sema)
{
    struct glspv_unit *unit = sema->unit;
    bool passes_through = glspv_is_stage_in(sema, GEOM) &&
                          sema->stage.enabled_extensions[NV_geometry_shader_passthrough];
    // A link that outputs no modules may cover only part of the stage, as in an editor.
    bool needs_size = glspv_is_strict(sema) && glspv_uses_rule_set(sema, FOR_OPENGL) &&
                      sema->ctx->options.output != GLSPV_OUTPUT_NONE;
    if (glspv_is_stage_in(sema, GEOM) && sema->stage.enabled_extensions[ARB_geometry_shader4])
        glspv_apply_geometry_parameters(sema);
    require_layout(sema, COMP,
                   !needs_size || sema->stage.has_local_size[0] || sema->stage.has_local_size[1] ||
                       sema->stage.has_local_size[2],
                   "its size, as in 'layout(local_size_x = 1) in;'");
    require_layout(sema, TESC, unit->vertices != GLSPV_UNSET, "'layout(vertices = N) out;'");
    require_layout(sema, TESE | GEOM, unit->input_primitive,
                   "its input primitive, as in 'layout(triangles) in;'");
    if (passes_through && !unit->output_primitive && unit->vertices == GLSPV_UNSET) {
        bool points = unit->input_primitive == GLSPV_PRIMITIVE_POINTS,
             lines = unit->input_primitive == GLSPV_PRIMITIVE_LINES;
        unit->output_primitive = points  ? GLSPV_PRIMITIVE_POINTS
                                 : lines ? GLSPV_PRIMITIVE_LINE_STRIP
                                         : GLSPV_PRIMITIVE_TRIANGLE_STRIP;
        unit->vertices = points ? 1 : lines ? 2 : 3;
    }
    require_layout(sema, GEOM | MESH, unit->output_primitive,
                   "its output primitive, as in 'layout(points) out;'");
    require_layout(sema, GEOM | MESH, unit->vertices != GLSPV_UNSET,
                   "'layout(max_vertices = N) out;'");
    require_layout(sema, MESH, unit->primitives != GLSPV_UNSET,
                   "'layout(max_primitives = N) out;'");
    require_layout(sema, FRAG,
                   !unit->modes[GLSPV_MODE_POST_DEPTH_COVERAGE] ||
                       unit->modes[GLSPV_MODE_EARLY_FRAGMENT_TESTS],
                   "'early_fragment_tests' to have 'post_depth_coverage'");
    if (glspv_is_stage_in(sema, TESE)) {
        SET_DEFAULT_MODE(GLSPV_MODE_EQUAL_SPACING, GLSPV_MODE_FRACTIONAL_EVEN_SPACING,
                         GLSPV_MODE_FRACTIONAL_ODD_SPACING);
        SET_DEFAULT_MODE(GLSPV_MODE_CCW, GLSPV_MODE_CW);
    }
    if (sema->stage.interlock_calls)
        SET_DEFAULT_MODE(GLSPV_MODE_PIXEL_INTERLOCK_ORDERED, GLSPV_MODE_PIXEL_INTERLOCK_UNORDERED,
                         GLSPV_MODE_SAMPLE_INTERLOCK_ORDERED, GLSPV_MODE_SAMPLE_INTERLOCK_UNORDERED,
                         GLSPV_MODE_SHADING_RATE_INTERLOCK_ORDERED,
                         GLSPV_MODE_SHADING_RATE_INTERLOCK_UNORDERED);
    complete_tile_rate(sema);
    check_derivative_groups(sema);
}
