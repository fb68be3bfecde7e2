// Converts the SPIR-V that a shader embeds with GL_EXT_spirv_intrinsics.
#include "frontend/glslang/tree_converter.h"

using namespace glslang;

namespace glspv
{
namespace
{

glspv_intrinsic *create_intrinsic(TreeConverter &converter, int code, size_t count,
                                  const glspv_intrinsic *next)
{
    glspv_intrinsic *intrinsic = GLSPV_NEW(converter.ctx, glspv_intrinsic, 1);
    intrinsic->code = code;
    intrinsic->count = count;
    intrinsic->operands = GLSPV_NEW(converter.ctx, glspv_node *, count);
    intrinsic->forms = GLSPV_NEW(converter.ctx, glspv_operand_form, count);
    intrinsic->next = next;
    return intrinsic;
}

// Prepends to `list` an intrinsic for each entry of `map`, which maps codes to operands.
template <typename Map>
const glspv_intrinsic *prepend_intrinsics(TreeConverter &converter, const Map &map,
                                          glspv_operand_form form, const glspv_intrinsic *list)
{
    for (auto entry = map.rbegin(); entry != map.rend(); ++entry) {
        glspv_intrinsic *intrinsic =
            create_intrinsic(converter, entry->first, entry->second.size(), list);
        for (uint32_t i = 0; i < intrinsic->count; i++) {
            intrinsic->operands[i] = copy_node(converter, entry->second[i]);
            intrinsic->forms[i] = form;
        }
        list = intrinsic;
    }
    return list;
}

} // namespace

const glspv_intrinsic *copy_intrinsic_type(TreeConverter &converter, const TSpirvType &type)
{
    glspv_intrinsic *result =
        create_intrinsic(converter, type.spirvInst.id, type.typeParams.size(), nullptr);
    for (uint32_t i = 0; i < result->count; i++) {
#if GLSLANG_VERSION_MAJOR >= 13
        const TIntermConstantUnion *constant = type.typeParams[i].getAsConstant();
        if (!constant) {
            const glspv_type *operand = copy_type(converter, *type.typeParams[i].getAsType());
            result->operands[i] =
                glspv_create_node(converter.ctx, GLSPV_NODE_CONSTRUCT, operand, 0);
            result->forms[i] = GLSPV_OPERAND_TYPE;
            continue;
        }
#else
        const TIntermConstantUnion *constant = type.typeParams[i].constant;
#endif
        result->operands[i] = copy_node(converter, constant);
        result->forms[i] = constant->isLiteral() ? GLSPV_OPERAND_LITERAL : GLSPV_OPERAND_VALUE;
    }
    return result;
}

const glspv_intrinsic *copy_intrinsic_decorations(TreeConverter &converter,
                                                  const TSpirvDecorate &all)
{
    const glspv_intrinsic *list =
        prepend_intrinsics(converter, all.decorateStrings, GLSPV_OPERAND_LITERAL, nullptr);
    list = prepend_intrinsics(converter, all.decorateIds, GLSPV_OPERAND_VALUE, list);
    return prepend_intrinsics(converter, all.decorates, GLSPV_OPERAND_LITERAL, list);
}

const glspv_intrinsic *copy_intrinsic_call(TreeConverter &converter,
                                           const TSpirvInstruction &instruction,
                                           const TIntermNode *const *arguments, uint32_t count)
{
    glspv_intrinsic *result = create_intrinsic(converter, instruction.id, count, nullptr);
    result->operands = nullptr;
    result->set = instruction.set.empty() ? nullptr : copy_string(converter, instruction.set);
    for (uint32_t i = 0; i < count; i++) {
        const TQualifier &qualifiers = arguments[i]->getAsTyped()->getQualifier();
        result->forms[i] = qualifiers.isSpirvLiteral()       ? GLSPV_OPERAND_LITERAL
                           : qualifiers.isSpirvByReference() ? GLSPV_OPERAND_POINTER
                                                             : GLSPV_OPERAND_VALUE;
    }
    return result;
}

void copy_intrinsic_requirements(TreeConverter &converter)
{
    glspv_unit *unit = converter.unit;
    if (converter.source->hasSpirvRequirement()) {
        const TSpirvRequirement &required = converter.source->getSpirvRequirement();
        for (const TString &name : required.extensions)
            GLSPV_PUSH(converter.ctx, unit->intrinsic_extensions, copy_string(converter, name));
        for (int capability : required.capabilities)
            unit->intrinsic_capabilities =
                create_intrinsic(converter, capability, 0, unit->intrinsic_capabilities);
    }
    if (converter.source->hasSpirvExecutionMode()) {
        const TSpirvExecutionMode &all = converter.source->getSpirvExecutionMode();
        unit->intrinsic_modes = prepend_intrinsics(
            converter, all.modes, GLSPV_OPERAND_LITERAL,
            prepend_intrinsics(converter, all.modeIds, GLSPV_OPERAND_VALUE, nullptr));
    }
}

} // namespace glspv
