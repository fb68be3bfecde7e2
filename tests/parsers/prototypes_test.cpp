// Calls each function that glslang declares. glspv's parser must accept the call with the same
// result type, unless glslang also rejects the call or LIST contains it. See docs/testing.md.
//
//     glspv-test-prototypes LIST
#include <glslang/MachineIndependent/Initialize.h>
#include <glspv/glspv.h>

#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <regex.h>
#include <set>
#include <sstream>

namespace
{

using std::string;

struct Edition {
    int version;
    EProfile profile;
    bool vulkan;
    int stage_count; // of the table below
};

const Edition editions[] = {
    {460, ECoreProfile, true, 14}, {320, EEsProfile, true, 6},
    {310, EEsProfile, true, 3},    {460, ECompatibilityProfile, false, 6},
    {330, ECoreProfile, false, 2}, {120, ENoProfile, false, 2},
    {300, EEsProfile, false, 2},   {100, EEsProfile, false, 2},
};

// The functions common to all stages are tested in the first stage.
const std::pair<EShLanguage, const char *> stages[] = {
    {EShLangFragment, "a.frag"},  {EShLangVertex, "a.vert"},      {EShLangCompute, "a.comp"},
    {EShLangGeometry, "a.geom"},  {EShLangTessControl, "a.tesc"}, {EShLangTessEvaluation, "a.tese"},
    {EShLangTask, "a.task"},      {EShLangMesh, "a.mesh"},        {EShLangRayGen, "a.rgen"},
    {EShLangIntersect, "a.rint"}, {EShLangAnyHit, "a.rahit"},     {EShLangClosestHit, "a.rchit"},
    {EShLangMiss, "a.rmiss"},     {EShLangCallable, "a.rcall"},
};

bool contains_substring(const string &text, const char *substring)
{
    return text.find(substring) != string::npos;
}

// Parsing prototypes

struct Parameter {
    string type, dimension;
    bool written = false, in_memory = false;
};

struct Prototype {
    string name;
    Parameter result;
    std::vector<Parameter> parameters;
};

// Reads qualifiers and a type. Returns the name that follows, if any.
string read_declaration(string text, Parameter &out)
{
    static const std::set<string> ignored = {"in",       "const",    "lowp",      "mediump",
                                             "highp",    "readonly", "writeonly", "coherent",
                                             "volatile", "precise"};
    size_t bracket = text.find('['), length = text.find(']') + 1 - bracket;
    if (bracket != string::npos) {
        out.dimension = text.substr(bracket, length);
        text.replace(bracket, length, " ");
    }
    out.in_memory = contains_substring(text, "coherent");
    std::istringstream words(text);
    string name;
    for (string word; words >> word;) {
        if (word == "out" || word == "inout")
            out.written = true;
        else if (!ignored.count(word))
            (out.type.empty() ? out.type : name) = word;
    }
    return name;
}

// Skips the variables, constants and blocks among them.
std::vector<Prototype> read_prototypes(const char *text)
{
    std::vector<Prototype> all;
    std::istringstream declarations(text);
    for (string declaration; std::getline(declarations, declaration, ';');) {
        size_t open = declaration.find('('), close = declaration.rfind(')');
        if (open == string::npos || declaration.find_first_of("={") != string::npos)
            continue;
        Prototype &prototype = all.emplace_back();
        prototype.name = read_declaration(declaration.substr(0, open), prototype.result);
        std::istringstream parameters(declaration.substr(open + 1, close - open - 1));
        for (string parameter; std::getline(parameters, parameter, ',');)
            if (parameter != "void")
                read_declaration(parameter, prototype.parameters.emplace_back());
    }
    return all;
}

string format_signature(const Prototype &prototype)
{
    string list;
    for (const Parameter &parameter : prototype.parameters)
        list += (list.empty() ? "" : ", ") + parameter.type + parameter.dimension;
    return prototype.name + "(" + list + ")";
}

// Writing a call

struct Call {
    string globals, locals, text;
};

string complete_type(const string &type)
{
    return contains_substring(type, "coopmat") ? type + "<32, 3, 8, 8>" : type;
}

string get_uniform_layout(const string &type, const string &binding)
{
    static const std::pair<const char *, const char *> extras[] = {
        {"i64image", "r64i"},
        {"u64image", "r64ui"},
        {"f16image", "r16f"},
        {"iimage", "r32i"},
        {"uimage", "r32ui"},
        {"image", "r32f"},
        {"subpass", "input_attachment_index = 0"}};
    for (const auto &[substring, extra] : extras)
        if (contains_substring(type, substring))
            return "layout(" + binding + ", " + extra + ")";
    return type == "atomic_uint" ? "layout(" + binding + ")" : "";
}

bool is_uniform(const string &type)
{
    return contains_substring(type, "sampler") || contains_substring(type, "texture") ||
           contains_substring(type, "image") || contains_substring(type, "subpass") ||
           contains_substring(type, "acceleration") || type == "atomic_uint";
}

// Declares the variables that argument `index` requires, and returns its text. A read-only argument
// is a constant, since any such parameter may require one.
string add_argument(Call &call, const Prototype &prototype, size_t index, const char *value,
                    const string &precision)
{
    const Parameter &parameter = prototype.parameters[index];
    const string &type = parameter.type;
    string name = "a" + std::to_string(index);
    const string declarator = complete_type(type) + " " + name + parameter.dimension + ";\n";
    if (is_uniform(type))
        call.globals +=
            get_uniform_layout(type, "binding = 0") + " uniform " + precision + declarator;
    else if (parameter.in_memory)
        call.globals += "layout(std430, binding = 1) buffer B { " + declarator + "};\n";
    else if (index == 0 && contains_substring(prototype.name, "interpolateAt"))
        call.globals +=
            (contains_substring(prototype.name, "AMD") ? "__explicitInterpAMD in " : "in ") +
            declarator;
    else if (parameter.written || contains_substring(type, "NV") || contains_substring(type, "EXT"))
        call.locals += declarator;
    else if (parameter.dimension.empty())
        return type + "(" + value + ")";
    else
        return type + "[](" + type + "(1), " + type + "(1), " + type + "(1), " + type + "(1))";
    return name;
}

// The last `zeros` arguments are 0 and the others 1, since memory semantics can't be 1, and a scope
// or a cluster's size can't be 0.
Call make_call(const Prototype &prototype, size_t zeros, bool es)
{
    Call call;
    size_t count = prototype.parameters.size();
    for (size_t i = 0; i < count; i++)
        call.text +=
            (i ? ", " : "") +
            add_argument(call, prototype, i, i + zeros < count ? "1" : "0", es ? "highp " : "");
    call.text = prototype.name + "(" + call.text + ")";
    if (contains_substring(prototype.name, "trace") ||
        contains_substring(prototype.name, "Trace") ||
        contains_substring(prototype.name, "ExecuteShader"))
        call.globals += "layout(location = 1) rayPayloadEXT int payload;\n";
    if (contains_substring(prototype.name, "executeCallable"))
        call.globals += "layout(location = 1) callableDataEXT int data;\n";
    if (contains_substring(prototype.name, "hitObjectRecordHit") ||
        contains_substring(prototype.name, "GetAttributes"))
        call.globals += "layout(location = 1) hitObjectAttributeNV int attributes;\n";
    return call;
}

// Checking a call

class CallChecker
{
public:
    CallChecker(const Edition &edition, const char *file) : edition(edition), file(file)
    {
    }

