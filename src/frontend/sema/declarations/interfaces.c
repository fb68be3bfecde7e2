// Restrictions on each stage's inputs and outputs (GLSL 4.60 and ESSL 3.20, 4.3.4 and 4.3.6).
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/extensions.h"

enum {
    WIDE_SCALARS = 1 << GLSPV_DOUBLE | 1 << GLSPV_INT64 | 1 << GLSPV_UINT64,
    UNINTERPOLATED = GLSPV_HAS_SCALARS & ~(1 << GLSPV_FLOAT | 1 << GLSPV_FLOAT16),
};

struct varying {
    struct glspv_sema *sema;
    const struct glspv_token *name;
    const struct glspv_type *type;
    uint32_t flags, contents;
    const char *role;
};

static void reject_if(const struct varying *varying, bool is_violated, const char *description)
{
    if (is_violated)
        glspv_report_error(
            varying->sema, varying->name, "'%s': %s %s can't %s", varying->name->identifier->text,
            glspv_stage_name(varying->sema->unit->stage), varying->role, description);
}

static void check_vertex_input(const struct varying *varying)
{
    reject_if(varying, varying->contents & GLSPV_HAS_STRUCT, "be structs");
    reject_if(varying, varying->flags & (GLSPV_INTERPOLATIONS | GLSPV_AUXILIARIES),
              "have interpolation qualifiers");
    if (varying->type->kind == GLSPV_TYPE_ARRAY)
        glspv_require_feature(varying->sema, varying->name, GLSPV_VERTEX_INPUT_ARRAYS);
    if (varying->contents & 1 << GLSPV_DOUBLE)
        glspv_require_feature(varying->sema, varying->name, GLSPV_DOUBLE_ATTRIBUTES);
}

static void check_fragment_output(const struct varying *varying)
{
    reject_if(varying,
              varying->contents & GLSPV_HAS_STRUCT || glspv_type_contains_matrix(varying->type),
              "be structs or matrices");
    reject_if(varying, varying->contents & GLSPV_HAS_OPAQUE, "be samplers or images");
    reject_if(varying, varying->flags & (GLSPV_INTERPOLATIONS | GLSPV_AUXILIARIES),
              "have interpolation qualifiers");
    reject_if(varying, varying->contents & WIDE_SCALARS, "contain 64-bit types");
    reject_if(varying,
              glspv_is_es(varying->sema) && varying->type->kind == GLSPV_TYPE_ARRAY &&
                  varying->type->element->kind == GLSPV_TYPE_ARRAY,
              "be arrays of arrays in GLSL ES");
}

// Checks vertex outputs, fragment inputs and per-patch variables in GLSL ES.
static void check_es_aggregate(const struct varying *varying)
{
    const struct glspv_type *type = varying->flags & GLSPV_PER_VERTEX && varying->type->element
                                        ? varying->type->element
                                        : varying->type;
    reject_if(varying, type->kind == GLSPV_TYPE_ARRAY && glspv_is_aggregate(type->element),
              "be arrays of arrays or structs in GLSL ES");
    for (uint32_t i = 0; type->kind == GLSPV_TYPE_STRUCT && i < type->count; i++)
        reject_if(varying, glspv_is_aggregate(type->members[i].type),
                  "be structs that contain arrays or structs in GLSL ES");
}

// GLSL 4.60, 4.4.1: a value must fit into the rest of its location.
static void check_component(const struct varying *varying,
                            const struct glspv_qualifiers *qualifiers, bool has_location)
{
    const struct glspv_type *inner = glspv_get_innermost_type(varying->type);
    uint32_t width = glspv_get_scalar_bit_width(inner->scalar) > 32 ? 2 : 1;
    if (!has_location)
        glspv_report_error(varying->sema, varying->name,
                           "'component' or 'index' on '%s' requires a location",
                           varying->name->identifier->text);
    else if (qualifiers->component != GLSPV_UNSET && !glspv_is_scalar_or_vector(inner))
        glspv_report_error(varying->sema, varying->name,
                           "'component' requires a scalar, a vector or an array of them, not '%s'",
                           glspv_format_diagnostic_type(varying->sema, varying->type));
    else if (qualifiers->component != GLSPV_UNSET &&
             (qualifiers->component % width || qualifiers->component + inner->count * width > 4))
        glspv_report_error(varying->sema, varying->name, "'%s' can't start at component %d",
                           glspv_format_diagnostic_type(varying->sema, inner),
                           qualifiers->component);
}

