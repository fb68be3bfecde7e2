// Copies expressions and statements.
#include "frontend/glslang/tree_converter.h"

#include <algorithm>
#include <cmath>

using namespace glslang;

namespace glspv
{
namespace
{

using Children = const TIntermNode *const *;

glspv_node *create_node(TreeConverter &converter, glspv_node_kind kind, Children children,
                        size_t count)
{
    glspv_node *node = glspv_create_node(converter.ctx, kind, glspv_get_void_type(), count);
    node->loc = converter.loc;
    for (size_t i = 0; i < count; i++)
        node->children[i] = copy_node(converter, children[i]);
    return node;
}

// Constants

// glslang folds in double and 64 bits, and doesn't always convert to the node's type.
uint64_t convert_scalar_bits(enum glspv_scalar scalar, const TConstUnion &value)
{
    int64_t integer = 0;
    switch (value.getType()) {
    case EbtDouble:
    case EbtFloat:
    case EbtFloat16:
        if (glspv_is_float(scalar))
            return glspv_encode_float(scalar, value.getDConst());
        integer = std::fabs(value.getDConst()) < 0x1p63 ? int64_t(value.getDConst()) : 0;
        break;
    case EbtBool:
        integer = value.getBConst();
        break;
    case EbtInt8:
    case EbtUint8:
        integer = value.getU8Const();
        break;
    case EbtInt16:
    case EbtUint16:
        integer = value.getU16Const();
        break;
    case EbtInt:
        integer = value.getIConst();
        break;
    case EbtUint:
        integer = value.getUConst();
        break;
    default:
        integer = value.getI64Const();
    }
    if (glspv_is_float(scalar))
        return glspv_encode_float(scalar, double(integer));
    if (scalar == GLSPV_BOOL)
        return integer != 0;
    return uint64_t(integer) & UINT64_MAX >> (64 - glspv_get_scalar_bit_width(scalar));
}

void fill_scalars(const glspv_type *type, const TConstUnionArray &values, uint64_t *out, int &next)
{
    if (type->kind >= GLSPV_TYPE_VECTOR && type->kind <= GLSPV_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->count; i++)
            fill_scalars(glspv_get_element_type(type, i), values, out, next);
        return;
    }
    if (next < values.size())
        out[next] = convert_scalar_bits(
            type->kind == GLSPV_TYPE_REFERENCE ? GLSPV_UINT64 : type->scalar, values[next]);
    next++;
}

// Expressions

bool is_sampling(const glspv_node *node)
{
    return node->op >= GLSPV_OP_TEXTURE && node->op <= GLSPV_OP_STENCIL_ATTACHMENT_READ;
}

// glslang propagates a call's precision into constructors among its arguments, even those of highp
// values. In glspv an operation has the highest precision of its operands.
glspv_precision get_operation_precision(const glspv_node *node, const TIntermOperator &source)
{
    if (is_sampling(node) || node->kind == GLSPV_NODE_INDEX)
        return copy_precision(source.getQualifier().precision);
    glspv_precision precision =
        copy_precision(std::max(source.getOperationPrecision(), source.getQualifier().precision));
    bool shifts = node->op == GLSPV_OP_SHIFT_LEFT || node->op == GLSPV_OP_SHIFT_RIGHT;
    for (uint32_t i = 0; i < (shifts ? 1 : node->child_count); i++)
        if (node->children[i]->kind != GLSPV_NODE_CONSTANT &&
            node->children[i]->type->scalar != GLSPV_BOOL)
            precision = std::max(precision, node->children[i]->precision);
    return precision;
}

// Some glslang operators map to several glspv operations.
glspv_op disambiguate_operation(TOperator op, const glspv_node *node, bool is_call)
{
    if (op == EOpMul && is_call)
        return GLSPV_OP_COMPONENT_MULTIPLY;
    if (op == EOpAtan && node->child_count == 2)
        return GLSPV_OP_ATAN2;
    if (op == EOpBarrier && node->child_count)
        return GLSPV_OP_CONTROL_BARRIER;
    if (op == EOpMemoryBarrier && node->child_count)
        return GLSPV_OP_SCOPED_MEMORY_BARRIER;
    return node->op;
}

glspv_node *mark_nonuniform(TreeConverter &converter, glspv_node *value)
{
    if (value->op == GLSPV_OP_NONUNIFORM)
        return value;
    glspv_node *node = glspv_create_node(converter.ctx, GLSPV_NODE_OPERATION, value->type, 1);
    node->op = GLSPV_OP_NONUNIFORM;
    node->loc = value->loc;
    node->precision = value->precision;
    node->children[0] = value;
    return node;
}

// An element's type is derived from its array, because glslang sizes some arrays only after their
// uses.
const glspv_type *get_result_type(TreeConverter &converter, const glspv_node *node,
                                  const TType &type)
{
    if (node->kind == GLSPV_NODE_INDEX && node->children[0]->type->element)
        return node->children[0]->type->element;
    if (node->kind == GLSPV_NODE_ASSIGN || node->op == GLSPV_OP_NONUNIFORM)
        return node->children[0]->type;
    return copy_type(converter, type);
}

glspv_node *copy_operator(TreeConverter &converter, const TIntermOperator &source,
                          Children children, size_t count)
{
    Operator mapping = find_operator(source.getOp());
    if (!mapping.known)
        glspv_raise_error(converter.ctx, &converter.loc, "glslang operator %d is not supported",
                          static_cast<int>(source.getOp()));
    glspv_node *node = create_node(converter, mapping.kind, children, count);
    node->op = mapping.op;
    node->op = disambiguate_operation(source.getOp(), node, source.getAsAggregate() != nullptr);
    node->flags = mapping.flags;
    node->type = get_result_type(converter, node, source.getType());
    node->precision = get_operation_precision(node, source);
    if (node->kind == GLSPV_NODE_INDEX && count == 2 &&
        children[1]->getAsTyped()->getQualifier().nonUniform)
        node->children[1] = mark_nonuniform(converter, node->children[1]);
    if (node->kind == GLSPV_NODE_CONSTRUCT && source.getQualifier().nonUniform)
        return mark_nonuniform(converter, node);
    return node;
}

// `x++` is `x += 1` that evaluates to the old value.
glspv_node *add_increment_operand(TreeConverter &converter, const glspv_node *step)
{
    enum glspv_scalar scalar = step->type->scalar;
    uint64_t one = glspv_is_float(scalar) ? glspv_encode_float(scalar, 1) : 1;
    glspv_node *node = glspv_create_node(converter.ctx, GLSPV_NODE_ASSIGN, step->type, 2);
    glspv_node **children = node->children;
    *node = *step;
    node->child_count = 2;
    node->children = children;
    children[0] = step->children[0];
    children[1] =
        glspv_create_node(converter.ctx, GLSPV_NODE_CONSTANT, glspv_get_scalar_type(scalar), 0);
    children[1]->loc = step->loc;
    children[1]->scalars =
        static_cast<uint64_t *>(glspv_copy_bytes(converter.ctx, &one, sizeof one));
    return node;
}

glspv_node *copy_unary(TreeConverter &converter, const TIntermUnary &source)
{
    const TIntermNode *operand = source.getOperand();
    glspv_node *node = copy_operator(converter, source, &operand, 1);
    if (node->op == GLSPV_OP_INTRINSIC)
        node->intrinsic = copy_intrinsic_call(converter, source.getSpirvInstruction(), &operand, 1);
    return node->kind == GLSPV_NODE_ASSIGN ? add_increment_operand(converter, node) : node;
}

int get_constant_index(const TIntermNode *node)
{
    return node->getAsConstantUnion()->getConstArray()[0].getIConst();
}

// glspv's built-in blocks omit the members that the shader can't use.
uint32_t map_member_index(TreeConverter &converter, const glspv_type *converted,
                          const TTypeList &glslang_type, int index)
{
    if (converted->count == glslang_type.size())
        return index;
    const char *name = glslang_type[index].type->getFieldName().c_str();
    for (uint32_t i = 0; i < converted->count; i++)
        if (strcmp(converted->members[i].name, name) == 0)
            return i;
    glspv_raise_error(converter.ctx, &converter.loc, "'%s' is not a member of '%s' here", name,
                      converted->name);
}

glspv_node *copy_member(TreeConverter &converter, const TIntermBinary &source)
{
    const TIntermNode *base = source.getLeft();
    glspv_node *node = create_node(converter, GLSPV_NODE_MEMBER, &base, 1);
    const glspv_type *converted = node->children[0]->type;
    const TType *glslang_type = &source.getLeft()->getType();
    if (converted->kind == GLSPV_TYPE_REFERENCE) {
        converted = converted->element;
        glslang_type = glslang_type->getReferentType();
    }
    node->member = map_member_index(converter, converted, *glslang_type->getStruct(),
                                    get_constant_index(source.getRight()));
    node->type = converted->members[node->member].type;
    node->precision = converted->members[node->member].qualifiers.precision;
    return node;
}

glspv_node *copy_swizzle(TreeConverter &converter, const TIntermBinary &source)
{
    const TIntermNode *base = source.getLeft();
    glspv_node *node = create_node(converter, GLSPV_NODE_SWIZZLE, &base, 1);
    const TIntermAggregate *list = source.getRight()->getAsAggregate();
    size_t count = list ? list->getSequence().size() : 1;
    for (size_t i = 0; i < count; i++)
        node->swizzle[i] = get_constant_index(list ? list->getSequence()[i] : source.getRight());
    node->type = glspv_get_vector_type(node->children[0]->type->scalar, count);
    node->precision = node->children[0]->precision;
    return node;
}

glspv_node *copy_binary(TreeConverter &converter, const TIntermBinary &source)
{
    if (source.getOp() == EOpIndexDirectStruct)
        return copy_member(converter, source);
    const TType &left = source.getLeft()->getType();
    if (source.getOp() == EOpVectorSwizzle ||
        (source.getOp() == EOpIndexDirect && left.isVector() && !left.isArray()))
        return copy_swizzle(converter, source);
    const TIntermNode *children[] = {source.getLeft(), source.getRight()};
    return copy_operator(converter, source, children, 2);
}

// In some versions glslang leaves texture2D and related functions as calls without a definition.
void convert_legacy_texture_call(TreeConverter &converter, glspv_node *node, const char *name)
{
    if (strncmp(name, "texture", 7) != 0 && strncmp(name, "shadow", 6) != 0)
        glspv_raise_error(converter.ctx, &node->loc, "the built-in function '%s' is not supported",
                          name);
    node->kind = GLSPV_NODE_OPERATION;
    node->op = GLSPV_OP_TEXTURE;
    node->flags = (strstr(name, "Proj") ? GLSPV_TEXTURE_PROJ : 0) |
                  (strstr(name, "Lod") ? GLSPV_TEXTURE_LOD : 0) |
                  (strstr(name, "Grad") ? GLSPV_TEXTURE_GRAD : 0);
}

glspv_node *copy_call(TreeConverter &converter, const TIntermAggregate &source)
{
    const TIntermSequence &arguments = source.getSequence();
    glspv_node *node = create_node(converter, GLSPV_NODE_CALL, arguments.data(), arguments.size());
    node->type = copy_type(converter, source.getType());
    node->precision = copy_precision(source.getQualifier().precision);
    node->function = find_function(converter, source.getName());
    if (node->function)
        return node;
    const char *name = copy_name(converter, source.getName());
    if (const_cast<TIntermAggregate &>(source).isUserDefined())
        glspv_raise_error(converter.ctx, &node->loc, "the function '%s' has no body", name);
    convert_legacy_texture_call(converter, node, name);
    return node;
}

// Returns the argument of `call` that `copy` copies out, if glslang generated both. A user variable
// with the same name would have two different locations.
glspv_node **find_converted_argument(glspv_node *call, const glspv_node *copy)
{
    const glspv_node *read = copy->children[1];
    while (read->kind == GLSPV_NODE_CONSTRUCT)
        read = read->children[0];
    if (read->kind != GLSPV_NODE_VARIABLE || strcmp(read->variable->name, "tempArg") != 0)
        return nullptr;
    for (uint32_t i = 0; i < call->child_count; i++) {
        const glspv_node *argument = call->children[i];
        if (argument->kind == GLSPV_NODE_VARIABLE && argument->variable == read->variable &&
            argument->loc.line == read->loc.line && argument->loc.column == read->loc.column)
            return &call->children[i];
    }
    return nullptr;
}

// glslang turns `f(a[i])`, where the `out` parameter has another type, into `(f(t), a[i] = T(t))`,
// which evaluates `i` too late. glspv's calls convert during copy-out, so this restores the
// argument `a[i]`.
glspv_node *restore_out_arguments(glspv_node *comma)
{
    glspv_node *first = comma->children[0];
    bool has_result = first->kind == GLSPV_NODE_ASSIGN;
    glspv_node *call = has_result ? first->children[1] : first;
    uint32_t end = comma->child_count - has_result;
    if (call->kind != GLSPV_NODE_CALL || end < 2)
        return comma;
    for (uint32_t i = 1; i < end; i++)
        if (comma->children[i]->kind != GLSPV_NODE_ASSIGN ||
            !find_converted_argument(call, comma->children[i]))
            return comma;
    for (uint32_t i = 1; i < end; i++)
        *find_converted_argument(call, comma->children[i]) = comma->children[i]->children[0];
    return call;
}

// Statements

// Removes the null children that glslang leaves for empty statements and declarations.
void remove_null_children(glspv_node *node)
{
    node->child_count =
        std::remove(node->children, node->children + node->child_count, nullptr) - node->children;
}

glspv_node *copy_aggregate(TreeConverter &converter, const TIntermAggregate &source)
{
    const TIntermSequence &children = source.getSequence();
    TOperator op = source.getOp();
    if (op == EOpFunctionCall)
        return copy_call(converter, source);
    if (op == EOpSequence || op == EOpScope || op == EOpNull) {
        glspv_node *block =
            create_node(converter, GLSPV_NODE_BLOCK, children.data(), children.size());
        remove_null_children(block);
        // A `for` is an EOpSequence of its declarations and its loop.
        bool is_for = block->child_count == 2 && block->children[1]->kind == GLSPV_NODE_LOOP;
        block->flags = op == EOpScope || is_for ? GLSPV_NODE_SCOPE : 0;
        return block;
    }
    glspv_node *node = copy_operator(converter, source, children.data(), children.size());
    if (op == EOpComma)
        return restore_out_arguments(node);
    if (node->op == GLSPV_OP_INTRINSIC)
        node->intrinsic = copy_intrinsic_call(converter, source.getSpirvInstruction(),
                                              children.data(), children.size());
    return node;
}

uint32_t get_flatten_flags(bool flatten, bool dont_flatten)
{
    return flatten ? GLSPV_NODE_FLATTEN : dont_flatten ? GLSPV_NODE_DONT_FLATTEN : 0;
}

glspv_node *copy_selection(TreeConverter &converter, const TIntermSelection &source)
{
    const TIntermNode *children[] = {source.getCondition(), source.getTrueBlock(),
                                     source.getFalseBlock()};
    bool has_value = source.getBasicType() != EbtVoid;
    glspv_node *node =
        create_node(converter, has_value ? GLSPV_NODE_TERNARY : GLSPV_NODE_IF, children, 3);
    node->flags = get_flatten_flags(source.getFlatten(), source.getDontFlatten());
    if (has_value) {
        node->type = node->children[1]->type;
        node->precision = std::max({copy_precision(source.getQualifier().precision),
                                    node->children[1]->precision, node->children[2]->precision});
    }
    return node;
}

const glspv_loop_hints *copy_loop_hints(TreeConverter &converter, const TIntermLoop &source)
{
    glspv_loop_hints *hints = GLSPV_NEW(converter.ctx, glspv_loop_hints, 1);
    bool bounded = source.getMaxIterations() != TIntermLoop::iterationsInfinite;
    hints->dependency_length = source.getLoopDependency();
    hints->min_iterations = source.getMinIterations();
    hints->max_iterations = bounded ? source.getMaxIterations() : 0;
    hints->iteration_multiple =
        source.getIterationMultiple() > 1 ? source.getIterationMultiple() : 0;
    hints->peel_count = source.getPeelCount();
    hints->partial_count = source.getPartialCount();
    return hints;
}

glspv_node *copy_loop(TreeConverter &converter, const TIntermLoop &source)
{
    const TIntermNode *children[] = {source.getTest(), source.getBody(), source.getTerminal()};
    glspv_node *node = create_node(converter, GLSPV_NODE_LOOP, children, 3);
    node->flags = get_flatten_flags(source.getUnroll(), source.getDontUnroll()) |
                  (source.testFirst() ? 0 : GLSPV_NODE_DO_WHILE);
    node->hints = copy_loop_hints(converter, source);
    if (node->children[1] && node->children[1]->kind == GLSPV_NODE_BLOCK)
        node->children[1]->flags |= GLSPV_NODE_SCOPE;
    return node;
}

glspv_node *copy_switch(TreeConverter &converter, const TIntermSwitch &source)
{
    const TIntermSequence &body = source.getBody()->getSequence();
    const TIntermNode **children = GLSPV_NEW(converter.ctx, const TIntermNode *, body.size() + 1);
    children[0] = source.getCondition();
    std::copy(body.begin(), body.end(), children + 1);
    glspv_node *node = create_node(converter, GLSPV_NODE_SWITCH, children, body.size() + 1);
    node->flags = get_flatten_flags(source.getFlatten(), source.getDontFlatten());
    remove_null_children(node);
    return node;
}

glspv_node *copy_branch(TreeConverter &converter, const TIntermBranch &source)
{
    Operator mapping = find_operator(source.getFlowOp());
    const TIntermNode *value = source.getExpression();
    bool has_child = mapping.kind == GLSPV_NODE_RETURN || mapping.kind == GLSPV_NODE_CASE;
    glspv_node *node = create_node(converter, mapping.kind, &value, has_child ? 1 : 0);
    node->op = mapping.op;
    return node;
}

glspv_node *copy_symbol(TreeConverter &converter, const TIntermSymbol &source)
{
    if (source.getQualifier().isFrontEndConstant() && !source.getConstArray().empty())
        return copy_constant(converter, copy_type(converter, source.getType()),
                             source.getConstArray());
    glspv_node *node = create_node(converter, GLSPV_NODE_VARIABLE, nullptr, 0);
    node->variable = copy_variable(converter, source);
    node->type = node->variable->type;
    node->precision = node->variable->qualifiers.precision;
    return node;
}

glspv_node *dispatch_node_copy(TreeConverter &converter, const TIntermNode &node)
{
    if (const TIntermSymbol *symbol = node.getAsSymbolNode())
        return copy_symbol(converter, *symbol);
    if (const TIntermBinary *binary = node.getAsBinaryNode())
        return copy_binary(converter, *binary);
    if (const TIntermConstantUnion *constant = node.getAsConstantUnion())
        return copy_constant(converter, copy_type(converter, constant->getType()),
                             constant->getConstArray());
    if (const TIntermAggregate *aggregate = node.getAsAggregate())
        return copy_aggregate(converter, *aggregate);
    if (const TIntermUnary *unary = node.getAsUnaryNode())
        return copy_unary(converter, *unary);
    if (const TIntermSelection *selection = node.getAsSelectionNode())
        return copy_selection(converter, *selection);
    if (const TIntermBranch *branch = node.getAsBranchNode())
        return copy_branch(converter, *branch);
    if (const TIntermLoop *loop = node.getAsLoopNode())
        return copy_loop(converter, *loop);
    if (const TIntermSwitch *switch_node = node.getAsSwitchNode())
        return copy_switch(converter, *switch_node);
    glspv_raise_error(converter.ctx, &converter.loc, "a method must be called, as in '.length()'");
}

} // namespace

