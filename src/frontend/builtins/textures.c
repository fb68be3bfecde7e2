// The signatures of texture and image functions, which follow from the type of the sampler
// (GLSL 4.60, 8.9 and 8.12). Sampling functions all order their parameters alike:
//
//     sampler, P, [compare], [lod or sample], [dPdx, dPdy], [offset or offsets], [lodClamp],
//     [granularity, coarse], [out texel], [comp], [bias]
#include "frontend/builtins/features.h"
#include "frontend/builtins/table_macros.h"
#include "frontend/builtins/variables.h"

// clang-format off
static const struct glspv_feature_info
    biases = {ALWAYS, IN(FRAG | WORKGROUP_STAGES)},
    shadow_levels = {WITH(EXT_texture_shadow_lod)},
    later_gathers = {SINCE(400, 310), WITH(ARB_gpu_shader5)},
    gather_biases = {WITH(AMD_texture_gather_bias_lod), IN(FRAG)},
    array_shadow_offsets = {SINCE(130, 0), WITH(EXT_texture_shadow_lod, EXT_gpu_shader4)},
    integer_texels = {WITH(EXT_gpu_shader4)};
// clang-format on

struct signature_generator {
    struct glspv_context *ctx;
    const struct glspv_function_info *info;
    const struct glspv_type *sampler;
    const struct glspv_image *image;
    glspv_signature_list *list;
    uint32_t flags;
    uint32_t axes; // coordinates per layer; 3 for a cube map
    bool has_levels;
};

static const struct glspv_type *get_int_vector(uint32_t component_count)
{
    return glspv_get_vector_type(GLSPV_INT, component_count);
}

static const struct glspv_type *get_texel_type(const struct signature_generator *generator)
{
    return glspv_get_vector_type(generator->sampler->scalar, 4);
}

static struct glspv_signature *begin_signature(const struct signature_generator *generator,
                                               const struct glspv_type *result)
{
    struct glspv_signature *signature =
        glspv_create_signature(generator->ctx, generator->info, result, generator->list);
    glspv_add_parameter(signature, generator->sampler, 0);
    if (generator->image->kind == GLSPV_IMAGE_TEXTURE &&
        (generator->image->dim != GLSPV_DIM_BUFFER || generator->info->op == GLSPV_OP_TEXTURE_SIZE))
        signature->extra_requirements[0] =
            &glspv_features[GLSPV_SAMPLERLESS_FUNCTIONS].availability;
    if (generator->info->sampler && generator->sampler->scalar != GLSPV_FLOAT)
        signature->extra_requirements[0] = &integer_texels.availability;
    return signature;
}

static void add_parameter_if(struct glspv_signature *signature, bool present,
                             const struct glspv_type *type)
{
    if (present)
        glspv_add_parameter(signature, type, 0);
}

// Appends a copy of the last signature with one more parameter.
static struct glspv_signature *extend_signature(const struct signature_generator *generator,
                                                const struct glspv_type *type, uint32_t passing)
{
    struct glspv_signature longer = GLSPV_LAST(*generator->list);
    glspv_add_parameter(&longer, type, passing);
    GLSPV_PUSH(generator->ctx, *generator->list, longer);
    return &GLSPV_LAST(*generator->list);
}

// A sparse function returns the residency code, and the texel in an `out` parameter.
static void add_sparse_texel(const struct signature_generator *generator,
                             struct glspv_signature *signature)
{
    if (!(generator->flags & GLSPV_TEXTURE_SPARSE))
        return;
    glspv_add_parameter(signature, signature->result, GLSPV_PASS_OUT);
    signature->result = get_int_vector(1);
}

static void add_offset(const struct signature_generator *generator,
                       struct glspv_signature *signature, uint32_t passing)
{
    if (generator->flags & GLSPV_TEXTURE_OFFSET)
        glspv_add_parameter(signature, get_int_vector(generator->axes), passing);
    if (generator->flags & GLSPV_TEXTURE_OFFSETS)
        glspv_add_parameter(signature,
                            glspv_create_array_type(generator->ctx, get_int_vector(2), 4),
                            GLSPV_PASS_CONSTANT);
}

static bool is_cube(const struct signature_generator *generator)
{
    return generator->image->dim == GLSPV_DIM_CUBE;
}

