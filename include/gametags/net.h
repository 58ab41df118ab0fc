/** @file
 * Tags on the wire. The library fills and reads buffers, and the game owns the transport.
 *
 * What comes from a peer is untrusted: short, overlong or out-of-range data is GT_ERROR_DAMAGED and
 * changes nothing. Everything here is made from a registry, allocates from it, and is destroyed by
 * the caller before what it was made from.
 */
#ifndef GAMETAGS_NET_H
#define GAMETAGS_NET_H

#include "bits.h"
#include "container.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Numbers the declared tags alike in every process. It never changes, so any thread may use it. */
typedef struct gt_net_table gt_net_table;

/** Options for gt_net_table_create(), which are Unreal's settings. */
typedef struct gt_net_table_desc {
    size_t size; /**< Set by GT_DESC(). */
    /** `CommonlyReplicatedTags`: these get the lowest indices. Names not in the table are skipped.
     */
    const char *const *common_tags;
    size_t common_tag_count; /**< How many there are. */
    /** `NetIndexFirstBitSegment`: the bits that a low index takes, plus a flag. With 0, or as many
     * as an index has, every index takes the same plain bits. */
    uint32_t first_segment_bits;
    /** `NumBitsForContainerSize`, from 1 to 16. By default 6, for up to 63 tags. */
    uint32_t container_size_bits;
} gt_net_table_desc;

/** Makes a table of the tags that are declared now, and their parents. Tags that were only
 * requested, or that a reload dropped, are left out. `desc` may be NULL. */
GT_API gt_net_table *gt_net_table_create(const gt_registry *registry, const gt_net_table_desc *desc,
                                         gt_error *error);

/** Frees a table. */
GT_API void gt_net_table_destroy(gt_net_table *table);

/** How many tags it has. */
GT_API size_t gt_net_table_count(const gt_net_table *table);

/** The tag at an index, or none past the end. */
GT_API gt_tag gt_net_table_tag(const gt_net_table *table, size_t index);

/** A tag's index, or gt_net_table_count() if it is not in the table. */
GT_API size_t gt_net_table_index(const gt_net_table *table, gt_tag tag);

/** The CRC-32 of its names in order. Peers whose hashes differ cannot use GT_NET_FAST. */
GT_API uint32_t gt_net_table_hash(const gt_net_table *table);

/** How many bits a whole index has. */
GT_API uint32_t gt_net_table_index_bits(const gt_net_table *table);

/** How many bits the first segment has, or 0 if indices are sent plain. */
GT_API uint32_t gt_net_table_first_segment_bits(const gt_net_table *table);

/** How many bits a container's size has. */
GT_API uint32_t gt_net_table_container_size_bits(const gt_net_table *table);

/** Writes the handshake: the table's hash and settings. */
GT_API gt_status gt_net_table_write_hello(const gt_net_table *table, gt_bit_writer *writer,
                                          gt_error *error);

/** What a peer's handshake says. */
typedef struct gt_net_agreement {
    bool agrees;      /**< Whether both can use GT_NET_FAST. */
    char reason[255]; /**< What differs, for people, or empty text. */
} gt_net_agreement;

/** Reads a peer's handshake. That the tables differ is no failure: `result` tells. */
GT_API gt_status gt_net_table_read_hello(const gt_net_table *table, gt_bit_reader *reader,
                                         gt_net_agreement *result, gt_error *error);

/** Writes every name, for a peer's gt_net_table_read_names(). Measure it with a NULL buffer. */
GT_API gt_status gt_net_table_write_names(const gt_net_table *table, gt_bit_writer *writer,
                                          gt_error *error);

/** How a tag differs between two tables. */
typedef enum gt_net_difference {
    GT_NET_ONLY_OURS = 1,   /**< The peer's table lacks it. */
    GT_NET_ONLY_THEIRS = 2, /**< Ours lacks it. */
    GT_NET_MOVED = 3        /**< Its index differs. Told only when both have the same tags. */
} gt_net_difference;

/** Hears of one difference. `name` is valid during the call. */
typedef void gt_net_difference_fn(const char *name, gt_net_difference difference, void *user);

/** Reads a peer's names and calls `fn` for each tag that differs. It allocates while it runs. */
GT_API gt_status gt_net_table_read_names(const gt_net_table *table, gt_bit_reader *reader,
                                         gt_net_difference_fn *fn, void *user, gt_error *error);

/** How often each tag of a table was sent. One thread at a time. */
typedef struct gt_net_usage gt_net_usage;

/** Makes a record with every count at 0. */
GT_API gt_net_usage *gt_net_usage_create(const gt_net_table *table, gt_error *error);

/** Frees it. */
GT_API void gt_net_usage_destroy(gt_net_usage *usage);

