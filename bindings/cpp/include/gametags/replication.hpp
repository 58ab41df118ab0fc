/** @file
 * Senders and receivers. See replication.h.
 */
#ifndef GAMETAGS_REPLICATION_HPP
#define GAMETAGS_REPLICATION_HPP

#include "net.hpp"

#include <gametags/replication.h>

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
    /** The sender owns `is_relevant(entity)`. */
    template <class F>
    static Result<NetSender> create(gt_world *world, gt_net_link *link, gt_net_sender_desc desc,
                                    F is_relevant) {
        return detail::keep<NetSender>(
            is_relevant, [&](void *kept, gt_release_fn *drop, gt_error *e) {
                desc.is_relevant = [](gt_entity entity, void *user) {
                    return detail::guard_or(false, [&] { return detail::held<F>(user)(entity); });
                };
                desc.user = kept;
                desc.release = drop;
                return gt_net_sender_create(world, link, &desc, e);
            });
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

protected:
    static void destroy(gt_net_receiver *receiver) {
        gt_net_receiver_destroy(receiver);
    }
};

} // namespace gt

#endif