    // Returns an error message, or an empty string. Clears `usable` if glslang also rejects the
    // calls.
    string check_prototype(const Prototype &prototype, bool &usable) const
    {
        const size_t max_zero_count = std::min<size_t>(prototype.parameters.size(), 4);
        const bool es = edition.profile == EEsProfile;
        for (size_t zeros = 0; zeros <= max_zero_count; zeros++) {
            Call call = make_call(prototype, zeros, es);
            if (collect_errors(GLSPV_PARSER_GLSPV, call, call.text + ";").empty())
                return check_result_type(prototype, call);
        }
        for (size_t zeros = 0; zeros <= max_zero_count; zeros++) {
            Call call = make_call(prototype, zeros, es);
            if (collect_errors(GLSPV_PARSER_GLSLANG, call, call.text + ";").empty())
                return collect_errors(GLSPV_PARSER_GLSPV, call, call.text + ";").front();
        }
        usable = false;
        return "";
    }

    string get_version() const
    {
        const char *profile = edition.profile == ECompatibilityProfile ? " compatibility"
                              : edition.profile == EEsProfile && edition.version > 100 ? " es"
                                                                                       : "";
        return std::to_string(edition.version) + profile;
    }

private:
    // No type converts to a struct, so the conversion error names the call's result type.
    string check_result_type(const Prototype &prototype, Call call) const
    {
        call.globals += "struct Probe { bool b; };\n" + complete_type(prototype.result.type) +
                        prototype.result.dimension + " declared();\n";
        std::vector<string> messages = collect_errors(
            GLSPV_PARSER_GLSPV, call, "Probe p = " + call.text + "; Probe q = declared();");
        if (messages.size() == 2 && messages[0] == messages[1] &&
            contains_substring(messages[0], "'Probe'"))
            return "";
        return "the result isn't " + prototype.result.type + ": " +
               (messages.empty() ? "" : messages[0]);
    }

