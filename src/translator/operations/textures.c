// Sampling, gathering and fetching. GLSL orders the arguments of all these calls alike:
//
//     sampler, P, [compare], [lod or sample], [dPdx, dPdy], [offset or offsets], [lodClamp],
//     [granularity, coarse], [out texel], [comp], [bias]
#include "translator/code/code.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

struct call {
    const struct glspv_node *node;
    const struct glspv_image *image;
    const struct glspv_type *coordinate_type;
    uint32_t next; // the index of the next argument
    glspv_id sampler, coordinate, compare, component, pattern, granularity, coarse;
    glspv_id bias, lod, dx, dy, offset, offsets, sample, min_lod;
    struct glspv_lvalue out;
};

glspv_id glspv_combine_sampler(struct glspv_translator *translator,
                               const struct glspv_type *combined_type, glspv_id image,
                               glspv_id sampler)
{
    struct glspv_builder *builder = translator->builder;
    if (glspv_get_instruction(builder, glspv_get_type_id(builder, image))->op ==
        SpvOpTypeSampledImage)
        return image; // the options have converted every texture to a combined sampler
    // SPIRV-Cross recognizes a shadow sampler by the result type's Depth operand.
    glspv_id type =
        combined_type->image.shadow
            ? glspv_get_image_type_id(translator, combined_type)
            : glspv_get_sampled_image_type_id(translator, glspv_get_type_id(builder, image));
    if (type == glspv_get_type_id(builder, image))
        return image;
    glspv_id combined =
        glspv_emit_ordered(builder, SpvOpSampledImage, type, GLSPV_OPS(image, sampler));
    // Vulkan requires the decoration on the operand of the sampling instruction.
    glspv_get_instruction(builder, combined)->decorations |=
        (glspv_get_instruction(builder, image)->decorations |
         glspv_get_instruction(builder, sampler)->decorations) &
        GLSPV_DECORATION_NONUNIFORM;
    return combined;
}

// A later argument may have started another block, where an OpSampledImage can't be used.
glspv_id glspv_localize_image(struct glspv_translator *translator, glspv_id image)
{
    const struct glspv_instruction *inst = glspv_get_instruction(translator->builder, image);
    if (inst->op != SpvOpSampledImage || glspv_is_in_current_block(translator->builder, image))
        return image;
    glspv_id copy = glspv_emit_ordered(translator->builder, inst->op, inst->type,
                                       GLSPV_OPS(inst->operands[0], inst->operands[1]));
    glspv_get_instruction(translator->builder, copy)->decorations = inst->decorations;
    return copy;
}

glspv_id glspv_extract_image(struct glspv_translator *translator, glspv_id image)
{
    struct glspv_builder *builder = translator->builder;
    const struct glspv_instruction *inst = glspv_get_instruction(builder, image);
    if (glspv_get_instruction(builder, inst->type)->op != SpvOpTypeSampledImage)
        return image;
    struct glspv_operands operand = GLSPV_OPS(glspv_localize_image(translator, image));
    glspv_id type = glspv_get_operand(builder, inst->type, 0);
    return inst->decorations & GLSPV_DECORATION_NONUNIFORM
               ? glspv_emit_nonuniform(builder, SpvOpImage, type, operand)
               : glspv_emit_pure(builder, SpvOpImage, type, operand);
}

glspv_id glspv_unpack_sparse_result(struct glspv_translator *translator, glspv_id result,
                                    const struct glspv_lvalue *texel)
{
    glspv_require_capability(translator->builder, SpvCapabilitySparseResidency);
    glspv_store_lvalue(translator, texel, glspv_emit_extract(translator->builder, result, 1));
    translator->builder->state.relaxed_precision = false;
    return glspv_emit_extract(translator->builder, result, 0);
}

static glspv_id consume_argument(struct glspv_translator *translator, struct call *call,
                                 bool present)
{
    return present && call->next < call->node->child_count
               ? glspv_translate_expression(translator, call->node->children[call->next++])
               : 0;
}

// An offset that is a specialization constant must stay a constant instruction, for ConstOffset.
static glspv_id consume_offset(struct glspv_translator *translator, struct call *call, bool present)
{
    return present
               ? glspv_translate_preferring_constant(translator, call->node->children[call->next++])
               : 0;
}

