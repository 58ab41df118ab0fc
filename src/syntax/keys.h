/* The keys and choices of definitions. The library accepts these and no others, and the tools make
 * the schema and an editor's completion of them.
 *
 * Each table gives KEY(key, shape, help). The library takes only the keys, with GTI_KEYS. The
 * shapes are in project/outline/shapes.c. Choices are in the order of their enums. */
#ifndef GTI_SYNTAX_KEYS_H
#define GTI_SYNTAX_KEYS_H

#define GTI_KEY_AS_WORD(key, shape, help) " " #key

/* A table's keys as gt_setup_object takes them. */
#define GTI_KEYS(TABLE) (&TABLE(GTI_KEY_AS_WORD)[1])

#define GTI_SECTION_KEYS(KEY)                                                                      \
    KEY(attributes, attributes, "Attributes, by name.")                                            \
    KEY(curves, curves, "The paths of curve tables, or curves by name.")                           \
    KEY(effects, effects, "Effects, by name.")                                                     \
    KEY(abilities, abilities, "Abilities, by name.")                                               \
    KEY(archetypes, archetypes, "Archetypes, by name.")

#define GTI_SEEN_BY_WORDS "all owner none"
#define GTI_REPLICATE_KEY(KEY) KEY(replicate, ONE_OF(GTI_SEEN_BY_WORDS), "Which clients see it.")
#define GTI_WAS_KEY(KEY) KEY(was, texts, "Its former names, so that saves with those load.")
#define GTI_WHEN_KEY(KEY) KEY(when, formula, "It is left out unless this formula is true.")

#define GTI_LIMIT_CHANGE_WORDS "clamp scale keep"
#define GTI_ATTRIBUTE_KEYS(KEY)                                                                    \
    KEY(base, number, "What each entity starts with.")                                             \
    KEY(min, limit, "Its least value: a number, or another attribute.")                            \
    KEY(max, limit, "Its greatest value: a number, or another attribute.")                         \
    KEY(on_limit_change, ONE_OF(GTI_LIMIT_CHANGE_WORDS),                                           \
        "What becomes of the base when a limit moves.")                                            \
    KEY(handler, effect_name, "An instant effect that takes what is added to it, as amount.")      \
    GTI_REPLICATE_KEY(KEY)                                                                         \
    GTI_WAS_KEY(KEY)

#define GTI_INTERPOLATION_WORDS "linear step"
#define GTI_INTERPOLATION_KEY(KEY)                                                                 \
    KEY(interpolation, ONE_OF(GTI_INTERPOLATION_WORDS), "How it goes from one key to the next.")
#define GTI_CURVE_KEYS(KEY)                                                                        \
    KEY(keys, curve_keys, "Pairs of a level and a value.")                                         \
    GTI_INTERPOLATION_KEY(KEY)
#define GTI_CURVE_TABLE_KEYS(KEY)                                                                  \
    KEY(file, curve_file, "The table's path, from this file.")                                     \
    GTI_INTERPOLATION_KEY(KEY)

#define GTI_UNINHIBIT_WORDS "keep restart execute"
#define GTI_EFFECT_KEYS(KEY)                                                                       \
    KEY(duration, endless_time, "How long it lasts. With none, it is instant.")                    \
    KEY(period, timing, "The time between ticks, at which its modifiers change base values.")      \
    KEY(execute_on_apply, truth, "Whether a periodic effect also ticks as it is added.")           \
    KEY(on_uninhibit, ONE_OF(GTI_UNINHIBIT_WORDS),                                                 \
        "What becomes of its ticks when it comes back on.")                                        \
    KEY(let, lets, "Named formulas. Each may use those before it.")                                \
    KEY(modifiers, modifiers, "Its changes to attributes.")                                        \
    KEY(stacking, stacking, "How applications pile up. With none, each is separate.")              \
    KEY(components, components, "What else it does, in the order written.")                        \
    GTI_REPLICATE_KEY(KEY)                                                                         \
    GTI_WAS_KEY(KEY)

