#version 450
// has: OpExecutionMode %main EarlyAndLateFragmentTestsAMD
// has: OpExecutionMode %main DepthLess
#extension GL_AMD_shader_early_and_late_fragment_tests : require
layout(early_and_late_fragment_tests_amd) in;
layout(depth_less) out float gl_FragDepth;
void main() { gl_FragDepth = gl_FragCoord.z * 0.5; }
