#version 450
// A user's overloads of a built-in function, and prototypes.
layout(location = 0) in vec4 x;
layout(location = 0) out vec4 y;
struct Range { float low, high; };
vec4 clamp(vec4 value, Range range);
float total(float a) { return a; }
float total(vec2 a) { return total(a.x) + total(a.y); }
float total(vec4 a) { return total(a.xy) + total(a.zw); }
void main() { y = clamp(x, Range(0.0, total(x))); }
vec4 clamp(vec4 value, Range range) { return clamp(value, range.low, range.high); }
