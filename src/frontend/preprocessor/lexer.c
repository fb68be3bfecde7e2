// Splits a text into tokens, and skips comments and excluded lines without tokenizing them.
#include "frontend/preprocessor/identifier_table.h"
#include "frontend/preprocessor/state.h"

// What the first character of a token determines.
enum character_class {
    NON_ASCII = 0,
    INVALID = '?',
    SKIPPABLE = '_', // may start white space or a comment
    LETTER = 'a',    // or an underscore
    DIGIT = '0',
    PUNCTUATOR = ';', // is a whole token
    OPERATOR = '+',   // may start a token of two or three characters
    DOT = '.',
    QUOTE = 'q',
};

// clang-format off
static const char character_classes[256] =
    "________________________________"
//    !"#$%&'()*+,-./0123456789:;<=>?
    "_+q+?++?;;++;+._0000000000;;+++;"
//   @ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_
    "?aaaaaaaaaaaaaaaaaaaaaaaaaa;?;+a"
//   `abcdefghijklmnopqrstuvwxyz{|}~
    "?aaaaaaaaaaaaaaaaaaaaaaaaaa;+;;?";

#define FIXED(token_kind, spelling, initial_flags) \
    [token_kind] = {.text = (spelling), .length = sizeof(spelling) - 1, .kind = (token_kind), .flags = (initial_flags)}
#define CODE(token_kind, spelling) \
    FIXED(token_kind, spelling, GLSPV_IDENTIFIER_USED | GLSPV_IDENTIFIER_PASSTHROUGH)

// The tokens that have one spelling, by kind.
static const struct glspv_identifier fixed_spellings[GLSPV_TOKEN_KIND_COUNT] = {
    FIXED(GLSPV_TOKEN_END, "", 0), FIXED('\n', "\n", 0), FIXED('#', "#", 0), FIXED(GLSPV_TOKEN_PASTE, "##", 0),
    CODE('(', "("), CODE(')', ")"), CODE('[', "["), CODE(']', "]"), CODE('{', "{"), CODE('}', "}"),
    CODE('.', "."), CODE(',', ","), CODE(':', ":"), CODE(';', ";"), CODE('?', "?"), CODE('~', "~"),
    CODE('+', "+"), CODE(GLSPV_TOKEN_ADD_ASSIGN, "+="), CODE(GLSPV_TOKEN_INCREMENT, "++"),
    CODE('-', "-"), CODE(GLSPV_TOKEN_SUB_ASSIGN, "-="), CODE(GLSPV_TOKEN_DECREMENT, "--"),
    CODE('*', "*"), CODE(GLSPV_TOKEN_MUL_ASSIGN, "*="),
    CODE('/', "/"), CODE(GLSPV_TOKEN_DIV_ASSIGN, "/="),
    CODE('%', "%"), CODE(GLSPV_TOKEN_MOD_ASSIGN, "%="),
    CODE('&', "&"), CODE(GLSPV_TOKEN_AND_ASSIGN, "&="), CODE(GLSPV_TOKEN_AND, "&&"),
    CODE('|', "|"), CODE(GLSPV_TOKEN_OR_ASSIGN, "|="), CODE(GLSPV_TOKEN_OR, "||"),
    CODE('^', "^"), CODE(GLSPV_TOKEN_XOR_ASSIGN, "^="), CODE(GLSPV_TOKEN_XOR, "^^"),
    CODE('<', "<"), CODE(GLSPV_TOKEN_LE, "<="), CODE(GLSPV_TOKEN_LEFT, "<<"), CODE(GLSPV_TOKEN_LEFT_ASSIGN, "<<="),
    CODE('>', ">"), CODE(GLSPV_TOKEN_GE, ">="), CODE(GLSPV_TOKEN_RIGHT, ">>"), CODE(GLSPV_TOKEN_RIGHT_ASSIGN, ">>="),
    CODE('=', "="), CODE(GLSPV_TOKEN_EQ, "=="),
    CODE('!', "!"), CODE(GLSPV_TOKEN_NE, "!="),
};
// clang-format on

static enum character_class classify_character(char c)
{
    return (enum character_class)character_classes[(unsigned char)c];
}

// Returns a token that has only the source location of the cursor.
static struct glspv_token get_current_location(const struct glspv_input_file *text)
{
    return (struct glspv_token){.region = text->region,
                                .line = text->line,
                                .column = (uint32_t)(text->cursor - text->line_start) + 1};
}

// Advances the line number past the continuations before the cursor.
static void skip_splices(struct glspv_pp *pp, bool in_code)
{
    struct glspv_input_file *text = pp->input;
    for (; *text->splices <= text->cursor; text->splices++) {
        if (in_code && !pp->allows_continuations && pp->out->language.rules != GLSPV_RULES_GL) {
            struct glspv_token loc_token = get_current_location(text);
            loc_token.column = (uint32_t)(*text->splices - text->line_start) + 1;
            glspv_fail_at(
                pp->out, &loc_token,
                "line continuation needs version 420, 300 es or GL_ARB_shading_language_420pack");
        }
        text->line++;
        text->line_start = *text->splices;
    }
}

