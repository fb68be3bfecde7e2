// Writes a program as GLSL. Expressions carry their own text.
#include "program.h"

static const char *const packing_names[] = {"std140", "std430", "scalar"};

static void print_statements(FILE *out, const struct statement *list, int indent);

static void print_block(FILE *out, const struct statement *list, int indent)
{
    fputs("{\n", out);
    print_statements(out, list, indent + 4);
    fprintf(out, "%*s}", indent, "");
}

static void print_loop(FILE *out, const struct statement *loop, const char *condition, int indent)
{
    const char *counter = loop->variable->name;
    if (loop->kind == STATEMENT_FOR)
        fprintf(out, "%sfor (int %s = %s; %s; %s) ", loop->qualifier, counter, loop->start->text,
                condition, loop->step->text);
    else
        fprintf(out, "int %s = %s;\n%*s%s", counter, loop->start->text, indent, "",
                loop->qualifier);
    if (loop->kind == STATEMENT_WHILE)
        fprintf(out, "while (%s) ", condition);
    if (loop->kind == STATEMENT_DO)
        fputs("do ", out);
    print_block(out, loop->body, indent);
    if (loop->kind == STATEMENT_DO)
        fprintf(out, " while (%s);", condition);
}

static void print_statement(FILE *out, const struct statement *statement, int indent)
{
    static const char *const patterns[] = {
        [STATEMENT_EXPRESSION] = "%s;",     [STATEMENT_TRACE] = "add_to_trace(%s);",
        [STATEMENT_IF] = "if (%s) ",        [STATEMENT_SWITCH] = "switch (%s) ",
        [STATEMENT_CASE] = "case %s: ",     [STATEMENT_BREAK] = "break;",
        [STATEMENT_CONTINUE] = "continue;", [STATEMENT_RETURN] = "return %s;"};
    enum statement_kind kind = statement->kind;
    const char *text = statement->expression ? statement->expression->text : "";
    if (kind == STATEMENT_DECLARE)
        fprintf(out, "%s%s %s%s%s;", statement->qualifier, statement->variable->type->name,
                statement->variable->name, *text ? " = " : "", text);
    else if (kind == STATEMENT_BARRIER)
        fputs(statement->qualifier, out);
    else if (statement->variable)
        print_loop(out, statement, text, indent);
    else if (kind == STATEMENT_CASE && !*text)
        fputs("default: ", out);
    else
        fprintf(out, patterns[kind], text);

    // A label may stand alone, unless it is the last.
    bool labels_block = kind == STATEMENT_CASE && (statement->body || !statement->next);
    if (kind == STATEMENT_IF || kind == STATEMENT_SWITCH || labels_block)
        print_block(out, statement->body, indent);
    if (statement->else_body) {
        fputs(" else ", out);
        print_block(out, statement->else_body, indent);
    }
}

static void print_statements(FILE *out, const struct statement *list, int indent)
{
    for (; list; list = list->next) {
        if (list->removed)
            continue;
        fprintf(out, "%*s", indent, "");
        print_statement(out, list, indent);
        fputc('\n', out);
    }
}

static void print_members(FILE *out, const struct type *type)
{
    fputs("{ ", out);
    for (unsigned i = 0; i < type->element_count; i++)
        fprintf(out, "%s m%u; ", type->elements[i]->name, i);
    fputc('}', out);
}

// Prints an interface block with the members and the layout of `block`, up to its instance name.
static void print_interface_block(FILE *out, const struct block *block, const char *storage,
                                  unsigned binding)
{
    fprintf(out, "layout(binding = %u, %s%s) %s B%u ", binding, packing_names[block->packing],
            block->row_major ? ", row_major" : "", storage, binding);
    print_members(out, block->type);
}

static void print_storage_block(FILE *out, const struct program *program, unsigned index)
{
    const struct block *block = &program->blocks[index];
    print_interface_block(out, block, "buffer", index);
    fprintf(out, " b%u;\n", index);
    if (has_feature(program, FEATURE_ALIASED_BUFFERS)) {
        print_interface_block(out, block, "buffer", BINDING_ALIAS + index - 1);
        fprintf(out, " alias%u;\n", index);
    }
    if (has_feature(program, FEATURE_READONLY_ALIASES)) {
        print_interface_block(out, block, "readonly buffer", BINDING_READONLY_ALIAS + index - 1);
        fprintf(out, " readonly_alias%u;\n", index);
    }
    if (has_feature(program, FEATURE_BUFFER_REFERENCES)) {
        fprintf(out, "layout(buffer_reference, %s%s) buffer R%u ", packing_names[block->packing],
                block->row_major ? ", row_major" : "", index);
        print_members(out, block->type);
        fputs(";\n", out);
    }
}

