#include "project/scan/kinds.h"

#include "io/system/fs.h"

/* The commonest come first. */
static const gti_file_type types[] = {
    {"uasset umap", .kind = GTI_SCAN_ASSET},
    {"cpp c cc cxx c++ inl ipp inc ixx cppm m mm", .kind = GTI_SCAN_CODE},
    {"h hpp hh hxx", GTI_SCAN_CODE, .is_header = true},
    {"cs", GTI_SCAN_CODE, .language = GTI_LANGUAGE_CSHARP},
    {"as", GTI_SCAN_CODE, .language = GTI_LANGUAGE_ANGELSCRIPT},
    {"json jsonc", GTI_SCAN_EFFECTS, .syntax = {"//", ";", "/*", "*/", .is_script = false}},
    {"ini", .kind = GTI_SCAN_INI},
    {"csv tsv", .kind = GTI_SCAN_TABLE},
    {"ts tsx mts cts js jsx mjs cjs java kt kts swift go rs dart scala groovy gradle hx nut zig d "
     "php wren das usf ush hlsl glsl shader gdshader",
     GTI_SCAN_TEXT, .syntax = {"//", NULL, "/*", "*/", .is_script = true}},
    {"gd", GTI_SCAN_GDSCRIPT, .syntax = {.is_script = true}},
    {"tscn tres", .kind = GTI_SCAN_SCENE},
    {"py pyi rb pl nim jl tcl", GTI_SCAN_TEXT, .syntax = {"#", .is_script = true}},
    {"verse", GTI_SCAN_TEXT, .syntax = {"#", NULL, "<#", "#>", .is_script = true}},
    {"lua luau", GTI_SCAN_TEXT, .syntax = {"--", NULL, "--[[", "]]", .is_script = true}},
    {"sql", GTI_SCAN_TEXT, .syntax = {"--", NULL, "/*", "*/", .is_script = false}},
    {"sim", .kind = GTI_SCAN_SCENARIO},
    {"toml sh bash cmake po", GTI_SCAN_TEXT, .syntax = {.comment = "#"}},
    {"ps1 psm1", GTI_SCAN_TEXT, .syntax = {"#", NULL, "<#", "#>", .is_script = false}},
    {"bat cmd", GTI_SCAN_TEXT, .syntax = {"::", "rem ", .is_script = false}},
    {"yaml yml", GTI_SCAN_TEXT, .syntax = {"#", .has_prose = true}},
    {"cfg godot", GTI_SCAN_TEXT, .syntax = {.comment = ";"}},
    {"xml xaml plist resx xlf xliff", GTI_SCAN_TEXT,
     .syntax = {.block_start = "<!--", .block_end = "-->", .has_prose = true}},
    {"html htm", GTI_SCAN_PAGE, .syntax = {"//", NULL, "/*", "*/", .is_script = true}},
    {"txt", .kind = GTI_SCAN_NOTES},
    {"md markdown mdx rst adoc org tex rtf log diff patch orig rej bak tmp sarif map lock "
     "uproject uplugin gametags-old gametags-new",
     .kind = GTI_SCAN_NOTHING},
    {"png jpg jpeg tga bmp gif webp exr hdr psd tif tiff dds ico svg wav ogg mp3 flac wem bnk mp4 "
     "mov webm bk2 fbx obj glb blend abc ttf otf pdf zip 7z gz pak ucas utoc uexp ubulk dll so "
     "dylib exe lib a o pdb pyc",
     .kind = GTI_SCAN_NOTHING}};

static const gti_file_type nothing = {"", .kind = GTI_SCAN_NOTHING};
static const gti_file_type other = {"", GTI_SCAN_OTHER,
                                    .syntax = {.comment = "#", .other_comment = "//"}};

const gti_file_type *gti_file_type_of(const char *path) {
    const char *name = gti_path_name(path);
    const char *dot = strrchr(name, '.');
    gti_span extension = gti_span_of(dot ? dot + 1 : NULL);
    for (size_t i = 0; i < GTI_COUNT_OF(types); i++) {
        if (gti_span_among(extension, types[i].extensions)) {
            return &types[i];
        }
    }
    bool is_prose = gti_span_among(
        gti_span_of(name), "README LICENSE LICENCE COPYING NOTICE CHANGELOG AUTHORS TODO NOTES");
    return is_prose || gti_ends_with_folded(extension, "~") ? &nothing : &other;
}