// The cursor is at a newline.
static void begin_next_line(struct glspv_input_file *text)
{
    text->line++;
    text->line_start = ++text->cursor;
}

static void skip_block_comment(struct glspv_pp *pp)
{
    struct glspv_input_file *text = pp->input;
    const char *end = strstr(text->cursor + 2, "*/");
    if (!end) {
        struct glspv_token loc_token = get_current_location(text);
        glspv_fail_at(pp->out, &loc_token, "unterminated comment");
    }
    for (const char *newline;
         (newline = memchr(text->cursor, '\n', (size_t)(end - text->cursor)));) {
        text->cursor = newline;
        skip_splices(pp, false);
        begin_next_line(text);
    }
    text->cursor = end + 2;
    skip_splices(pp, false);
}

// Stops before the newline. In versions that have no continuations, a backslash is part of the
// comment and the next line is code: then it stops at that line, and returns true.
static bool skip_line_comment(struct glspv_pp *pp)
{
    struct glspv_input_file *text = pp->input;
    const char *end = strchr(text->cursor, '\n');
    // Drivers that continue a directive also continue a comment in it.
    bool ends_at_splice = *text->splices <= end && !pp->allows_continuations &&
                          !(pp->in_directive && glspv_is_strict_gl(&pp->out->language));
    text->cursor = ends_at_splice ? *text->splices : end;
    skip_splices(pp, false);
    return ends_at_splice && !pp->in_directive;
}

// The slow path of skip_white_space(), whose cursor was at `start`.
static unsigned skip_lines_and_comments(struct glspv_pp *pp, const char *start)
{
    struct glspv_input_file *text = pp->input;
    for (;; text->cursor = glspv_find_indent_end(text->cursor)) {
        if (*text->splices <= text->cursor)
            skip_splices(pp, true);
        const char *cursor = text->cursor;
        if (*cursor == '\n' && !pp->in_directive) {
            begin_next_line(text);
            text->line_has_token = false;
        } else if (*cursor == '/' && cursor[1] == '*') {
            skip_block_comment(pp);
        } else if (*cursor == '/' && cursor[1] == '/') {
            text->line_has_token &= !skip_line_comment(pp);
        } else if (*cursor == ' ' || *cursor == '\t' || *cursor == '\v' || *cursor == '\f') {
            text->cursor++;
        } else {
            return (cursor > start ? GLSPV_AFTER_SPACE : 0) |
                   (text->line_has_token ? 0 : GLSPV_STARTS_LINE);
        }
    }
}

// Skips white space and comments, and returns the resulting flags of the next token.
static GLSPV_INLINE unsigned skip_white_space(struct glspv_pp *pp, struct glspv_input_file *text)
{
    // The common case is a newline and an indentation before a token.
    const char *start = text->cursor;
    if (*start != '\n' || *text->splices <= start)
        return skip_lines_and_comments(pp, start);
    if (pp->in_directive)
        return text->line_has_token ? 0 : GLSPV_STARTS_LINE;
    const char *end = glspv_find_indent_end(start + 1);
    if (*text->splices <= end)
        return skip_lines_and_comments(pp, start);
    begin_next_line(text);
    text->line_has_token = false;
    text->cursor = end;
    return classify_character(*end) == SKIPPABLE ? skip_lines_and_comments(pp, start)
                                                 : GLSPV_AFTER_SPACE | GLSPV_STARTS_LINE;
}

// Returns the token kind of the operator at `cursor`, and stores its `length`.
static GLSPV_INLINE int scan_operator(const char *cursor, size_t *length)
{
    static const struct {
        uint8_t before_equal, doubled, doubled_before_equal;
    } longer[128] = {
        ['+'] = {GLSPV_TOKEN_ADD_ASSIGN, GLSPV_TOKEN_INCREMENT, 0},
        ['-'] = {GLSPV_TOKEN_SUB_ASSIGN, GLSPV_TOKEN_DECREMENT, 0},
        ['*'] = {GLSPV_TOKEN_MUL_ASSIGN, 0, 0},
        ['/'] = {GLSPV_TOKEN_DIV_ASSIGN, 0, 0},
        ['%'] = {GLSPV_TOKEN_MOD_ASSIGN, 0, 0},
        ['&'] = {GLSPV_TOKEN_AND_ASSIGN, GLSPV_TOKEN_AND, 0},
        ['|'] = {GLSPV_TOKEN_OR_ASSIGN, GLSPV_TOKEN_OR, 0},
        ['^'] = {GLSPV_TOKEN_XOR_ASSIGN, GLSPV_TOKEN_XOR, 0},
        ['<'] = {GLSPV_TOKEN_LE, GLSPV_TOKEN_LEFT, GLSPV_TOKEN_LEFT_ASSIGN},
        ['>'] = {GLSPV_TOKEN_GE, GLSPV_TOKEN_RIGHT, GLSPV_TOKEN_RIGHT_ASSIGN},
        ['='] = {GLSPV_TOKEN_EQ, 0, 0},
        ['!'] = {GLSPV_TOKEN_NE, 0, 0},
        ['#'] = {0, GLSPV_TOKEN_PASTE, 0},
    };
    int first = (unsigned char)cursor[0];
    int pair = (cursor[1] == '=') * longer[first].before_equal |
               (cursor[1] == first) * longer[first].doubled;
    if (!pair) {
        *length = 1;
        return first;
    }
    bool three = cursor[1] == first && longer[first].doubled_before_equal && cursor[2] == '=';
    *length = three ? 3 : 2;
    return three ? longer[first].doubled_before_equal : pair;
}