static bool can_sample(const struct signature_generator *generator)
{
    const struct glspv_image *image = generator->image;
    uint32_t flags = generator->flags;
    return image->kind == GLSPV_IMAGE_COMBINED && !image->multisampled &&
           image->dim != GLSPV_DIM_BUFFER &&
           !(flags & GLSPV_TEXTURE_PROJ && (is_cube(generator) || image->arrayed)) &&
           !(flags & (GLSPV_TEXTURE_OFFSET | GLSPV_TEXTURE_OFFSETS) && is_cube(generator)) &&
           !(flags & (GLSPV_TEXTURE_LOD | GLSPV_TEXTURE_CLAMP) && !generator->has_levels) &&
           !(flags & GLSPV_TEXTURE_SPARSE && image->dim == GLSPV_DIM_1D) &&

           !(flags & ~(uint32_t)GLSPV_TEXTURE_PROJ && image->external);
}

// `component_count` is the size of P. `float_type` is its scalar type, which may be float16_t for a
// float16 sampler.
static void add_sampling_signature(const struct signature_generator *generator,
                                   uint32_t component_count, enum glspv_scalar float_type)
{
    const struct glspv_image *image = generator->image;
    const struct glspv_type *result = image->shadow
                                          ? glspv_get_scalar_type(generator->sampler->scalar)
                                          : get_texel_type(generator);
    struct glspv_signature *signature = begin_signature(
        generator, generator->info->types[0]
                       ? glspv_decode_type(generator->ctx, generator->info->types[0])
                       : result);
    bool has_separate_reference =
        component_count > 4 || (image->shadow && float_type == GLSPV_FLOAT16);
    glspv_add_parameter(
        signature, glspv_get_vector_type(float_type, component_count - has_separate_reference), 0);
    add_parameter_if(signature, has_separate_reference, glspv_get_scalar_type(GLSPV_FLOAT));
    add_parameter_if(signature, generator->flags & GLSPV_TEXTURE_LOD,
                     glspv_get_scalar_type(float_type));
    add_parameter_if(signature, generator->flags & GLSPV_TEXTURE_GRAD,
                     glspv_get_vector_type(float_type, generator->axes));
    add_parameter_if(signature, generator->flags & GLSPV_TEXTURE_GRAD,
                     glspv_get_vector_type(float_type, generator->axes));
    add_offset(generator, signature, GLSPV_PASS_OFFSET);
    add_parameter_if(signature, generator->flags & GLSPV_TEXTURE_CLAMP,
                     glspv_get_scalar_type(float_type));
    add_sparse_texel(generator, signature);

    bool layered_shadow = image->shadow && image->arrayed && image->dim != GLSPV_DIM_1D;
    bool explicit = generator->flags & (GLSPV_TEXTURE_LOD | GLSPV_TEXTURE_GRAD);
    if (generator->flags & GLSPV_TEXTURE_LOD &&
        (layered_shadow || (image->shadow && is_cube(generator))))
        signature->extra_requirements[0] = &shadow_levels.availability;
    else if (layered_shadow && generator->flags == GLSPV_TEXTURE_OFFSET)
        signature->extra_requirements[0] = &array_shadow_offsets.availability;
    if (explicit || !generator->has_levels)
        return;
    signature = extend_signature(generator, glspv_get_scalar_type(float_type), 0);
    signature->extra_requirements[1] = &biases.availability;
    if (layered_shadow)
        signature->extra_requirements[0] = &shadow_levels.availability;
}

static void add_sampling_signatures(const struct signature_generator *generator)
{
    if (!can_sample(generator))
        return;
    const struct glspv_image *image = generator->image;
    bool projects = generator->flags & GLSPV_TEXTURE_PROJ;
    uint32_t component_count = generator->axes + image->arrayed;
    if (image->shadow) // the reference value is P's third or a later component
        component_count = component_count < 2 ? 3 : component_count + 1;
    for (enum glspv_scalar float_type = GLSPV_FLOAT;; float_type = GLSPV_FLOAT16) {
        add_sampling_signature(generator, component_count + projects, float_type);
        if (projects && component_count + 1 < 4)
            add_sampling_signature(generator, 4, float_type);
        if (float_type == generator->sampler->scalar || generator->sampler->scalar != GLSPV_FLOAT16)
            return;
    }
}

