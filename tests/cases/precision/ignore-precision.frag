#version 310 es
// no variable, member, parameter, result or operation keeps its precision
// flags: --gl
// variant: --gl-ignore-precision
// lacks: RelaxedPrecision
// variant: -O0
// has: RelaxedPrecision
precision mediump float;
struct Inner { lowp vec2 offset; };
struct Outer { Inner inner[2]; mediump int count; };
layout(std140) uniform Block { Outer outer; float scale; };
uniform lowp sampler2D map;
in vec2 coordinate;
out lowp vec4 color;
float total = 0.5;
vec2 add_offset(vec2 value, out int count)
{
    Outer copy = outer;
    count = copy.count;
    return value + copy.inner[count].offset;
}
void main()
{
    int count;
    total *= scale;
    color = texture(map, add_offset(coordinate, count)) * total + float(count);
}