glspv_node *copy_constant(TreeConverter &converter, const glspv_type *type,
                          const TConstUnionArray &values)
{
    glspv_node *node = create_node(converter, GLSPV_NODE_CONSTANT, nullptr, 0);
    node->type = type;
    if (type->kind == GLSPV_TYPE_STRING) {
        node->kind = GLSPV_NODE_STRING;
        node->string = copy_string(converter, *values[0].getSConst());
        return node;
    }
    uint32_t count = glspv_count_scalars(type);
    if (count > converter.ctx->limits.object_scalars)
        glspv_raise_error(converter.ctx, &converter.loc,
                          "constant of %u scalars is larger than the limit of %u scalars", count,
                          converter.ctx->limits.object_scalars);
    // Each use of a named constant array is a separate node, so large arrays share their scalars.
    void *unshared = nullptr;
    void **slot = count > 16 && !values.empty()
                      ? glspv_map_get_or_insert(converter.ctx, &converter.constants,
                                                uintptr_t(&values[0]), count)
                      : &unshared;
    if (!*slot) {
        int next = 0;
        *slot = GLSPV_NEW(converter.ctx, uint64_t, count);
        fill_scalars(type, values, static_cast<uint64_t *>(*slot), next);
    }
    node->scalars = static_cast<uint64_t *>(*slot);
    return node;
}

glspv_node *copy_node(TreeConverter &converter, const TIntermNode *node)
{
    if (!node)
        return nullptr;
    converter.loc = copy_loc(converter, node->getLoc().line);
    enter_nesting_level(converter);
    glspv_node *converted = dispatch_node_copy(converter, *node);
    converter.depth--;
    const TIntermTyped *typed = node->getAsTyped();
    if (typed && typed->getQualifier().specConstant)
        converted->flags |= GLSPV_NODE_SPECIALIZED;
    return converted;
}

} // namespace glspv