static void add_gather(const struct signature_generator *generator, enum glspv_scalar float_type)
{
    const struct glspv_image *image = generator->image;
    struct glspv_signature *signature = begin_signature(generator, get_texel_type(generator));
    glspv_add_parameter(signature,
                        glspv_get_vector_type(float_type, generator->axes + image->arrayed), 0);
    add_parameter_if(signature, image->shadow, glspv_get_scalar_type(GLSPV_FLOAT));
    add_parameter_if(signature, generator->flags & GLSPV_TEXTURE_LOD,
                     glspv_get_scalar_type(float_type));
    add_offset(generator, signature, 0);
    add_sparse_texel(generator, signature);
    if (image->shadow || !generator->has_levels)
        signature->extra_requirements[0] = &later_gathers.availability;
    if (image->shadow)
        return;
    extend_signature(generator, get_int_vector(1), GLSPV_PASS_CONSTANT)->extra_requirements[0] =
        &later_gathers.availability;
    if (generator->has_levels && !(generator->flags & (GLSPV_TEXTURE_LOD | GLSPV_GATHER_PATTERN)))
        extend_signature(generator, glspv_get_scalar_type(float_type), 0)->extra_requirements[1] =
            &gather_biases.availability;
}

static void add_gathers(const struct signature_generator *generator)
{
    enum glspv_dim dim = generator->image->dim;
    if (!can_sample(generator) || generator->image->external || dim == GLSPV_DIM_1D ||
        dim == GLSPV_DIM_3D || (generator->flags & GLSPV_TEXTURE_LOD && generator->image->shadow))
        return;
    if (generator->flags & GLSPV_GATHER_PATTERN &&
        (dim != GLSPV_DIM_2D || generator->image->shadow ||
         generator->sampler->scalar == GLSPV_FLOAT16))
        return;
    add_gather(generator, GLSPV_FLOAT);
    if (generator->sampler->scalar == GLSPV_FLOAT16)
        add_gather(generator, GLSPV_FLOAT16);
}

static bool is_sampled(const struct signature_generator *generator)
{
    return generator->image->kind == GLSPV_IMAGE_COMBINED ||
           generator->image->kind == GLSPV_IMAGE_TEXTURE;
}

static bool can_be_sparse(const struct signature_generator *generator)
{
    return !(generator->flags & GLSPV_TEXTURE_SPARSE) ||
           (generator->image->dim != GLSPV_DIM_1D && generator->image->dim != GLSPV_DIM_BUFFER);
}

static void add_fetch(const struct signature_generator *generator)
{
    const struct glspv_image *image = generator->image;
    if (!is_sampled(generator) || image->shadow || is_cube(generator) ||
        !can_be_sparse(generator) ||
        (generator->flags & GLSPV_TEXTURE_OFFSET &&
         (image->multisampled || image->dim == GLSPV_DIM_BUFFER)))
        return;
    struct glspv_signature *signature = begin_signature(generator, get_texel_type(generator));
    glspv_add_parameter(signature, get_int_vector(generator->axes + image->arrayed), 0);
    add_parameter_if(signature, generator->has_levels || image->multisampled, get_int_vector(1));
    add_offset(generator, signature, GLSPV_PASS_OFFSET);
    add_sparse_texel(generator, signature);
}

static void add_footprint(const struct signature_generator *generator)
{
    const struct glspv_image *image = generator->image;
    if (!can_sample(generator) || image->arrayed || image->shadow ||
        generator->sampler->scalar == GLSPV_FLOAT16 ||
        !(image->dim == GLSPV_DIM_2D ||
          (image->dim == GLSPV_DIM_3D && !(generator->flags & GLSPV_TEXTURE_GRAD))))
        return;
    const struct glspv_type *point = glspv_get_vector_type(GLSPV_FLOAT, generator->axes),
                            *float_type = glspv_get_scalar_type(GLSPV_FLOAT);
    struct glspv_signature *signature =
        begin_signature(generator, glspv_get_scalar_type(GLSPV_BOOL));
    glspv_add_parameter(signature, point, 0);
    add_parameter_if(signature, generator->flags & GLSPV_TEXTURE_LOD, float_type);
    add_parameter_if(signature, generator->flags & GLSPV_TEXTURE_GRAD, point);
    add_parameter_if(signature, generator->flags & GLSPV_TEXTURE_GRAD, point);
    add_parameter_if(signature, generator->flags & GLSPV_TEXTURE_CLAMP, float_type);
    glspv_add_parameter(signature, get_int_vector(1), 0);
    glspv_add_parameter(signature, glspv_get_scalar_type(GLSPV_BOOL), 0);
    glspv_add_parameter(signature,
                        glspv_create_builtin_struct_type(
                            generator->ctx, generator->axes == 2 ? "gl_TextureFootprint2DNV"
                                                                 : "gl_TextureFootprint3DNV"),
                        GLSPV_PASS_OUT);
    if (!(generator->flags & (GLSPV_TEXTURE_LOD | GLSPV_TEXTURE_GRAD)))
        extend_signature(generator, float_type, 0);
}

