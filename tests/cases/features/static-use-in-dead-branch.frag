#version 450
// "Any static use of this variable ... causes the entire shader to be evaluated per-sample" (GLSL
// 4.60, 7.1.5), and a built-in variable is declared if it is statically used
// variant: -DVALUE=gl_SampleID
// has: BuiltIn SampleId
// has: OpCapability SampleRateShading
// variant: -DVALUE=gl_SampleID -O
// has: BuiltIn SampleId
// variant: -DVALUE=gl_SamplePosition.x -O
// has: BuiltIn SamplePosition
// variant: -DVALUE=per_sample -O
// has: OpDecorate %\w+ Sample\b
// variant: -DVALUE=gl_FragCoord.x
// has: BuiltIn FragCoord
// lacks: BuiltIn SampleId
layout(location = 0) in vec4 base_color;
layout(location = 1) sample in float per_sample;
layout(location = 0) out vec4 color;
const bool SHOW_SAMPLES = false;
float get_value() { return float(VALUE); }
void main() {
    color = base_color;
    if (SHOW_SAMPLES)
        color.x = get_value();
}
