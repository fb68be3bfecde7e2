#include "reflect/reflect.h"

#include "reflect/gl_enums.h"
#include "reflect/reflector.h"
#include "reflect/schema.h"
#include "reflect/separable_interface.h"

#include <assert.h>

static void reflect_push_constants(struct glspv_reflector *reflector)
{
    const struct glspv_uniforms *bound = reflector->program->bound;
    uint64_t start = UINT32_MAX;
    uint64_t end = 0;
    for (uint32_t i = 0; i < bound->list.count; i++) {
        const struct glspv_variable *variable = &bound->list.items[i]->declared;
        const struct glspv_resource_layout *resource_layout = variable->qualifiers.resource_layout;
        if (variable->qualifiers.storage != GLSPV_STORAGE_PUSH_CONSTANT ||
            (resource_layout && resource_layout->bank))
            continue;
        uint64_t base = resource_layout ? resource_layout->member_offset : 0;
        const struct glspv_type *type = variable->type;
        struct glspv_layout layout = {.packing = type->packing};
        const uint64_t *offsets = glspv_get_member_offsets(reflector->ctx, type, layout);
        for (uint32_t m = 0; m < type->count; m++) {
            struct glspv_layout inner = glspv_get_member_layout(type, m, layout);
            uint64_t first = base + offsets[m];
            uint64_t after = first + glspv_compute_extent(type->members[m].type, inner).size;
            start = first < start ? first : start;
            end = after > end ? after : end;
        }
        reflector->result->push_constant_stages |= bound->list.items[i]->declaring_stages;
    }
    if (end) { // a VkPushConstantRange is a multiple of 4 bytes
        reflector->result->push_constant_offset = (uint32_t)(start / 4 * 4);
        reflector->result->push_constant_size = (uint32_t)((end + 3) / 4 * 4 - start / 4 * 4);
    }
}

static void reflect_constants(struct glspv_reflector *reflector)
{
    GLSPV_LIST(const struct glspv_specialization_constant *) list = {};
    struct glspv_map by_id = {};
    for (uint32_t u = 0; u < reflector->program->shader_count; u++) {
        const struct glspv_unit *unit = reflector->program->shaders[u]->unit;
        for (uint32_t i = 0; i < unit->globals.count; i++) {
            const struct glspv_variable *variable = unit->globals.items[i];
            const struct glspv_node *value = variable->initializer;
            if (variable->qualifiers.constant_id == GLSPV_UNSET || !value ||
                value->kind != GLSPV_NODE_CONSTANT)
                continue;
            uint32_t id = (uint32_t)variable->qualifiers.constant_id;
            struct glspv_specialization_constant *constant = glspv_map_get(&by_id, id, 0);
            if (!constant) {
                constant = GLSPV_NEW(reflector->ctx, struct glspv_specialization_constant, 1);
                constant->name = variable->name;
                constant->id = id;
                constant->type = glspv_get_component_type(variable->type->scalar);
                constant->default_bits = value->scalars[0];
                *glspv_map_get_or_insert(reflector->ctx, &by_id, id, 0) = constant;
                GLSPV_PUSH(reflector->ctx, list, constant);
            }
            constant->stages |= 1U << unit->stage;
        }
    }
    reflector->result->specialization_constants = list.items;
    reflector->result->specialization_constant_count = list.count;
}

static void reflect_stage(struct glspv_reflection *result, const struct glspv_unit *unit)
{
    result->stages |= 1U << unit->stage;
    result->blend_equations |= unit->blend_equations;
    result->yuv_output |= unit->yuv_output;
    glspv_reflect_primitives(result, unit);
    if (unit->stage == GLSPV_STAGE_COMPUTE || unit->stage == GLSPV_STAGE_TASK ||
        unit->stage == GLSPV_STAGE_MESH) {
        if (unit->tile_rate[0]) // the size is device-dependent
            return;
        memcpy(result->workgroup_size, unit->local_size, sizeof unit->local_size);
        memcpy(result->workgroup_size_ids, unit->local_size_id, sizeof unit->local_size_id);
    }
}

