#version 450
// unused code, inputs and resources go, as with glslc -O
// flags: -O
// lacks: Sqrt|OpTypeMatrix|OpConstant \S+ 123|Float64|uncalled
// count: 1 = OpFunction\s
// lacks: unread_input|unread_texture
layout(set = 0, binding = 0) uniform sampler2D unread_texture;
layout(location = 0) in float x;
layout(location = 1) in float unread_input;
layout(location = 0) out float result;
float uncalled(double d) { return float(d); }
void main() {
    float unused = sqrt(x) * 123.0;
    mat3 spare = mat3(unused);
    if (false) result = uncalled(1.0lf);
    result = x;
}