    // `#extension all` does not select the execution model of a task or mesh shader.
    string select_mesh_extension(const Call &call) const
    {
        if (!contains_substring(file, ".task") && !contains_substring(file, ".mesh"))
            return "";
        return contains_substring(call.text, "NV(") ? "#extension GL_NV_mesh_shader : enable\n"
                                                    : "#extension GL_EXT_mesh_shader : enable\n";
    }

    std::vector<string> collect_errors(glspv_parser_kind parser, const Call &call,
                                       const string &body) const
    {
        string text = "#version " + get_version() + "\n#extension all : warn\n" +
                      select_mesh_extension(call) +
                      (edition.profile == EEsProfile ? "precision highp float;\n" : "") +
                      call.globals + "void main() {\n" + call.locals + body + "\n}\n";
        glspv_source source = {file, text.c_str(), text.size(), GLSPV_STAGE_AUTO};
        glspv_options options = {};
        options.size = sizeof options;
        options.parser = parser;
        options.output = GLSPV_OUTPUT_NONE;
        options.warnings = GLSPV_WARNINGS_IGNORE;
        options.target = GLSPV_TARGET_VULKAN_1_3;
        options.dialect = edition.vulkan ? GLSPV_DIALECT_TARGET : GLSPV_DIALECT_GL;
        options.auto_bind_uniforms = options.auto_map_locations = true;
        glspv_result *result = glspv_compile(&source, &options);
        std::vector<string> messages;
        for (size_t i = 0; i < result->diagnostic_count; i++)
            if (result->diagnostics[i]->severity == GLSPV_SEVERITY_ERROR)
                messages.emplace_back(result->diagnostics[i]->message);
        glspv_result_free(result);
        return messages;
    }

    const Edition &edition;
    const char *file;
};

class ResultCounts
{
public:
    explicit ResultCounts(const char *list)
    {
        std::ifstream lines(list);
        for (string line; std::getline(lines, line);)
            if (!line.empty() && line[0] != '#')
                exceptions.push_back({line, 0});
    }

    void add_result(const string &name, const string &error, bool usable)
    {
        if (error.empty()) {
            (usable ? passed : unusable)++;
            return;
        }
        for (auto &[pattern, uses] : exceptions)
            if (matches_pattern(pattern, name)) {
                uses++;
                listed++;
                return;
            }
        std::cout << "FAIL " << name << ": " << error << "\n";
        failed++;
    }

    bool print_summary()
    {
        for (const auto &[pattern, uses] : exceptions)
            if (!uses) {
                std::cout << "FAIL nothing fails that matches " << pattern << "\n";
                failed++;
            }
        std::cout << passed << " passed, " << failed << " failed, " << listed << " listed, "
                  << unusable << " rejected by both\n";
        return !failed && passed > 20 * unusable;
    }

private:
    static bool matches_pattern(const string &pattern, const string &text)
    {
        regex_t compiled;
        if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB))
            return false;
        bool found = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
        regfree(&compiled);
        return found;
    }

    std::vector<std::pair<string, int>> exceptions;
    int passed = 0, failed = 0, listed = 0, unusable = 0;
};

// glslang's declarations for each of the edition's stages.
std::vector<std::vector<Prototype>> get_declared_prototypes(const Edition &edition)
{
    glslang::TPoolAllocator pool;
    glslang::SetThreadPoolAllocator(&pool);
    glslang::SpvVersion target;
    if (edition.vulkan) {
        target.spv = glslang::EShTargetSpv_1_6;
        target.vulkan = glslang::EShTargetVulkan_1_3;
        target.vulkanGlsl = 100;
    }
    glslang::TBuiltIns table;
    table.initialize(edition.version, edition.profile, target);
    std::vector<std::vector<Prototype>> lists(edition.stage_count);
    for (int i = 0; i < edition.stage_count; i++)
        lists[i] = read_prototypes(
            ((i ? "" : table.getCommonString()) + table.getStageString(stages[i].first)).c_str());
    return lists;
}

} // namespace

int main(int argc, char **argv)
{
    if (argc != 2 || !glslang::InitializeProcess())
        return 2;
    ResultCounts counts(argv[1]);
    for (const Edition &edition : editions) {
        const auto lists = get_declared_prototypes(edition);
        for (size_t i = 0; i < lists.size(); i++) {
            const CallChecker checker(edition, stages[i].second);
            const string label = checker.get_version() + (edition.vulkan ? " vulkan " : " gl ") +
                                 (stages[i].second + 2);
            for (const Prototype &prototype : lists[i]) {
                bool usable = true;
                const string error = checker.check_prototype(prototype, usable);
                counts.add_result(label + " " + format_signature(prototype), error, usable);
            }
        }
    }
    return counts.print_summary() ? 0 : 1;
}
