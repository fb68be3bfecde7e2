#version 460
// flags: --target-env=vulkan1.3
// has: OpLoopMerge .* MultipleWaitQueuesQCOM 2
#extension GL_QCOM_multiple_wait_queues : require
layout(binding = 0) buffer Io { int v[64]; };
void main() {
    [[multiple_wait_queuesQCOM(2)]] for (int i = 1; i < v[0]; i++)
        v[i] *= 2;
}
