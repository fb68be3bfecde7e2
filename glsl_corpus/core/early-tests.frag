#version 450
// has: OpExecutionMode %main EarlyFragmentTests
// has: OpExecutionMode %main OriginUpperLeft
layout(early_fragment_tests) in;
layout(binding = 0) buffer B { uint passed; };
void main() { if (!gl_HelperInvocation && gl_FrontFacing) atomicAdd(passed, 1u); }
