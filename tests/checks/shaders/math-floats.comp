// options: math
// faulty: io[0]=2
// fixed: io[0]=16
#version 450
#include "scene.glsl"
void main()
{
    vec2 roots = sqrt(vec2(4, PICK(-1, 1))); // error: sqrt of (4, -1), which is negative, in invocation (0, 0, 0)
    float sum = roots.x + roots.y;
    sum += pow(PICK(-2, 2), 2.0); // error: pow is undefined for base -2 and exponent 2, in invocation (0, 0, 0)
    sum += log(float(PICK(0, 1))); // error: log of 0, which is not positive, in invocation (0, 0, 0)
    sum += log2(float(PICK(-3, 2))); // error: log2 of -3, which is not positive, in invocation (0, 0, 0)
    sum += inversesqrt(float(PICK(0, 1))); // error: inversesqrt of 0, which is not positive, in invocation (0, 0, 0)
    sum += asin(PICK(1.5, 0.0)); // error: asin of 1.5, which is outside [-1, 1], in invocation (0, 0, 0)
    sum += acos(PICK(-1.5, 1.0)); // error: acos of -1.5, which is outside [-1, 1], in invocation (0, 0, 0)
    sum += acosh(PICK(0.5, 1.0)); // error: acosh of 0.5, which is below 1, in invocation (0, 0, 0)
    sum += atanh(PICK(1.0, 0.0)); // error: atanh of 1, which is outside (-1, 1), in invocation (0, 0, 0)
    sum += atan(0.0, PICK(0.0, 1.0)); // error: atan of 0 and 0, which are both zero, in invocation (0, 0, 0)
    sum += clamp(5.0, PICK(6.0, 4.0), 4.0); // error: clamp's minimum 6 is above its maximum 4, in invocation (0, 0, 0)
    sum += smoothstep(PICK(1.0, 0.0), 1.0, 2.0); // error: smoothstep's edge 1 is not below its edge 1, in invocation (0, 0, 0)
    sum += normalize(vec2(0, PICK(0, 3))).y; // error: normalize of (0, 0), which has no direction, in invocation (0, 0, 0)
    sum += float(sqrt(double(PICK(-0.25, 1.0)))); // error: sqrt of -0.25, which is negative, in invocation (0, 0, 0)
    // What the source skips is not checked.
    sum += zero > 0 ? clamp(sum, 1.0, float(zero)) : 0.0;
    io[0] = uint(round(sum));
}