void glspv_check_varying(struct glspv_sema *sema, const struct glspv_token *name,
                         const struct glspv_qualifiers *qualifiers, const struct glspv_type *type,
                         const struct glspv_qualifiers *block)
{
    bool input = qualifiers->storage == GLSPV_STORAGE_INPUT;
    struct varying varying = {sema,
                              name,
                              type,
                              qualifiers->flags | (block ? block->flags : 0),
                              glspv_get_type_contents(type),
                              input ? "inputs" : "outputs"};
    reject_if(&varying, varying.contents & (GLSPV_HAS_LONG_VECTOR | GLSPV_HAS_SMALL_FLOAT),
              "contain long vectors or small floats");
    if (varying.flags & GLSPV_PER_TASK)
        return;
    reject_if(&varying, varying.contents & 1 << GLSPV_BOOL && !qualifiers->decorations,
              "contain a 'bool'");
    reject_if(&varying,
              varying.flags & GLSPV_PATCH && varying.flags & GLSPV_INTERPOLATIONS && !block,
              "be both 'patch' and interpolated");
    reject_if(&varying, type->kind == GLSPV_TYPE_ARRAY && type->element->length,
              "have an inner dimension that can be specialized");
    reject_if(&varying, varying.flags & GLSPV_PATCH && input != glspv_is_stage_in(sema, TESE),
              "be 'patch'");
    reject_if(&varying,
              varying.flags & GLSPV_MESH_QUALIFIERS && input != glspv_is_stage_in(sema, FRAG),
              "have a per-vertex, per-primitive, per-view or per-task qualifier");
    if (varying.contents & UNINTERPOLATED && !glspv_is_version_at_least(sema, 130, 300) &&
        !glspv_is_extension_enabled(sema, EXT_gpu_shader4) &&
        (glspv_is_es(sema) || glspv_is_strict(sema)))
        glspv_report_error(sema, name,
                           "input or output '%s' must have a floating-point type in this version",
                           name->identifier->text);
    if (varying.contents & GLSPV_HAS_STRUCT && !block)
        glspv_require_feature(sema, name, GLSPV_VARYING_STRUCTS);
    if (qualifiers->component != GLSPV_UNSET || qualifiers->index != GLSPV_UNSET)
        check_component(&varying, qualifiers,
                        qualifiers->location != GLSPV_UNSET ||
                            (block && block->location != GLSPV_UNSET));

    bool interpolated = glspv_is_stage_in(sema, input ? FRAG : VERT);
    if (glspv_is_stage_in(sema, input ? VERT : FRAG))
        (input ? check_vertex_input : check_fragment_output)(&varying);
    else if ((interpolated || (varying.flags & GLSPV_PATCH && glspv_is_strict(sema))) &&
             glspv_is_es(sema) && !block)
        check_es_aggregate(&varying);
    bool needs_flat =
        interpolated && (input || (glspv_is_es(sema) && !glspv_is_version_at_least(sema, 0, 310)));
    if (needs_flat && varying.contents & (UNINTERPOLATED | GLSPV_HAS_OPAQUE) &&
        !qualifiers->decorations &&
        !(varying.flags &
          (GLSPV_FLAT | GLSPV_EXPLICIT_INTERPOLATION | GLSPV_PER_VERTEX | GLSPV_PER_PRIMITIVE)))
        glspv_report_error(
            sema, name, "'%s' must be 'flat', because it contains %s", name->identifier->text,
            varying.contents & GLSPV_HAS_OPAQUE ? "samplers or images" : "integers or doubles");
}

uint32_t glspv_get_primitive_vertex_count(enum glspv_primitive primitive)
{
    static const uint8_t counts[GLSPV_PRIMITIVE_COUNT] = {
        [GLSPV_PRIMITIVE_POINTS] = 1,
        [GLSPV_PRIMITIVE_LINES] = 2,
        [GLSPV_PRIMITIVE_TRIANGLES] = 3,
        [GLSPV_PRIMITIVE_LINES_ADJACENCY] = 4,
        [GLSPV_PRIMITIVE_TRIANGLES_ADJACENCY] = 6,
    };
    return counts[primitive];
}

// Returns 0 if the layout that determines the size is not declared yet.
static uint32_t get_arrayed_io_size(const struct glspv_sema *sema,
                                    const struct glspv_variable *variable)
{
    const struct glspv_unit *unit = sema->unit;
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    uint32_t primitives = unit->primitives < 0 ? 0 : (uint32_t)unit->primitives;
    if (qualifiers->storage == GLSPV_STORAGE_INPUT)
        return glspv_is_stage_in(sema, GEOM)
                   ? glspv_get_primitive_vertex_count(unit->input_primitive)
               : glspv_is_stage_in(sema, FRAG)
                   ? 3
                   : (uint32_t)glspv_get_resource_limit(sema, "MaxPatchVertices");
    if (qualifiers->builtin == GLSPV_BUILTIN_PRIMITIVE_INDICES)
        return primitives * glspv_get_primitive_vertex_count(unit->output_primitive);
    return qualifiers->builtin || qualifiers->flags & GLSPV_PER_PRIMITIVE ? primitives
           : unit->vertices < 0 ? 0
                                : (uint32_t)unit->vertices;
}

// GLSL 4.60, 4.4.1.2: the sizes must agree even where the layout is in another source.
static void check_size_before_layout(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     const struct glspv_variable *variable)
{
    uint32_t *size = &sema->source.arrayed_size, declared_size = variable->type->count;
    if (*size && declared_size != *size)
        glspv_report_strict_error(sema, loc_token,
                                  "'%s' has %u elements, but an earlier array has %u",
                                  variable->name, declared_size, *size);
    *size = declared_size;
}

