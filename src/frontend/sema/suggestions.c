// Spelling suggestions for undeclared names.
#include "frontend/sema/sema.h"

enum { MAX_NAME_LENGTH = 64 };

// A search ends with its best name so far once the edit distances have taken this many steps.
enum { MAX_SEARCH_STEP_COUNT = 1 << 20 };

struct search {
    const struct glspv_identifier *identifier;
    const char *best;
    unsigned distance; // exclusive upper bound for a better candidate
    size_t step_count;
    uint32_t character_set; // of the identifier
};

// Both cases of a letter have one bit, which other characters may share.
static uint32_t get_character_bit(char character)
{
    return 1U << (character & 31);
}

static unsigned get_minimum(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

// An insertion, a deletion, a substitution or a transposition costs 2; a change of case costs 1.
// Stops early where the result can't be under the search's `distance`.
static unsigned compute_edit_distance(struct search *search, const char *b, size_t b_length)
{
    const char *a = search->identifier->text;
    size_t a_length = search->identifier->length;
    for (; a_length && b_length && *a == *b; a++, b++, a_length--, b_length--)
        search->step_count++;
    unsigned rows[3][MAX_NAME_LENGTH + 1];
    for (size_t i = 0; i <= a_length; i++) {
        unsigned *row = rows[i % 3];
        const unsigned *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        unsigned row_minimum = 2 * (unsigned)i;
        for (size_t j = 0; j <= b_length; j++) {
            if (!i || !j) {
                row[j] = 2 * (unsigned)(i + j);
                continue;
            }
            unsigned change = a[i - 1] == b[j - 1] ? 0 : (a[i - 1] ^ b[j - 1]) == 0x20 ? 1 : 2;
            row[j] = get_minimum(above[j - 1] + change, get_minimum(above[j], row[j - 1]) + 2);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = get_minimum(row[j], two_above[j - 2] + 2);
            row_minimum = get_minimum(row_minimum, row[j]);
        }
        search->step_count += b_length;
        if (row_minimum >= search->distance)
            return row_minimum;
    }
    return rows[a_length % 3][b_length];
}

// Each character that the identifier lacks needs an insertion or a substitution.
static unsigned compute_distance_lower_bound(struct search *search, const char *name, size_t length)
{
    unsigned bound = 0;
    for (size_t i = 0; i < length; i++)
        bound += search->character_set & get_character_bit(name[i]) ? 0 : 2;
    search->step_count += length;
    return bound;
}

static void score_candidate(struct search *search, const char *name)
{
    if (search->step_count > MAX_SEARCH_STEP_COUNT)
        return;
    size_t length = strlen(name), target_length = search->identifier->length;
    size_t difference = length > target_length ? length - target_length : target_length - length;
    if (length > MAX_NAME_LENGTH || 2 * difference >= search->distance ||
        compute_distance_lower_bound(search, name, length) >= search->distance)
        return;
    unsigned distance = compute_edit_distance(search, name, length);
    if (distance && distance < search->distance) {
        search->distance = distance;
        search->best = name;
    }
}

static void score_builtin_candidates(struct search *search,
                                     const struct glspv_dialect_state *dialect)
{
    static const char types[][16] = {
        "bool", "int",   "uint",  "float",     "double",    "vec2",        "vec3",
        "vec4", "ivec2", "ivec3", "ivec4",     "uvec2",     "uvec3",       "uvec4",
        "mat2", "mat3",  "mat4",  "sampler2D", "sampler3D", "samplerCube", "image2D",
    };
    for (size_t i = 0; i < GLSPV_COUNT(types); i++)
        score_candidate(search, types[i]);
    const struct glspv_keyword *keyword;
    for (size_t i = 0; (keyword = glspv_get_keyword(i)); i++)
        if (glspv_is_available(dialect, &keyword->availability))
            score_candidate(search, keyword->text);
    struct glspv_function_entries functions;
    for (size_t i = 0; (functions = glspv_get_function_table(i)).count; i++)
        for (uint32_t j = 0; j < functions.count; j++)
            if (glspv_is_available(dialect, &functions.first[j].availability))
                score_candidate(search, functions.first[j].name);
    struct glspv_builtin_variable_entries variables;
    for (size_t i = 0; (variables = glspv_get_variable_table(i)).count; i++)
        for (uint32_t j = 0; j < variables.count; j++)
            if (glspv_is_available(dialect, &variables.first[j].availability))
                score_candidate(search, variables.first[j].name);
    const struct glspv_builtin_block_info *block;
    for (size_t i = 0; (block = glspv_get_builtin_block_info(i)); i++)
        for (const struct glspv_builtin_variable_info *info = block->members; info->name; info++)
            if (glspv_is_available_in_stage(dialect, block->availability.stages) &&
                glspv_is_available(dialect, &info->availability))
                score_candidate(search, info->name);
}

static const char *find_similar_name(const struct glspv_sema *sema,
                                     const struct glspv_identifier *identifier,
                                     const struct glspv_type *members)
{
    // The edit distance may be up to a third of the name's length.
    struct search search = {.identifier = identifier, .distance = 2 * (identifier->length / 3) + 1};
    if (identifier->length > MAX_NAME_LENGTH)
        return nullptr;
    search.distance += search.distance == 1;
    for (uint32_t i = 0; i < identifier->length; i++)
        search.character_set |= get_character_bit(identifier->text[i]);
    for (uint32_t i = 0; members && i < members->count; i++)
        score_candidate(&search, members->members[i].name);
    if (members)
        return search.best;

    // On a tie, the innermost declaration is preferred.
    for (uint32_t i = sema->source.symbols.count; i--;)
        score_candidate(&search, sema->source.symbols.items[i]->identifier->text);
    for (uint32_t i = 0; i < sema->source.tokens->identifier_capacity; i++) {
        const struct glspv_identifier *other = sema->source.tokens->identifiers[i];
        if (other && other->kind == GLSPV_TOKEN_IDENTIFIER &&
            (other->macro || (other->overload_set && other->overload_set->overloads.count)))
            score_candidate(&search, other->text);
    }
    score_builtin_candidates(&search, &sema->source.dialect);
    return search.best;
}

struct glspv_node *glspv_report_unknown_name(struct glspv_sema *sema,
                                             const struct glspv_token *name, const char *message,
                                             const struct glspv_type *members)
{
    struct glspv_identifier *identifier = name->identifier;
    const struct glspv_keyword *keyword = members ? nullptr : identifier->keyword;
    bool reported = identifier->flags & GLSPV_IDENTIFIER_DIAGNOSED;
    identifier->flags |= members ? 0 : GLSPV_IDENTIFIER_DIAGNOSED;
    if (reported || sema->diagnostics.suppress_errors)
        return glspv_build_error_node(sema);
    if (keyword && keyword->kind == GLSPV_KEYWORD_RESERVED)
        return glspv_report_error(sema, name, "'%s' is a reserved word", identifier->text);
    if (keyword &&
        (!glspv_require_availability(sema, name, &keyword->availability, identifier->text) ||
         (keyword->extra_requirement &&
          !glspv_require_availability(sema, name, keyword->extra_requirement, identifier->text))))
        return glspv_build_error_node(sema);
    const char *similar = find_similar_name(sema, identifier, members);
    if (similar)
        return glspv_report_error(sema, name, "%s '%s'; did you mean '%s'?", message,
                                  identifier->text, similar);
    return glspv_report_error(sema, name, "%s '%s'", message, identifier->text);
}
