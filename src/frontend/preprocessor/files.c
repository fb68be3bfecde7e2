// Loads the main source and included files.
#include "frontend/indexer/indexer.h"
#include "frontend/preprocessor/confinement.h"
#include "frontend/preprocessor/state.h"
#include "support/check_options.h"

#include <errno.h>

// A loaded file, which can be lexed any number of times.
struct loaded_file {
    uint32_t index;    // in the context's list
    const char *bytes; // unmodified
    size_t size;
    const char *spliced;
    const char **splices;
    struct glspv_cached_file *cached;
    bool once, was_included;
};

// Including a file again counts against the token limit, as a macro expansion does. So does
// comparing the file with the text that an include callback returns, which is far cheaper.
enum { TOKENS_PER_INCLUDE = 16, BYTES_PER_TOKEN = 64, COMPARED_BYTES_PER_TOKEN = 4096 };

static bool starts_with(const char *text, size_t length, const char *prefix)
{
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static void check_encoding(struct glspv_context *ctx, const char *name, const char *text,
                           size_t length)
{
    const char *null = memchr(text, 0, length);
    struct glspv_loc loc = {name, 1, 1};
    if (starts_with(text, length, "\xff\xfe") || starts_with(text, length, "\xfe\xff") ||
        (null && null < text + 2 && length > 3 && !null[2]))
        glspv_raise_error(ctx, &loc, "the file is encoded as UTF-16 or UTF-32; save it as UTF-8");
    if (!null)
        return;
    for (const char *cursor = text; cursor < null; cursor++) {
        loc.line += *cursor == '\n';
        loc.column = *cursor == '\n' ? 1 : loc.column + 1;
    }
    glspv_raise_error(ctx, &loc, "null character in source; is this a binary file?");
}

// Allocates an uninitialized text of up to `length` bytes, for terminate_text().
static char *alloc_text(struct glspv_context *ctx, size_t length)
{
    return glspv_alloc_unzeroed(ctx, length + 1 + GLSPV_SIMD_WIDTH);
}

static void terminate_text(char *end)
{
    memset(end, 0, 1 + GLSPV_SIMD_WIDTH);
}

// Returns a copy of `text` in which every line, including the last, ends with a single line feed.
static char *copy_with_normalized_newlines(struct glspv_context *ctx, const char *text,
                                           size_t *length)
{
    char *copy = alloc_text(ctx, *length + 1), *out = copy;
    const char *end = text + *length;
    while (text < end) {
        const char *cr = memchr(text, '\r', (size_t)(end - text));
        size_t run = (size_t)((cr ? cr : end) - text);
        out = (char *)memcpy(out, text, run) + run;
        text += run + (cr != nullptr);
        if (cr && (text == end || *text != '\n'))
            *out++ = '\n';
    }
    if (out == copy || out[-1] != '\n')
        *out++ = '\n';
    terminate_text(out);
    *length = (size_t)(out - copy);
    return copy;
}

static const char *find_continuation(const char *text)
{
    while ((text = strchr(text, '\\')) && text[1] != '\n')
        text++;
    return text;
}

// Joins lines that end with a backslash, and records the positions. The last line keeps its
// newline.
static void splice_lines(struct glspv_context *ctx, struct loaded_file *file, const char *text,
                         size_t length)
{
    GLSPV_LIST(const char *) splices = {};
    const char *next = find_continuation(text), *end = text + length;
    file->spliced = text;
    if (next) {
        char *out = alloc_text(ctx, length);
        file->spliced = out;
        for (; next; text = next + 2, next = find_continuation(text)) {
            out = (char *)memcpy(out, text, (size_t)(next - text)) + (next - text);
            GLSPV_PUSH(ctx, splices, out);
        }
        text -= text == end;
        out = (char *)memcpy(out, text, (size_t)(end - text)) + (end - text);
        terminate_text(out);
        end = out;
    }
    GLSPV_PUSH(ctx, splices, end + 1);
    file->splices = splices.items;
}

static void check_size(const struct glspv_pp *pp, const struct glspv_loc *loc, uint64_t length)
{
    if (length > pp->ctx->limits.source_bytes - pp->source_size)
        glspv_raise_error(pp->ctx, loc, "the source is larger than the limit of %u bytes",
                          pp->ctx->limits.source_bytes);
}

// `include_loc` is the location of the #include directive, or NULL.
static struct loaded_file *load_file(struct glspv_pp *pp, const char *name, const char *text,
                                     size_t length, const struct glspv_loc *include_loc)
{
    struct glspv_context *ctx = pp->ctx;
    struct glspv_file record = {.name = glspv_copy_string(ctx, name),
                                .included = include_loc != nullptr};
    record.included_at = include_loc ? *include_loc : (struct glspv_loc){};
    check_size(pp, include_loc ? include_loc : &(struct glspv_loc){record.name, 1, 1}, length);
    pp->source_size += length;
    struct loaded_file *file = GLSPV_NEW(ctx, struct loaded_file, 1);
    file->size = length;

    // Callers often include the null terminator in `length`.
    while (length && !text[length - 1])
        length--;
    check_encoding(ctx, record.name, text, length);
    size_t bom_length = starts_with(text, length, "\xef\xbb\xbf") ? 3 : 0;
    record.length = length - bom_length;
    char *normalized = copy_with_normalized_newlines(ctx, text + bom_length, &record.length);
    record.text = normalized;
    if (ctx->indexer)
        glspv_index_file(ctx, record.name, normalized, record.length, bom_length);

    bool unchanged = record.length >= file->size && memcmp(record.text, text, file->size) == 0;
    file->bytes = unchanged ? record.text : glspv_copy_bytes(ctx, text, file->size);
    file->index = ctx->files.count;
    GLSPV_PUSH(ctx, ctx->files, record);
    splice_lines(ctx, file, record.text, record.length);
    file->cached = glspv_pp_attach_cached_file(ctx, &record, file->spliced, file->splices);
    *glspv_map_get_or_insert_name(ctx, &pp->files, record.name) = file;
    return file;
}

uint32_t glspv_pp_add_region(struct glspv_pp *pp, struct glspv_region region)
{
    GLSPV_PUSH(pp->ctx, pp->out->regions, region);
    return pp->out->regions.count - 1;
}

static void enter_file(struct glspv_pp *pp, const struct loaded_file *file)
{
    struct glspv_region region = {.name = pp->ctx->files.items[file->index].name,
                                  .file = file->index};
    struct glspv_input_file *text = GLSPV_NEW(pp->ctx, struct glspv_input_file, 1);
    text->cursor = text->line_start = text->uncounted = file->spliced;
    text->splices = file->splices;
    text->cached = file->cached;
    text->line = 1;
    text->region = glspv_pp_add_region(pp, region);
    text->outer_condition_count = pp->conditions.count;
    text->includer = pp->input;
    pp->input = text;
}

void glspv_pp_open_file(struct glspv_pp *pp, const char *name, const char *text, size_t length)
{
    enter_file(pp, load_file(pp, name, text, length, nullptr));
}

void glspv_pp_count_text(struct glspv_pp *pp, const struct glspv_token *at)
{
    struct glspv_input_file *text = pp->input;
    if (text->depth)
        glspv_pp_count_tokens(pp, at, (size_t)(text->cursor - text->uncounted) / BYTES_PER_TOKEN);
    text->uncounted = text->cursor;
}

static const char *get_file_name(const struct glspv_pp *pp, const struct glspv_input_file *input)
{
    return pp->ctx->files.items[pp->out->regions.items[input->region].file].name;
}

void glspv_pp_handle_pragma_once(struct glspv_pp *pp)
{
    struct loaded_file *file = glspv_map_get_name(&pp->files, get_file_name(pp, pp->input));
    file->once = true;
}

// The state of resolving one #include.
struct inclusion {
    struct glspv_pp *pp;
    const struct glspv_token *loc_token;
    struct glspv_include_request request;
    struct glspv_include result;
    struct loaded_file *file;
};

static bool has_same_contents(const struct loaded_file *file, const char *text, size_t length)
{
    return file->size == length && memcmp(file->bytes, text, length) == 0;
}

static void load_include_result(void *argument)
{
    struct inclusion *inclusion = argument;
    struct glspv_pp *pp = inclusion->pp;
    struct glspv_include result = inclusion->result;
    const char *text = result.text ? result.text : "";
    size_t length = result.text && result.length ? result.length : strlen(text);
    if (!result.name)
        glspv_fail_at(pp->out, inclusion->loc_token, "cannot include '%s': %.*s",
                      inclusion->request.name, (int)length, text);

    // A file that is included again with the same contents is not copied again.
    struct glspv_loc loc = glspv_get_token_location(pp->out, inclusion->loc_token);
    inclusion->file = glspv_map_get_name(&pp->files, result.name);
    if (!inclusion->file || !has_same_contents(inclusion->file, text, length))
        inclusion->file = load_file(pp, result.name, text, length, &loc);
}

static void call_include_callback(struct inclusion *inclusion)
{
    struct glspv_context *ctx = inclusion->pp->ctx;
    const struct glspv_options *options = &ctx->options;
    inclusion->result = options->include(options->include_user, &inclusion->request);
    glspv_try_call(ctx, load_include_result, inclusion);
    if (options->release_include)
        options->release_include(options->include_user, &inclusion->result);
    if (!inclusion->file)
        glspv_abort_compilation(ctx, GLSPV_ERROR_SOURCE);
}

static bool is_robust(const struct glspv_pp *pp)
{
    return glspv_get_check_options(pp->ctx).robust;
}

static const char *get_main_source_name(const struct glspv_pp *pp)
{
    return pp->out->regions.items[0].name;
}

// Returns true if the file exists in the directory given by the first `length` bytes of
// `directory`.
static bool search_directory(struct inclusion *inclusion, const char *directory, size_t length)
{
    struct glspv_pp *pp = inclusion->pp;
    const char *name = inclusion->request.name;
    length = glspv_is_absolute_path(name) ? 0 : length;
    const char *slash = length > glspv_get_directory_length(directory) ? "/" : "";
    const char *path =
        glspv_format_string(pp->ctx, "%.*s%s%s", (int)length, directory, slash, name);
    inclusion->file = glspv_map_get_name(&pp->files, path);
    uint64_t expected = 0;
    if (inclusion->file || !glspv_get_file_size(path, &expected))
        return inclusion->file;
    // Treated as missing, so that the error does not reveal whether such a file exists.
    if (is_robust(pp) && !glspv_is_confined_include(pp->ctx, get_main_source_name(pp), path))
        return false;

    struct glspv_loc loc = glspv_get_token_location(pp->out, inclusion->loc_token);
    check_size(pp, &loc, expected);
    char *bytes = glspv_alloc(pp->ctx, (size_t)expected);
    ptrdiff_t size = glspv_read_file(path, bytes, (size_t)expected);
    if (size < 0)
        glspv_fail_at(pp->out, inclusion->loc_token, "cannot read '%s': %s", path, strerror(errno));
    inclusion->file = load_file(pp, path, bytes, (size_t)size, &loc);
    return true;
}

// Searches beside the includer, and with `search_include_stack` beside each of its own includers.
static bool search_includer_directories(struct inclusion *inclusion)
{
    const struct glspv_pp *pp = inclusion->pp;
    for (const struct glspv_input_file *input = pp->input; input; input = input->includer) {
        const char *name = get_file_name(pp, input);
        if (search_directory(inclusion, name, glspv_get_directory_length(name)))
            return true;
        if (!pp->ctx->options.search_include_stack)
            break;
    }
    return false;
}

static void search_include_directories(struct inclusion *inclusion)
{
    const struct glspv_options *options = &inclusion->pp->ctx->options;
    const struct glspv_include_request *request = &inclusion->request;
    if ((!request->angled || glspv_is_absolute_path(request->name)) &&
        search_includer_directories(inclusion))
        return;
    for (size_t i = 0; i < options->include_dir_count; i++)
        if (search_directory(inclusion, options->include_dirs[i], strlen(options->include_dirs[i])))
            return;
    glspv_fail_at(
        inclusion->pp->out, inclusion->loc_token, "'%s' file not found%s", request->name,
        is_robust(inclusion->pp)
            ? " inside the source's directory or an include directory, as --robust requires"
            : "");
}

void glspv_pp_handle_include(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    struct glspv_context *ctx = pp->ctx;
    struct inclusion inclusion = {.pp = pp, .loc_token = loc_token};
    struct glspv_include_request *request = &inclusion.request;
    char opening = glspv_pp_lex_file_name(pp, &request->name);
    if (!opening || !*request->name)
        glspv_fail_at(pp->out, loc_token, "expected \"FILE\" or <FILE> after #include");
    glspv_pp_expect_end_of_line(pp, loc_token);
    request->includer = get_file_name(pp, pp->input);
    request->angled = opening == '<';
    request->depth = pp->input->depth + 1;
    if (request->depth > ctx->limits.include_depth)
        glspv_fail_at(pp->out, loc_token, "#include is nested deeper than the limit of %u",
                      ctx->limits.include_depth);

    if (ctx->options.include)
        call_include_callback(&inclusion);
    else if (ctx->options.read_includes)
        search_include_directories(&inclusion);
    else
        glspv_fail_at(pp->out, loc_token,
                      "cannot include '%s': the options provide no way to read files",
                      request->name);

    struct loaded_file *file = inclusion.file;
    size_t compared_bytes = ctx->options.include ? file->size : 0;
    glspv_pp_count_text(pp, loc_token);
    glspv_pp_count_tokens(pp, loc_token,
                          TOKENS_PER_INCLUDE + compared_bytes / COMPARED_BYTES_PER_TOKEN);
    if (file->once)
        return;
    enter_file(pp, file);
    pp->input->depth = (uint32_t)request->depth;
    pp->input->is_repeated = file->was_included;
    file->was_included = true;
    glspv_pp_record_file_change(pp, loc_token, 1);
}
