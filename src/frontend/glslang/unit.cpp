// Copies a whole stage: its variables and functions.
#include "frontend/glslang/copy.h"
#include "frontend/glslang/tree_converter.h"
#include "tree/access.h"

using namespace glslang;

namespace glspv
{
namespace
{

const TIntermAggregate *cast_to_aggregate(const TIntermNode *node, TOperator op)
{
    const TIntermAggregate *aggregate = node ? node->getAsAggregate() : nullptr;
    return aggregate && aggregate->getOp() == op ? aggregate : nullptr;
}

void add_initializer(TreeConverter &converter, const TIntermSymbol &symbol,
                     glspv_variable *variable)
{
    glspv_loc loc = converter.loc;
    if (symbol.getConstSubtree())
        variable->initializer = copy_node(converter, symbol.getConstSubtree());
    else if (!symbol.getConstArray().empty())
        variable->initializer = copy_constant(converter, variable->type, symbol.getConstArray());
    converter.loc = loc;
}

// Applies stage-wide state to the qualifiers of `output`.
void qualify_output(TreeConverter &converter, const char *name, struct glspv_qualifiers &output)
{
    // When targeting SPIR-V, gl_FragColor and gl_FragData are user-defined outputs, as in glslc.
    bool is_color = strcmp(name, "gl_FragColor") == 0 || strcmp(name, "gl_FragData") == 0;
    if (is_color && converter.ctx->options.dialect != GLSPV_DIALECT_GL) {
        output.builtin = GLSPV_BUILTIN_NONE;
        output.location = 0;
    }
    if (converter.listing->invariant_all)
        output.flags |= GLSPV_INVARIANT;
    if (!converter.source->getXfbMode())
        output.xfb_buffer = GLSPV_UNSET;
    if (output.xfb_buffer == GLSPV_UNSET)
        return;
    unsigned stride = converter.source->getXfbStride(output.xfb_buffer);
    if (stride != TQualifier::layoutXfbStrideEnd)
        output.xfb_stride = static_cast<int32_t>(stride);
}

// The symbols in glslang's list of globals have no location.
int get_declaration_line(TreeConverter &converter, const TIntermSymbol &symbol)
{
    if (symbol.getLoc().line)
        return symbol.getLoc().line;
    const TString &name =
        IsAnonymous(symbol.getName()) ? symbol.getType().getTypeName() : symbol.getName();
    return glspv_find_global_line(converter.listing, name.c_str());
}

glspv_variable *create_variable(TreeConverter &converter, const TIntermSymbol &symbol)
{
    const char *name = IsAnonymous(symbol.getName()) ? "" : copy_name(converter, symbol.getName());
    glspv_loc loc = copy_loc(converter, get_declaration_line(converter, symbol));
    glspv_variable *variable = glspv_create_variable(
        converter.unit, name, copy_type(converter, symbol.getType()), GLSPV_STORAGE_LOCAL);
    variable->loc = loc;
    // gl_in is not a built-in, but its members are
    bool is_block = symbol.getBasicType() == EbtBlock;
    variable->qualifiers = copy_qualifiers(converter, symbol.getQualifier(), is_block ? "" : name);
    add_initializer(converter, symbol, variable);
    if (variable->qualifiers.storage == GLSPV_STORAGE_OUTPUT)
        qualify_output(converter, name, variable->qualifiers);
    *glspv_map_get_or_insert(converter.ctx, &converter.variables, symbol.getId(), 0) = variable;
    return variable;
}

void copy_globals(TreeConverter &converter, const TIntermAggregate &list)
{
    for (const TIntermNode *node : list.getSequence()) {
        const TIntermSymbol &symbol = *node->getAsSymbolNode();
        const TQualifier &qualifiers = symbol.getQualifier();
        // glslang lists gl_VertexID and gl_InstanceID in every vertex shader.
        if (!qualifiers.isFrontEndConstant() && qualifiers.builtIn != EbvVertexId &&
            qualifiers.builtIn != EbvInstanceId)
            copy_variable(converter, symbol);
    }
}

glspv_variable *copy_parameter(TreeConverter &converter, const TIntermSymbol &symbol)
{
    const TQualifier &qualifiers = symbol.getQualifier();
    glspv_variable *parameter = create_variable(converter, symbol);
    parameter->qualifiers.storage = GLSPV_STORAGE_PARAMETER;
    parameter->constant = qualifiers.storage == EvqConstReadOnly;
    if (qualifiers.storage != EvqOut || qualifiers.isSpirvByReference())
        parameter->qualifiers.flags |= GLSPV_IN;
    if (qualifiers.isParamOutput() || qualifiers.isSpirvByReference())
        parameter->qualifiers.flags |= GLSPV_OUT;
    return parameter;
}

void declare_function(TreeConverter &converter, const TIntermAggregate &source)
{
    const char *mangled = source.getName().c_str();
    const char *name = copy_name(converter, source.getName());
    const TIntermSequence &parameters = source.getSequence()[0]->getAsAggregate()->getSequence();
    converter.loc = copy_loc(converter, source.getLoc().line);
    glspv_function *function = glspv_create_function(
        converter.unit, name, copy_type(converter, source.getType()), parameters.size());
    function->loc = converter.loc;
    function->precision = copy_precision(source.getQualifier().precision);
    function->precise = source.getQualifier().noContraction;
    for (size_t i = 0; i < parameters.size(); i++)
        function->parameters[i] = copy_parameter(converter, *parameters[i]->getAsSymbolNode());
    *glspv_map_get_or_insert_name(converter.ctx, &converter.functions, mangled) = function;
    if (converter.source->getEntryPointMangledName() == mangled)
        converter.unit->entry = function;
}

void define_function(TreeConverter &converter, const TIntermAggregate &source)
{
    glspv_function *function = find_function(converter, source.getName());
    const TIntermSequence &children = source.getSequence();
    converter.loc = function->loc;
    function->body = children.size() > 1 ? copy_node(converter, children[1]) : nullptr;
    if (!function->body)
        function->body =
            glspv_create_node(converter.ctx, GLSPV_NODE_BLOCK, glspv_get_void_type(), 0);
    converter.unit->reads_writeonly_buffer |= glspv_reads_writeonly_buffer(function->body);
}

void copy_root(void *copier)
{
    TreeConverter &converter = *static_cast<TreeConverter *>(copier);
    converter.unit = glspv_create_unit(converter.ctx, converter.listing->language.stage);
    copy_modes(converter);
    const TIntermSequence &root = converter.source->getTreeRoot()->getAsAggregate()->getSequence();
    for (const TIntermNode *node : root)
        if (const TIntermAggregate *list = cast_to_aggregate(node, EOpLinkerObjects))
            copy_globals(converter, *list);
    copy_intrinsic_requirements(converter);
    for (const TIntermNode *node : root)
        if (const TIntermAggregate *function = cast_to_aggregate(node, EOpFunction))
            declare_function(converter, *function);
    if (!converter.unit->entry)
        glspv_raise_error(converter.ctx, &converter.loc, "the shader has no '%s'",
                          converter.ctx->options.source_entry_point);

    glspv_node *initializers =
        glspv_create_node(converter.ctx, GLSPV_NODE_BLOCK, glspv_get_void_type(), root.size());
    initializers->child_count = 0;
    for (const TIntermNode *node : root) {
        if (const TIntermAggregate *function = cast_to_aggregate(node, EOpFunction))
            define_function(converter, *function);
        else if (node && !cast_to_aggregate(node, EOpLinkerObjects))
            initializers->children[initializers->child_count++] = copy_node(converter, node);
    }
    converter.unit->initializers = initializers;
    converter.unit->reads_writeonly_buffer |= glspv_reads_writeonly_buffer(initializers);
}

} // namespace

void enter_nesting_level(TreeConverter &converter)
{
    // Later passes recurse to the depth of the tree. An `else if` counts as a level, like an
    // operator.
    const glspv_limits &limits = converter.ctx->limits;
    if (++converter.depth > uint64_t{limits.expression_depth} + limits.nesting_depth)
        glspv_raise_error(converter.ctx, &converter.loc,
                          "nesting depth exceeds the limits of %u levels of statements and types, "
                          "and %u of operators",
                          limits.nesting_depth, limits.expression_depth);
}

const char *copy_string(TreeConverter &converter, const TString &text)
{
    return static_cast<char *>(glspv_copy_bytes(converter.ctx, text.data(), text.size()));
}

// A mangled function name ends where its signature begins.
const char *copy_name(TreeConverter &converter, const TString &name)
{
    return static_cast<char *>(
        glspv_copy_bytes(converter.ctx, name.c_str(), strcspn(name.c_str(), "(")));
}

glspv_loc copy_loc(TreeConverter &converter, int line)
{
    const struct glspv_listed_line *listed = glspv_get_listed_line(converter.listing, line);
    return listed ? glspv_get_token_location(listed->source, listed->anchor) : converter.loc;
}

glspv_variable *copy_variable(TreeConverter &converter, const TIntermSymbol &symbol)
{
    auto *variable =
        static_cast<glspv_variable *>(glspv_map_get(&converter.variables, symbol.getId(), 0));
    if (!variable) {
        variable = create_variable(converter, symbol);
        if (variable->qualifiers.storage != GLSPV_STORAGE_LOCAL)
            GLSPV_PUSH(converter.ctx, converter.unit->globals, variable);
    }
    if (symbol.getQualifier().noContraction) // `precise x;` may follow the first use
        variable->qualifiers.flags |= GLSPV_PRECISE;
    return variable;
}

glspv_function *find_function(TreeConverter &converter, const TString &mangled_name)
{
    return static_cast<glspv_function *>(
        glspv_map_get_name(&converter.functions, mangled_name.c_str()));
}

} // namespace glspv

glspv_unit *glspv_copy_tree(const glspv_resource_enumerator &listing, const TIntermediate &source)
{
    glspv::TreeConverter copier{};
    copier.ctx = listing.ctx;
    copier.source = &source;
    copier.listing = &listing;
    copier.loc = {listing.main_file, 1, 0};
    return glspv_try_call(listing.ctx, glspv::copy_root, &copier) ? copier.unit : nullptr;
}