#define GTI_OP_WORDS "add multiply divide multiply_compound add_final override"
#define GTI_MODIFIER_KEYS(KEY)                                                                     \
    KEY(attribute, attribute_name, "The attribute that it changes.")                               \
    KEY(op, ONE_OF(GTI_OP_WORDS), "How it changes that. The default is add.")                      \
    KEY(magnitude, magnitude, "By how much: a number, a formula or an object.")                    \
    GTI_WHEN_KEY(KEY)                                                                              \
    KEY(follow, truth, "Whether it reads both sides as they are now.")                             \
    KEY(group, text, "Of the modifiers in one group, only the strongest counts.")

#define GTI_CURVE_MAGNITUDE_KEYS(KEY)                                                              \
    KEY(curve, curve_name, "A curve, read at the level.")                                          \
    KEY(scale, number, "What the curve's value is multiplied by.")
#define GTI_READ_FROM_WORDS "source target"
#define GTI_ATTRIBUTE_MAGNITUDE_KEYS(KEY)                                                          \
    KEY(attribute, attribute_name, "An attribute, for coefficient * (pre + its value) + post.")    \
    KEY(from, ONE_OF(GTI_READ_FROM_WORDS), "Whose attribute it is.")                               \
    KEY(snapshot, truth, "If false, it follows the attribute as that changes.")                    \
    KEY(coefficient, number, "What the value is multiplied by.")                                   \
    KEY(pre, number, "What is added before multiplying.")                                          \
    KEY(post, number, "What is added after multiplying.")
#define GTI_CALLER_MAGNITUDE_KEYS(KEY)                                                             \
    KEY(set_by_caller, tag, "The tag of a value that the application gives.")
#define GTI_CUSTOM_MAGNITUDE_KEYS(KEY) KEY(custom, text, "A function that the game has added.")

#define GTI_AIM_WORDS "target source"
#define GTI_STACK_KEEP_WORDS "latest first highest"
#define GTI_STACK_DURATION_WORDS "refresh keep extend"
#define GTI_STACK_PERIOD_WORDS "keep restart"
#define GTI_STACK_EXPIRY_WORDS "all one refresh"
#define GTI_STACKING_KEYS(KEY)                                                                     \
    KEY(by, ONE_OF(GTI_AIM_WORDS), "Whether there is one stack, or one for each source.")          \
    KEY(keep, ONE_OF(GTI_STACK_KEEP_WORDS), "Whose source, level and values the whole stack has.") \
    KEY(limit, number, "The most stacks.")                                                         \
    KEY(duration, ONE_OF(GTI_STACK_DURATION_WORDS), "What reapplying does to the time left.")      \
    KEY(period, ONE_OF(GTI_STACK_PERIOD_WORDS),                                                    \
        "What reapplying does to the wait for the next tick.")                                     \
    KEY(expiry, ONE_OF(GTI_STACK_EXPIRY_WORDS), "How many stacks go when the time is up.")         \
    KEY(overflow, overflow, "What an application to a full stack does.")
#define GTI_OVERFLOW_KEYS(KEY)                                                                     \
    KEY(apply, effect_names, "Effects to apply.")                                                  \
    KEY(deny, truth, "Whether the application is refused.")                                        \
    KEY(clear, truth, "Whether the whole stack goes too. It needs deny.")

