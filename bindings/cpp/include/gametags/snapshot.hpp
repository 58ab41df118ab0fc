/** @file
 * Snapshots and the state hash. See snapshot.h.
 */
#ifndef GAMETAGS_SNAPSHOT_HPP
#define GAMETAGS_SNAPSHOT_HPP

#include "base.hpp"

#include <gametags/snapshot.h>

namespace gt {

class SnapshotRef;
using Snapshot = Owner<SnapshotRef>;

class SnapshotRef : public Ref<gt_snapshot> {
public:
    using Ref::Ref;
    static Result<Snapshot> create(const gt_registry *registry) {
        return detail::attempt<Snapshot>(
            [&](gt_error *e) { return gt_snapshot_create(registry, e); });
    }
    Result<> take(const gt_world *world) const {
        return detail::attempt([&](gt_error *e) { gt_world_snapshot(world, get(), e); });
    }
    Status restore(gt_world *world) const {
        return {gt_world_restore(world, get()), world};
    }

protected:
    static void destroy(gt_snapshot *snapshot) {
        gt_snapshot_destroy(snapshot);
    }
};

inline bool is_replaying(const gt_world *world) {
    return gt_world_is_replaying(world);
}

inline uint64_t state_hash(const gt_world *world) {
    return gt_world_hash(world);
}

} // namespace gt

#endif
