#include "fuzz.h"

static const gti_span seeds[] = {
    FUZZ_SEED("; note\r\n[/Script/GameplayTags.GameplayTagsSettings]\r\n"
              "InvalidTagCharacters=\"\\\"\\',\"\nFastReplication=True\nNetIndexFirstBitSegment=8\n"
              "!GameplayTagList=ClearArray\n"
              "+GameplayTagList=(Tag=\"A.B\",DevComment=\"x, \\\"y\\\" (z);\") ; after\n"
              ".GameplayTagList=( tag = C )\n-GameplayTagList=( tag = C )\n"
              "+CommonlyReplicatedTags=A.B\n"
              "+GameplayTagRedirects=(OldTagName=\"Old\",NewTagName=\"A.B\")\n"
              "+CategoryRemapping=(BaseCategory=\"X\",RemapCategories=(\"A\",\"A.B\"))\n"),
    FUZZ_SEED("[/Script/GameplayTags.GameplayTagsList]\rGameplayTags=A.B\r// note\r"
              "GameplayTagList=(DevComment=\"caf\xE9\",Tag=\"D\");"),
    FUZZ_SEED("[/Script/GameplayTags.RestrictedGameplayTagsList]\n"
              "RestrictedGameplayTagList=(bAllowNonRestrictedChildren=False,Tag=\"R\")\n")};

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_load(allocator, input);
}

FUZZ_TARGET(tag_ini);
