#include "reflect/c_names.h"

// Each name is enclosed in spaces. The keywords of GLSL are included, since most are identifiers in
// an earlier version of it.
static const char reserved_names[] =
    // C23 and C++26.
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue contract_assert decltype default delete do double dynamic_cast else enum"
    " explicit export extern false float for friend goto if inline int long mutable namespace new"
    " noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires restrict return short signed sizeof static static_assert "
    "static_cast"
    " struct switch template this thread_local throw true try typedef typeid typename typeof"
    " typeof_unqual union unsigned using virtual void volatile wchar_t while xor xor_eq"
    " _Accum _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Countof _Decimal32 _Decimal64"
    " _Decimal128 _Float16 _Float32 _Float32x _Float64 _Float64x _Float128 _Fract _Generic"
    " _Imaginary _Maxof _Minof _Nonnull _Noreturn _Nullable _Pragma _Sat _Static_assert"
    " _Thread_local"
    // The types that the header uses, which a C++ member must not hide.
    " int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t"
    // Object-like macros of the C library, of compilers and of <windows.h>.
    " NULL NDEBUG EOF NAN INFINITY M_PI complex errno noreturn stderr stdin stdout"
    " i386 linux unix WIN32 _WIN32 _WIN64 far interface near pascal small ";

static bool has_prefix(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

// The limits of <stdint.h>, such as UINT32_MAX (C23 7.22.2 and 7.22.3).
static bool is_limit_macro(const char *name)
{
    static const char *const prefixes[] = {"INT",    "UINT",  "SIZE_",      "PTRDIFF_",
                                           "WCHAR_", "WINT_", "SIG_ATOMIC_"};
    const char *suffix = strrchr(name, '_');
    if (!suffix || (strcmp(suffix, "_MIN") != 0 && strcmp(suffix, "_MAX") != 0 &&
                    strcmp(suffix, "_WIDTH") != 0))
        return false;
    for (size_t i = 0; i < GLSPV_COUNT(prefixes); i++)
        if (has_prefix(name, prefixes[i]))
            return true;
    return false;
}

bool glspv_is_reserved_c_name(const char *name)
{
    size_t length = strlen(name);
    if (!length || has_prefix(name, "__") || is_limit_macro(name))
        return true;
    for (const char *match = reserved_names + 1; (match = strstr(match, name)); match++)
        if (match[-1] == ' ' && match[length] == ' ')
            return true;
    return false;
}

char *glspv_sanitize_c_name(struct glspv_context *ctx, const char *name)
{
    char *result = glspv_format_string(ctx, "%s%s", *name >= '0' && *name <= '9' ? "n" : "", name);
    for (char *c = result; *c; c++)
        if (!((*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z') || (*c >= '0' && *c <= '9')))
            *c = '_';
    return result;
}

const char *glspv_declare_c_name(struct glspv_context *ctx, struct glspv_map *scope,
                                 const char *name)
{
    const char *stem = glspv_sanitize_c_name(ctx, name);
    const char *candidate =
        glspv_is_reserved_c_name(stem) ? glspv_format_string(ctx, "%s_", stem) : stem;
    // Each name counts its collisions, so that the search does not restart from "_2".
    uint32_t *collision_count = glspv_map_get_name(scope, candidate);
    while (glspv_map_get_name(scope, candidate))
        candidate = glspv_format_string(ctx, "%s_%u", stem, ++*collision_count + 1);
    *glspv_map_get_or_insert_name(ctx, scope, candidate) = GLSPV_NEW(ctx, uint32_t, 1);
    return candidate;
}
