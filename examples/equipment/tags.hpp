// Each system owns a tree and a type, and neither names the other's.
#ifndef EQUIPMENT_TAGS_HPP
#define EQUIPMENT_TAGS_HPP

#include <gametags/typed.hpp>

// clang-format off
namespace tags {

GT_LITERAL_ROOT(Item, "Owned by the equipment system", 0)
    GT_LITERAL_GROUP(Weapon, "What a hand holds", GT_DECLARED_ALLOWS_CHILDREN)
        GT_LITERAL(Sword, "A one-handed blade", 0)
        GT_LITERAL(Shield, "Blocks from the front", 0)
    GT_LITERAL_END()
    GT_LITERAL_GROUP(EquipSet, "What both hands add up to", 0)
        GT_LITERAL(SwordAndShield, "A sword, with a shield in the off hand", 0)
        GT_LITERAL(Mixed, "Any other pair", 0)
    GT_LITERAL_END()
GT_LITERAL_END()

GT_LITERAL_TYPE(WeaponTag, Item::Weapon::get());
GT_LITERAL_TYPE(EquipmentTag, Item::get());

GT_LITERAL_ROOT(Anim, "Owned by the animation system", 0)
    GT_LITERAL_GROUP(Stance, "How a character stands", GT_DECLARED_ALLOWS_CHILDREN)
        GT_LITERAL(Combat, "Ready to strike", 0)
    GT_LITERAL_END()
GT_LITERAL_END()

GT_LITERAL_TYPE(AnimationTag, Anim::get());

} // namespace tags
// clang-format on

#endif
