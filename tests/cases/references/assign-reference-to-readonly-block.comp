#version 460
// `readonly` on a block does not apply to references to it, nor to blocks that it refers to
// flags: --target-env=vulkan1.2
// expect: v[32] = 7
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Data { int values[]; };
layout(buffer_reference) readonly buffer Table { Data data; };
layout(buffer_reference) buffer Holder { Table table; };
layout(push_constant) uniform Parameters { Data data; Data unused; Holder holder; };
layout(binding = 0) buffer Io { int v[64]; };
void write_through(Table table) { table.data.values[0] = 1; }
void main() {
    Table tables[2];
    tables[0] = Table(data);
    holder.table = tables[0];
    data.values[32] = 7;
}
