#include "tests/support/built_in_content.hpp"

#include "shared/bake/baker.hpp"

namespace farplane {

const content::ContentPack& built_in_pack() {
    static const content::ContentPack pack = bake::bake_content();
    return pack;
}

std::shared_ptr<const content::Library> library_with(std::span<const std::filesystem::path> mods) {
    bake::Report report;
    auto library = std::make_shared<const content::Library>(bake::bake_library(mods, report));
    report.throw_if_failed();
    return library;
}

const std::shared_ptr<const content::Library>& built_in_library() {
    static const auto library = library_with({});
    return library;
}

sim::Content with_built_in_scripts(sim::Content content) {
    content.scripts = built_in_pack().content->scripts;
    return content;
}

sim::Rules built_in_rules(const sim::RoundSetup& setup) { return sim::make_rules(built_in_pack().content, setup); }

}  // namespace farplane
