// Each function reduces its argument to a short range around zero, and sums a Taylor series there.
#include "support/portable_math.h"

#include <math.h>
#include <stdint.h>

static const double pi = 3.14159265358979323846, ln2 = 0.69314718055994530942;

// Returns x + x^3/3 + x^5/5 + ..., for |x| < 0.2: atan(x) if `sign` is -1, and atanh(x) if it is 1.
static double sum_odd_series(double x, double sign)
{
    double sum = 0;
    for (int n = 27; n > 0; n -= 2)
        sum = 1.0 / n + sign * x * x * sum;
    return x * sum;
}

// e^x - 1, for |x| <= 0.5.
static double sum_exp_series(double x)
{
    double sum = 1;
    for (int n = 17; n > 1; n--)
        sum = 1 + x / n * sum;
    return x * sum;
}

double glspv_exp2(double x)
{
    if (isnan(x) || fabs(x) > 2000)
        return x < 0 ? 0 : x + INFINITY;
    double integer_part = rint(x);
    return ldexp(1 + sum_exp_series((x - integer_part) * ln2), (int)integer_part);
}

double glspv_exp(double x)
{
    return glspv_exp2(x / ln2);
}

static double compute_expm1(double x)
{
    return fabs(x) <= 0.5 ? sum_exp_series(x) : glspv_exp(x) - 1;
}

double glspv_log2(double x)
{
    if (!(x > 0) || isinf(x))
        return x == 0 ? -INFINITY : x < 0 ? NAN : x;
    int exponent;
    double fraction = frexp(x, &exponent);
    if (fraction < 0.7)
        fraction *= 2, exponent--;
    return exponent + 2 * sum_odd_series((fraction - 1) / (fraction + 1), 1) / ln2;
}

double glspv_log(double x)
{
    return glspv_log2(x) * ln2;
}

static double compute_log1p(double x)
{
    return fabs(x) < 0.25 ? 2 * sum_odd_series(x / (2 + x), 1) : glspv_log(1 + x);
}

double glspv_pow(double x, double y)
{
    bool is_integer = rint(y) == y;
    if (is_integer &&
        fabs(y) <= 64) { // exact wherever the result is a float, or halfway between two
        double product = 1;
        for (int i = 0; i < fabs(y); i++)
            product *= x;
        return y < 0 ? 1 / product : product;
    }
    if (x < 0 && isfinite(x) && !is_integer)
        return NAN;
    double magnitude = fabs(x) == 1 ? 1 : glspv_exp2(y * glspv_log2(fabs(x)));
    return is_integer && rint(y / 2) != y / 2 ? copysign(magnitude, x) : magnitude;
}

// Returns `x` minus an integer multiple of pi/2, and adds that integer, modulo 4, to `*quadrant`.
// The product of a float and 24 bits of 2/pi is exact, and so is its reduction modulo 4.
static double reduce_angle(double x, unsigned *quadrant)
{
    static const uint32_t two_over_pi[] = {0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd,
                                           0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb};
    if (fabs(x) <= pi / 4)
        return x;
    double residual = 0;
    for (int i = 0; i < (int)(sizeof two_over_pi / sizeof *two_over_pi); i++) {
        double term = ldexp(x * two_over_pi[i], -24 * (i + 1));
        residual += term - 4 * rint(term / 4);
        *quadrant += (unsigned)(int)rint(residual);
        residual -= rint(residual);
    }
    return residual * (pi / 2);
}

// Returns sin(x + quadrant * pi/2).
static double compute_shifted_sine(double x, unsigned quadrant)
{
    if (!isfinite(x))
        return NAN;
    x = reduce_angle(x, &quadrant);
    bool cosine = quadrant % 2;
    double sum = 1;
    for (int n = 21 - cosine; n > 1; n -= 2)
        sum = 1 - x * x / (n * (n - 1)) * sum;
    sum *= cosine ? 1 : x;
    return quadrant % 4 < 2 ? sum : -sum;
}

double glspv_sin(double x)
{
    return compute_shifted_sine(x, 0);
}

double glspv_cos(double x)
{
    return compute_shifted_sine(x, 1);
}

double glspv_tan(double x)
{
    return glspv_sin(x) / glspv_cos(x);
}

static double compute_half_angle_tangent(double tangent)
{
    return tangent / (1 + sqrt(1 + tangent * tangent));
}

double glspv_atan(double x)
{
    if (fabs(x) > 1)
        return copysign(pi / 2, x) - glspv_atan(1 / x);
    return 4 * sum_odd_series(compute_half_angle_tangent(compute_half_angle_tangent(x)), -1);
}

double glspv_atan2(double y, double x)
{
    double slope = y == 0 && x == 0 ? 0 : isinf(y) && isinf(x) ? 1 : fabs(y / x);
    return copysign(signbit(x) ? pi - glspv_atan(slope) : glspv_atan(slope), y);
}

double glspv_asin(double x)
{
    return glspv_atan2(x, sqrt((1 - x) * (1 + x)));
}

double glspv_acos(double x)
{
    return glspv_atan2(sqrt((1 - x) * (1 + x)), x);
}

double glspv_sinh(double x)
{
    return copysign((compute_expm1(x) - compute_expm1(-x)) / 2, x);
}

double glspv_cosh(double x)
{
    return (glspv_exp(x) + glspv_exp(-x)) / 2;
}

double glspv_tanh(double x)
{
    double decay = compute_expm1(-2 * fabs(x));
    return copysign(decay / (decay + 2), x);
}

double glspv_asinh(double x)
{
    return isinf(x) ? x : copysign(compute_log1p(fabs(x) + x * compute_half_angle_tangent(x)), x);
}

double glspv_acosh(double x)
{
    return x < 1 ? NAN : compute_log1p(x - 1 + sqrt((x - 1) * (x + 1)));
}

double glspv_atanh(double x)
{
    return (compute_log1p(x) - compute_log1p(-x)) / 2;
}

// A rounded result and its rounding error.
struct double_double {
    double value, error;
};

static struct double_double add_exactly(double x, double y)
{
    double sum = x + y, part = sum - x;
    return (struct double_double){sum, (x - (sum - part)) + (y - part)};
}

static double get_high_bits(double x)
{
    double scaled = x * (0x1p27 + 1);
    return scaled - (scaled - x);
}

static struct double_double multiply_exactly(double x, double y)
{
    double a = get_high_bits(x), b = x - a, c = get_high_bits(y), d = y - c;
    return (struct double_double){x * y, a * c - x * y + a * d + b * c + b * d};
}

// The low-order terms are added with round-to-odd, which prevents a false tie in the final
// addition.
double glspv_fma(double x, double y, double z)
{
    if (!isfinite(x) || !isfinite(y) || x == 0 || y == 0)
        return x * y + z;
    if (!isfinite(z) || z == 0)
        return z == 0 ? x * y : z;
    int x_exponent, y_exponent, z_exponent, unused;
    struct double_double product = multiply_exactly(frexp(x, &x_exponent), frexp(y, &y_exponent));
    double fraction = frexp(z, &z_exponent);
    int exponent_difference = z_exponent - x_exponent - y_exponent;
    if (exponent_difference > 60)
        return z;
    struct double_double sum = add_exactly(
        product.value, ldexp(fraction, exponent_difference < -200 ? -200 : exponent_difference));
    struct double_double residual = add_exactly(sum.error, product.error);
    if (residual.error != 0 && (int64_t)ldexp(frexp(residual.value, &unused), 53) % 2 == 0)
        residual.value = nextafter(residual.value, copysign(INFINITY, residual.error));
    return ldexp(sum.value + residual.value, x_exponent + y_exponent);
}
