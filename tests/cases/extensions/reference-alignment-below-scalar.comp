#version 450
// flags: --target-env=vulkan1.2
// variant:
// has: OpStore .* Aligned 8
// variant: --strict
// error: 'buffer_reference_align' is 4, but member 'value' requires at least 8
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 4) buffer Cell { double value; };
layout(push_constant) uniform Addresses { Cell cell; };
void main() { cell.value = 1.0; }
