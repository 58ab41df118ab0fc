#include "loading.h"

#define MAIN "Config/DefaultGameplayTags.ini"
#define RESTRICTED_HEADER "[/Script/GameplayTags.RestrictedGameplayTagsList]\n"

/* Loads the folder, and compares all that it sets apart from tags. */
static void check_settings(const char *expected) {
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_project *project = gt_project_load(registry, ".", NULL, NULL);
    assert_non_null(project);
    test_text out = {0};
    test_text_add(&out, "%d %u %u", gt_project_fast_replication(project),
                  (unsigned)gt_project_container_size_bits(project),
                  (unsigned)gt_project_first_segment_bits(project));
    const char *common[8];
    for (size_t i = 0; i < gt_project_common_tags(project, common, 8); i++) {
        test_text_add(&out, " %s", common[i]);
    }
    gt_redirect redirects[8];
    for (size_t i = 0; i < gt_registry_redirects(registry, redirects, 8); i++) {
        test_text_add(&out, " %s>%s@%s:%u", redirects[i].old_name, redirects[i].new_name,
                      strrchr(redirects[i].file, '/') + 1, (unsigned)redirects[i].line);
    }
    gt_category categories[8];
    for (size_t i = 0; i < gt_registry_categories(registry, categories, 8); i++) {
        test_text_add(&out, " %s=%s", categories[i].name, categories[i].root);
    }
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(registry); tag.id++) {
        gt_declaration source;
        if (gt_tag_declarations(registry, tag, &source, 1) > 0 && source.flags) {
            test_text_add(&out, " %s[%s]%u", source.name, source.owner, (unsigned)source.flags);
        }
    }
    assert_text(out, expected);
    test_text_free(&out);
    gt_project_destroy(project);
    gt_registry_destroy(registry);
}

static void check_main(const char *lines, const char *expected, const char *findings) {
    char text[1024];
    snprintf(text, sizeof text, SETTINGS_HEADER "%s", lines);
    test_write(MAIN, text);
    check_settings(expected);
    assert_text(test_load_path(".")->findings, findings);
}

static void network_settings_load_in_any_spelling(void **state) {
    (void)state;
    check_main("", "0 6 16", "");
    check_main(
        "fastreplication = TRUE;\nNumBitsForContainerSize=\"7\" // x\nNetIndexFirstBitSegment=0",
        "1 7 0", "");
    check_main("FastReplication=True\nFastReplication=false", "0 6 16", "");
}

static void a_bad_network_setting_is_reported_and_ignored(void **state) {
    (void)state;
    check_main("FastReplication=Maybe\nNumBitsForContainerSize=0\nNetIndexFirstBitSegment=-1",
               "0 6 16",
               "2:17:warning:net-setting 3:25:warning:net-setting 4:25:warning:net-setting");
}

static void a_container_size_that_no_net_table_takes_is_reported(void **state) {
    (void)state;
    check_main("NumBitsForContainerSize=16", "0 16 16", "");
    check_main("NumBitsForContainerSize=17", "0 6 16", "2:25:warning:net-setting");
}

static void a_hash_starts_a_trailing_comment_but_may_be_part_of_a_name(void **state) {
    (void)state;
    check_main("FastReplication=True # note\nNumBitsForContainerSize=7#it's \"x\n"
               "NetIndexFirstBitSegment=\"8\"#x\n+CommonlyReplicatedTags=A # note",
               "1 7 8 A", "");
    assert_loaded(test_load_text("[/Script/GameplayTags.GameplayTagsList] #note\n"
                                 "GameplayTagList=(Tag=A,DevComment=\"a # b\") #note\n"
                                 "GameplayTags=B # note\nGameplayTags=C#\nGameplayTags=D #1"),
                  "A(a # b) B C# D #1", "");
}

static void a_misspelling_that_loses_a_tag_is_reported(void **state) {
    (void)state;
    check_main("+GameplayTagRedirects=(OldTagName=A,NewTag=B)",
               "0 6 16 A>@DefaultGameplayTags.ini:2", "2:37:warning:unusual-form");
    check_main("[/Script/GameplayTags.GameplayTagList]\nGameplayTags=A", "0 6 16",
               "3:1:warning:unusual-form");
}

static void common_tags_follow_the_operators(void **state) {
    (void)state;
    check_main("+CommonlyReplicatedTags=X\n!CommonlyReplicatedTags=ClearArray\n"
               "+CommonlyReplicatedTags=B\n+CommonlyReplicatedTags=\"A\"\n"
               "+CommonlyReplicatedTags=b\n.CommonlyReplicatedTags=A\n"
               "+CommonlyReplicatedTags=C\n-CommonlyReplicatedTags=C",
               "0 6 16 B A A", "");
}

static void redirects_come_from_any_file_and_settings_from_the_main_one(void **state) {
    (void)state;
    test_write("Config/Tags/L.ini", LIST_HEADER "GameplayTagRedirects=(OldTagName=L)\n"
                                                "FastReplication=True\nCommonlyReplicatedTags=A");
    check_main("+GameplayTagRedirects=( newtagname = B , OldTagName=\"A\" )\n"
               "+GameplayTagRedirects=(OldTagName=C,NewTagName=D)\n"
               "-GameplayTagRedirects=(OldTagName=C,NewTagName=D)",
               "0 6 16 A>B@DefaultGameplayTags.ini:2 L>@L.ini:2", "3:1:warning:unusual-form");
}

