#version 460
// a message has the scalar layout at every level: 4 bytes of text, then the arguments
// flags: --target-env=vulkan1.3
// variant: -DEXTRA=1
// has: OpMemberDecorate %Vertex\w* 1 Offset 12
// has: OpMemberDecorate %Vertex\w* 1 MatrixStride 12
// has: OpMemberDecorate %_struct_\d+ 2 Offset 52
// has: OpMemberDecorate %_struct_\d+ 2 MatrixStride 8
// has: OpMemberDecorate %_struct_\d+ 3 Offset 68
// has: OpMemberDecorate %_struct_\d+ 4 Offset 96
// has: OpMemberDecorate %_struct_\d+ 5 Offset 104
// has: OpDecorate %_arr_v3float\w* ArrayStride 12
// variant: -DEXTRA=flags
// error: can't have a message argument of type 'bool\[2\]'
// variant: -DEXTRA=values
// error: can't have a message argument of type 'float\[\]'
#extension GL_EXT_abort : require
#extension GL_EXT_buffer_reference : require
struct Vertex { vec3 position; mat3 basis; };
layout(buffer_reference) buffer Node { int value; };
layout(binding = 0) buffer Data { Vertex vertex; Node node; float values[]; };
void main()
{
    bool flags[2] = {true, values[1] > 0.0};
    vec3 points[2] = {vertex.position, vec3(1.0)};
    abortEXT("%f", vertex, mat2(values[0]), points, node, EXTRA);
}
