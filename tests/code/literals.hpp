// Literals that several of these tests' files share.
#ifndef TEST_CODE_LITERALS_HPP
#define TEST_CODE_LITERALS_HPP

#include <gametags/typed.hpp>

// clang-format off
namespace tags {
GT_LITERAL_ROOT(Bar, "The root", 0)
    GT_LITERAL_GROUP(Alpha, "First", 0)
        GT_LITERAL(One, "", 0)
        GT_LITERAL(Alpha, "Named like its parent", 0)
    GT_LITERAL_END()
    GT_LITERAL(Beta, "Second", GT_DECLARED_ALLOWS_CHILDREN)
    GT_LITERAL(Gamma, "", 0)
    GT_LITERAL(Unused, "", 0)
GT_LITERAL_END()

GT_LITERAL_TYPE(BarTag, Bar::Alpha::get(), Bar::Beta::get());

// As `gametags gen` writes them.
namespace Data { GT_DATA_ROOT("Data");
namespace Row_1 { GT_DATA_LITERAL("Data.Row 1"); }
}
namespace Old::Row { GT_DATA_ALIAS(::tags::Data::Row_1, "Old.Row is now Data.Row 1"); }
GT_DATA_TYPE(DataTag, "DataTag", ::tags::Data::get());
GT_DATA_TYPE(RootlessTag, "Rootless", );
} // namespace tags
// clang-format on

#endif
