#version 450
// has: OpMemberDecorate %Outputs 0 Invariant
// lacks: OpMemberDecorate %Outputs 1 Invariant
// count: 2 NoContraction
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out Outputs { invariant vec4 fixed_value; vec4 loose; } outputs;
void main() {
    precise vec4 exact = a * b + a;
    outputs.fixed_value = exact;
    outputs.loose = b * b - a;
    gl_PointSize = 1.0;
}