static void consume_arguments(struct glspv_translator *translator, struct call *call)
{
    const struct glspv_node *node = call->node;
    const struct glspv_image *image = call->image;
    bool fetches = node->op == GLSPV_OP_TEXEL_FETCH;
    bool gathers = node->op == GLSPV_OP_TEXTURE_GATHER;
    bool footprint = node->op == GLSPV_OP_TEXTURE_FOOTPRINT;
    bool has_levels = glspv_has_mip_levels(image);
    // The reference value of a shadow lookup is in P, unless P has no unused component or has
    // another type.
    bool has_separate_compare = (image->dim == GLSPV_DIM_CUBE && image->arrayed) ||
                                call->coordinate_type->scalar == GLSPV_FLOAT16;
    call->sampler = consume_argument(translator, call, true);
    call->coordinate = consume_argument(translator, call, true);
    call->compare = consume_argument(
        translator, call, image->shadow && !fetches && (gathers || has_separate_compare));
    call->lod =
        consume_argument(translator, call, fetches ? has_levels : node->flags & GLSPV_TEXTURE_LOD);
    call->sample = consume_argument(translator, call, image->multisampled);
    call->dx = consume_argument(translator, call, node->flags & GLSPV_TEXTURE_GRAD);
    call->dy = consume_argument(translator, call, node->flags & GLSPV_TEXTURE_GRAD);
    call->offset = consume_offset(translator, call, node->flags & GLSPV_TEXTURE_OFFSET);
    call->offsets = consume_offset(translator, call, node->flags & GLSPV_TEXTURE_OFFSETS);
    call->min_lod = consume_argument(translator, call, node->flags & GLSPV_TEXTURE_CLAMP);
    call->granularity = consume_argument(translator, call, footprint);
    call->coarse = consume_argument(translator, call, footprint);
    if (node->flags & GLSPV_TEXTURE_SPARSE || footprint)
        call->out = glspv_translate_lvalue(translator, node->children[call->next++]);
    call->component = consume_argument(translator, call, gathers && !image->shadow);
    call->bias = consume_argument(translator, call, true);
}

// GLSL packs the reference value and the divisor into P. In SPIR-V the reference is a separate
// operand, and the divisor follows the coordinates: `textureProj(shadow2D, P)` samples at P.xyw
// with Dref P.z.
static void unpack_coordinate(struct glspv_translator *translator, struct call *call)
{
    uint8_t last = (uint8_t)(call->coordinate_type->count - 1);
    bool projects = call->node->flags & GLSPV_TEXTURE_PROJ;
    if (call->image->shadow && !call->compare && call->node->op == GLSPV_OP_TEXTURE)
        call->compare =
            glspv_emit_extract(translator->builder, call->coordinate, projects ? 2 : last);
    if (!projects)
        return;
    uint8_t shuffle_indices[] = {0, 1, 2, 3};
    uint32_t count = call->image->dim == GLSPV_DIM_1D   ? 1
                     : call->image->dim == GLSPV_DIM_3D ? 3
                                                        : 2;
    shuffle_indices[count] = last;
    call->coordinate = glspv_emit_shuffle(translator->builder, call->coordinate, call->coordinate,
                                          shuffle_indices, count + 1);
}

static void push_image_operands(struct glspv_translator *translator, const struct call *call,
                                struct glspv_operands *operands)
{
    struct glspv_builder *builder = translator->builder;
    bool fixed = glspv_is_constant_id(builder, call->offset);
    bool gathers = call->node->op == GLSPV_OP_TEXTURE_GATHER;
    uint32_t gather_level = gathers ? SpvCapabilityImageGatherBiasLodAMD : 0;
    const struct {
        glspv_id value;
        uint32_t mask, capability;
    } ordered_operands[] = {
        {call->bias, SpvImageOperandsBiasMask, gather_level},
        {call->lod, SpvImageOperandsLodMask, gather_level},
        {call->dx, SpvImageOperandsGradMask, 0},
        {call->dy, SpvImageOperandsGradMask, 0},
        {fixed ? call->offset : 0, SpvImageOperandsConstOffsetMask, 0},
        {fixed ? 0 : call->offset, SpvImageOperandsOffsetMask, SpvCapabilityImageGatherExtended},
        {call->offsets, SpvImageOperandsConstOffsetsMask, SpvCapabilityImageGatherExtended},
        {call->sample, SpvImageOperandsSampleMask, 0},
        {call->min_lod, SpvImageOperandsMinLodMask, SpvCapabilityMinLod},
    };
    uint32_t mask_index = operands->count;
    for (size_t i = 0; i < GLSPV_COUNT(ordered_operands); i++) {
        if (!ordered_operands[i].value)
            continue;
        if (operands->count == mask_index)
            glspv_push_operand(builder, operands, GLSPV_LITERAL(0));
        operands->items[mask_index] |= ordered_operands[i].mask;
        glspv_push_operand(builder, operands, ordered_operands[i].value);
        glspv_require_capability(builder, ordered_operands[i].capability);
    }
}

