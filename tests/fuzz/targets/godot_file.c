/* The first byte chooses a script, a scene or a binary scene. */
#include "fuzz.h"

static const gti_span seeds[] = {
    FUZZ_SEED("0class_name C extends GameplayEntity\nconst T := [&'A.B', r\"\"\"A\"\"\"]\n"
              "@export_custom(0, \"gametags:tags:A\") var x: Array[StringName] = T\n"
              "func f(e: GameplayEntity, n):\n\te.apply_effect(\"E\", n, 1, {\"A.\\u0042\": 1})\n"
              "\tfor c in GameTags.select(\"A && !\\\"A.B\\\"\"): c.tags = [\"A.%s\" % n] # c\n"),
    FUZZ_SEED(
        "1[ext_resource path=\"res://a.tscn\" id=\"1\"]\n[sub_resource id=\"G\"]\n"
        "script/source = \"extends \\\"../b.gd\\\"\n@export_custom(0, 'gametags:query') var q\"\n"
        "tracks/0/keys = {\"args\": [&\"A.B\"],\n\"method\": &\"add_tag\"}\n"
        "[node name=\"R\" type=\"GameplayEntity\"]\nscript = SubResource(\"G\")\nq = \"!A\"\n"
        "[node name=\"I\" parent=\".\" instance=ExtResource(\"1\")]\n"
        "tags = PackedStringArray(\"A.B\")\n[connection binds= [&\"A.B\"]] ; c"),
    FUZZ_SEED("2RSRC\0\0\4\0\0\0A.B\0!D.Hit_1\0")};

static bool run(const gt_allocator *allocator, gti_span input) {
    static const char *const paths[] = {"a.gd", "a.tscn", "a.scn"};
    return input.length > 0 &&
           fuzz_scan(allocator, paths[(unsigned char)input.text[0] % TEST_COUNT(paths)],
                     (gti_span){input.text + 1, input.length - 1});
}

FUZZ_TARGET(godot_file);
