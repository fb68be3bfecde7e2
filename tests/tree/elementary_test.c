// Compares glspv's portable math functions with the C library's, on special values and on floats of
// all magnitudes.
#include "support/portable_math.h"

#include <check.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLE_COUNT = 20000 };

static const float specials[] = {0,  -0.0F, 1,  -1,   0.5F,    -0.5F,   2,        -2,        3,  -3,
                                 65, -65,   66, 4097, FLT_MAX, FLT_MIN, INFINITY, -INFINITY, NAN};
enum { SPECIAL_COUNT = sizeof specials / sizeof *specials };

static uint64_t generate_random_bits(void)
{
    static uint64_t state = 1;
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

// Half of the values are near 1, and the rest have any magnitude.
static float generate_random_float(void)
{
    uint32_t bits = (uint32_t)generate_random_bits();
    float value;
    if (generate_random_bits() & 1)
        bits = (bits & 0x87ffffff) + 0x3c000000;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool is_same_value(double portable, double reference)
{
    return isnan(reference) ? isnan(portable)
                            : portable == reference && !signbit(portable) == !signbit(reference);
}

#define ENTRY(name) {#name, glspv_##name, name}
static const struct {
    const char *name;
    double (*portable)(double), (*reference)(double);
} unary[] = {ENTRY(sin),  ENTRY(cos),  ENTRY(tan),  ENTRY(asin),  ENTRY(acos),  ENTRY(atan),
             ENTRY(sinh), ENTRY(cosh), ENTRY(tanh), ENTRY(asinh), ENTRY(acosh), ENTRY(atanh),
             ENTRY(exp),  ENTRY(exp2), ENTRY(log),  ENTRY(log2)};

START_TEST(unary_functions_match_libm)
{
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        float x = i < SPECIAL_COUNT ? specials[i] : generate_random_float();
        if (!is_same_value((float)unary[_i].portable(x), (float)unary[_i].reference(x)))
            ck_abort_msg("%s(%a) returns %a", unary[_i].name, x, unary[_i].portable(x));
    }
}
END_TEST

START_TEST(binary_functions_match_libm)
{
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        bool special = i < SPECIAL_COUNT * SPECIAL_COUNT;
        float x = special ? specials[i / SPECIAL_COUNT] : generate_random_float();
        float y = special ? specials[i % SPECIAL_COUNT] : generate_random_float();
        if (!is_same_value((float)glspv_pow(x, y), (float)pow((double)x, y)))
            ck_abort_msg("pow(%a, %a) returns %a", x, y, glspv_pow(x, y));
        if (!is_same_value((float)glspv_atan2(x, y), (float)atan2((double)x, y)))
            ck_abort_msg("atan2(%a, %a) returns %a", x, y, glspv_atan2(x, y));
    }
}
END_TEST

// With few mantissa bits set, sums often fall on or next to a rounding tie.
static double generate_random_double(int exponents)
{
    uint64_t bits = generate_random_bits();
    for (uint64_t thinning = generate_random_bits() % 6; thinning; thinning--)
        bits &= generate_random_bits();
    double value = ldexp(1 + ldexp((double)(bits >> 12), -52),
                         (int)(generate_random_bits() % exponents) - exponents / 2);
    return bits & 1 ? -value : value;
}

START_TEST(fma_rounds_once)
{
    for (int i = 0; i < 10 * SAMPLE_COUNT; i++) {
        double x = generate_random_double(400), y = generate_random_double(400);
        double z = i % 4 ? ldexp(generate_random_double(260), ilogb(x * y)) : -x * y;
        if (i < SPECIAL_COUNT * SPECIAL_COUNT * SPECIAL_COUNT)
            x = specials[i % SPECIAL_COUNT], y = specials[i / SPECIAL_COUNT % SPECIAL_COUNT],
            z = specials[i / SPECIAL_COUNT / SPECIAL_COUNT];
        if (!is_same_value(glspv_fma(x, y, z), fma(x, y, z)))
            ck_abort_msg("fma(%a, %a, %a) returns %a", x, y, z, glspv_fma(x, y, z));
    }
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("elementary");
    TCase *tests = tcase_create("elementary");
    tcase_set_timeout(tests, 0);
    tcase_add_loop_test(tests, unary_functions_match_libm, 0, sizeof unary / sizeof *unary);
    tcase_add_test(tests, binary_functions_match_libm);
    tcase_add_test(tests, fma_rounds_once);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
