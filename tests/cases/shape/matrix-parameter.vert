#version 450
// Adreno drivers miscompile a matrix that is passed by value
// lacks: OpFunctionParameter %mat
// variant:
// variant: -O
#extension GL_EXT_function_control_attributes : require
layout(binding = 0) uniform Scene { mat4 view, model; };
layout(location = 0) in vec4 position;
vec4 transform(const mat4 matrix, vec4 point) [[noinline]] { return matrix * point; }
void main() { gl_Position = transform(view, transform(model, position)); }
