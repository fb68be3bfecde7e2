#version 460
// a block that is `readonly` cannot be written through a reference, since its members are NonWritable
// flags: --target-env=vulkan1.2
// error: which is 'readonly'
// variant: -DWRITE=table.count=1
// variant: -DWRITE=table.values[1].x++
// variant: '-DWRITE=atomicAdd(table.count, 1)'
// variant: '-DWRITE=set(table.count)'
// variant: '-DWRITE=holder.table.count = 1'
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) readonly buffer Table { int count; ivec2 values[]; };
layout(buffer_reference) buffer Holder { Table table; };
layout(push_constant) uniform Parameters { Table table; Holder holder; };
void set(out int value) { value = 1; }
void main() { WRITE; } // <- error
