// The calls into SPIRV-Tools. No code here runs, and no object is constructed, unless an option
// requires it.
#include "binary/tool_job.h"

#include <glspv/glspv.h>
#include <spirv-tools/optimizer.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <string>
#include <vector>

namespace
{

// Returns the target's environment, or the first later environment that accepts the module's SPIR-V
// version. Vulkan 1.4 falls back to 1.3 in a SPIRV-Tools release that lacks it.
spv_target_env get_target_environment(const glspv_tool_request &request)
{
    static const spv_target_env universal[] = {
        SPV_ENV_OPENGL_4_5,    SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2, SPV_ENV_UNIVERSAL_1_3,
        SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5, SPV_ENV_UNIVERSAL_1_6};
    static const spv_target_env vulkan[] = {
        SPV_ENV_VULKAN_1_0,           SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1,
        SPV_ENV_VULKAN_1_1_SPIRV_1_4, SPV_ENV_VULKAN_1_2, SPV_ENV_VULKAN_1_3};
    uint32_t minor = request.spirv_version >> 8 & 0xff;
    if (request.linkage)
        return minor ? universal[minor] : SPV_ENV_UNIVERSAL_1_0;
    if (request.target == GLSPV_TARGET_OPENGL)
        return universal[minor];
    spv_target_env newest;
    if (request.target == GLSPV_TARGET_VULKAN_1_4 && spvParseTargetEnv("vulkan1.4", &newest))
        return newest;
    static const uint32_t guaranteed[] = {0, 3, 5, 6, 6};
    return vulkan[std::max(minor, guaranteed[request.target])];
}

class Job
{
public:
    Job(const glspv_tool_request &request, const void *input, glspv_tool_reply &reply)
        : request(request), reply(reply), text(static_cast<const char *>(input)),
          words(static_cast<const uint32_t *>(input)),
          word_count(request.input_size / sizeof *words), env(get_target_environment(request))
    {
    }

    void *run()
    {
        static constexpr bool (Job::*actions[])() = {&Job::validate, &Job::optimize,
                                                     &Job::disassemble, &Job::assemble};
        if ((this->*actions[request.tool])())
            return create_reply(GLSPV_TOOL_DONE, output);
        bool readable = request.tool == GLSPV_TOOL_ASSEMBLE || is_parsable();
        return create_reply(readable ? GLSPV_TOOL_REJECTED : GLSPV_TOOL_UNPARSABLE, error_message);
    }

private:
    bool validate()
    {
        spvtools::SpirvTools tools(env);
        tools.SetMessageConsumer(create_message_consumer());
        return tools.Validate(words, word_count, create_validator_options());
    }

    // None of these passes strips names, so the interface names are preserved.
    bool optimize()
    {
        spvtools::Optimizer optimizer(env);
        optimizer.SetMessageConsumer(create_message_consumer());
        if (request.for_size)
            optimizer.RegisterSizePasses();
        else
            optimizer.RegisterPerformancePasses();

        spvtools::OptimizerOptions settings;
        settings.set_validator_options(
            create_validator_options()); // the passes assume a valid module
        settings.set_preserve_bindings(request.preserve_bindings);
        if (request.max_id_bound)
            settings.set_max_id_bound(request.max_id_bound);
        std::vector<uint32_t> result;
        return optimizer.Run(words, word_count, &result, settings) && set_output(result);
    }

    bool disassemble()
    {
        spvtools::SpirvTools tools(env);
        tools.SetMessageConsumer(create_message_consumer());
        return tools.Disassemble(words, word_count, &output,
                                 SPV_BINARY_TO_TEXT_OPTION_INDENT |
                                     SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
    }

    bool assemble()
    {
        spvtools::SpirvTools tools(env);
        tools.SetMessageConsumer(create_message_consumer());
        std::vector<uint32_t> result;
        return tools.Assemble(text, request.input_size, &result) && set_output(result);
    }

    // Whether this release's grammar has every opcode and enumerant of the module.
    bool is_parsable() const
    {
        spvtools::Context context(env);
        return spvBinaryParse(context.CContext(), nullptr, words, word_count, nullptr, nullptr,
                              nullptr) == SPV_SUCCESS;
    }

    spvtools::MessageConsumer create_message_consumer()
    {
        return [this](spv_message_level_t level, const char *, const spv_position_t &position,
                      const char *message) {
            if (level > SPV_MSG_ERROR || !error_message.empty())
                return;
            error_message = message;
            reply.line = static_cast<uint32_t>(position.line + 1);
            reply.column = static_cast<uint32_t>(position.column + 1);
        };
    }

    // A module with non-constant texel offsets requires maintenance8. Older SPIRV-Tools releases
    // lack the validator option.
    template <typename Settings>
    static auto allow_variable_offsets(Settings &settings, int)
        -> decltype(settings.SetAllowOffsetTextureOperand(true))
    {
        settings.SetAllowOffsetTextureOperand(true);
    }
    template <typename Settings> static void allow_variable_offsets(Settings &, long)
    {
    }

    spvtools::ValidatorOptions create_validator_options() const
    {
        spvtools::ValidatorOptions settings;
        settings.SetScalarBlockLayout(request.scalar_layout);
        settings.SetWorkgroupScalarBlockLayout(request.scalar_layout);
        settings.SetRelaxBlockLayout(request.relaxed_layout);
        allow_variable_offsets(settings, 0);
        settings.SetUniversalLimit(spv_validator_limit_max_id_bound,
                                   std::max(request.max_id_bound, kDefaultMaxIdBound));
        return settings;
    }

    bool set_output(const std::vector<uint32_t> &result)
    {
        output.assign(reinterpret_cast<const char *>(result.data()),
                      result.size() * sizeof result[0]);
        return true;
    }

    void *create_reply(glspv_tool_outcome outcome, const std::string &bytes)
    {
        void *copy = std::malloc(bytes.size() + 1);
        if (!copy)
            return nullptr;
        reply.outcome = outcome;
        reply.output_size = bytes.size();
        return std::memcpy(copy, bytes.c_str(), bytes.size() + 1);
    }

    const glspv_tool_request &request;
    glspv_tool_reply &reply;
    const char *text;
    const uint32_t *words;
    size_t word_count;
    spv_target_env env;
    std::string output, error_message;
};

} // namespace

void *glspv_execute_tool_job(const glspv_tool_request *request, const void *input,
                             glspv_tool_reply *reply)
{
    *reply = {};
    reply->outcome = GLSPV_TOOL_NO_MEMORY;
    std::snprintf(reply->release, sizeof reply->release, "%s", spvSoftwareVersionString());
    // glibc allocates a loaded module's thread-local exception state on first use, and aborts if it
    // can't. Use it now, rather than first when std::bad_alloc is caught.
    [[maybe_unused]] volatile int exception_count = std::uncaught_exceptions();
    try {
        return Job(*request, input, *reply).run();
    } catch (...) {
        return nullptr;
    }
}
