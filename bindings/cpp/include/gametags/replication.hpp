/** @file
 * Senders and receivers. See replication.h.
 */
#ifndef GAMETAGS_REPLICATION_HPP
#define GAMETAGS_REPLICATION_HPP

#include "net.hpp"

#include <gametags/replication.h>

#include <utility>

namespace gt {

class NetSenderRef;
using NetSender = Owner<NetSenderRef>;

class NetSenderRef : public Ref<gt_net_sender> {
public:
    using Ref::Ref;
    static Result<NetSender> create(gt_world *world, gt_net_link *link,
                                    const gt_net_sender_desc &desc = GT_DESC(gt_net_sender_desc)) {
        return detail::attempt<NetSender>(
            [&](gt_error *e) { return gt_net_sender_create(world, link, &desc, e); });
    }
    /** The sender owns `is_relevant(entity)`. The other functions of `desc` keep its `user`. */
    template <class F>
    static Result<NetSender> create(gt_world *world, gt_net_link *link, gt_net_sender_desc desc,
                                    F is_relevant) {
        using Kept = std::pair<F, gt_net_sender_desc>;
        Kept both(std::move(is_relevant), desc);
        return detail::keep<NetSender>(both, [&](void *kept, gt_release_fn *, gt_error *e) {
            desc.is_relevant = [](gt_entity entity, void *user) {
                return detail::guard_or(false,
                                        [&] { return detail::held<Kept>(user).first(entity); });
            };
            if (desc.priority) {
                desc.priority = [](gt_entity entity, void *user) {
                    const gt_net_sender_desc &given = detail::held<Kept>(user).second;
                    return given.priority(entity, given.user);
                };
            }
            if (desc.allows) {
                desc.allows = [](const gt_net_input *input, void *user) {
                    const gt_net_sender_desc &given = detail::held<Kept>(user).second;
                    return given.allows(input, given.user);
                };
            }
            desc.release = [](void *user) {
                gt_net_sender_desc given = detail::held<Kept>(user).second;
                detail::release<Kept>(user);
                if (given.release) {
                    given.release(given.user);
                }
            };
            desc.user = kept;
            return gt_net_sender_create(world, link, &desc, e);
        });
    }
    Result<> set_owned(gt_entity entity, bool is_owned = true) const {
        return detail::attempt(
            [&](gt_error *e) { gt_net_sender_set_owned(get(), entity, is_owned, e); });
    }
    Result<> write(gt_bit_writer &writer) const {
        return detail::attempt([&](gt_error *e) { gt_net_sender_write(get(), &writer, e); });
    }
    Result<> read_ack(gt_bit_reader &reader) const {
        return detail::attempt([&](gt_error *e) { gt_net_sender_read_ack(get(), &reader, e); });
    }
    bool is_idle() const {
        return gt_net_sender_is_idle(get());
    }
    void refresh(gt_entity entity) const {
        gt_net_sender_refresh(get(), entity);
    }

protected:
    static void destroy(gt_net_sender *sender) {
        gt_net_sender_destroy(sender);
    }
};

class NetReceiverRef;
using NetReceiver = Owner<NetReceiverRef>;

class NetReceiverRef : public Ref<gt_net_receiver> {
public:
    using Ref::Ref;
    static Result<NetReceiver>
    create(gt_world *world, gt_net_link *link,
           const gt_net_receiver_desc &desc = GT_DESC(gt_net_receiver_desc)) {
        return detail::attempt<NetReceiver>(
            [&](gt_error *e) { return gt_net_receiver_create(world, link, &desc, e); });
    }
    /** The receiver owns `map_entity(remote)`. */
    template <class F>
    static Result<NetReceiver> create(gt_world *world, gt_net_link *link, gt_net_receiver_desc desc,
                                      F map_entity) {
        return detail::keep<NetReceiver>(
            map_entity, [&](void *kept, gt_release_fn *drop, gt_error *e) {
                desc.map_entity = [](gt_entity remote, void *user) {
                    return detail::guard_or(GT_ENTITY_NONE,
                                            [&] { return detail::held<F>(user)(remote); });
                };
                desc.user = kept;
                desc.release = drop;
                return gt_net_receiver_create(world, link, &desc, e);
            });
    }
    Result<> read(gt_bit_reader &reader) const {
        return detail::attempt([&](gt_error *e) { gt_net_receiver_read(get(), &reader, e); });
    }
    Result<> write_ack(gt_bit_writer &writer) const {
        return detail::attempt([&](gt_error *e) { gt_net_receiver_write_ack(get(), &writer, e); });
    }
    Result<> withdraw() const {
        return detail::attempt([&](gt_error *e) { gt_net_receiver_withdraw(get(), e); });
    }
    bool owns(gt_entity entity) const {
        return gt_net_receiver_owns(get(), entity);
    }

protected:
    static void destroy(gt_net_receiver *receiver) {
        gt_net_receiver_destroy(receiver);
    }
};

} // namespace gt

#endif
