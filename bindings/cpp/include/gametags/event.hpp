/** @file
 * Listeners that end with a scope, and batches. See event.h.
 */
#ifndef GAMETAGS_EVENT_HPP
#define GAMETAGS_EVENT_HPP

#include "base.hpp"

#include <gametags/event.h>

namespace gt {

using Listener = Handle<gt_listener>;

/** Options for listening, or-ed together. Each call takes those that its C desc has. */
enum ListenFlags : unsigned {
    once = 1,
    every_change = 2,
    exact = 4
};

/** Removes a listener when it goes, which must be before its world does. */
class [[nodiscard]] ScopedListener {
public:
    ScopedListener() = default;
    ScopedListener(gt_world *world, gt_listener listener) : world_(world), listener_(listener) {
    }
    ScopedListener(ScopedListener &&other) noexcept
        : world_(other.world_), listener_(other.release()) {
    }
    ScopedListener &operator=(ScopedListener &&other) noexcept {
        ScopedListener taken(std::move(other));
        std::swap(world_, taken.world_);
        std::swap(listener_, taken.listener_);
        return *this;
    }
    ~ScopedListener() {
        if (listener_) {
            gt_world_unlisten(world_, listener_);
        }
    }
    Listener get() const {
        return listener_;
    }
    /** Lets the listener stay. */
    Listener release() {
        return std::exchange(listener_, Listener());
    }

private:
    gt_world *world_ = nullptr;
    Listener listener_;
};

/** Holds a world's events back until it goes. Call end() to see whether their delivery failed. */
class [[nodiscard]] Batch {
public:
    explicit Batch(gt_world *world) : world_(world) {
        gt_world_begin_batch(world);
    }
    Batch(const Batch &) = delete;
    Batch &operator=(const Batch &) = delete;
    ~Batch() {
        (void)end();
    }
    Status end() {
        gt_world *world = std::exchange(world_, nullptr);
        return {world ? gt_world_end_batch(world) : GT_OK, world};
    }

private:
    gt_world *world_;
};

} // namespace gt

#endif