static void print_interface(FILE *out, const struct program *program)
{
    for (unsigned id = 0; id < CONSTANT_COUNT; id++) {
        const struct variable *constant = program->constants[id];
        // The default differs from the value that the pipeline specifies.
        fprintf(out, "layout(constant_id = %u) const %s %s = %s(%d);\n", id, constant->type->name,
                constant->name, constant->type->name, !program->memory[constant->address]);
    }
    print_interface_block(
        out, &program->blocks[0],
        has_feature(program, FEATURE_READONLY_BUFFER) ? "readonly buffer" : "uniform", 0);
    fputs(" b0;\n", out);
    for (unsigned i = 1; i < BLOCK_COUNT; i++)
        print_storage_block(out, program, i);
    if (has_feature(program, FEATURE_DESCRIPTOR_ARRAYS)) {
        print_interface_block(out, &program->blocks[1], "buffer", BINDING_ARRAY);
        fputs(" blocks[2];\n", out);
    }
    fputs(has_feature(program, FEATURE_BUFFER_REFERENCES)
              ? "layout(push_constant) uniform Push { uint index1, index2; R1 r1; R2 r2; } push;\n"
                "R1 reference1 = push.r1;\n"
                "R2 reference2 = push.r2;\n"
              : "layout(push_constant) uniform Push { uint index1, index2; } push;\n",
          out);
    if (program->exchange_type)
        fprintf(out,
                "layout(binding = %d) coherent buffer Exchange { %s buffer_elements[%d]; };\n"
                "shared %s shared_elements[%d];\n"
                "void synchronize_workgroup() { memoryBarrier(); barrier(); }\n",
                BINDING_EXCHANGE, program->exchange_type->name, MAX_INVOCATIONS,
                program->exchange_type->name, MAX_INVOCATIONS);
    fprintf(out, "layout(binding = %d) buffer Result { uint results[%d], lookup_table[%d]; };\n",
            BINDING_RESULT, MAX_INVOCATIONS, LOOKUP_TABLE_SIZE);
}

static void print_function(FILE *out, const struct function *function)
{
    static const char *const directions[] = {"in", "out", "inout"};
    fprintf(out, "%s %s(", function->result ? function->result->name : "void", function->name);
    for (unsigned i = 0; i < function->parameter_count; i++) {
        const struct variable *parameter = function->parameters[i];
        fprintf(out, "%s%s%s %s %s", i ? ", " : "", parameter->writable ? "" : "const ",
                directions[function->directions[i]], parameter->type->name, parameter->name);
    }
    fputs(") ", out);
    print_block(out, function->body, 0);
    fputc('\n', out);
}

static void print_header(FILE *out, const struct program *program, bool with_callbacks)
{
    static const struct {
        uint32_t features;
        const char *name;
    } extensions[] = {
        {UINT32_MAX, "GL_EXT_control_flow_attributes"},
        {UINT32_MAX, "GL_EXT_scalar_block_layout"},
        {1u << FEATURE_NARROW_INDICES | 1u << FEATURE_WIDE_INDICES |
             1u << FEATURE_EXPLICIT_ARITHMETIC,
         "GL_EXT_shader_explicit_arithmetic_types"},
        {1u << FEATURE_WIDE_INDICES, "GL_EXT_shader_64bit_indexing"},
        {1u << FEATURE_BUFFER_REFERENCES, "GL_EXT_buffer_reference"},
        {1u << FEATURE_SUBGROUPS, "GL_KHR_shader_subgroup_arithmetic"},
        {1u << FEATURE_SUBGROUPS, "GL_KHR_shader_subgroup_ballot"},

    };
    fputs("#version 450\n// features:", out);
    for (enum feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (has_feature(program, feature))
            fprintf(out, " %s", feature_names[feature]);
    fputc('\n', out);
    for (unsigned i = 0; i < COUNT_OF(extensions); i++)
        if (extensions[i].features == UINT32_MAX || (extensions[i].features & program->features))
            fprintf(out, "#extension %s : require\n", extensions[i].name);
    if (with_callbacks)
        fputs("#extension GL_KHR_memory_scope_semantics : require\n"
              "#extension GL_KHR_cooperative_matrix : require\n"
              "#extension GL_NV_cooperative_matrix2 : require\n",
              out);
    fprintf(out, "layout(local_size_x = %u) in;\n",
            with_callbacks ? 32 : program->invocation_count);
}

// One callback calls the generated code, and the other is also called directly.
static const char callback_functions[] =
    "float map_element(const in uint row, const in uint column, const in float x) { entry(); "
    "return x + float(trace + row); }\n"
    "float combine_elements(const in float x, const in float y) { if (trace > 7u) return x; return "
    "x + y; }\n"
    "void apply_callbacks() {\n"
    "    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> m, sums;\n"
    "    coopMatLoad(m, lookup_table, 0, 16, gl_CooperativeMatrixLayoutRowMajor);\n"
    "    coopMatPerElementNV(m, m, map_element);\n"
    "    add_to_trace(uint(combine_elements(1.0, 2.0)));\n"
    "    coopMatReduceNV(sums, m, gl_CooperativeMatrixReduceRowNV, combine_elements);\n"
    "    coopMatStore(sums, lookup_table, 0, 16, gl_CooperativeMatrixLayoutRowMajor);\n"
    "}\n";

void print_program(const struct program *program, bool with_callbacks, FILE *out)
{
    print_header(out, program, with_callbacks);
    for (unsigned i = 0; i < program->struct_count; i++) {
        fprintf(out, "struct %s ", program->structs[i]->name);
        print_members(out, program->structs[i]);
        fputs(";\n", out);
    }
    print_interface(out, program);
    print_statements(out, program->globals, 0);
    fputs("uint trace = 1u;\n"
          "void add_to_trace(uint value) { trace = trace * 31u + value; }\n",
          out);
    for (unsigned i = 0; i < program->function_count; i++)
        print_function(out, &program->functions[i]);
    if (with_callbacks)
        fputs(callback_functions, out);
    fprintf(out, "void main() { entry(); %sresults[%s] = trace; }\n",
            with_callbacks ? "apply_callbacks(); " : "",
            program->invocation_count > 1 ? program->invocation_index->name : "0");
}
