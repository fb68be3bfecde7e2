#version 450
layout(location = 0) out vec4 never; // <- unwritten-output
layout(location = 1) out vec4 sometimes; // <- unwritten-output
layout(location = 2) out vec4 in_callee;
layout(location = 3) out vec4 unless_discarded;
void write_output() { in_callee = vec4(1); }
void main() {
    write_output();
    if (gl_FragCoord.y > 1.0) unless_discarded = vec4(1); else discard;
    if (gl_FragCoord.x > 1.0) sometimes = vec4(1);
}
