#version 450
// `?:` and `&&` evaluate one side: B may be unbound, or bound with a short range
// variant: -DVALUE="count > 1000 ? lights[1000] : vec4(0)"
// flags: -O
// has: OpBranchConditional[\s\S]*OpLoad %v4float
// variant: -DVALUE="count > 1000 ? lights[1000] : vec4(0)" -O
// has: OpBranchConditional[\s\S]*OpLoad %v4float
// variant: -DVALUE="vec4(count > 1000 && scale > 0.0)"
// has: OpBranchConditional[\s\S]*OpLoad %float
layout(binding = 0) uniform A { int count; };
layout(binding = 1) uniform B { vec4 lights[1024]; float scale; };
layout(location = 0) out vec4 color;
void main() { color = VALUE; }
