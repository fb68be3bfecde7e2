#version 450

layout(location = 0) in vec3 corner;
layout(binding = 0) uniform Camera {
    mat4 projection;
    mat4 view;
} camera;
layout(location = 0) out vec3 direction;

void main()
{
    direction = corner * vec3(1.0, -1.0, 1.0);
    // Without the translation, the box stays around the eye.
    gl_Position = (camera.projection * mat4(mat3(camera.view)) * vec4(corner, 1.0)).xyww;
}