#define GTI_EFFECT_COMPONENT_KEYS(KEY)                                                             \
    KEY(additional_effects, moments, "Actions to run at moments of its life.")                     \
    KEY(asset_tags, tags, "Its labels, for matches to find.")                                      \
    KEY(block_ability_tags, tags, "While it is on, abilities with these labels cannot start.")     \
    KEY(chance_to_apply, magnitude, "The chance that it applies, from 0 to 1.")                    \
    KEY(conditions, conditions, "Formulas that let it apply, keep it on or remove it.")            \
    KEY(cues, tags, "Channels that hear when it comes on, is executed and goes off.")              \
    KEY(custom_can_apply, texts, "Predicates of the game's, which must all agree.")                \
    KEY(immunity, matches, "While it is on, the target refuses effects that match.")               \
    KEY(remove_other, matches, "Each application removes the other effects that match.")           \
    KEY(source_tag_requirements, source_needs, "What the source's tags must match.")               \
    KEY(target_tag_requirements, target_needs,                                                     \
        "Queries that let it apply, keep it on or remove it.")                                     \
    KEY(target_tags, tags, "Tags that the target has while it is on.")
#define GTI_COMPONENT_KEYS(KEY)                                                                    \
    GTI_EFFECT_COMPONENT_KEYS(KEY)                                                                 \
    KEY(grant_abilities, ability_names, "Abilities that the target has while it is on.")

#define GTI_SOURCE_NEED_KEYS(KEY) KEY(application, query, "It applies only if the source matches.")
#define GTI_NEED_KEYS(KEY, shape)                                                                  \
    KEY(application, shape, "It applies only if this holds.")                                      \
    KEY(ongoing, shape, "It is on only while this holds.")                                         \
    KEY(removal, shape, "It goes when this holds, and cannot apply while it does.")
#define GTI_TARGET_NEED_KEYS(KEY) GTI_NEED_KEYS(KEY, query)
#define GTI_CONDITION_KEYS(KEY) GTI_NEED_KEYS(KEY, formula)

#define GTI_MOMENT_KEYS(KEY)                                                                       \
    KEY(on_apply, actions, "Actions for each application.")                                        \
    KEY(on_execute, actions, "Actions that follow each execution's modifiers.")                    \
    KEY(on_expire, actions, "Actions for when its time runs out.")                                 \
    KEY(on_removed_early, actions, "Actions for when it is removed before that.")                  \
    KEY(on_end, actions, "Actions for either kind of ending.")

#define GTI_MATCH_KEYS(KEY)                                                                        \
    KEY(asset_tags, query, "A query on the effect's labels.")                                      \
    KEY(target_tags, query, "A query on the tags that it grants.")                                 \
    KEY(effect, effect_name, "Its name.")

#define GTI_TO_KEY(KEY) KEY(to, ONE_OF(GTI_AIM_WORDS), "Whom it is aimed at.")
#define GTI_APPLY_KEYS(KEY)                                                                        \
    KEY(apply, effect_name, "Applies an effect.")                                                  \
    GTI_WHEN_KEY(KEY)                                                                              \
    GTI_TO_KEY(KEY)                                                                                \
    KEY(level, magnitude, "The level to apply it at.")                                             \
    KEY(with, caller_values, "More caller's values, by tag.")                                      \
    KEY(until_end, truth, "Whether it is taken back when this ends.")
#define GTI_REMOVE_KEYS(KEY)                                                                       \
    KEY(remove, matches, "Removes the effects that match.")                                        \
    GTI_WHEN_KEY(KEY)                                                                              \
    KEY(from, ONE_OF(GTI_AIM_WORDS), "Whose effects go.")                                          \
    KEY(stacks, magnitude, "Takes only so many stacks from each.")
#define GTI_MESSAGE_KEYS(KEY)                                                                      \
    GTI_WHEN_KEY(KEY)                                                                              \
    GTI_TO_KEY(KEY)                                                                                \
    KEY(amount, magnitude, "The number that it carries.")
#define GTI_SEND_KEYS(KEY)                                                                         \
    KEY(send, tag, "Sends a game event on this channel.") GTI_MESSAGE_KEYS(KEY)
#define GTI_CUE_KEYS(KEY)                                                                          \
    KEY(cue, tag, "Sends a cue on this channel, for sounds and particles.") GTI_MESSAGE_KEYS(KEY)
