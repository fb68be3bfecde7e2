#version 110
// flags: --gl
// has: OpTypeArray %float %uint_2
#extension GL_3DL_array_objects : require
uniform float weights[2];
void main() {
    float copy[2] = float[2](0.25, 0.75);
    gl_Position = vec4(copy == weights ? 1.0 : 0.0);
}