// glspv_reflection_json() has no context, so its text is counted against the memory limit here.
// The keys, numbers and indentation of a list's entry take less than this.
enum { JSON_BYTES_PER_ENTRY = 640 };

static void reserve_json_memory(struct glspv_context *ctx, const struct glspv_schema *record,
                                const void *object)
{
    if (!record) {
        glspv_reserve_memory(ctx, strlen(object));
        return;
    }
    glspv_reserve_memory(ctx, JSON_BYTES_PER_ENTRY);
    for (const struct glspv_field *field = record->fields; field < record->fields + record->count;
         field++) {
        if (field->kind == GLSPV_FIELD_INLINE || field->kind == GLSPV_FIELD_COUNT)
            continue;
        const void *target = glspv_get_field_pointer(field, object);
        if (!target)
            continue;
        if (field->kind == GLSPV_FIELD_OBJECT)
            reserve_json_memory(ctx, field->record, target);
        else if (field->kind == GLSPV_FIELD_ARRAY) // two digits for each byte
            glspv_reserve_memory(ctx, glspv_compute_array_size(
                                          2 * field->size, glspv_get_field_length(field, object)));
        for (size_t i = 0;
             field->kind == GLSPV_FIELD_LIST && i < glspv_get_field_length(field, object); i++)
            reserve_json_memory(ctx, field->record, ((const void *const *)target)[i]);
    }
}

const struct glspv_reflection *glspv_reflect_program(const struct glspv_program *program)
{
    assert(program->shader_count && program->declared && program->bound);
    struct glspv_reflection *result = GLSPV_NEW(program->ctx, struct glspv_reflection, 1);
    struct glspv_reflector reflector = {.ctx = program->ctx,
                                        .program = program,
                                        .result = result,
                                        .from_gl = program->declared != program->bound};
    *result = (struct glspv_reflection){.workgroup_size_ids = {-1, -1, -1},
                                        .default_block = -1,
                                        .form = program->ctx->options.reflection_form};
    for (uint32_t i = 0; i < program->shader_count; i++)
        reflect_stage(result, program->shaders[i]->unit);
    glspv_reflect_descriptors(&reflector);
    reflect_push_constants(&reflector);
    reflect_constants(&reflector);
    glspv_reflect_uniforms(&reflector);
    for (uint32_t i = 0; i < program->shader_count; i++)
        glspv_reflect_subroutines(&reflector, program->shaders[i]->unit);
    glspv_omit_zero_initial_data(&reflector);
    glspv_reflect_stage_io(&reflector, program->shaders[program->has_passthrough_control],
                           GLSPV_STORAGE_INPUT);
    glspv_reflect_stage_io(&reflector, program->shaders[program->shader_count - 1],
                           GLSPV_STORAGE_OUTPUT);
    glspv_reflect_feedback(&reflector);
    if (program->ctx->gl.separable)
        glspv_reflect_separable_interface(result, program);
    if (result->form != GLSPV_REFLECTION_FLAT)
        glspv_reflect_type_tree(&reflector);

    result->blocks = reflector.blocks.items;
    result->block_count = reflector.blocks.count;
    result->uniforms = reflector.uniforms.items;
    result->uniform_count = reflector.uniforms.count;
    result->buffer_variables = reflector.buffer_variables.items;
    result->buffer_variable_count = reflector.buffer_variables.count;
    result->inputs = reflector.inputs.items;
    result->input_count = reflector.inputs.count;
    result->outputs = reflector.outputs.items;
    result->output_count = reflector.outputs.count;
    result->feedback_varyings = reflector.feedback.items;
    result->feedback_varying_count = reflector.feedback.count;
    result->subroutine_uniforms = reflector.subroutine_uniforms.items;
    result->subroutine_uniform_count = reflector.subroutine_uniforms.count;
    result->subroutines = reflector.subroutines.items;
    result->subroutine_count = reflector.subroutines.count;
    reserve_json_memory(program->ctx, &glspv_reflection_record, result);
    return result;
}
