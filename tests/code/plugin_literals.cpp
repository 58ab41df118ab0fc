// The C++ half of the shared library. Nothing here may keep it from being unloaded.
#include <gametags/typed.hpp>

// clang-format off
GT_LITERAL_ROOT(Plugin, "", 0)
    GT_LITERAL(Literal, "", 0)
GT_LITERAL_END()
GT_LITERAL_TYPE(PluginTag, Plugin::get());
// clang-format on

bool plugin_accepts(gt_tag tag) {
    return PluginTag::try_convert(tag) == Plugin::Literal::get();
}
