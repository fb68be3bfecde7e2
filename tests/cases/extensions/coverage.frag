#version 450
// has: OpExecutionMode %main PostDepthCoverage
// has: OverrideCoverageNV
#extension GL_EXT_post_depth_coverage : require
#extension GL_NV_sample_mask_override_coverage : require
layout(early_fragment_tests, post_depth_coverage) in;
layout(override_coverage) out int gl_SampleMask[];
void main() { gl_SampleMask[0] = ~gl_SampleMaskIn[0]; }