#define GTI_SHORTEN_KEYS(KEY)                                                                      \
    KEY(shorten, query, "Brings nearer the next charge of the abilities whose labels match.")      \
    KEY(by, timing, "By how much.")                                                                \
    GTI_WHEN_KEY(KEY)                                                                              \
    GTI_TO_KEY(KEY)

#define GTI_AGAIN_WORDS "refuse restart parallel"
#define GTI_NET_WORDS "predicted confirmed server"
#define GTI_ABILITY_KEYS(KEY)                                                                      \
    KEY(tags, tags, "Its labels.")                                                                 \
    KEY(requires, query, "A query that the owner must match.")                                     \
    KEY(target_requires, query, "A query that every target must match.")                           \
    KEY(when, formula, "It starts only if this formula is true.")                                  \
    KEY(cost, costs, "What it takes from base values, by attribute.")                              \
    KEY(cooldown, timing, "How long a charge takes to come back.")                                 \
    KEY(charges, number, "How many uses it holds.")                                                \
    KEY(cooldown_group, text, "Abilities with one group share their charges.")                     \
    KEY(active_tags, tags, "Tags that the owner has while it runs.")                               \
    KEY(cancels, query, "As it starts, it cancels the abilities whose labels match.")              \
    KEY(blocks, query, "While it runs, abilities whose labels match cannot start.")                \
    KEY(cancel_when, query, "It is cancelled when the owner matches.")                             \
    KEY(again, ONE_OF(GTI_AGAIN_WORDS), "What starting it does while it is running.")              \
    KEY(trigger, trigger, "What starts it with no call from the game.")                            \
    KEY(net, ONE_OF(GTI_NET_WORDS), "Whether a client may ask for it, and predicts it.")           \
    KEY(steps, steps, "What it does. It ends when they run out.")                                  \
    GTI_WAS_KEY(KEY)

#define GTI_TRIGGER_WORDS "given"
#define GTI_TRIGGER_KEYS(KEY)                                                                      \
    KEY(event, tag, "It starts on a game event for the owner.")                                    \
    KEY(gained, query, "It starts when the owner begins to match.")                                \
    KEY(while, query, "It runs while the owner matches.")

#define GTI_UNTIL_WORDS "release"
#define GTI_WAIT_KEYS(KEY)                                                                         \
    KEY(wait, endless_time, "Waits so long.")                                                      \
    KEY(until, ONE_OF(GTI_UNTIL_WORDS), "The wait also ends when the ability is released.")        \
    GTI_WHEN_KEY(KEY)
#define GTI_WAIT_FOR_KEYS(KEY)                                                                     \
    KEY(wait_for, tag, "Waits for a game event, on this channel or below.")                        \
    KEY(timeout, endless_time, "The ability ends once this has passed.")                           \
    GTI_WHEN_KEY(KEY)
#define GTI_COMMIT_KEYS(KEY)                                                                       \
    KEY(commit, truth, "Pays the cost and takes a charge here, or else cancels.")                  \
    GTI_WHEN_KEY(KEY)
#define GTI_UNTIL_RELEASE "until_release"
#define GTI_REPEAT_KEYS(KEY)                                                                       \
    KEY(repeat, rounds, "Runs steps so often.")                                                    \
    KEY(steps, steps, "The steps of one round.")                                                   \
    GTI_WHEN_KEY(KEY)

#define GTI_ARCHETYPE_KEYS(KEY)                                                                    \
    KEY(extends, archetype_name, "Another archetype, which this one adds to.")                     \
    KEY(attributes, starts, "Starting values, by attribute.")                                      \
    KEY(tags, tags, "Tags to add.")                                                                \
    KEY(effects, effect_names, "Effects to apply.")                                                \
    KEY(abilities, ability_names, "Abilities to give.")                                            \
    GTI_WAS_KEY(KEY)

#endif
