/** @file
 * The picker's plus button, for a project on the disk. It needs the `gametags_project` library.
 */
#ifndef GAMETAGS_IMGUI_PROJECT_HPP
#define GAMETAGS_IMGUI_PROJECT_HPP

#include <gametags/edit.h>
#include <gametags/imgui.hpp>

#include <cstdio>
#include <string>
#include <utility>

namespace gt::imgui {

/** Declares a tag in the project at `path`, as gt_edit_add() does, and loads the project into
 * `registry` again. Give `group` if the project was first loaded with one. */
inline AddTag add_to_project(gt_registry *registry, std::string path, std::string group = {}) {
    return [registry, path = std::move(path),
            group = std::move(group)](const char *name, const char *comment, gt_error *error) {
        auto load = [&] {
            auto desc = GT_DESC(gt_project_desc);
            desc.group = group.empty() ? nullptr : group.c_str();
            return std::unique_ptr<gt_project, decltype(&gt_project_destroy)>(
                gt_project_load(registry, path.c_str(), &desc, error), gt_project_destroy);
        };
        auto desc = GT_DESC(gt_edit_desc);
        desc.comment = comment;
        auto project = load();
        const std::unique_ptr<gt_edit, decltype(&gt_edit_destroy)> edit(
            project ? gt_edit_add(project.get(), name, &desc, error) : nullptr, gt_edit_destroy);
        if (!edit) {
            return error->status;
        }
        for (size_t i = 0; i < gt_edit_finding_count(edit.get()); i++) {
            const gt_finding *finding = gt_edit_finding(edit.get(), i);
            if (finding->severity == GT_SEVERITY_ERROR) {
                *error = gt_error{GT_ERROR_REFUSED, 0, 0, {}};
                std::snprintf(error->message, sizeof error->message, "%s", finding->message);
                return error->status;
            }
        }
        return gt_edit_apply(edit.get(), error) == GT_OK && load() ? GT_OK : error->status;
    };
}

} // namespace gt::imgui

#endif