// Returns the end of a number, including any suffix. `1.0.x` is a number and a swizzle.
static const char *find_number_end(const char *cursor)
{
    while (glspv_is_digit(*cursor))
        cursor++;
    if (*cursor == '.')
        for (cursor++; glspv_is_digit(*cursor);)
            cursor++;
    if ((*cursor == 'e' || *cursor == 'E') && (cursor[1] == '+' || cursor[1] == '-'))
        cursor += 2;
    return classify_character(*cursor) == LETTER || glspv_is_digit(*cursor)
               ? glspv_find_name_end(cursor)
               : cursor;
}

static const char *find_string_end(const char *cursor)
{
    for (cursor++; *cursor && *cursor != '\n' && *cursor != '"'; cursor++)
        cursor += *cursor == '\\' && cursor[1] && cursor[1] != '\n';
    return cursor + (*cursor == '"');
}

static const char *find_non_ascii_end(const char *cursor)
{
    while (*cursor & 0x80)
        cursor++;
    return cursor;
}

// A token's spelling, and the position after it.
struct lexeme {
    struct glspv_identifier *identifier;
    const char *end;
};

static GLSPV_INLINE struct lexeme intern_span(struct glspv_pp *pp, const char *cursor,
                                              const char *end, int kind)
{
    return (struct lexeme){glspv_pp_intern_spelling(pp->out, cursor, (size_t)(end - cursor), kind),
                           end};
}

static struct lexeme make_fixed_lexeme(int kind, const char *end)
{
    return (struct lexeme){(struct glspv_identifier *)&fixed_spellings[kind], end};
}

static struct lexeme scan_number(struct glspv_pp *pp, const char *cursor)
{
    return intern_span(pp, cursor, find_number_end(cursor), GLSPV_TOKEN_INT);
}

// A newline and the terminator are tokens that are not consumed.
static struct lexeme scan_rare_token(struct glspv_pp *pp, const char *cursor)
{
    if (!*cursor || *cursor == '\n')
        return make_fixed_lexeme(*cursor, cursor);
    const char *end = *cursor == '"'   ? find_string_end(cursor)
                      : *cursor & 0x80 ? find_non_ascii_end(cursor)
                                       : cursor + 1;
    int kind = *cursor == '"' ? GLSPV_TOKEN_STRING : *cursor & 0x80 ? GLSPV_TOKEN_INVALID : *cursor;
    return intern_span(pp, cursor, end, kind);
}

static GLSPV_INLINE struct lexeme scan_token(struct glspv_pp *pp, const char *cursor,
                                             enum character_class class)
{
    if (class == LETTER)
        return intern_span(pp, cursor, glspv_find_name_end(cursor), GLSPV_TOKEN_IDENTIFIER);
    if (class == PUNCTUATOR || (class == DOT && !glspv_is_digit(cursor[1])))
        return make_fixed_lexeme((unsigned char)*cursor, cursor + 1);
    if (class == OPERATOR || *cursor == '/') {
        size_t length;
        int kind = scan_operator(cursor, &length);
        return make_fixed_lexeme(kind, cursor + length);
    }
    return class == DIGIT || class == DOT ? scan_number(pp, cursor) : scan_rare_token(pp, cursor);
}

// The part of the lexer's state that stays in registers across a run of tokens. The input file's
// `cursor` is stale until the caller stores this one.
struct scanner {
    const char *cursor;
    const char *fast_path_end; // a token from here on follows a continuation, or may start a line
    unsigned flags;            // of every token
};

static GLSPV_INLINE struct scanner load_scanner(const struct glspv_pp *pp)
{
    const struct glspv_input_file *text = pp->input;
    return (struct scanner){text->cursor, text->line_has_token ? *text->splices : text->cursor,
                            pp->conditions.count ? GLSPV_CONDITIONAL : 0};
}

