/* The input is the gametags.ini of a small project, which the host's callbacks serve. */
#include "fuzz.h"

static const gti_span seeds[] = {
    FUZZ_SEED("[project]\r\ntables = Design/**/*.csv ; note\r\nignore = ThirdParty/**, Old/*\n"
              "effects = Data/*.json\nexternal = Platform.Trait\ndeclared_by = MY_TAG\n"),
    FUZZ_SEED("[rules]\nmax_depth = 6\nstyle = PascalCase\nrequire_comments = true\n"
              "case-conflict = error\n[tag A]\nowner = Combat team\ncontent_children = 2\n"
              "pattern = GA_*\n[type Animation]\nroots = A, A.B\n")};

static const struct {
    const char *path;
    const char *text;
} files[] = {{"gametags.ini", NULL},
             {"Config/Tags/A.ini", "[/Script/GameplayTags.GameplayTagsList]\nGameplayTags=A.B\n"},
             {"Design/More/Tags.csv", "Tag,DevComment\nC.D,x\n"}};

static const char *path_of(size_t index, void *input) {
    (void)input;
    return index < TEST_COUNT(files) ? files[index].path : NULL;
}

static gt_status read_file(size_t index, const void **bytes, size_t *size, void *input) {
    gti_span content = index == 0 ? *(gti_span *)input : gti_span_of(files[index].text);
    *bytes = content.text;
    *size = content.length;
    return GT_OK;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    gt_registry *registry =
        gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = *allocator), NULL);
    gt_project_desc desc =
        GT_DESC(gt_project_desc, .files = {.path = path_of, .read = read_file, .user = &input});
    gt_error error = {0};
    gt_project *project = gt_project_load(registry, ".", &desc, &error);
    return fuzz_check_load(registry, project, &error, input.length + strlen(files[1].text));
}

FUZZ_TARGET(project_ini);
