// Equipment tags flow, filtered, into an animation system.
//
//   gametags_equipment                      animation sees only its own tags
//   gametags_equipment examples/equipment   gametags.ini lets it see the equipment set too
#include "tags.hpp"

#include <gametags/project.h>

#include <cstdio>

using tags::AnimationTag;
using tags::EquipmentTag;
using tags::WeaponTag;

// A container holds this few tags without allocating, so adding them cannot fail.
static EquipmentTag::Container equip(WeaponTag main_hand, WeaponTag off_hand) {
    EquipmentTag::Container equipment;
    equipment.add(EquipmentTag::try_convert(main_hand));
    equipment.add(EquipmentTag::try_convert(off_hand));
    if (main_hand == tags::Item::Weapon::Sword::get() &&
        off_hand == tags::Item::Weapon::Shield::get()) {
        equipment.add(tags::Item::EquipSet::SwordAndShield::get());
    } else {
        equipment.add(tags::Item::EquipSet::Mixed::get());
    }
    return equipment;
}

static AnimationTag::Container animate(const gt_container *character) {
    auto relevant = AnimationTag::Container::create_filtered(character);
    relevant.add(tags::Anim::Stance::Combat::get()); // an Item literal would not compile
    return relevant;
}

template <class Tags>
static void print(const char *label, const Tags &list) {
    std::printf("%s:", label);
    for (gt_tag tag : list) {
        std::printf(" %s", gt_tag_name(gt_default_registry(nullptr), tag));
    }
    std::printf("\n");
}

static bool configure(const char *folder) {
    gt_error error;
    gt_registry *registry = gt_default_registry(&error);
    gt_project *project = registry ? gt_project_load(registry, folder, nullptr, &error) : nullptr;
    if (!project) {
        std::fprintf(stderr, "%s\n", error.message);
        return false;
    }
    for (size_t i = 0; i < gt_project_finding_count(project); i++) {
        char text[512];
        gt_finding_to_text(gt_project_finding(project, i), text, sizeof text);
        std::fprintf(stderr, "%s\n", text);
    }
    bool is_whole = gt_project_error_count(project) == 0;
    gt_project_destroy(project);
    return is_whole;
}

int main(int argc, char **argv) {
    bool is_ready = argc < 2 || configure(argv[1]);
    if (is_ready) {
        auto equipment = equip(tags::Item::Weapon::Sword::get(), tags::Item::Weapon::Shield::get());
        print("equipped", equipment);
        print("animation sees", animate(equipment));
    }
    gt_default_registry_shut_down();
    return is_ready ? 0 : 1;
}