/** Counts sends of a tag, or of none. Tags outside the table are not counted. Links call this. */
GT_API void gt_net_usage_add(gt_net_usage *usage, gt_tag tag, uint64_t sends);

/** How often a tag, or none, was sent. */
GT_API uint64_t gt_net_usage_sends(const gt_net_usage *usage, gt_tag tag);

/** Writes a `COUNT<tab>TAG` line for each tag that was sent, for `gametags net report`. */
GT_API size_t gt_net_usage_to_text(const gt_net_usage *usage, char *out, size_t capacity);

/** The settings that would have sent a record's tags in the fewest bits. */
typedef struct gt_net_advice {
    uint64_t sends;              /**< How many tags were sent. */
    uint64_t bits_now;           /**< What they take with the table as it is. */
    uint64_t bits_advised;       /**< What they would take. */
    uint32_t first_segment_bits; /**< The best first segment, or 0 for plain indices. */
    uint32_t common_tag_count;   /**< How many common tags go with it. */
} gt_net_advice;

/** Works out the advice, and writes what fits of its common tags, most sent first. It allocates
 * while it runs. */
GT_API gt_status gt_net_usage_advise(const gt_net_usage *usage, gt_net_advice *advice,
                                     gt_tag *common_tags, size_t capacity, gt_error *error);

/** Writes the frequency report for people, which ends in ini lines to paste. It allocates while it
 * runs, and returns 0 on failure. */
GT_API size_t gt_net_usage_report(const gt_net_usage *usage, char *out, size_t capacity,
                                  gt_error *error);

/** How tags are written. Both ends of a link must use the same. */
typedef enum gt_net_mode {
    GT_NET_FAST = 0,    /**< By index, in Unreal's form. Both tables must agree. */
    GT_NET_BY_NAME = 1, /**< By name. It works with any peer. */
    GT_NET_DYNAMIC = 2  /**< By name until the peer acknowledges a token, and then by that. */
} gt_net_mode;

/** One end of one connection: how it writes and reads tags. One thread at a time. */
typedef struct gt_net_link gt_net_link;

/** Options for gt_net_link_create(). */
typedef struct gt_net_link_desc {
    size_t size;      /**< Set by GT_DESC(). */
    gt_net_mode mode; /**< How tags are written. */
    /** In GT_NET_DYNAMIC, the most tokens to hand out and to hold; further tags go by name. By
     * default 4,096, and at most 65,535. The two ends need not agree. */
    uint32_t max_tokens;
    gt_net_usage *usage;    /**< Optional. Counts what is sent, and must outlive the link. */
    gt_skip_fn *on_skip;    /**< Optional. Hears of names that the registry does not know. */
    void *user;             /**< Passed to `on_skip`. */
    gt_release_fn *release; /**< Optional. Called with `user` when the link is destroyed. */
} gt_net_link_desc;

/** Makes a link. It allocates only now, apart from containers that it reads into. `desc` may be
 * NULL. */
GT_API gt_net_link *gt_net_link_create(const gt_net_table *table, const gt_net_link_desc *desc,
                                       gt_error *error);

/** Frees a link. */
GT_API void gt_net_link_destroy(gt_net_link *link);

/** Writes a tag, or none. In GT_NET_FAST, one outside the table is GT_ERROR_UNKNOWN_TAG. */
GT_API gt_status gt_net_write_tag(gt_net_link *link, gt_bit_writer *writer, gt_tag tag,
                                  gt_error *error);

/** Reads a tag. An unknown name is reported and reads as none; it is never registered. */
GT_API gt_status gt_net_read_tag(gt_net_link *link, gt_bit_reader *reader, gt_tag *tag,
                                 gt_error *error);

/** Writes a container's explicit tags. In GT_NET_FAST, more than its size bits can count is
 * GT_ERROR_LIMIT, never a cut. */
GT_API gt_status gt_net_write_container(gt_net_link *link, gt_bit_writer *writer,
                                        const gt_container *container, gt_error *error);

/** Replaces a container's contents. Unknown names are reported and left out. */
GT_API gt_status gt_net_read_container(gt_net_link *link, gt_bit_reader *reader,
                                       gt_container *container, gt_error *error);

/** Acknowledges the tokens that were defined since the last call, as many as fit. Send this to the
 * peer now and then; it may be lost, repeated or late. Outside GT_NET_DYNAMIC it writes nothing. */
GT_API gt_status gt_net_write_token_acks(gt_net_link *link, gt_bit_writer *writer, gt_error *error);

/** Reads what the peer's gt_net_write_token_acks() wrote. */
GT_API gt_status gt_net_read_token_acks(gt_net_link *link, gt_bit_reader *reader, gt_error *error);

#ifdef __cplusplus
}
#endif

#endif
