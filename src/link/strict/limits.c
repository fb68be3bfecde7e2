// Counting of a program's resources against GL's limits, and the limits of the compute and geometry
// stages and of transform feedback.
#include "link/strict/rules.h"
#include "tree/visitor.h"

#include <assert.h>

// Stage names as they appear in GL's limit names. Other stages have no such limits.
static const char *const stage_limit_names[GLSPV_STAGE_COUNT] = {
    [GLSPV_STAGE_VERTEX] = "Vertex",
    [GLSPV_STAGE_TESS_CONTROL] = "TessControl",
    [GLSPV_STAGE_TESS_EVALUATION] = "TessEvaluation",
    [GLSPV_STAGE_GEOMETRY] = "Geometry",
    [GLSPV_STAGE_FRAGMENT] = "Fragment",
    [GLSPV_STAGE_COMPUTE] = "Compute",
};

struct glspv_resource_counter glspv_make_resource_counter(const struct glspv_limit_checker *checker,
                                                          const struct glspv_shader *shader,
                                                          const char *limit, const char *unit)
{
    struct glspv_context *ctx = checker->ctx;
    struct glspv_resource_counter counter = {ctx, "the program", unit, limit,
                                             .max_count = UINT64_MAX};
    const char *placeholder = strstr(limit, "%s");
    if (shader)
        counter.owner = glspv_format_string(ctx, "the %s stage", glspv_stage_name(shader->stage));
    if (shader && !stage_limit_names[shader->stage])
        return counter;
    if (shader && placeholder)
        counter.limit = glspv_format_string(ctx, "%.*s%s%s", (int)(placeholder - limit), limit,
                                            stage_limit_names[shader->stage], placeholder + 2);
    const struct glspv_resource_limit *known = checker->limits;
    while (known->name && strcmp(known->name, counter.limit) != 0)
        known++;
    assert(known->name);
    counter.max_count = (uint64_t)known->value;
    return counter;
}

void glspv_set_limit_from_vectors(struct glspv_resource_counter *components,
                                  struct glspv_resource_counter vectors)
{
    components->max_count = 4 * vectors.max_count;
    components->limit = glspv_format_string(vectors.ctx, "4 * %s", vectors.limit);
}

void glspv_add_resource_count(struct glspv_resource_counter *counter, uint64_t amount,
                              const struct glspv_loc *loc)
{
    counter->count += amount;
    if (counter->count > counter->max_count)
        glspv_raise_error(counter->ctx, loc, "%s needs at least %llu %s, but the limit %s is %llu",
                          counter->owner, (unsigned long long)counter->count, counter->unit,
                          counter->limit, (unsigned long long)counter->max_count);
}

void glspv_check_resource_count(struct glspv_resource_counter counter, uint64_t amount,
                                const struct glspv_loc *loc)
{
    glspv_add_resource_count(&counter, amount, loc);
}

bool glspv_is_active_variable(struct glspv_shader *shader, const struct glspv_variable *variable,
                              enum glspv_storage storage)
{
    if (variable->qualifiers.storage != storage)
        return false;
    const struct glspv_usage *usage = glspv_get_usage(shader, variable);
    return usage->used && !usage->generated;
}

// OpenGL 4.6, 19.1. Shared variables count as if they were laid out by std430.
static void check_compute_limits(const struct glspv_limit_checker *checker,
                                 struct glspv_shader *shader)
{
    const uint32_t *size = shader->unit->local_size;
    uint64_t area = (uint64_t)size[0] * size[1];
    glspv_check_resource_count(
        glspv_make_resource_counter(checker, shader, "MaxComputeWorkGroupInvocations",
                                    "invocations"),
        (area < UINT32_MAX ? area : UINT32_MAX) * size[2], &shader->unit->entry->loc);
    struct glspv_resource_counter bytes = glspv_make_resource_counter(
        checker, shader, "MaxComputeSharedMemorySize", "bytes of shared memory");
    struct glspv_layout layout = {.packing = GLSPV_PACKING_STD430};
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (glspv_is_active_variable(shader, variable, GLSPV_STORAGE_SHARED) &&
            !glspv_is_block(variable->type))
            glspv_add_resource_count(&bytes, glspv_compute_extent(variable->type, layout).size,
                                     &variable->loc);
}

struct streams {
    struct glspv_resource_counter counter;
    const struct glspv_unit *unit;
};