void glspv_size_arrayed_io(struct glspv_sema *sema, const struct glspv_token *loc_token,
                           const struct glspv_variable *variable)
{
    const struct glspv_type *type = variable->type;
    if (type->kind != GLSPV_TYPE_ARRAY ||
        !glspv_is_arrayed_io(sema->unit->stage, &variable->qualifiers))
        return;
    uint32_t size = get_arrayed_io_size(sema, variable);
    if (!size && type->count && glspv_is_stage_in(sema, GEOM | TESC) &&
        !glspv_is_geometry_shader4(sema))
        check_size_before_layout(sema, loc_token, variable);
    else if (size && !type->count)
        glspv_set_array_size(sema, loc_token, type,
                             glspv_create_array_type(sema->ctx, type->element, size));
    else if (size && (glspv_is_stage_in(sema, FRAG) ? type->count > size : type->count != size))
        glspv_report_error(sema, loc_token, "'%s' has %u elements, but the stage needs %u",
                           variable->name, type->count, size);
}

void glspv_size_per_view_array(struct glspv_sema *sema, const struct glspv_token *loc_token,
                               const struct glspv_type *type)
{
    uint32_t view_count = (uint32_t)glspv_get_resource_limit(sema, "MaxMeshViewCountNV");
    if (!type || type->kind != GLSPV_TYPE_ARRAY || (type->count && type->count != view_count) ||
        !view_count)
        glspv_report_error(
            sema, loc_token,
            "a 'perviewNV' output needs a dimension of gl_MaxMeshViewCountNV (%u) elements",
            view_count);
    else if (!type->count)
        glspv_set_array_size(sema, loc_token, type,
                             glspv_create_array_type(sema->ctx, type->element, view_count));
}

static bool has_location(const struct glspv_variable *variable)
{
    const struct glspv_type *inner = glspv_get_innermost_type(variable->type);
    const struct glspv_qualifiers *first =
        inner->block ? &inner->members[0].qualifiers : &variable->qualifiers;
    return variable->qualifiers.location != GLSPV_UNSET || variable->qualifiers.decorations ||
           first->location != GLSPV_UNSET || first->decorations || first->builtin;
}

void glspv_check_interface_variable(struct glspv_sema *sema, const struct glspv_token *name,
                                    struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    bool input = qualifiers->storage == GLSPV_STORAGE_INPUT,
         block = glspv_get_innermost_type(variable->type)->block;
    const char *stage = glspv_stage_name(sema->unit->stage),
               *direction_name = input ? "input" : "output";
    if (qualifiers->flags & GLSPV_PER_TASK) {
        if (!block || !glspv_is_stage_in(sema, input ? MESH : TASK))
            glspv_report_error(
                sema, name,
                "'taskNV' on '%s' requires a task shader output block or a mesh shader input block",
                name->identifier->text);
        return;
    }
    uint32_t allowed = glspv_is_strict(sema) ? 0 : RAY_STAGES; // allowed by glslc
    if (!glspv_is_stage_in(sema, VERTEX_STAGES | FRAG | allowed | (input ? 0 : MESH)) &&
        !qualifiers->decorations)
        glspv_report_error(sema, name, "a %s shader can't declare an %s", stage, direction_name);
    if (block && glspv_is_stage_in(sema, input ? VERT : FRAG))
        glspv_report_error(sema, name, "a %s shader can't have an %s block", stage, direction_name);
    if (glspv_is_arrayed_io(sema->unit->stage, qualifiers) &&
        variable->type->kind != GLSPV_TYPE_ARRAY && !(qualifiers->flags & GLSPV_PASSTHROUGH))
        glspv_report_error(sema, name, "'%s' must be an array, as an %s of a %s shader",
                           name->identifier->text, direction_name, stage);
    if (block && variable->type->kind == GLSPV_TYPE_ARRAY && variable->type->element->length)
        glspv_report_error(sema, name, "only the outermost dimension of an %s can be specialized",
                           direction_name);
    if (qualifiers->flags & GLSPV_PER_VIEW && !block)
        glspv_size_per_view_array(sema, name, variable->type->element);
    if (glspv_uses_rule_set(sema, FOR_SPIRV) && !sema->ctx->options.auto_map_locations &&
        !has_location(variable)) {
        sema->diagnostics.looks_like_gl = true;
        glspv_report_error(sema, name, "'%s' needs layout(location = N), or -fauto-map-locations",
                           name->identifier->text);
    }
    if (glspv_is_geometry_shader4(sema) && !glspv_is_version_at_least(sema, 150, 0))
        glspv_apply_geometry_input(sema);
    glspv_size_arrayed_io(sema, name, variable);
    if (!input)
        glspv_apply_xfb_qualifiers(sema, name, variable);
}
