#version 450
// flags: -gV
// has: OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
// has: = OpExtInst \S+ \S+ DebugCompilationUnit
// count: 2 = OpExtInst \S+ \S+ DebugFunctionDefinition
// has: = OpExtInst \S+ \S+ DebugLexicalBlock
// has: = OpExtInst \S+ \S+ DebugScope
// has: = OpExtInst \S+ \S+ DebugLine
// has: = OpExtInst \S+ \S+ Debug(Declare|Value)
// has: (%\w+) = OpString "Pair"[\s\S]*DebugTypeComposite \1\s
// has: (%\w+) = OpString "second"[\s\S]*DebugTypeMember \1\s
// has: (%\w+) = OpString "inner"[\s\S]*DebugLocalVariable \1\s
// has: (%\w+) = OpString "pair"[\s\S]*DebugLocalVariable \1\s
// has: (%\w+) = OpString "total"[\s\S]*DebugGlobalVariable \1\s
// expect: v[32] = 9
// variant: --target-env=vulkan1.0
// has: OpExtension "SPV_KHR_non_semantic_info"
// variant: --target-env=vulkan1.3
// lacks: OpExtension "SPV_KHR_non_semantic_info"
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
struct Pair { int first; vec2 second[2]; };
int total = 0;
void add(Pair pair) { total += pair.first; }
void main() {
    for (int i = 0; i < v[3]; i++) {
        Pair inner = Pair(v[3], vec2[](vec2(0), vec2(1)));
        add(inner);
    }
    v[32] = total;
}
