// Another module's part of the trees.
#include "literals.hpp"

// clang-format off
GT_LITERAL_EXTEND(tags::Bar::Alpha)
    GT_LITERAL(Three, "From another module", 0)
GT_LITERAL_END()

GT_LITERAL_EXTEND(tags::Data::Row_1)
    GT_LITERAL(Extra, "", 0)
GT_LITERAL_END()
// clang-format on

tags::BarTag extension_tag() noexcept {
    return tags::Bar::Alpha::Three::get();
}
