#include "tests/support/built_in_content.hpp"

#include "shared/bake/baker.hpp"

namespace farplane {

const content::ContentPack& built_in_pack() {
    static const content::ContentPack pack = bake::bake_content();
    return pack;
}

const std::shared_ptr<const content::Library>& built_in_library() {
    static const auto library = [] {
        bake::Report report;
        auto baked = std::make_shared<const content::Library>(bake::bake_library({}, report));
        report.throw_if_failed();
        return baked;
    }();
    return library;
}

sim::Rules built_in_rules(const sim::RoundSetup& setup) { return sim::make_rules(built_in_pack().content, setup); }

}  // namespace farplane
