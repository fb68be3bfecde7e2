// Copies types and qualifiers.
#include "frontend/glslang/tree_converter.h"
#include "tree/evaluate.h"

using namespace glslang;

namespace glspv
{
namespace
{

template <typename From, typename To> struct Pair {
    From glslang_value;
    To glspv_translate_expression;
};

template <typename From, typename To, size_t count>
To look_up_mapping(const Pair<From, To> (&table)[count], From key, To fallback)
{
    for (const auto &info : table)
        if (info.glslang_value == key)
            return info.glspv_translate_expression;
    return fallback;
}

const Pair<TBasicType, enum glspv_scalar> scalars[] = {
    {EbtFloat, GLSPV_FLOAT},   {EbtInt, GLSPV_INT},       {EbtBool, GLSPV_BOOL},
    {EbtUint, GLSPV_UINT},     {EbtDouble, GLSPV_DOUBLE}, {EbtFloat16, GLSPV_FLOAT16},
    {EbtInt8, GLSPV_INT8},     {EbtUint8, GLSPV_UINT8},   {EbtInt16, GLSPV_INT16},
    {EbtUint16, GLSPV_UINT16}, {EbtInt64, GLSPV_INT64},   {EbtUint64, GLSPV_UINT64},
};

const Pair<TBasicType, glspv_type_kind> simple_kinds[] = {
    {EbtAtomicUint, GLSPV_TYPE_ATOMIC_COUNTER}, {EbtAccStruct, GLSPV_TYPE_ACCELERATION_STRUCTURE},
    {EbtRayQuery, GLSPV_TYPE_RAY_QUERY},        {EbtHitObjectNV, GLSPV_TYPE_HIT_OBJECT},
    {EbtSpirvType, GLSPV_TYPE_INTRINSIC},       {EbtString, GLSPV_TYPE_STRING},
};

const Pair<TSamplerDim, glspv_dim> dims[] = {
    {Esd1D, GLSPV_DIM_1D},           {Esd2D, GLSPV_DIM_2D},     {Esd3D, GLSPV_DIM_3D},
    {EsdCube, GLSPV_DIM_CUBE},       {EsdRect, GLSPV_DIM_RECT}, {EsdBuffer, GLSPV_DIM_BUFFER},
    {EsdSubpass, GLSPV_DIM_SUBPASS},
};

const Pair<TStorageQualifier, glspv_storage> storages[] = {
    {EvqGlobal, GLSPV_STORAGE_GLOBAL},
    {EvqUniform, GLSPV_STORAGE_UNIFORM},
    {EvqBuffer, GLSPV_STORAGE_BUFFER},
    {EvqShared, GLSPV_STORAGE_SHARED},
    {EvqSpirvStorageClass, GLSPV_STORAGE_INTRINSIC},
    {EvqPayload, GLSPV_STORAGE_RAY_PAYLOAD},
    {EvqPayloadIn, GLSPV_STORAGE_RAY_PAYLOAD_IN},
    {EvqHitAttr, GLSPV_STORAGE_HIT_ATTRIBUTE},
    {EvqCallableData, GLSPV_STORAGE_CALLABLE_DATA},
    {EvqCallableDataIn, GLSPV_STORAGE_CALLABLE_DATA_IN},
    {EvqHitObjectAttrNV, GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE},
    {EvqtaskPayloadSharedEXT, GLSPV_STORAGE_TASK_PAYLOAD},
#if GLSLANG_VERSION_MAJOR >= 13
    {EvqTileImageEXT, GLSPV_STORAGE_TILE_IMAGE},
#endif
};

// glslang adds these members to every built-in block, even if their extension is not enabled.
const Pair<TBuiltInVariable, const char *> optional_members[] = {
    {EbvSecondaryViewportMaskNV, "GL_NV_stereo_view_rendering"},
    {EbvSecondaryPositionNV, "GL_NV_stereo_view_rendering"},
    {EbvViewportMaskNV, "GL_NV_viewport_array2"},
    {EbvPositionPerViewNV, "GL_NVX_multiview_per_view_attributes"},
    {EbvViewportMaskPerViewNV, "GL_NVX_multiview_per_view_attributes"},
};

glspv_type *create_type(TreeConverter &converter, glspv_type_kind kind)
{
    glspv_type *type = GLSPV_NEW(converter.ctx, glspv_type, 1);
    type->kind = kind;
    return type;
}

glspv_storage copy_storage(const TQualifier &qualifiers)
{
    if (qualifiers.storage == EvqTemporary)
        return GLSPV_STORAGE_LOCAL;
    if (qualifiers.specConstant)
        return GLSPV_STORAGE_CONSTANT;
    if (qualifiers.isPipeInput())
        return GLSPV_STORAGE_INPUT;
    if (qualifiers.isPipeOutput())
        return GLSPV_STORAGE_OUTPUT;
    if (qualifiers.isPushConstant())
        return GLSPV_STORAGE_PUSH_CONSTANT;
    if (qualifiers.isShaderRecord())
        return GLSPV_STORAGE_SHADER_RECORD;
    return look_up_mapping(storages, TStorageQualifier(qualifiers.storage), GLSPV_STORAGE_LOCAL);
}

uint32_t copy_flags(const TQualifier &qualifiers)
{
    auto bit = [](bool set, uint32_t flag) { return set ? flag : 0; };
    return bit(qualifiers.invariant, GLSPV_INVARIANT) |
           bit(qualifiers.noContraction, GLSPV_PRECISE) | bit(qualifiers.flat, GLSPV_FLAT) |
           bit(qualifiers.nopersp, GLSPV_NOPERSPECTIVE) | bit(qualifiers.smooth, GLSPV_SMOOTH) |
           bit(qualifiers.centroid, GLSPV_CENTROID) | bit(qualifiers.sample, GLSPV_SAMPLE) |
           bit(qualifiers.patch, GLSPV_PATCH) |
           bit(qualifiers.explicitInterp, GLSPV_EXPLICIT_INTERPOLATION) |
           bit(qualifiers.pervertexNV || qualifiers.pervertexEXT, GLSPV_PER_VERTEX) |
           bit(qualifiers.perPrimitiveNV, GLSPV_PER_PRIMITIVE) |
           bit(qualifiers.perViewNV, GLSPV_PER_VIEW) | bit(qualifiers.perTaskNV, GLSPV_PER_TASK) |
           bit(qualifiers.layoutPassthrough, GLSPV_PASSTHROUGH) |
           bit(qualifiers.layoutViewportRelative, GLSPV_VIEWPORT_RELATIVE) |
           bit(qualifiers.layoutMatrix == ElmRowMajor, GLSPV_ROW_MAJOR) |
           bit(qualifiers.nonUniform, GLSPV_NONUNIFORM) | bit(qualifiers.readonly, GLSPV_READONLY) |
           bit(qualifiers.writeonly, GLSPV_WRITEONLY) | bit(qualifiers.restrict, GLSPV_RESTRICT) |
           bit(qualifiers.volatil, GLSPV_VOLATILE) | bit(qualifiers.coherent, GLSPV_COHERENT) |
           bit(qualifiers.devicecoherent, GLSPV_DEVICE_COHERENT) |
           bit(qualifiers.queuefamilycoherent, GLSPV_QUEUE_FAMILY_COHERENT) |
           bit(qualifiers.workgroupcoherent, GLSPV_WORKGROUP_COHERENT) |
           bit(qualifiers.subgroupcoherent, GLSPV_SUBGROUP_COHERENT) |
           bit(qualifiers.shadercallcoherent, GLSPV_SHADER_CALL_COHERENT) |
           bit(qualifiers.nonprivate, GLSPV_NONPRIVATE) |
           bit(qualifiers.nullInit, GLSPV_ZERO_INITIALIZED);
}

void copy_layout(const TQualifier &qualifiers, struct glspv_qualifiers &converted)
{
    auto number = [](bool specified, int value) { return specified ? value : int{GLSPV_UNSET}; };
    converted.location = number(qualifiers.hasLocation(), qualifiers.layoutLocation);
    converted.component = number(qualifiers.hasComponent(), qualifiers.layoutComponent);
    converted.index = number(qualifiers.hasIndex(), qualifiers.layoutIndex);
    converted.set = number(qualifiers.hasSet(), qualifiers.layoutSet);
    converted.binding = number(qualifiers.hasBinding(), qualifiers.layoutBinding);
    converted.attachment = number(qualifiers.hasAttachment(), qualifiers.layoutAttachment);
    converted.offset = number(qualifiers.hasOffset(), qualifiers.layoutOffset);
    converted.align = number(qualifiers.hasAlign(), qualifiers.layoutAlign);
    converted.xfb_buffer = number(qualifiers.hasXfbBuffer(), qualifiers.layoutXfbBuffer);
    converted.xfb_offset = number(qualifiers.hasXfbOffset(), qualifiers.layoutXfbOffset);
    converted.stream = number(qualifiers.hasStream(), qualifiers.layoutStream);
    converted.constant_id = number(qualifiers.hasSpecConstantId(), qualifiers.layoutSpecConstantId);
    converted.intrinsic_storage = qualifiers.spirvStorageClass;
    int view_offset = qualifiers.layoutSecondaryViewportRelativeOffset;
    converted.secondary_view_offset = number(view_offset != -2048, view_offset);
}

// The size qualifiers of GL_EXT_shader_image_load_store derive the rest of the format from the
// sampled type.
const char *get_image_format(const TType &type)
{
    static const char *const sized[][3] = {{nullptr, "r8i", "r8ui"},
                                           {"r16f", "r16i", "r16ui"},
                                           {"r32f", "r32i", "r32ui"},
                                           {"rg32f", "rg32i", "rg32ui"},
                                           {"rgba32f", "rgba32i", "rgba32ui"}};
    TLayoutFormat format = type.getQualifier().getFormat();
    TBasicType texel = type.getSampler().type;
    if (format > ElfExtSizeGuard)
        return sized[format - ElfSize1x8][texel == EbtInt ? 1 : texel == EbtUint ? 2 : 0];
    return format == ElfNone ? nullptr : TQualifier::getLayoutFormatString(format);
}

const glspv_type *copy_sampler(TreeConverter &converter, const TType &type)
{
    const TSampler &sampler = type.getSampler();
    if (sampler.isPureSampler())
        return create_type(converter, GLSPV_TYPE_SAMPLER);
    glspv_type *converted = create_type(converter, GLSPV_TYPE_IMAGE);
    converted->scalar = look_up_mapping(scalars, TBasicType(sampler.type), GLSPV_FLOAT);
    glspv_image &image = converted->image;
    image.dim = look_up_mapping(dims, TSamplerDim(sampler.dim), GLSPV_DIM_TILE);
    image.kind = image.dim == GLSPV_DIM_SUBPASS ? GLSPV_IMAGE_SUBPASS
                 : image.dim == GLSPV_DIM_TILE  ? GLSPV_IMAGE_ATTACHMENT
                 : sampler.isImage()            ? GLSPV_IMAGE_STORAGE
                 : sampler.isCombined()         ? GLSPV_IMAGE_COMBINED
                                                : GLSPV_IMAGE_TEXTURE;
    image.arrayed = sampler.isArrayed();
    image.shadow = sampler.isShadow();
    image.multisampled = sampler.isMultiSample();
    image.external = sampler.isExternal() || sampler.isYuv();
    image.yuv = sampler.isYuv();
    image.format = get_image_format(type);
    return converted;
}

bool is_hidden(TreeConverter &converter, const TType &member)
{
    const char *extension = look_up_mapping(optional_members, member.getQualifier().builtIn,
                                            static_cast<const char *>(nullptr));
    bool optional = extension && converter.unit->stage != GLSPV_STAGE_MESH;
    return member.hiddenMember() ||
           (optional && !glspv_is_extension_enabled_in_unit(converter.unit, extension));
}

glspv_packing copy_packing(const TQualifier &qualifiers)
{
    if (!qualifiers.isUniformOrBuffer() && qualifiers.storage != EvqShared &&
        !qualifiers.isTaskMemory())
        return GLSPV_PACKING_NONE;
    return qualifiers.layoutPacking == ElpStd430   ? GLSPV_PACKING_STD430
           : qualifiers.layoutPacking == ElpScalar ? GLSPV_PACKING_SCALAR
                                                   : GLSPV_PACKING_STD140;
}

void copy_members(TreeConverter &converter, const TType &type, glspv_type *converted)
{
    const TQualifier &outer = type.getQualifier();
    converted->name = copy_name(converter, type.getTypeName());
    converted->block = type.getBasicType() == EbtBlock;
    converted->packing = converted->block ? copy_packing(outer) : GLSPV_PACKING_NONE;
    converted->hlsl_offsets = converted->block && converter.ctx->options.hlsl_offsets;
    converted->members = GLSPV_NEW(converter.ctx, glspv_member, type.getStruct()->size());
    enter_nesting_level(converter);
    for (const TTypeLoc &field : *type.getStruct()) {
        if (is_hidden(converter, *field.type))
            continue;
        const TQualifier &qualifiers = field.type->getQualifier();
        glspv_member &member = converted->members[converted->count++];
        member.name = copy_name(converter, field.type->getFieldName());
        // The line numbers of built-in members refer to glslang's internal declarations.
        bool built_in = qualifiers.builtIn != EbvNone || strncmp(member.name, "gl_", 3) == 0 ||
                        (!converted->block && strncmp(converted->name, "gl_", 3) == 0);
        member.loc = copy_loc(converter, built_in ? 0 : field.loc.line);
        member.type = copy_type(converter, *field.type);
        if (converted->block) {
            member.qualifiers = copy_qualifiers(converter, qualifiers, member.name);
            // glslang computes the other offsets, incorrectly after an array whose size is implicit
            // or a specialization constant expression.
            if (qualifiers.hasOffset() &&
                !glspv_has_explicit_offset(converter.listing, field.loc.line))
                member.qualifiers.offset = GLSPV_UNSET;
            if (qualifiers.layoutMatrix == ElmNone && outer.layoutMatrix == ElmRowMajor)
                member.qualifiers.flags |= GLSPV_ROW_MAJOR;
        } else { // glslang has propagated the block's layout into its copy of the struct
            member.qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_LOCAL);
            member.qualifiers.precision = copy_precision(qualifiers.precision);
            member.qualifiers.flags = copy_flags(qualifiers) & (GLSPV_PRECISE | GLSPV_NONUNIFORM);
        }
    }
    converter.depth--;
}

bool has_same_declaration(const glspv_type *a, const glspv_type *b)
{
    if (a->kind == GLSPV_TYPE_ARRAY && b->kind == GLSPV_TYPE_ARRAY)
        return a->count == b->count && !a->length == !b->length &&
               (!a->length || (a->length->loc.line == b->length->loc.line &&
                               a->length->loc.column == b->length->loc.column)) &&
               has_same_declaration(a->element, b->element);
    return a == b || (glspv_is_opaque(a) && glspv_is_same_type(a, b));
}

// glslang copies a struct for each layout that it is used with. The copies' members keep the
// position of their declaration.
bool is_same_struct(const glspv_type *a, const glspv_type *b)
{
    for (uint32_t i = 0; a->count == b->count && i < a->count; i++) {
        const glspv_member &x = a->members[i];
        const glspv_member &y = b->members[i];
        if (strcmp(x.name, y.name) != 0 || x.qualifiers.precision != y.qualifiers.precision ||
            x.qualifiers.flags != y.qualifiers.flags || !has_same_declaration(x.type, y.type))
            return false;
    }
    return a->count == b->count;
}

const glspv_type *copy_struct(TreeConverter &converter, const TType &type)
{
    auto key = reinterpret_cast<uintptr_t>(type.getStruct());
    if (void *known = glspv_map_get(&converter.types, key, GLSPV_TYPE_STRUCT))
        return static_cast<glspv_type *>(known);
    glspv_type *converted = create_type(converter, GLSPV_TYPE_STRUCT);
    *glspv_map_get_or_insert(converter.ctx, &converter.types, key, GLSPV_TYPE_STRUCT) = converted;
    copy_members(converter, type, converted);
    if (converted->block)
        return converted;
    void **last = glspv_map_get_or_insert_name(converter.ctx, &converter.structs, converted->name);
    if (!*last || !is_same_struct(static_cast<glspv_type *>(*last), converted))
        *last = converted;
    *glspv_map_get_or_insert(converter.ctx, &converter.types, key, GLSPV_TYPE_STRUCT) = *last;
    return static_cast<glspv_type *>(*last);
}

const glspv_type *copy_reference(TreeConverter &converter, const TType &type)
{
    const TType &block = *type.getReferentType();
    auto key = reinterpret_cast<uintptr_t>(block.getStruct());
    void **slot =
        glspv_map_get_or_insert(converter.ctx, &converter.types, key, GLSPV_TYPE_REFERENCE);
    if (*slot)
        return static_cast<glspv_type *>(*slot);
    glspv_type *converted = create_type(converter, GLSPV_TYPE_REFERENCE);
    *slot = converted;
    converted->alignment = type.getBufferReferenceAlignment();
    converted->flags = copy_flags(block.getQualifier()) & GLSPV_MEMORY_QUALIFIERS;
    glspv_type *referent = create_type(converter, GLSPV_TYPE_STRUCT);
    converted->element = referent;
    copy_members(converter, block, referent);
    return converted;
}

glspv_node *create_uint_constant(TreeConverter &converter, uint64_t value)
{
    glspv_node *node =
        glspv_create_node(converter.ctx, GLSPV_NODE_CONSTANT, glspv_get_scalar_type(GLSPV_UINT), 0);
    node->scalars = static_cast<uint64_t *>(glspv_copy_bytes(converter.ctx, &value, sizeof value));
    return node;
}

const glspv_type *copy_cooperative_matrix(TreeConverter &converter, const TType &type,
                                          enum glspv_scalar scalar)
{
    if (!type.getTypeParameters())
        glspv_raise_error(converter.ctx, &converter.loc,
                          "a cooperative matrix requires type parameters");
    glspv_type *converted = create_type(converter, GLSPV_TYPE_COOPERATIVE_MATRIX);
    const glspv_node **parameters = GLSPV_NEW(converter.ctx, const glspv_node *, 4);
    converted->scalar = scalar;
    converted->element = glspv_get_scalar_type(scalar);
    converted->parameters = parameters;
    converted->count = 3;
#if GLSLANG_VERSION_MAJOR >= 13
    const TArraySizes &sizes = *type.getTypeParameters()->arraySizes;
    if (type.isCoopMatKHR())
        parameters[converted->count++] = create_uint_constant(converter, type.getCoopMatKHRuse());
#else
    const TArraySizes &sizes = *type.getTypeParameters();
#endif
    int first = converted->count == 3 ? 1 : 0; // NV's come after the width of the components
    for (int i = 0; i < 3; i++)
        parameters[i] = sizes.getDimNode(first + i)
                            ? copy_node(converter, sizes.getDimNode(first + i))
                            : create_uint_constant(converter, sizes.getDimSize(first + i));
    int scope = sizes.getDimSize(first);
    if (converted->count > GLSPV_USE && !sizes.getDimNode(first) &&
        scope != GLSPV_WORKGROUP_MATRIX && scope != GLSPV_SUBGROUP_MATRIX)
        glspv_raise_error(converter.ctx, &converter.loc, "type parameter %d is out of range",
                          scope);
    return converted;
}

const glspv_type *copy_element(TreeConverter &converter, const TType &type)
{
    TBasicType basic = type.getBasicType();
    enum glspv_scalar scalar = look_up_mapping(scalars, basic, GLSPV_SCALAR_COUNT);
    if (scalar != GLSPV_SCALAR_COUNT && type.isCoopMat())
        return copy_cooperative_matrix(converter, type, scalar);
    if (scalar != GLSPV_SCALAR_COUNT && !type.isMatrix())
        return glspv_get_vector_type(scalar, type.getVectorSize() > 1 ? type.getVectorSize() : 1);
    if (scalar != GLSPV_SCALAR_COUNT && glspv_is_float(scalar))
        return glspv_get_matrix_type(scalar, type.getMatrixCols(), type.getMatrixRows());
    if (basic == EbtVoid)
        return glspv_get_void_type();
    if (basic == EbtSampler)
        return copy_sampler(converter, type);
    if (basic == EbtStruct || basic == EbtBlock)
        return copy_struct(converter, type);
    if (basic == EbtReference)
        return copy_reference(converter, type);
    glspv_type *converted =
        create_type(converter, look_up_mapping(simple_kinds, basic, GLSPV_TYPE_VOID));
    if (converted->kind == GLSPV_TYPE_VOID)
        glspv_raise_error(converter.ctx, &converter.loc, "the type '%s' is not supported",
                          type.getBasicString());
    if (basic == EbtSpirvType)
        converted->intrinsic = copy_intrinsic_type(converter, type.getSpirvType());
    return converted;
}

const glspv_node *evaluate_initializer(const glspv_default_evaluator *evaluator,
                                       const glspv_variable *variable)
{
    return glspv_evaluate_with_defaults(evaluator, variable->initializer);
}

// glslang assumes one element for an array sized by a specialization constant expression.
void set_default_count(TreeConverter &converter, glspv_type *array)
{
    uint64_t folded_scalars = 0;
    const glspv_default_evaluator evaluator{converter.ctx, &folded_scalars, evaluate_initializer};
    const glspv_node *value = glspv_evaluate_with_defaults(&evaluator, array->length);
    int64_t count = value ? glspv_extend_integer_bits(value->type->scalar, value->scalars[0]) : 0;
    if (count > 0 && count <= INT32_MAX)
        array->count = count;
}

} // namespace

