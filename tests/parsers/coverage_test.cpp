// Iterates over glslang's operators and built-in variables. Each must have a translation, unless it
// is listed here as not part of GLSL.
#include "frontend/glslang/tree_converter.h"
#include "translator/translator.h"

#include <cstdio>

using namespace glslang;

namespace
{

struct Range {
    int first, last;
};

const Range not_operations[] = {
    // Structural nodes, which the tree converter handles explicitly, and nodes that exist only
    // during parsing.
    {EOpNull, EOpParameters},
    {EOpDeclare, EOpDeclare},
    {EOpIndexDirectStruct, EOpScoping},
    // Markers between groups.
    {EOpSubgroupGuardStart, EOpSubgroupGuardStart},
    {EOpSubgroupGuardStop, EOpSubgroupGuardStop},
    {EOpConstructGuardStart, EOpConstructGuardStart},
    {EOpConstructGuardEnd, EOpConstructGuardEnd},
    {EOpImageGuardBegin, EOpImageGuardBegin},
    {EOpImageGuardEnd, EOpTextureGuardBegin},
    {EOpSamplingGuardBegin, EOpSamplingGuardBegin},
    {EOpSparseTextureGuardBegin, EOpSparseTextureGuardBegin},
    {EOpSparseTextureGuardEnd, EOpImageFootprintGuardBegin},
    {EOpImageFootprintGuardEnd, EOpTextureGuardEnd},
    // HLSL.
    {EOpClip, EOpWavePrefixCountBits},
};

const Range not_variables[] = {{EbvNone, EbvNone}, {EbvFragDepthGreater, EbvRWByteAddressBuffer}};

#if GLSLANG_VERSION_MAJOR >= 13
const int last_operator = EOpImageBlockMatchSSDQCOM;
#else
const int last_operator = EOpReadClockDeviceKHR;
#endif

template <size_t count> bool is_in_ranges(const Range (&ranges)[count], int value)
{
    for (const Range &range : ranges)
        if (value >= range.first && value <= range.last)
            return true;
    return false;
}

// OpenGL's own functions and variables are rewritten before translation.
bool has_translation(TOperator op)
{
    glspv::Operator converted = glspv::find_operator(op);
    if (!converted.known || converted.op == GLSPV_OP_NONE)
        return converted.known;
    return converted.op == GLSPV_OP_FTRANSFORM || converted.op == GLSPV_OP_NOISE ||
           glspv_translates_operation(converted.op);
}

bool has_translation(TBuiltInVariable variable)
{
    glspv_builtin converted = glspv::find_builtin(variable);
    return converted == GLSPV_BUILTIN_LEGACY || glspv_translates_builtin(converted);
}

} // namespace

int main()
{
    int passed = 0;
    int failed = 0;
    auto count = [&](bool translated, const char *category, int number) {
        (translated ? passed : failed)++;
        if (!translated)
            std::printf("FAIL %s %d has no translation\n", category, number);
    };
    for (int op = 0; op <= last_operator; op++)
        if (!is_in_ranges(not_operations, op))
            count(has_translation(static_cast<TOperator>(op)), "TOperator", op);
    for (int variable = 0; variable < EbvLast; variable++)
        if (!is_in_ranges(not_variables, variable))
            count(has_translation(static_cast<TBuiltInVariable>(variable)), "TBuiltInVariable",
                  variable);
    std::printf("%d passed, %d failed\n", passed, failed);
    return failed != 0;
}