// textureSize() and imageSize() are one operation, as are textureSamples() and imageSamples().
static bool matches_function_name(const struct signature_generator *generator)
{
    return generator->info->name[0] == 'i' ? generator->image->kind == GLSPV_IMAGE_STORAGE
                                           : is_sampled(generator);
}

static void add_size(const struct signature_generator *generator)
{
    if (matches_function_name(generator))
        add_parameter_if(
            begin_signature(generator, get_int_vector(generator->axes - is_cube(generator) +
                                                      generator->image->arrayed)),
            generator->has_levels && is_sampled(generator), get_int_vector(1));
}

static void add_samples(const struct signature_generator *generator)
{
    if (matches_function_name(generator) && generator->image->multisampled)
        begin_signature(generator, get_int_vector(1));
}

static void add_levels(const struct signature_generator *generator)
{
    if (is_sampled(generator) && generator->has_levels)
        begin_signature(generator, get_int_vector(1));
}

static void add_level_query(const struct signature_generator *generator)
{
    if (generator->image->kind == GLSPV_IMAGE_COMBINED && generator->has_levels)
        glspv_add_parameter(begin_signature(generator, glspv_get_vector_type(GLSPV_FLOAT, 2)),
                            glspv_get_vector_type(GLSPV_FLOAT, generator->axes), 0);
}

// The faces of a cube array's layers count as one coordinate.
static struct glspv_signature *begin_image_signature(const struct signature_generator *generator,
                                                     const struct glspv_type *result)
{
    struct glspv_signature *signature = begin_signature(generator, result);
    add_parameter_if(
        signature, !generator->image->pixel_local,
        get_int_vector(generator->axes + (generator->image->arrayed && !is_cube(generator))));
    add_parameter_if(signature,
                     generator->image->multisampled || generator->flags & GLSPV_TEXTURE_LOD,
                     get_int_vector(1));
    return signature;
}

static void add_image_access(const struct signature_generator *generator)
{
    if (generator->image->kind != GLSPV_IMAGE_STORAGE || !can_be_sparse(generator) ||
        (generator->flags & GLSPV_TEXTURE_LOD && !generator->has_levels))
        return;
    bool stores = generator->info->op == GLSPV_OP_IMAGE_STORE;
    struct glspv_signature *signature = begin_image_signature(
        generator, stores ? glspv_get_void_type() : get_texel_type(generator));
    add_parameter_if(signature, stores, get_texel_type(generator));
    add_sparse_texel(generator, signature);
}

static void add_half_vector_atomics(const struct signature_generator *generator)
{
    for (uint32_t component_count = 2; component_count <= 4; component_count += 2) {
        struct glspv_signature *signature =
            begin_image_signature(generator, glspv_get_vector_type(GLSPV_FLOAT16, component_count));
        glspv_add_parameter(signature, signature->result, GLSPV_PASS_EXACT);
        signature->extra_requirements[1] = &glspv_features[GLSPV_HALF_VECTOR_ATOMICS].availability;
    }
}

