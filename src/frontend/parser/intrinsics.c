// GL_EXT_spirv_intrinsics: the qualifiers and the type that embed SPIR-V in the source.
//
//     spirv_decorate(extensions = ["SPV_X"], capabilities = [5], 11, 4992)
#include "frontend/parser/grammar.h"

static uint32_t parse_number(struct glspv_parser *parser)
{
    const struct glspv_token *loc_token = parser->token;
    const struct glspv_node *node = glspv_parse_conditional(parser);
    int64_t value = 0;
    if (!glspv_is_error_node(node) &&
        glspv_evaluate_integer_constant(parser->sema, loc_token, node, "a SPIR-V number", &value) &&
        (value < 0 || value > INT32_MAX))
        glspv_report_error(parser->sema, loc_token,
                           "a SPIR-V number must be from 0 to %d, not %lld", INT32_MAX,
                           (long long)value);
    return (uint32_t)value;
}

static const char *parse_string(struct glspv_parser *parser)
{
    if (glspv_peek_token_kind(parser) == GLSPV_TOKEN_STRING)
        return glspv_consume_token(parser)->identifier->string;
    glspv_report_syntax_error(parser, "a string");
    return "";
}

static bool accept_key(struct glspv_parser *parser, const char *key)
{
    if (glspv_peek_second_token_kind(parser) != '=' || !glspv_has_spelling(parser->token, key))
        return false;
    glspv_consume_token(parser);
    glspv_consume_token(parser);
    return true;
}

static void parse_requirements(struct glspv_parser *parser, bool capabilities)
{
    struct glspv_unit *unit = parser->sema->unit;
    glspv_expect_token(parser, '[');
    do {
        if (capabilities) {
            struct glspv_intrinsic *capability = GLSPV_NEW(unit->ctx, struct glspv_intrinsic, 1);
            capability->code = parse_number(parser);
            capability->next = unit->intrinsic_capabilities;
            unit->intrinsic_capabilities = capability;
        } else {
            const char *name = parse_string(parser);
            GLSPV_PUSH(unit->ctx, unit->intrinsic_extensions, name);
        }
    } while (glspv_accept_token(parser, ','));
    glspv_expect_token(parser, ']');
}

// Parses up to the operands. `named` is true if the code is written as `id = N`.
static struct glspv_intrinsic *parse_intrinsic_header(struct glspv_parser *parser, bool named)
{
    struct glspv_intrinsic *intrinsic = GLSPV_NEW(parser->sema->ctx, struct glspv_intrinsic, 1);
    bool has_code = false;
    glspv_expect_token(parser, '(');
    do {
        if (accept_key(parser, "extensions")) {
            parse_requirements(parser, false);
        } else if (accept_key(parser, "capabilities")) {
            parse_requirements(parser, true);
        } else if (named && accept_key(parser, "set")) {
            intrinsic->set = parse_string(parser);
        } else if (!has_code && (!named || accept_key(parser, "id"))) {
            intrinsic->code = parse_number(parser);
            has_code = true;
        } else {
            glspv_report_syntax_error(parser, "'extensions', 'capabilities', 'set' or 'id'");
        }
    } while (glspv_peek_token_kind(parser) == ',' &&
             (!has_code ||
              (glspv_peek_second_token_kind(parser) && parser->token[2].identifier->kind == '=')) &&
             glspv_consume_token(parser));
    if (!has_code)
        glspv_report_syntax_error(parser, "the number of the SPIR-V item");
    if (intrinsic->code > UINT16_MAX && named && !intrinsic->set)
        glspv_report_error(parser->sema, parser->token, "opcode %u does not fit in 16 bits",
                           intrinsic->code);
    return intrinsic;
}

// Returns true if `node` names a block or an opaque object that has its own SPIR-V variable.
static bool is_descriptor_variable(const struct glspv_node *node)
{
    if (node->kind != GLSPV_NODE_VARIABLE || glspv_is_in_heap(&node->variable->qualifiers))
        return false;
    enum glspv_storage storage = node->variable->qualifiers.storage;
    const struct glspv_type *type = glspv_get_innermost_type(node->type);
    return (storage == GLSPV_STORAGE_UNIFORM || storage == GLSPV_STORAGE_BUFFER) &&
           (type->block || glspv_is_opaque(type));
}

