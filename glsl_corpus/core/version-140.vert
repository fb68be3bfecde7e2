#version 140
// The oldest desktop version, with numbers assigned by the compiler.
// flags: -fauto-map-locations -fauto-bind-uniforms
// has: OpDecorate %normal Location 1
// has: Binding 0
uniform Transforms { mat4 model_view_projection; mat3 normal_matrix; };
in vec4 position;
in vec3 normal;
out vec3 eye_normal;
void main() {
    eye_normal = normal_matrix * normal;
    gl_Position = model_view_projection * position;
}
