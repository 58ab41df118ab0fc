/** @file
 * Dear ImGui widgets: fields for a tag and for a container, and an inspector for an entity.
 *
 * Compile picker.cpp and inspector.cpp with your own Dear ImGui, 1.86 or later. They need only the
 * runtime. Call them as any widget, inside a window. Their own memory comes from `new`.
 */
#ifndef GAMETAGS_IMGUI_HPP
#define GAMETAGS_IMGUI_HPP

#include <gametags/world.h>

#include <functional>
#include <memory>

namespace gt::imgui {

/** What the plus button does: it registers the tag, or fails with the reason in `error`, which is
 * never null. imgui_project.hpp has one that writes to a project's files. */
using AddTag = std::function<gt_status(const char *name, const char *comment, gt_error *error)>;

/** Draws any number of tag fields for one registry, and keeps the state of the popup that is open.
 * Destroy it before the registry. */
class Picker {
public:
    /** Without `add`, there is no plus button. */
    explicit Picker(const gt_registry *registry, AddTag add = {});
    ~Picker();
    Picker(const Picker &) = delete;
    Picker &operator=(const Picker &) = delete;

    /** A field for one tag, or none. Returns whether `value` changed. `label` is an ImGui label,
     * and `filter` is as for gt_picker_set_filter(); it is read when the popup opens. */
    bool tag(const char *label, gt_tag *value, const char *filter = nullptr);

    /** The same for any number of tags, which are listed below the field. */
    bool container(const char *label, gt_container *value, const char *filter = nullptr);

private:
    class Popup;
    const gt_registry *registry_;
    std::unique_ptr<Popup> popup_;
};

/** Shows an entity's tags with their counts, its attributes and its effects. It changes nothing. */
void inspector(const gt_world *world, gt_entity entity);

} // namespace gt::imgui

#endif