// An operand of `spirv_type` may be a type. A literal becomes a literal operand, and any other
// constant an id. A decoration may also have the id of a descriptor variable.
static struct glspv_node *parse_operand(struct glspv_parser *parser,
                                        enum glspv_intrinsic_keyword keyword,
                                        enum glspv_operand_form *form)
{
    bool of_type = keyword == GLSPV_SPIRV_TYPE;
    const struct glspv_token *loc_token = parser->token;
    if (of_type && glspv_is_type_start(parser, loc_token) &&
        glspv_peek_second_token_kind(parser) != '(') {
        *form = GLSPV_OPERAND_TYPE;
        return glspv_build_node(parser->sema, loc_token, GLSPV_NODE_CONSTRUCT,
                                glspv_parse_type(parser), nullptr, 0);
    }
    struct glspv_node *node = glspv_parse_conditional(parser);
    bool literal =
        parser->token == loc_token + 1 &&
        (loc_token->identifier->kind != GLSPV_TOKEN_IDENTIFIER || loc_token->identifier->keyword);
    if (of_type)
        *form = literal ? GLSPV_OPERAND_LITERAL : GLSPV_OPERAND_VALUE;
    bool is_valid =
        *form == GLSPV_OPERAND_VALUE
            ? glspv_is_constant_expression(node) ||
                  (keyword == GLSPV_SPIRV_DECORATE_ID && is_descriptor_variable(node))
            : node->kind == GLSPV_NODE_STRING ||
                  (node->kind == GLSPV_NODE_CONSTANT && node->type->kind == GLSPV_TYPE_SCALAR);
    return is_valid ? node
                    : glspv_report_error(parser->sema, loc_token, "this operand must be a %s",
                                         *form == GLSPV_OPERAND_VALUE ? "constant" : "literal");
}

static struct glspv_intrinsic *parse_with_operands(struct glspv_parser *parser,
                                                   enum glspv_intrinsic_keyword keyword,
                                                   enum glspv_operand_form form)
{
    struct glspv_intrinsic *intrinsic = parse_intrinsic_header(parser, keyword == GLSPV_SPIRV_TYPE);
    glspv_node_list operands = {};
    GLSPV_LIST(enum glspv_operand_form) forms = {};
    glspv_enter_nesting_level(parser);
    while (glspv_accept_token(parser, ',')) {
        struct glspv_node *operand = parse_operand(parser, keyword, &form);
        GLSPV_PUSH(parser->sema->ctx, operands, operand);
        GLSPV_PUSH(parser->sema->ctx, forms, form);
    }
    parser->nesting_depth--;
    glspv_expect_token(parser, ')');
    intrinsic->count = operands.count;
    intrinsic->operands = operands.items;
    intrinsic->forms = forms.items;
    return intrinsic;
}

static void append_intrinsic(const struct glspv_intrinsic **list,
                             const struct glspv_intrinsic *item)
{
    while (*list)
        list = &((struct glspv_intrinsic *)*list)->next;
    *list = item;
}

void glspv_parse_intrinsic_qualifier(struct glspv_parser *parser,
                                     struct glspv_specifiers *specifiers)
{
    enum glspv_intrinsic_keyword keyword =
        glspv_consume_keyword(parser)->identifier->keyword->value;
    bool by_id = keyword == GLSPV_SPIRV_EXECUTION_MODE_ID || keyword == GLSPV_SPIRV_DECORATE_ID;
    enum glspv_operand_form form = by_id ? GLSPV_OPERAND_VALUE : GLSPV_OPERAND_LITERAL;
    specifiers->keyword_kinds |= 1U << GLSPV_KEYWORD_INTRINSIC;
    if (keyword == GLSPV_SPIRV_BY_REFERENCE || keyword == GLSPV_SPIRV_LITERAL) {
        specifiers->form =
            keyword == GLSPV_SPIRV_LITERAL ? GLSPV_OPERAND_LITERAL : GLSPV_OPERAND_POINTER;
    } else if (keyword == GLSPV_SPIRV_INSTRUCTION) {
        specifiers->instruction = parse_intrinsic_header(parser, true);
        glspv_expect_token(parser, ')');
    } else if (keyword == GLSPV_SPIRV_STORAGE_CLASS) {
        specifiers->qualifiers.storage = GLSPV_STORAGE_INTRINSIC;
        specifiers->qualifiers.intrinsic_storage =
            (int32_t)parse_intrinsic_header(parser, false)->code;
        glspv_expect_token(parser, ')');
    } else if (keyword == GLSPV_SPIRV_EXECUTION_MODE || keyword == GLSPV_SPIRV_EXECUTION_MODE_ID) {
        append_intrinsic(&parser->sema->unit->intrinsic_modes,
                         parse_with_operands(parser, keyword, form));
    } else {
        append_intrinsic(&specifiers->qualifiers.decorations,
                         parse_with_operands(parser, keyword, form));
    }
}

const struct glspv_type *glspv_parse_intrinsic_type(struct glspv_parser *parser)
{
    glspv_consume_keyword(parser);
    struct glspv_type *type = GLSPV_NEW(parser->sema->ctx, struct glspv_type, 1);
    type->kind = GLSPV_TYPE_INTRINSIC;
    type->intrinsic = parse_with_operands(parser, GLSPV_SPIRV_TYPE, GLSPV_OPERAND_VALUE);
    return parser->sema->diagnostics.suppress_errors ? &glspv_error_type : type;
}
