// State and functions shared by the files that convert glslang's tree.
//
// An error unwinds all of these functions with longjmp, so none may own an object that has a
// destructor. They keep their state in the arena.
#ifndef GLSPV_FRONTEND_GLSLANG_TREE_CONVERTER_H
#define GLSPV_FRONTEND_GLSLANG_TREE_CONVERTER_H

#include "frontend/glslang/source_printer.h"
#include "tree/tree.h"

#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/build_info.h>

namespace glspv
{

struct TreeConverter {
    glspv_context *ctx;
    const glslang::TIntermediate *source;
    const glspv_resource_enumerator *listing;
    glspv_unit *unit;
    glspv_loc loc; // of the last node that had a location
    uint32_t depth;
    glspv_map variables; // by glslang's id
    glspv_map functions; // by mangled name
    glspv_map types;     // structs, blocks and references, by their list of members
    glspv_map structs;   // the most recent struct with each name
    glspv_map constants; // large constants, by address
};

// Increments `depth` and checks it against the limits. The caller decrements it.
void enter_nesting_level(TreeConverter &converter);

glspv_loc copy_loc(TreeConverter &converter, int line); // of the listing
const char *copy_string(TreeConverter &converter, const glslang::TString &text);
// without the mangled signature
const char *copy_name(TreeConverter &converter, const glslang::TString &name);

const glspv_type *copy_type(TreeConverter &converter, const glslang::TType &type);
glspv_precision copy_precision(glslang::TPrecisionQualifier precision);
struct glspv_qualifiers copy_qualifiers(TreeConverter &converter,
                                        const glslang::TQualifier &qualifier, const char *name);

glspv_variable *copy_variable(TreeConverter &converter, const glslang::TIntermSymbol &symbol);
glspv_function *find_function(TreeConverter &converter, const glslang::TString &mangled_name);

glspv_node *copy_node(TreeConverter &converter, const TIntermNode *node); // null stays null
glspv_node *copy_constant(TreeConverter &converter, const glspv_type *type,
                          const glslang::TConstUnionArray &values);

void copy_modes(TreeConverter &converter);

// GL_EXT_spirv_intrinsics.
const glspv_intrinsic *copy_intrinsic_type(TreeConverter &converter,
                                           const glslang::TSpirvType &type);
const glspv_intrinsic *copy_intrinsic_decorations(TreeConverter &converter,
                                                  const glslang::TSpirvDecorate &all);
const glspv_intrinsic *copy_intrinsic_call(TreeConverter &converter,
                                           const glslang::TSpirvInstruction &instruction,
                                           const TIntermNode *const *arguments, uint32_t count);
void copy_intrinsic_requirements(TreeConverter &converter);

// The node kind and operation for a glslang operator whose operands become the node's children.
struct Operator {
    bool known;
    glspv_node_kind kind;
    glspv_op op;
    uint32_t flags;
};

Operator find_operator(glslang::TOperator op);
glspv_builtin find_builtin(glslang::TBuiltInVariable builtin);

} // namespace glspv

#endif