static void add_image_atomic(const struct signature_generator *generator)
{
    enum glspv_op op = generator->info->op;
    const struct glspv_type *number = glspv_get_scalar_type(generator->sampler->scalar);
    bool swaps = op == GLSPV_OP_ATOMIC_COMPARE_SWAP;
    bool for_bits =
        swaps || op == GLSPV_OP_ATOMIC_AND || op == GLSPV_OP_ATOMIC_OR || op == GLSPV_OP_ATOMIC_XOR;
    if (generator->image->kind != GLSPV_IMAGE_STORAGE || number->scalar == GLSPV_FLOAT16 ||
        (for_bits && number->scalar == GLSPV_FLOAT))
        return;
    if (number->scalar == GLSPV_FLOAT && op != GLSPV_OP_ATOMIC_LOAD && op != GLSPV_OP_ATOMIC_STORE)
        add_half_vector_atomics(generator);
    struct glspv_signature *signature = begin_image_signature(
        generator, op == GLSPV_OP_ATOMIC_STORE ? glspv_get_void_type() : number);
    add_parameter_if(signature, op != GLSPV_OP_ATOMIC_LOAD, number);
    add_parameter_if(signature, swaps, number);
    if (op == GLSPV_OP_ATOMIC_LOAD || op == GLSPV_OP_ATOMIC_STORE)
        glspv_add_parameter(signature, get_int_vector(1), 0);
    else
        signature = extend_signature(generator, get_int_vector(1), 0);
    for (int i = 0; i < (swaps ? 4 : 2); i++)
        glspv_add_parameter(signature, get_int_vector(1), GLSPV_PASS_CONSTANT);
    signature->extra_requirements[1] = &glspv_features[GLSPV_SCOPED_MEMORY].availability;
}

static void add_wrapping_atomic(const struct signature_generator *generator)
{
    const struct glspv_type *number = glspv_get_scalar_type(GLSPV_UINT);
    if (generator->image->kind == GLSPV_IMAGE_STORAGE && generator->sampler->scalar == GLSPV_UINT)
        glspv_add_parameter(begin_image_signature(generator, number), number, 0);
}

static void add_subpass_load(const struct signature_generator *generator)
{
    if (generator->image->kind == GLSPV_IMAGE_SUBPASS)
        add_parameter_if(begin_signature(generator, get_texel_type(generator)),
                         generator->image->multisampled, get_int_vector(1));
}

static void add_attachment_read(const struct signature_generator *generator)
{
    if (generator->image->kind != GLSPV_IMAGE_ATTACHMENT)
        return;
    begin_signature(generator, get_texel_type(generator));
    extend_signature(generator, get_int_vector(1), 0);
}

static void add_fragment_fetch(const struct signature_generator *generator)
{
    bool subpass = generator->image->kind == GLSPV_IMAGE_SUBPASS,
         mask = generator->info->op == GLSPV_OP_FRAGMENT_MASK_FETCH;
    if (!generator->image->multisampled ||
        !(subpass || generator->image->kind == GLSPV_IMAGE_COMBINED))
        return;
    struct glspv_signature *signature = begin_signature(
        generator, mask ? glspv_get_scalar_type(GLSPV_UINT) : get_texel_type(generator));
    add_parameter_if(signature, !subpass, get_int_vector(2 + generator->image->arrayed));
    add_parameter_if(signature, !mask, glspv_get_scalar_type(GLSPV_UINT));
}

// GL_QCOM_image_processing.
static void add_image_processing(const struct signature_generator *generator)
{
    static const struct glspv_type weights[] = {
        {GLSPV_TYPE_IMAGE, GLSPV_FLOAT, .image = {.dim = GLSPV_DIM_1D, .arrayed = true}},
        {GLSPV_TYPE_IMAGE, GLSPV_FLOAT, .image = {.dim = GLSPV_DIM_2D, .arrayed = true}},
    };
    const struct glspv_image *image = generator->image;
    if (!can_sample(generator) || image->dim != GLSPV_DIM_2D || image->arrayed || image->shadow ||
        generator->sampler->scalar != GLSPV_FLOAT)
        return;
    enum glspv_op op = generator->info->op;
    bool matches = op != GLSPV_OP_SAMPLE_WEIGHTED && op != GLSPV_OP_BOX_FILTER;
    const struct glspv_type *point = glspv_get_vector_type(matches ? GLSPV_UINT : GLSPV_FLOAT, 2);
    for (size_t i = 0; i < (op == GLSPV_OP_SAMPLE_WEIGHTED ? GLSPV_COUNT(weights) : 1); i++) {
        struct glspv_signature *signature = begin_signature(generator, get_texel_type(generator));
        glspv_add_parameter(signature, point, 0);
        add_parameter_if(signature, matches, generator->sampler);
        add_parameter_if(signature, matches, point);
        glspv_add_parameter(signature, op == GLSPV_OP_SAMPLE_WEIGHTED ? &weights[i] : point, 0);
    }
}