// SPIR-V numbers its eight sampling opcodes from OpImageSampleImplicitLod: 1 more for an explicit
// level, 2 more for Dref and 4 more for Proj. The sparse forms are numbered alike.
static uint32_t choose_opcode(const struct call *call)
{
    bool sparse = call->node->flags & GLSPV_TEXTURE_SPARSE;
    if (call->node->op == GLSPV_OP_TEXTURE_FOOTPRINT)
        return SpvOpImageSampleFootprintNV;
    if (call->node->op == GLSPV_OP_TEXEL_FETCH)
        return sparse ? SpvOpImageSparseFetch : SpvOpImageFetch;
    if (call->pattern)
        return SpvOpImageGatherQCOM;
    if (call->node->op == GLSPV_OP_TEXTURE_GATHER)
        return (sparse ? SpvOpImageSparseGather : SpvOpImageGather) + (call->compare != 0);
    return (sparse ? SpvOpImageSparseSampleImplicitLod : SpvOpImageSampleImplicitLod) +
           (call->lod || call->dx ? 1 : 0) + (call->compare ? 2 : 0) +
           (call->node->flags & GLSPV_TEXTURE_PROJ ? 4 : 0);
}

// The result is a struct of a bool and then the members of gl_TextureFootprint.
static glspv_id emit_footprint(struct glspv_translator *translator, const struct call *call,
                               struct glspv_operands operands)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id footprint = glspv_get_logical_type(translator, call->out.type);
    struct glspv_operands members = GLSPV_OPS(glspv_intern_bool_type(builder));
    for (uint32_t i = 0; i < call->out.type->count; i++)
        glspv_push_operand(builder, &members, glspv_get_constituent_type(builder, footprint, i));
    glspv_require_capability(builder, SpvCapabilityImageFootprintNV);
    glspv_id result =
        glspv_emit_ordered(builder, choose_opcode(call),
                           glspv_intern_global(builder, SpvOpTypeStruct, 0, members), operands);
    struct glspv_operands constituents = {};
    for (uint32_t i = 1; i < members.count; i++)
        glspv_push_operand(builder, &constituents, glspv_emit_extract(builder, result, i));
    glspv_store_lvalue(translator, &call->out,
                       glspv_emit_construct(builder, footprint, constituents));
    return glspv_emit_extract(builder, result, 0);
}

// Supplies the operands that GLSL leaves implicit.
static void apply_default_arguments(struct glspv_translator *translator, struct call *call)
{
    const struct glspv_node *node = call->node;
    bool gathers = node->op == GLSPV_OP_TEXTURE_GATHER;
    if (gathers && !call->compare && !call->component)
        call->component = glspv_intern_int(translator->builder, 0);
    uint32_t pattern = node->flags & GLSPV_GATHER_PATTERN;
    if (pattern) { // patterns are in the order of SPIR-V's gather modes
        call->pattern =
            glspv_intern_int(translator->builder, (int32_t)(pattern / GLSPV_GATHER_4X1 - 1));
        glspv_require_capability(translator->builder,
                                 pattern == GLSPV_GATHER_4X1
                                     ? SpvCapabilityImageGatherLinearQCOM
                                     : SpvCapabilityImageGatherExtendedModesQCOM);
    }
    if (gathers &&
        glspv_is_extension_enabled_in_unit(translator->unit, "GL_AMD_texture_gather_bias_lod"))
        glspv_require_capability(
            translator->builder,
            SpvCapabilityImageGatherBiasLodAMD); // it also changes the default level
    if (node->op == GLSPV_OP_TEXTURE && !call->lod && !call->dx &&
        !glspv_has_derivatives(translator)) {
        // Without derivatives the level of detail is 0, plus any bias, and at least `min_lod`.
        call->lod = call->bias ? call->bias
                               : glspv_get_numeric_constant(translator,
                                                            glspv_get_scalar_type(GLSPV_FLOAT), 0);
        if (call->min_lod)
            call->lod = glspv_emit_glsl_std(translator->builder, GLSLstd450FMax,
                                            glspv_get_type_id(translator->builder, call->lod),
                                            GLSPV_OPS(call->lod, call->min_lod));
        call->bias = call->min_lod = 0;
    }
    if (call->offset && !gathers && !glspv_is_constant_id(translator->builder, call->offset))
        glspv_require_vulkan_feature(translator, "maintenance8");
    call->sampler = node->op == GLSPV_OP_TEXEL_FETCH
                        ? glspv_extract_image(translator, call->sampler)
                        : glspv_localize_image(translator, call->sampler);
}

