#version 310 es
// parameters keep their precision, by pointer and by value
// has: OpDecorate %by_pointer RelaxedPrecision
// has: OpDecorate %by_value RelaxedPrecision
// lacks: OpDecorate %full RelaxedPrecision
precision mediump float;
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 color;
float combine(float by_pointer, const float by_value, highp float full) { return by_pointer * by_value + full; }
void main() { color = vec4(combine(v.x, v.y, v.z)); }
