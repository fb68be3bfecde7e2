#version 450
// neither the quad's own helpers nor a discarded invocation count; all six pixels share a subgroup
// flags: --target-env=vulkan1.1 --exclude-helpers
// expect: pixel[0] = 515 -1 515 515 515 515
// variant: --discard=demote
// has: OpIsHelperInvocation|BuiltIn HelperInvocation
// variant: --discard=deferred
// has: BuiltIn HelperInvocation
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(location = 0) in vec2 position;
layout(location = 0) out int pixel;
void main() {
    bool dropped = ivec2(position) == ivec2(1, 0);
    if (dropped) discard;
    int count = subgroupAdd(1), voters = int(subgroupBallotBitCount(subgroupBallot(true)));
    pixel = count * 100 + int(subgroupAll(!dropped && position.x < 3.0)) * 10 + voters;
}
