#version 450
// as with glslang, an operator extracts a specialized workgroup size in its function
// lacks: OpSpecConstantOp
// count: 2 OpCompositeExtract %uint %gl_WorkGroupSize 0
layout(local_size_x_id = 0) in;
layout(binding = 0) buffer Io { uint remainder, total; };
void main()
{
    remainder = total % gl_WorkGroupSize.x;
    total += gl_WorkGroupSize.x;
}
