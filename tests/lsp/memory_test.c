// Checks that the server's live allocations don't grow over 10,000 edits. The linker wraps the
// allocator, and the input stream samples the counts between messages.
#define _GNU_SOURCE
#include "lsp/lsp.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { EDIT_COUNT = 10000, EDITS_PER_CYCLE = 20, WARM_UP_CYCLES = 5 };
enum { MAX_BYTE_DIFFERENCE = 8192 }; // the allocator may round a request up differently each time

static struct usage {
    long long block_count, byte_count;
} usage, warm_usage, final_usage;

static void *count_block(void *block, int sign)
{
    usage.block_count += block ? sign : 0;
    usage.byte_count += sign * (long long)malloc_usable_size(block);
    return block;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
void __real_free(void *block), __wrap_free(void *block);

void *__wrap_malloc(size_t size)
{
    return count_block(__real_malloc(size), 1);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return count_block(__real_calloc(count, size), 1);
}

void *__wrap_realloc(void *block, size_t size)
{
    return count_block(__real_realloc(count_block(block, -1), size), 1);
}

void __wrap_free(void *block)
{
    __real_free(count_block(block, -1));
}
// NOLINTEND(bugprone-reserved-identifier)

#define DOCUMENT "\"textDocument\":{\"uri\":\"untitled:a.frag\""

static const char typed_text[] = "c.x = min(c.y, nope)";
static_assert(sizeof typed_text == EDITS_PER_CYCLE + 1);

static const char *const requests[] = {"hover",  "completion",    "definition",     "references",
                                       "rename", "signatureHelp", "documentSymbol", "unknown"};

static size_t append_message(char *buffer, const char *body)
{
    return (size_t)sprintf(buffer, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
}

// Each cycle types a statement by characters; its first edit replaces the previous statement.
static size_t append_edit(char *buffer, int index)
{
    char body[512];
    int column = index % EDITS_PER_CYCLE;
    sprintf(
        body,
        "{\"method\":\"textDocument/didChange\",\"params\":{" DOCUMENT "},\"contentChanges\":[{"
        "\"range\":{\"start\":{\"line\":3,\"character\":%d},\"end\":{\"line\":3,\"character\":99}},"
        "\"text\":\"%c\"}]}}",
        column, typed_text[column]);
    size_t size = append_message(buffer, body);
    if (column != 10)
        return size;
    sprintf(body,
            "{\"id\":%d,\"method\":\"textDocument/%s\",\"params\":{" DOCUMENT "},"
            "\"position\":{\"line\":3,\"character\":%d},\"newName\":\"d\"}}",
            index, requests[index / EDITS_PER_CYCLE % 8], index % 3 ? 0 : 11);
    size += append_message(buffer + size, body);
    return size + append_message(buffer + size, "{malformed");
}

static ssize_t read_input(void *cookie, char *buffer, [[maybe_unused]] size_t capacity)
{
    int index = (*(int *)cookie)++;
    if (index < 0) {
        size_t size = append_message(buffer, "{\"id\":0,\"method\":\"initialize\",\"params\":{}}");
        return (ssize_t)(size +
                         append_message(buffer + size,
                                        "{\"method\":\"textDocument/didOpen\",\"params\":{" DOCUMENT
                                        ",\"text\":\"#version 450\\nlayout(location = 0) out "
                                        "vec4 c;\\nvoid main() {\\n\\n;}\"}}}"));
    }
    if (index == WARM_UP_CYCLES * EDITS_PER_CYCLE)
        warm_usage = usage;
    if (index < EDIT_COUNT)
        return (ssize_t)append_edit(buffer, index);
    final_usage = usage;
    return 0;
}

static ssize_t count_publications(void *cookie, const char *buffer, size_t size)
{
    static const char method[] = "publishDiagnostics";
    *(int *)cookie += memmem(buffer, size, method, strlen(method)) != nullptr;
    return (ssize_t)size;
}

static const char *parse_flags([[maybe_unused]] char **arguments, struct glspv_options *options)
{
    static const char *const flags[] = {"all"};
    *options = (struct glspv_options){
        .size = sizeof *options, .warning_flags = flags, .warning_flag_count = 1};
    return nullptr;
}

int main(void)
{
    int edit_index = -1, publication_count = 0;
    FILE *input = fopencookie(&edit_index, "r", (cookie_io_functions_t){.read = read_input});
    FILE *output =
        fopencookie(&publication_count, "w", (cookie_io_functions_t){.write = count_publications});
    lsp_run_server(input, output, parse_flags);
    fclose(input);
    fclose(output);
    printf("%d publications; live blocks %lld, then %lld, and %lld at exit; live bytes %lld, then "
           "%lld\n",
           publication_count, warm_usage.block_count, final_usage.block_count, usage.block_count,
           warm_usage.byte_count, final_usage.byte_count);
    bool is_flat = warm_usage.block_count > 0 &&
                   final_usage.block_count == warm_usage.block_count &&
                   final_usage.byte_count <= warm_usage.byte_count + MAX_BYTE_DIFFERENCE;
    return is_flat && !usage.block_count && publication_count == EDIT_COUNT + 1 ? EXIT_SUCCESS
                                                                                : EXIT_FAILURE;
}
