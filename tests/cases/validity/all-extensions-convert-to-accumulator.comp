#version 460
// converting to an accumulator needs EXT's capability, also where no directive names its extension
// flags: --target-env=vulkan1.3 -w
// has: OpCapability CooperativeMatrixConversionsEXT
// lacks: SPV_NV_
#extension all : warn
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { int values[]; };
void main()
{
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> source;
    coopMatLoad(source, values, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    coopMatStore(coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>(source), values, 0,
                 16, gl_CooperativeMatrixLayoutRowMajor);
}
