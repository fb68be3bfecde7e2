// Compares emulated doubles with the host's, bit for bit, on every pair of edge cases and on seeded
// operands.
#include "gpu.h"

#include <glspv/glspv.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { GROUP_SIZE = 64, PAIR_COUNT = 1 << 16, MAX_REPORT_COUNT = 20 };

static uint64_t get_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static double make_double(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double make_float(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double get_exponent(double x)
{
    int exponent;
    frexp(x, &exponent);
    return isfinite(x) ? exponent : 0;
}

// Each operation in GLSL, and in C. `bits` is the encoding of `a`, and `word` the low word of `b`.
// clang-format off
#define OPERATIONS(X) \
    X(a + b, a + b) \
    X(a - b, a - b) \
    X(a * b, a * b) \
    X(a / b, a / b) \
    X(-a, -a) \
    X(sqrt(a), sqrt(a)) \
    X(abs(a), fabs(a)) \
    X(isnan(a) ? 0.0 : sign(a), (a > 0) - (a < 0)) \
    X(floor(a), floor(a)) \
    X(ceil(a), ceil(a)) \
    X(trunc(a), trunc(a)) \
    X(roundEven(a), nearbyint(a)) \
    X(fract(a), a - floor(a)) \
    X(modf(a, whole), modf(a, &(double){})) \
    X(frexp(a, exponent), frexp(a, &(int){})) \
    X(exponent, get_exponent(a)) \
    X(ldexp(a, int(word % 4400u) - 2200), ldexp(a, (int)(word % 4400) - 2200)) \
    X(min(a, b), b < a || isnan(a) ? b : a) \
    X(max(a, b), a < b || isnan(a) ? b : a) \
    X(a == b, a == b) \
    X(a != b, a != b) \
    X(a < b, a < b) \
    X(a <= b, a <= b) \
    X(a > b, a > b) \
    X(a >= b, a >= b) \
    X(isnan(a), isnan(a) != 0) \
    X(isinf(a), isinf(a) != 0) \
    X(bool(a), a != 0) \
    X(float(a), (float)a) \
    X(uintBitsToFloat(word), make_float(word)) \
    X(word, word) \
    X(int(word), (int32_t)word) \
    X(doubleBitsToUint64(a), (double)bits) \
    X(doubleBitsToInt64(a), (double)(int64_t)bits) \
    X(abs(a) < 2147483648.0 ? int(a) : 0, fabs(a) < 0x1p31 ? (int32_t)a : 0) \
    X(a >= 0.0 && a < 4294967296.0 ? uint(a) : 0u, a >= 0 && a < 0x1p32 ? (uint32_t)a : 0) \
    X(abs(a) < 9e18 ? int64_t(a) : 0l, fabs(a) < 9e18F ? (double)(int64_t)a : 0) \
    X(a >= 0.0 && a < 1.8e19 ? uint64_t(a) : 0ul, a >= 0 && a < 1.8e19F ? (double)(uint64_t)a : 0)

#define NAME(glsl, c) #glsl,
#define STORE(glsl, c) "results[next++] = double(" #glsl ");\n"
#define EXPECTED_VALUE(glsl, c) (double)(c),

static const char *const operation_names[] = {OPERATIONS(NAME)};

static const char shader_text[] =
    "#version 460\n"
    "#extension GL_ARB_gpu_shader_int64 : require\n"
    "layout(local_size_x = 64) in;\n"
    "layout(std430) buffer Data { dvec2 pairs[65536]; double results[]; };\n"
    "void main() {\n"
    "double a = pairs[gl_GlobalInvocationID.x].x, b = pairs[gl_GlobalInvocationID.x].y, whole;\n"
    "uint word = unpackDouble2x32(b).x, next = gl_GlobalInvocationID.x * OPERATION_COUNT;\n"
    "int exponent;\n"
    OPERATIONS(STORE)
    "}\n";

// Each also occurs with either sign, and with its two neighbors.
static const double edge_cases[] = {
    0, 0x1p-1073, 0x1p-1023, 0x1p-1022, 0x1p-537, 0x1p-150, 0x1.8p-149, 0x1p-126, 0x1p-53, 0.1, 0.5,
    1, 0x1.000001p0, 0x1.000003p0, 1.5, 2, 2.5, 3, 10, 0x1p20, 0x1p31, 0x1p32, 0x1.0000000000003p51,
    0x1p52, 0x1p53, 0x1p63, 0x1.ffffffp127, 0x1p512, 0x1p1023, INFINITY, NAN,
};
// clang-format on

enum { OPERATION_COUNT = COUNT(operation_names), EDGE_COUNT = 6 * COUNT(edge_cases) };

struct data {
    double pairs[PAIR_COUNT][2];
    double results[PAIR_COUNT][OPERATION_COUNT];
};

static double get_edge_case(size_t index)
{
    return make_double((get_bits(edge_cases[index / 6]) + index % 3 - 1) ^ (uint64_t)(index / 3 % 2)
                                                                               << 63);
}

// SplitMix64.
static uint64_t generate_bits(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

// Exponents near `exponent` give cancellation, and runs of equal bits give ties and long carries.
static double generate_operand(uint64_t *state, uint64_t exponent)
{
    uint64_t bits = generate_bits(state), shape = generate_bits(state);
    uint64_t run = (UINT64_C(1) << shape % 53) - 1;
    if (shape >> 8 & 1)
        bits = shape >> 9 & 1 ? bits | run : bits & ~run;
    if (shape >> 10 & 3)
        bits = (bits & ~(UINT64_C(0x7ff) << 52)) |
               ((exponent + (shape >> 16) % (shape >> 12 & 1 ? 3 : 64)) & 0x7ff) << 52;
    return make_double(bits);
}

static void generate_pairs(struct data *data, uint64_t seed)
{
    for (size_t i = 0; i < PAIR_COUNT; i++) {
        uint64_t exponents[] = {0, 860, 1000, 1023, generate_bits(&seed)};
        bool is_edge = i / EDGE_COUNT < EDGE_COUNT;
        for (size_t k = 0; k < 2; k++)
            data->pairs[i][k] = is_edge ? get_edge_case(k ? i % EDGE_COUNT : i / EDGE_COUNT)
                                        : generate_operand(&seed, exponents[i % COUNT(exponents)]);
    }
}

// Any NaN matches any other.
static size_t count_mismatches(const struct data *data)
{
    size_t mismatch_count = 0;
    for (size_t i = 0; i < PAIR_COUNT; i++) {
        double a = data->pairs[i][0], b = data->pairs[i][1];
        uint64_t bits = get_bits(a);
        uint32_t word = (uint32_t)get_bits(b);
        const double expected[] = {OPERATIONS(EXPECTED_VALUE)};
        for (size_t k = 0; k < OPERATION_COUNT; k++) {
            double actual = data->results[i][k];
            if (get_bits(actual) == get_bits(expected[k]) || (isnan(actual) && isnan(expected[k])))
                continue;
            if (mismatch_count++ < MAX_REPORT_COUNT)
                printf("%s with a = %a, b = %a: expected %a, got %a\n", operation_names[k], a, b,
                       expected[k], actual);
        }
    }
    return mismatch_count;
}

static struct glspv_result *compile_shader(void)
{
    char operation_count[16];
    snprintf(operation_count, sizeof operation_count, "%du", OPERATION_COUNT);
    struct glspv_device device = {
        .size = sizeof device, .features = (const char *[]){"shaderInt64"}, .feature_count = 1};
    struct glspv_options options = {
        .size = sizeof options,
        .dialect = GLSPV_DIALECT_GL,
        .target = GLSPV_TARGET_VULKAN_1_1,
        .macros = &(struct glspv_macro){"OPERATION_COUNT", operation_count},
        .macro_count = 1,
        .device = &device,
    };
    return glspv_compile(&(struct glspv_source){.name = "doubles.comp", .text = shader_text},
                         &options);
}

// The optional argument is the count of seeds.
int main(int argc, char **argv)
{
    uint64_t seed_count = argc > 1 ? strtoull(argv[1], nullptr, 10) : 4;
    struct glspv_result *result = compile_shader();
    if (result->status != GLSPV_OK) {
        fputs(result->log, stderr);
        glspv_result_free(result);
        return EXIT_FAILURE;
    }
    struct gpu *gpu = gpu_open_device();
    struct gpu_buffer *buffer = gpu_create_buffer(gpu, sizeof(struct data));
    struct gpu_program program = {
        .compute = {result->modules[0]->words, result->modules[0]->word_count},
        .descriptors =
            &(struct gpu_descriptor){.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .buffer = buffer},
        .descriptor_count = 1,
    };
    struct gpu_pipeline *pipeline = gpu_create_pipeline(gpu, &program);
    size_t mismatch_count = 0;
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        generate_pairs(buffer->data, seed);
        gpu_dispatch_compute(pipeline, PAIR_COUNT / GROUP_SIZE, 1, 1);
        mismatch_count += count_mismatches(buffer->data);
    }
    printf("%" PRIu64 " results, %zu mismatches\n", seed_count * PAIR_COUNT * OPERATION_COUNT,
           mismatch_count);
    gpu_close_device(gpu);
    glspv_result_free(result);
    return mismatch_count || !seed_count ? EXIT_FAILURE : EXIT_SUCCESS;
}