static void (*const generators[GLSPV_OP_COUNT])(const struct signature_generator *) = {
    [GLSPV_OP_TEXTURE] = add_sampling_signatures,
    [GLSPV_OP_TEXTURE_GATHER] = add_gathers,
    [GLSPV_OP_TEXEL_FETCH] = add_fetch,
    [GLSPV_OP_TEXTURE_FOOTPRINT] = add_footprint,
    [GLSPV_OP_TEXTURE_SIZE] = add_size,
    [GLSPV_OP_TEXTURE_QUERY_LOD] = add_level_query,
    [GLSPV_OP_TEXTURE_LEVELS] = add_levels,
    [GLSPV_OP_TEXTURE_SAMPLES] = add_samples,
    [GLSPV_OP_FRAGMENT_MASK_FETCH] = add_fragment_fetch,
    [GLSPV_OP_FRAGMENT_FETCH] = add_fragment_fetch,
    [GLSPV_OP_IMAGE_LOAD] = add_image_access,
    [GLSPV_OP_IMAGE_STORE] = add_image_access,
    [GLSPV_OP_SUBPASS_LOAD] = add_subpass_load,
    [GLSPV_OP_COLOR_ATTACHMENT_READ] = add_attachment_read,
    [GLSPV_OP_SAMPLE_WEIGHTED] = add_image_processing,
    [GLSPV_OP_BOX_FILTER] = add_image_processing,
    [GLSPV_OP_BLOCK_MATCH_SAD] = add_image_processing,
    [GLSPV_OP_BLOCK_MATCH_SSD] = add_image_processing,
    [GLSPV_OP_BLOCK_MATCH_GATHER_SAD] = add_image_processing,
    [GLSPV_OP_BLOCK_MATCH_GATHER_SSD] = add_image_processing,
    [GLSPV_OP_BLOCK_MATCH_WINDOW_SAD] = add_image_processing,
    [GLSPV_OP_BLOCK_MATCH_WINDOW_SSD] = add_image_processing,
    [GLSPV_OP_ATOMIC_ADD] = add_image_atomic,
    [GLSPV_OP_ATOMIC_MIN] = add_image_atomic,
    [GLSPV_OP_ATOMIC_MAX] = add_image_atomic,
    [GLSPV_OP_ATOMIC_AND] = add_image_atomic,
    [GLSPV_OP_ATOMIC_OR] = add_image_atomic,
    [GLSPV_OP_ATOMIC_XOR] = add_image_atomic,
    [GLSPV_OP_ATOMIC_EXCHANGE] = add_image_atomic,
    [GLSPV_OP_ATOMIC_COMPARE_SWAP] = add_image_atomic,
    [GLSPV_OP_ATOMIC_LOAD] = add_image_atomic,
    [GLSPV_OP_ATOMIC_STORE] = add_image_atomic,
    [GLSPV_OP_ATOMIC_INCREMENT] = add_wrapping_atomic,
    [GLSPV_OP_ATOMIC_DECREMENT] = add_wrapping_atomic,
};

void glspv_add_texture_signatures(struct glspv_context *ctx, const struct glspv_function_info *info,
                                  const struct glspv_type *sampler, glspv_signature_list *list)
{
    const struct glspv_image *image = &sampler->image, *named = info->sampler;
    if (named &&
        (named->dim != image->dim || named->arrayed != image->arrayed || image->multisampled ||
         (named->shadow != image->shadow && info->op != GLSPV_OP_TEXTURE_SIZE)))
        return;
    if (image->pixel_local !=
        (info->availability.extensions[0] == ANGLE_shader_pixel_local_storage))
        return;
    bool line = image->dim == GLSPV_DIM_1D || image->dim == GLSPV_DIM_BUFFER;
    bool volume = image->dim == GLSPV_DIM_3D || image->dim == GLSPV_DIM_CUBE;
    struct signature_generator generator = {ctx,
                                            info,
                                            sampler,
                                            image,
                                            list,
                                            info->flags,
                                            line     ? 1
                                            : volume ? 3
                                                     : 2,
                                            glspv_has_mip_levels(image)};
    generators[info->op](&generator);
}
