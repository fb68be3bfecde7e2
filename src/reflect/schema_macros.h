// The macros for tables of fields. Each table is for the struct that the macro T names.
//
// A table's order is the layout of the program binary, which stores each record's field count. So
// a new field goes last, and the format's version stays: from a binary that lacks the field, a
// SIGNED one loads as -1 and any other as zero. Never reorder, resize or remove a field.
#ifndef GLSPV_REFLECT_SCHEMA_MACROS_H
#define GLSPV_REFLECT_SCHEMA_MACROS_H

#include "reflect/schema.h"

// clang-format off
#define SIZE_OF(member) sizeof(((T *)0)->member)
#define AT(member) .offset = offsetof(T, member)
#define COUNTED_BY(count) .count_offset = offsetof(T, count), .count_size = SIZE_OF(count)

// The arguments after the named ones are further designated initializers, such as `.group = &g`.
#define VALUE_AS(name, member, type, ...) \
    {GLSPV_FIELD_INLINE, AT(member), .size = SIZE_OF(member), .value_type = GLSPV_VALUE_##type, \
     .key = (name), __VA_ARGS__}
#define VALUE(member, type, ...) VALUE_AS(#member, member, type, __VA_ARGS__)
#define ENUM(member, table, ...) \
    VALUE(member, ENUM, .enumerators = (table), .enumerator_count = GLSPV_COUNT(table), __VA_ARGS__)
#define COUNT(member, ...) {GLSPV_FIELD_COUNT, AT(member), __VA_ARGS__}
#define STRING_AS(name, member) {GLSPV_FIELD_OBJECT, AT(member), .key = (name)}
#define STRING(member) STRING_AS(#member, member)
#define OPTIONAL(member, of) {GLSPV_FIELD_OBJECT, true, AT(member), .record = (of), .key = #member}
#define LIST(member, count, of, ...) \
    COUNT(count, __VA_ARGS__), \
    {GLSPV_FIELD_LIST, AT(member), COUNTED_BY(count), .record = (of), .key = #member, __VA_ARGS__}
#define ARRAY(member, count, item) \
    {GLSPV_FIELD_ARRAY, true, AT(member), .size = sizeof(item), COUNTED_BY(count), .key = #member}
#define RECORD(fields) {sizeof(T), fields, GLSPV_COUNT(fields)}
#define ENDS_WITH(member) \
    static_assert(offsetof(T, member) + SIZE_OF(member) + alignof(T) > sizeof(T), \
                  "a member that follows " #member " needs an entry")
// clang-format on

#endif
