// Guards and counted loops, made of the constructs in flow.c.
#include "builder/builder.h"

void glspv_begin_guard(struct glspv_builder *builder, glspv_id condition)
{
    if (condition)
        glspv_begin_if(builder, condition, 0);
}

glspv_id glspv_end_guard(struct glspv_builder *builder, glspv_id condition, glspv_id value)
{
    if (condition && value)
        return glspv_end_if_with_value(
            builder, value, glspv_intern_zero(builder, glspv_get_type_id(builder, value)));
    if (condition)
        glspv_end_if(builder);
    return value;
}

struct glspv_counted_loop glspv_begin_strided_loop(struct glspv_builder *builder, glspv_id start,
                                                   glspv_id end, glspv_id stride)
{
    struct glspv_emit_state outer = builder->state;
    builder->state.relaxed_precision = false;
    struct glspv_counted_loop loop = {
        .variable = glspv_add_local_variable(builder, glspv_get_type_id(builder, start), 0),
        .stride = stride};
    glspv_write_variable(builder, loop.variable, start);
    glspv_begin_loop(builder, GLSPV_OPS(GLSPV_LITERAL(SpvLoopControlMaskNone)));
    glspv_id index = glspv_read_variable(builder, loop.variable);
    glspv_begin_loop_body(builder,
                          glspv_emit_pure(builder, SpvOpULessThan, glspv_intern_bool_type(builder),
                                          GLSPV_OPS(index, end)));
    loop.index = glspv_read_variable(builder, loop.variable);
    builder->state = outer;
    return loop;
}

struct glspv_counted_loop glspv_begin_counted_loop(struct glspv_builder *builder, glspv_id count)
{
    glspv_id type = glspv_get_type_id(builder, count), zero = glspv_intern_zero(builder, type);
    return glspv_begin_strided_loop(builder, zero, count, glspv_intern_constant(builder, type, 1));
}

void glspv_end_counted_loop(struct glspv_builder *builder, struct glspv_counted_loop loop)
{
    struct glspv_emit_state outer = builder->state;
    builder->state.relaxed_precision = false;
    glspv_begin_continuing(builder);
    glspv_id index = glspv_read_variable(builder, loop.variable);
    glspv_write_variable(builder, loop.variable,
                         glspv_emit_pure(builder, SpvOpIAdd, glspv_get_type_id(builder, index),
                                         GLSPV_OPS(index, loop.stride)));
    glspv_end_loop(builder, 0);
    builder->state = outer;
}
