/** @file
 * The whole runtime. base.h states the conventions that every other header follows.
 */
#ifndef GAMETAGS_GAMETAGS_H
#define GAMETAGS_GAMETAGS_H

#include "ability.h"
#include "archetype.h"
#include "attribute.h"
#include "base.h"
#include "bits.h"
#include "component.h"
#include "container.h"
#include "effect.h"
#include "effect_library.h"
#include "event.h"
#include "game_event.h"
#include "message.h"
#include "name.h"
#include "native.h"
#include "net.h"
#include "picker.h"
#include "query.h"
#include "registry.h"
#include "replication.h"
#include "save.h"
#include "setup.h"
#include "snapshot.h"
#include "spec.h"
#include "step.h"
#include "tag.h"
#include "typed.h"
#include "value.h"
#include "world.h"

#endif