glspv_precision copy_precision(TPrecisionQualifier precision)
{
    static_assert(int{EpqLow} == GLSPV_PRECISION_LOW && int{EpqHigh} == GLSPV_PRECISION_HIGH);
    return static_cast<glspv_precision>(precision);
}

struct glspv_qualifiers copy_qualifiers(TreeConverter &converter, const TQualifier &qualifier,
                                        const char *name)
{
    struct glspv_qualifiers converted = glspv_make_qualifiers(copy_storage(qualifier));
    converted.precision = copy_precision(qualifier.precision);
    converted.builtin = find_builtin(qualifier.builtIn);
    bool is_io =
        converted.storage == GLSPV_STORAGE_INPUT || converted.storage == GLSPV_STORAGE_OUTPUT;
    if (!converted.builtin && is_io && !qualifier.spirvDecorate && strncmp(name, "gl_", 3) == 0)
        converted.builtin = GLSPV_BUILTIN_LEGACY;
    converted.flags = copy_flags(qualifier);
    copy_layout(qualifier, converted);
    if (qualifier.spirvDecorate)
        converted.decorations = copy_intrinsic_decorations(converter, *qualifier.spirvDecorate);
    return converted;
}

const glspv_type *copy_type(TreeConverter &converter, const TType &type)
{
    const glspv_type *converted = copy_element(converter, type);
    const TArraySizes *sizes = type.getArraySizes();
    for (int dim = sizes ? sizes->getNumDims() : 0; dim-- > 0;) {
        auto *array = const_cast<glspv_type *>(
            glspv_create_array_type(converter.ctx, converted, sizes->getDimSize(dim)));
        array->length = copy_node(converter, sizes->getDimNode(dim));
        set_default_count(converter, array);
        converted = array;
    }
    return converted;
}

} // namespace glspv
