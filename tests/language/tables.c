// The indexes of the built-in tables are generated from their source text, so these tests compare
// them with the compiled tables. Extensions are found by binary search.
#include "language_test.h"

#include "frontend/builtins/functions.h"
#include "frontend/builtins/keywords.h"
#include "frontend/builtins/layouts.h"
#include "frontend/builtins/variables.h"
#include "frontend/resource_limits.h"

static void expect_order(const char *first, const char *second)
{
    ck_assert_msg(strcmp(first, second) <= 0, "'%s' must come before '%s'", second, first);
}

START_TEST(every_function_entry_is_indexed)
{
    struct glspv_function_entries table;
    for (size_t i = 0; (table = glspv_get_function_table(i)).count; i++) {
        for (const struct glspv_function_info *entry = table.first;
             entry < table.first + table.count; entry++) {
            struct glspv_function_entries found = glspv_find_functions(nullptr, entry->name);
            ck_assert_msg(found.first <= entry && entry < found.first + found.count,
                          "'%s' isn't found", entry->name);
        }
    }
}
END_TEST

START_TEST(every_variable_entry_is_indexed)
{
    struct glspv_builtin_variable_entries table;
    for (size_t i = 0; (table = glspv_get_variable_table(i)).count; i++) {
        for (const struct glspv_builtin_variable_info *entry = table.first;
             entry < table.first + table.count; entry++) {
            struct glspv_builtin_variable_entries found = glspv_find_variables(entry->name);
            ck_assert_msg(found.first <= entry && entry < found.first + found.count,
                          "'%s' isn't found", entry->name);
        }
    }
}
END_TEST

START_TEST(every_keyword_and_layout_entry_is_indexed)
{
    const struct glspv_keyword *keyword;
    for (size_t i = 0; (keyword = glspv_get_keyword(i)); i++)
        ck_assert_msg(glspv_find_keyword(nullptr, keyword->text) == keyword, "'%s' isn't found",
                      keyword->text);
    struct glspv_layout_entries table = glspv_find_layouts(nullptr);
    for (const struct glspv_layout_info *entry = table.first; entry < table.first + table.count;
         entry++) {
        struct glspv_layout_entries found = glspv_find_layouts(entry->name);
        ck_assert_msg(found.first <= entry && entry < found.first + found.count, "'%s' isn't found",
                      entry->name);
    }
}
END_TEST

START_TEST(every_resource_limit_is_indexed)
{
    for (size_t i = 0; i < GLSPV_RESOURCE_COUNT; i++)
        ck_assert_uint_eq(glspv_find_resource_limit_index(glspv_default_resource_limit(i).name), i);
    ck_assert_uint_eq(glspv_find_resource_limit_index(""), GLSPV_RESOURCE_COUNT);
    // This name has the hash of "MaxDrawBuffers".
    ck_assert_uint_eq(glspv_find_resource_limit_index("M__DrawBuffers"), GLSPV_RESOURCE_COUNT);
}
END_TEST

START_TEST(keywords_layouts_and_extensions_are_sorted)
{
    for (size_t i = 1; glspv_get_keyword(i); i++)
        expect_order(glspv_get_keyword(i - 1)->text, glspv_get_keyword(i)->text);
    struct glspv_layout_entries layouts = glspv_find_layouts(nullptr);
    for (size_t i = 1; i < layouts.count; i++)
        expect_order(layouts.first[i - 1].name, layouts.first[i].name);
    for (int i = GLSPV_NO_EXTENSION + 2; i < GLSPV_EXTENSION_COUNT; i++)
        expect_order(glspv_get_extension_name(i - 1), glspv_get_extension_name(i));
}
END_TEST

void add_tables_tests(TCase *tests)
{
    tcase_add_test(tests, every_function_entry_is_indexed);
    tcase_add_test(tests, every_variable_entry_is_indexed);
    tcase_add_test(tests, every_keyword_and_layout_entry_is_indexed);
    tcase_add_test(tests, every_resource_limit_is_indexed);
    tcase_add_test(tests, keywords_layouts_and_extensions_are_sorted);
}
