// Math functions whose low-order result bits differ between C libraries. They use only operations
// that IEEE 754 defines exactly, so that constants fold to the same bytes on every platform.
#ifndef GLSPV_SUPPORT_PORTABLE_MATH_H
#define GLSPV_SUPPORT_PORTABLE_MATH_H

// Equivalents of <math.h>. Arguments must be representable as floats, as in GLSL. Results are
// accurate to about 45 bits.
double glspv_sin(double x);
double glspv_cos(double x);
double glspv_tan(double x);
double glspv_asin(double x);
double glspv_acos(double x);
double glspv_atan(double x);
double glspv_atan2(double y, double x);
double glspv_sinh(double x);
double glspv_cosh(double x);
double glspv_tanh(double x);
double glspv_asinh(double x);
double glspv_acosh(double x);
double glspv_atanh(double x);
double glspv_exp(double x);
double glspv_exp2(double x);
double glspv_log(double x);
double glspv_log2(double x);
double glspv_pow(double x, double y);

// Returns `x * y + z` for any doubles, rounded once unless the result is subnormal.
double glspv_fma(double x, double y, double z);

#endif