// OpenGL 4.6, 11.3.4.3. EmitVertex() is EmitStreamVertex(0), so stream 0 is valid for any
// primitive.
static enum glspv_visit_action check_stream(void *pass, const struct glspv_node *node)
{
    const struct streams *streams = pass;
    if (node->kind == GLSPV_NODE_OPERATION &&
        (node->op == GLSPV_OP_EMIT_STREAM_VERTEX || node->op == GLSPV_OP_END_STREAM_PRIMITIVE) &&
        node->operands->operand->kind == GLSPV_NODE_CONSTANT) {
        uint64_t stream = *node->operands->operand->scalars;
        if (stream > INT32_MAX)
            glspv_raise_error(streams->counter.ctx, &node->loc, "a stream cannot be negative: %d",
                              (int32_t)stream);
        glspv_check_resource_count(streams->counter, stream + 1, &node->loc);
        if (stream && streams->unit->output_primitive != GLSPV_PRIMITIVE_POINTS)
            glspv_raise_error(streams->counter.ctx, &node->loc,
                              "stream %u requires 'layout(points) out;'", (uint32_t)stream);
    }
    return GLSPV_VISIT_CHILDREN;
}

static void check_stream_limits(const struct glspv_limit_checker *checker,
                                struct glspv_shader *shader)
{
    struct streams streams = {
        glspv_make_resource_counter(checker, shader, "MaxVertexStreams", "streams"), shader->unit};
    glspv_visit_shader(shader, check_stream, &streams);
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (variable->qualifiers.storage == GLSPV_STORAGE_OUTPUT && variable->qualifiers.stream > 0)
            glspv_check_resource_count(streams.counter, (uint64_t)variable->qualifiers.stream + 1,
                                       &variable->loc);
}

// Returns whether `inner`, such as "a[1]" or "a.b", denotes a subobject of `outer`, "a".
static bool is_subobject_name(const char *inner, const char *outer)
{
    size_t length = strlen(outer);
    return strncmp(inner, outer, length) == 0 && (inner[length] == '[' || inner[length] == '.');
}

static void check_overlaps(const struct glspv_program *program, uint32_t index,
                           const struct glspv_loc *loc)
{
    const struct glspv_capture *captures = program->feedback.captures.items;
    for (uint32_t i = 0; i < index; i++)
        if (is_subobject_name(captures[i].name, captures[index].name) ||
            is_subobject_name(captures[index].name, captures[i].name))
            glspv_raise_error(program->ctx, loc,
                              "the transform feedback varyings '%s' and '%s' overlap",
                              captures[i].name, captures[index].name);
}

// OpenGL 4.6, 11.1.2.1, for the application's list of names. The front end checks xfb_ qualifiers.
static void check_feedback_limits(const struct glspv_limit_checker *checker,
                                  const struct glspv_shader *shader)
{
    const struct glspv_feedback *feedback = &checker->program->feedback;
    const struct glspv_loc *loc = &shader->unit->entry->loc;
    bool separate = checker->ctx->link.feedback_separate;
    struct glspv_resource_counter buffers = glspv_make_resource_counter(
        checker, shader,
        separate ? "MaxTransformFeedbackSeparateAttribs" : "MaxTransformFeedbackBuffers",
        "transform feedback buffers");
    struct glspv_resource_counter components =
        glspv_make_resource_counter(checker, shader,
                                    separate ? "MaxTransformFeedbackSeparateComponents"
                                             : "MaxTransformFeedbackInterleavedComponents",
                                    "components in a transform feedback buffer");
    for (uint32_t i = 0; i < feedback->captures.count; i++) {
        const struct glspv_capture *capture = &feedback->captures.items[i];
        if (!capture->type && separate)
            glspv_raise_error(checker->ctx, loc,
                              "'%s' is valid only for interleaved transform feedback",
                              capture->name);
        check_overlaps(checker->program, i, loc);
        glspv_check_resource_count(buffers, (uint64_t)capture->buffer + 1, loc);
        if (capture->buffer < GLSPV_MAX_FEEDBACK_BUFFER_COUNT)
            glspv_check_resource_count(components,
                                       feedback->strides[capture->buffer] / sizeof(float), loc);
    }
}

void glspv_check_limits(struct glspv_program *program, const struct glspv_resource_limit *limits)
{
    struct glspv_limit_checker checker = {program->ctx, program, glspv_get_link_language(program),
                                          limits};
    struct glspv_shader *compute = glspv_find_shader(program, GLSPV_STAGE_COMPUTE);
    struct glspv_shader *geometry = glspv_find_shader(program, GLSPV_STAGE_GEOMETRY);
    const struct glspv_shader *last = glspv_find_last_vertex_stage(program);
    const struct glspv_shader *first = program->shaders[0];
    glspv_check_uniform_limits(&checker);
    glspv_check_varying_limits(&checker);
    if (compute)
        check_compute_limits(&checker, compute);
    if (geometry)
        check_stream_limits(&checker, geometry);
    if (last && program->feedback.from_list)
        check_feedback_limits(&checker, last);
    if (program->ctx->link.feedback_varying_count && first->stage >= GLSPV_STAGE_FRAGMENT)
        glspv_raise_error(program->ctx, &first->unit->entry->loc,
                          "the program has transform feedback varyings, but no stage to capture");
}
