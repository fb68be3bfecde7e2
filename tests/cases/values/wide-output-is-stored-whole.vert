#version 450
// a component of a 64-bit output is merged into its vector, since a driver loses it otherwise
// lacks: OpTypePointer Output %double
// has: OpCompositeInsert %v3double
layout(location = 0) in double x;
layout(location = 0) flat out dvec3 v;
void main()
{
    v.x = x;
    v.zy = dvec2(1, 2);
}
