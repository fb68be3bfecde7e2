#version 150
// as in glslc, GL_NV_gpu_shader5 provides the cube array samplers that its functions accept
// flags: -fauto-bind-uniforms
// has: OpCapability SampledCubeArray
#extension GL_NV_gpu_shader5 : require
uniform samplerCubeArray cubes;
layout(location = 0) out vec4 color;
void main() { color = textureGather(cubes, gl_FragCoord); }