static GLSPV_INLINE void lex_token(struct glspv_pp *pp, struct glspv_input_file *text,
                                   struct scanner *scanner, struct glspv_token *token)
{
    // Most tokens follow zero or one space, which needs no branch.
    bool follows_space = *scanner->cursor == ' ';
    const char *cursor = scanner->cursor + follows_space;
    unsigned flags = follows_space ? GLSPV_AFTER_SPACE : 0;
    enum character_class class = classify_character(*cursor);
    if (class == SKIPPABLE || cursor >= scanner->fast_path_end) {
        text->cursor = scanner->cursor;
        flags = skip_white_space(pp, text);
        text->line_has_token = true;
        cursor = text->cursor;
        class = classify_character(*cursor);
        scanner->fast_path_end = *text->splices;
    }
    token->column = (uint32_t)(cursor - text->line_start) + 1;
    token->flags = flags | scanner->flags;
    struct lexeme lexeme = scan_token(pp, cursor, class);
    token->identifier = lexeme.identifier;
    token->region = text->region;
    token->line = text->line;
    scanner->cursor = lexeme.end;
}

struct glspv_token glspv_pp_lex_token(struct glspv_pp *pp)
{
    struct scanner scanner = load_scanner(pp);
    struct glspv_token token;
    lex_token(pp, pp->input, &scanner, &token);
    pp->input->cursor = scanner.cursor;
    return token;
}

void glspv_pp_lex_line(struct glspv_pp *pp, glspv_token_list *list)
{
    struct scanner scanner = load_scanner(pp);
    for (list->count = 0;; list->count++) {
        struct glspv_token *token = glspv_pp_reserve_tokens(pp, list, 1);
        lex_token(pp, pp->input, &scanner, token);
        if (token->identifier->kind == '\n')
            break;
        glspv_pp_count_tokens(pp, token, 1);
    }
    pp->input->cursor = scanner.cursor;
}

void glspv_pp_lex_passthrough_tokens(struct glspv_pp *pp, uint32_t end)
{
    glspv_token_list *list = &pp->out->list;
    struct glspv_input_file *text = pp->input;
    struct scanner scanner = load_scanner(pp);
    struct glspv_token *token = list->items + list->count;
    for (const struct glspv_token *limit = list->items + end; token < limit; token++) {
        lex_token(pp, text, &scanner, token);
        if (!glspv_pp_is_passthrough(pp, token->identifier)) {
            pp->lexed = *token;
            break;
        }
    }
    text->cursor = scanner.cursor;
    list->count = (uint32_t)(token - list->items);
}

struct glspv_identifier *glspv_pp_scan_spelling(struct glspv_pp *pp, const char *text)
{
    return scan_token(pp, text, classify_character(*text)).identifier;
}

struct glspv_identifier *glspv_pp_lex_single_token(struct glspv_pp *pp, const char *text)
{
    struct glspv_identifier *identifier =
        glspv_pp_scan_spelling(pp, glspv_pp_copy_padded(pp->ctx, text));
    return text[identifier->length] ? nullptr : identifier;
}

char glspv_pp_lex_file_name(struct glspv_pp *pp, const char **name)
{
    struct glspv_input_file *text = pp->input;
    char opening = glspv_pp_peek_character(pp);
    if (opening != '"' && opening != '<')
        return 0;
    size_t length = strcspn(text->cursor + 1, opening == '<' ? ">\n" : "\"\n");
    if (text->cursor[1 + length] == '\n')
        return 0;
    *name = glspv_copy_bytes(pp->ctx, text->cursor + 1, length);
    text->cursor += length + 2;
    return opening;
}

void glspv_pp_skip_line(struct glspv_pp *pp)
{
    struct glspv_input_file *text = pp->input;
    while (*text->cursor) {
        text->cursor = glspv_find_line_delimiter(text->cursor);
        if (*text->splices <= text->cursor)
            skip_splices(pp, false);
        const char *cursor = text->cursor;
        if (*cursor == '"')
            text->cursor = find_string_end(cursor);
        else if (*cursor == '/' && cursor[1] == '*')
            skip_block_comment(pp);
        else if (*cursor == '/' && cursor[1] != '/')
            text->cursor++;
        else if (*cursor != '/' || skip_line_comment(pp))
            return;
    }
}

void glspv_pp_skip_to_directive(struct glspv_pp *pp)
{
    struct glspv_input_file *text = pp->input;
    pp->in_directive = false;
    do {
        glspv_pp_skip_line(pp);
        text->line_has_token = false;
        skip_white_space(pp, text);
    } while (*text->cursor && *text->cursor != '#');
    pp->in_directive = true;
}

char glspv_pp_peek_character(struct glspv_pp *pp)
{
    skip_white_space(pp, pp->input);
    return *pp->input->cursor;
}
