// Storage, atomic counter and transform feedback buffers: making, filling and probing them.
#include "context.h"

#include <math.h>
#include <string.h>

enum { MAX_BUFFER_SIZE = 1 << 24, WORD_SIZE = 4 };

enum word_type { WORD_INT, WORD_UINT, WORD_FLOAT };

static enum word_type scan_word_type(const char **line)
{
    static const char *const names[] = {"int", "uint", "float"};
    return (enum word_type)SCAN_NAME(line, names);
}

static union word scan_value(const char **line, enum word_type type)
{
    if (type == WORD_FLOAT)
        return (union word){.real = scan_float(line)};
    return (union word){.integer = (uint32_t)scan_integer(line)};
}

static double convert_to_double(union word word, enum word_type type)
{
    if (type == WORD_FLOAT)
        return word.real;
    return type == WORD_INT ? (double)(int32_t)word.integer : (double)word.integer;
}

// Parses an offset in units of `scale` bytes, and returns that address in `buffer`.
static void *scan_address(const char **line, const struct buffer *buffer, size_t scale)
{
    size_t offset = scan_index(line, MAX_BUFFER_SIZE) * scale;
    if (offset + WORD_SIZE > buffer->size)
        fail_test("offset %zu is outside the buffer", offset);
    return buffer->bytes + offset;
}

// Checks a word against "OPERATOR VALUE". As in piglit, the value is the left operand.
static void compare_word(const char **line, const void *address, enum word_type type)
{
    static const struct comparison {
        const char *name;
        bool less, equal, greater;
    } comparisons[] = {
        {"==", false, true, false}, {"!=", true, false, true}, {"<", true, false, false},
        {"<=", true, true, false},  {">", false, false, true}, {">=", false, true, true},
    };
    const struct comparison *comparison = SCAN_TABLE_ENTRY(line, comparisons);
    union word word;
    memcpy(&word, address, WORD_SIZE);
    double value = convert_to_double(scan_value(line, type), type),
           observed = convert_to_double(word, type);
    if (!(comparison->less && value < observed) && !(comparison->equal && value == observed) &&
        !(comparison->greater && value > observed))
        fail_test("expected %.10g %s %.10g, which the buffer contains", value, comparison->name,
                  observed);
}

// ssbo BINDING SIZE
// ssbo BINDING subdata TYPE OFFSET VALUE
void configure_storage_buffer(struct context *gl, const char **line)
{
    struct buffer *buffer = &gl->storage_buffers[scan_index(line, MAX_BINDINGS)];
    if (!accept_tokens(line, "subdata")) {
        *buffer = create_buffer(scan_index(line, MAX_BUFFER_SIZE));
        return;
    }
    enum word_type type = scan_word_type(line);
    void *address = scan_address(line, buffer, 1);
    union word word = scan_value(line, type);
    memcpy(address, &word, WORD_SIZE);
}

// probe ssbo TYPE BINDING OFFSET OPERATOR VALUE
void probe_storage(struct context *gl, const char **line)
{
    enum word_type type = scan_word_type(line);
    const struct buffer *buffer = &gl->storage_buffers[scan_index(line, MAX_BINDINGS)];
    compare_word(line, scan_address(line, buffer, 1), type);
}

static struct buffer scan_counters(const char **line)
{
    return create_buffer((size_t)scan_index(line, MAX_BUFFER_SIZE) * WORD_SIZE);
}

// atomic counter buffer BINDING COUNT
void create_counter_buffer(struct context *gl, const char **line)
{
    uint32_t binding = scan_index(line, MAX_BINDINGS);
    gl->counter_buffers[binding] = scan_counters(line);
}

// atomic counters COUNT
void create_default_counter_buffer(struct context *gl, const char **line)
{
    gl->counter_buffers[0] = scan_counters(line);
}

// probe atomic counter buffer BINDING OFFSET OPERATOR VALUE
void probe_counter(struct context *gl, const char **line)
{
    const struct buffer *buffer = &gl->counter_buffers[scan_index(line, MAX_BINDINGS)];
    compare_word(line, scan_address(line, buffer, 1), WORD_UINT);
}

// probe atomic counter INDEX OPERATOR VALUE
void probe_default_counter(struct context *gl, const char **line)
{
    compare_word(line, scan_address(line, &gl->counter_buffers[0], WORD_SIZE), WORD_UINT);
}

// xfb buffer object BINDING SIZE
void create_feedback_buffer(struct context *gl, const char **line)
{
    uint32_t binding = scan_index(line, MAX_FEEDBACK_BUFFERS);
    gl->feedback_buffers[binding] = create_buffer(scan_index(line, MAX_BUFFER_SIZE));
}

// probe xfb buffer float BINDING INDEX VALUE
void probe_feedback(struct context *gl, const char **line)
{
    const struct buffer *buffer = &gl->feedback_buffers[scan_index(line, MAX_FEEDBACK_BUFFERS)];
    float observed;
    memcpy(&observed, scan_address(line, buffer, WORD_SIZE), WORD_SIZE);
    float expected = scan_float(line);
    if (!(fabsf(observed - expected) < gl->tolerance[0]))
        fail_test("expected %g, observed %g", expected, observed);
}