static struct glspv_operands build_operands(struct glspv_translator *translator,
                                            const struct call *call)
{
    struct glspv_operands operands = {};
    const glspv_id fixed[] = {call->sampler, call->coordinate,  call->compare, call->component,
                              call->pattern, call->granularity, call->coarse};
    for (size_t i = 0; i < GLSPV_COUNT(fixed); i++)
        if (fixed[i])
            glspv_push_operand(translator->builder, &operands, fixed[i]);
    push_image_operands(translator, call, &operands);
    return operands;
}

// SPIR-V's four offsets must be constants, unlike GL_NV_gpu_shader5's. Component i is the texel i0
// j0 of the footprint at offset i, which a single-offset gather returns in w. A sparse call returns
// the code of the first non-resident gather.
static glspv_id emit_separate_gathers(struct glspv_translator *translator, struct call *call,
                                      glspv_id type)
{
    struct glspv_builder *builder = translator->builder;
    bool sparse = call->node->flags & GLSPV_TEXTURE_SPARSE,
         relaxed = builder->state.relaxed_precision;
    glspv_id offsets = call->offsets, code = 0;
    struct glspv_operands texels = {};
    call->offsets = 0;
    for (uint32_t i = 0; i < 4; i++) {
        call->offset = glspv_emit_extract(builder, offsets, i);
        glspv_id result = glspv_emit_ordered(builder, choose_opcode(call), type,
                                             build_operands(translator, call));
        glspv_push_operand(
            builder, &texels,
            glspv_emit_extract(builder, sparse ? glspv_emit_extract(builder, result, 1) : result,
                               3));
        if (!sparse)
            continue;
        builder->state.relaxed_precision = false;
        glspv_id next = glspv_emit_extract(builder, result, 0);
        code = code ? glspv_emit_select(builder,
                                        glspv_emit_pure(builder, SpvOpImageSparseTexelsResident,
                                                        glspv_intern_bool_type(builder),
                                                        GLSPV_OPS(code)),
                                        next, code)
                    : next;
        builder->state.relaxed_precision = relaxed;
    }
    glspv_id vector = glspv_emit_construct(
        builder, sparse ? glspv_get_constituent_type(builder, type, 1) : type, texels);
    return sparse ? glspv_emit_construct(builder, type, GLSPV_OPS(code, vector)) : vector;
}

glspv_id glspv_translate_sampling(struct glspv_translator *translator,
                                  const struct glspv_node *node)
{
    const struct glspv_node *sampler = node->children[0];
    const struct glspv_node *coordinate = node->children[1];
    struct glspv_builder *builder = translator->builder;
    struct call *call =
        GLSPV_NEW(translator->ctx, struct call, 1); // not on the stack, as arguments nest
    call->node = node;
    call->image = &sampler->type->image;
    call->coordinate_type = coordinate->type;
    consume_arguments(translator, call);
    bool relaxed = builder->state.relaxed_precision; // applies to the texel, not the coordinate
    builder->state.relaxed_precision = false;
    unpack_coordinate(translator, call);
    apply_default_arguments(translator, call);
    builder->state.relaxed_precision = relaxed;

    if (node->op == GLSPV_OP_TEXTURE_FOOTPRINT)
        return emit_footprint(translator, call, build_operands(translator, call));

    bool one_value = call->compare && node->op == GLSPV_OP_TEXTURE,
         sparse = node->flags & GLSPV_TEXTURE_SPARSE;
    glspv_id type = glspv_get_numeric_type_id(translator, sampler->type->scalar, one_value ? 1 : 4);
    if (sparse)
        type = glspv_get_pair_type(translator, glspv_get_numeric_type_id(translator, GLSPV_INT, 1),
                                   type);
    glspv_id result = call->offsets && !glspv_is_constant_id(builder, call->offsets)
                          ? emit_separate_gathers(translator, call, type)
                          : glspv_emit_ordered(builder, choose_opcode(call), type,
                                               build_operands(translator, call));
    if (sparse)
        return glspv_unpack_sparse_result(translator, result, &call->out);
    // the legacy shadow functions return a vec4
    return glspv_resize_vector(translator, result, node->type->count);
}