static void a_redirect_may_mend_an_invalid_name(void **state) {
    (void)state;
    check_main("+GameplayTagRedirects=(OldTagName=\"A.\",NewTagName=A)",
               "0 6 16 A.>A@DefaultGameplayTags.ini:2", "");
}

static void a_bad_entry_has_its_place_and_the_rest_loads(void **state) {
    (void)state;
    check_main("+GameplayTagRedirects=(NewTagName=B)\n+GameplayTagRedirects=(OldTagName=None)\n"
               "+CategoryRemapping=(BaseCategory=,RemapCategories=(A))\n"
               "+CategoryRemapping=(BaseCategory=X,RemapCategories=((A)))\n"
               "RestrictedGameplayTagList=(Tag=A,bAllowNonRestrictedChildren=2)\nFastReplication=1",
               "1 6 16",
               "2:23:error:syntax 3:35:warning:invalid-name 4:34:error:syntax 5:53:error:syntax "
               "6:62:error:syntax");
}

static void categories_come_from_remappings_and_types(void **state) {
    (void)state;
    test_write("gametags.ini", "[type Anim]\nroots = A, Item.Set ; two");
    check_main("+CategoryRemapping=(BaseCategory=\"X\",RemapCategories=(\"A\", B.C))\n"
               "+CategoryRemapping=(RemapCategories=D,BaseCategory=Y)",
               "0 6 16 TypedTag{Anim}=A TypedTag{Anim}=Item.Set X=A X=B.C Y=D", "");
}

static void restricted_tags_have_owners_and_flags(void **state) {
    (void)state;
    test_write(
        "Config/Tags/core.ini", RESTRICTED_HEADER
        "RestrictedGameplayTagList=(bAllowNonRestrictedChildren=False,Tag=\"A\",DevComment=\"\")\n"
        "RestrictedGameplayTagList=(Tag=B,ballownonrestrictedchildren=true)");
    check_main("+RestrictedConfigFiles=(RestrictedConfigName=\"Core.ini\",Owners=(\"x\",\"y\"))",
               "0 6 16 A[x, y]1 B[x, y]3", "");
    check_main("+RestrictedConfigFiles=(RestrictedConfigName=Gone.ini)", "0 6 16 A[]1 B[]3",
               "2:46:warning:unreadable-source 2:1:warning:unusual-form");
}

static void sources_load_in_the_documented_order(void **state) {
    (void)state;
    test_write(MAIN, SETTINGS_HEADER
               "+GameplayTagTableList=/Game/dir/T.T\n"
               "+GameplayTagTableList=\"/Script/Engine.DataTable'/Fire/U.U'\"\n"
               "+GameplayTagTableList=None\n"
               "+RestrictedConfigFiles=(RestrictedConfigName=A)\nGameplayTags=Main");
    test_write("Config/Tags/A.ini", RESTRICTED_HEADER "RestrictedGameplayTagList=(Tag=Restricted)");
    test_write_tag("Plugins/Group/F/Config/Tags/Z.ini", "List");
    test_write("Config/GameplayTags.json", "{\"GameplayTagsSettings\": {\"Tags\": [\"Json\"]}}");
    test_write("Content/Dir/T.uasset", "Name,Tag\n0,Game");
    test_write("Plugins/Group/F/Fire.uplugin", "{}");
    test_write("Plugins/Group/F/Content/U.uasset", "Name,Tag\n0,Plugin");
    assert_loaded(test_load_path("."), "Main List Restricted Json Game Plugin", "");
}

static void a_table_that_cannot_be_had_is_a_warning(void **state) {
    (void)state;
    test_write("Content/L.uasset",
               "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
    check_main("+GameplayTagTableList=/Game/T.T\n+GameplayTagTableList=/Other/T.T\n"
               "+GameplayTagTableList=T\n+GameplayTagTableList=/Game/L.L",
               "0 6 16",
               "2:23:warning:unreadable-source 3:23:warning:unreadable-source "
               "4:23:warning:unreadable-source 0:0:warning:unreadable-source");
    assert_message(test_load_path("."), "there is no file Content/T.uasset");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(network_settings_load_in_any_spelling),
        TEST_IN_FOLDER(a_bad_network_setting_is_reported_and_ignored),
        TEST_IN_FOLDER(a_container_size_that_no_net_table_takes_is_reported),
        TEST_IN_FOLDER(a_hash_starts_a_trailing_comment_but_may_be_part_of_a_name),
        TEST_IN_FOLDER(a_misspelling_that_loses_a_tag_is_reported),
        TEST_IN_FOLDER(common_tags_follow_the_operators),
        TEST_IN_FOLDER(redirects_come_from_any_file_and_settings_from_the_main_one),
        TEST_IN_FOLDER(a_redirect_may_mend_an_invalid_name),
        TEST_IN_FOLDER(a_bad_entry_has_its_place_and_the_rest_loads),
        TEST_IN_FOLDER(categories_come_from_remappings_and_types),
        TEST_IN_FOLDER(restricted_tags_have_owners_and_flags),
        TEST_IN_FOLDER(sources_load_in_the_documented_order),
        TEST_IN_FOLDER(a_table_that_cannot_be_had_is_a_warning)};
    return TEST_RUN(tests, NULL, NULL);
}
