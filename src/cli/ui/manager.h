/* The project that the manager shows, kept in step with the disk. */
#ifndef GTI_CLI_UI_MANAGER_H
#define GTI_CLI_UI_MANAGER_H

#include "base/sync.h"
#include "cli/workspace.h"
#include "io/system/fs.h"

#include <gametags/edit.h>
#include <gametags/picker.h>

enum {
    GTI_MOST_PLANS = 16
};

/* The project at one moment. */
typedef struct gti_view {
    gti_workspace workspace;
    gt_picker *picker;
    gt_report *reports[2]; /* the second has unused tags too, and is made when first asked for */
} gti_view;

typedef struct gti_manager {
    const char *path;
    const gt_project *anchor; /* what plans are made from; it outlives them */

    gti_lock loading; /* taken first; it guards the fingerprint, and replacing the view */
    uint64_t fingerprint;

    gti_lock lock; /* for the rest */
    gti_view view;
    uint64_t version; /* rises whenever the view or the problem changes */
    gt_error problem; /* why the view is out of date, if its status says so */
    struct {
        uint64_t id;
        gt_edit *edit;
    } plans[GTI_MOST_PLANS]; /* by id, going round */
    uint64_t last_plan;
} gti_manager;

/* Gives false after saying why. Otherwise end with gti_manager_close. */
bool gti_manager_open(gti_manager *manager, const gt_project *anchor);
void gti_manager_close(gti_manager *manager);

/* Whether a file, spelt as by gt_project_file(), lies in the project once links are followed.
 * `real` is set to where it lies; for a file that is yet to be made, to the nearest folder there
 * is. */
bool gti_manager_holds(const gti_manager *manager, const char *file, char real[GTI_MAX_PATH]);

/* Loads the project again if its files have changed. Returns how many milliseconds it took to see.
 */
uint64_t gti_manager_follow(gti_manager *manager);

/* The first takes a plan and returns its id. The second gives it back, or NULL if it was pushed
 * out.
 */
uint64_t gti_manager_keep_plan(gti_manager *manager, gt_edit *edit);
gt_edit *gti_manager_take_plan(gti_manager *manager, uint64_t id);

#endif
