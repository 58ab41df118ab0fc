#define _XOPEN_SOURCE 700

#include "game_folder.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    PATH_SIZE = 256,
    FILES_IN_A_FOLDER = 50,
    NATIVE_EVERY = 10,
    MISSPELT_EVERY = 60,
    MISSPELT_SIBLING_EVERY = 10,
    TAGGED_SOURCE_EVERY = 5,
    TAGGED_ASSET_EVERY = 4,
    ASSET_NAMES = 64,
    ASSET_NAMES_AT = 88,
    ASSET_IMPORTS_AT = 3000,
    ASSET_MAP_AT = 4000,
    ASSET_HEADER_SIZE = 4096
};

typedef struct writer {
    bench_game *game;
    const bench_data *data;
    bench_random random;
} writer;

static FILE *create(const writer *w, const char *name) {
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", w->game->root, name);
    FILE *file = fopen(path, "wb");
    for (char *slash = path + strlen(w->game->root); !file && slash;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    file = file ? file : fopen(path, "wb");
    if (!file) {
        bench_fail("cannot make a file", path);
    }
    return file;
}

static void finish(const writer *w, FILE *file) {
    if (fclose(file) != 0) {
        bench_fail("cannot write a file in", w->game->root);
    }
}

static void write_tags(writer *w) {
    FILE *ini = create(w, "Config/DefaultGameplayTags.ini");
    FILE *code = create(w, "Source/NativeTags.cpp");
    fputs("[/Script/GameplayTags.GameplayTagsSettings]\n", ini);
    fputs("FGameplayTag FindTag(FName Name) { return FGameplayTag::RequestGameplayTag(Name); }\n",
          code);
    w->game->requests++;
    for (size_t tag = 1; tag <= w->data->tag_count; tag++) {
        if (tag % NATIVE_EVERY == 0) {
            fprintf(code, "UE_DEFINE_GAMEPLAY_TAG(Native_%zu, \"%s\");\n", tag,
                    w->data->names[tag]);
        } else {
            fprintf(ini, "+GameplayTagList=(Tag=\"%s\",DevComment=\"\")\n", w->data->names[tag]);
        }
    }
    finish(w, ini);
    finish(w, code);
}

static const char *any_tag(writer *w) {
    return w->data->names[bench_data_draw(w->data, &w->random)];
}

static void write_request(writer *w, FILE *file, const char *name, const char *slip) {
    fprintf(file, "\tTags.AddTag(FGameplayTag::RequestGameplayTag(FName(TEXT(\"%s%s\"))));\n", name,
            slip);
    w->game->requests++;
    w->game->code_uses++;
}

static void write_uses(writer *w, FILE *file, size_t number) {
    fputs("void AddTags(FGameplayTagContainer& Tags)\n{\n", file);
    write_request(w, file, any_tag(w), "");
    write_request(w, file, any_tag(w), "");
    if (bench_random_below(&w->random, 2) == 0) {
        size_t native = 1 + bench_random_below(&w->random, w->data->tag_count / NATIVE_EVERY);
        fprintf(file, "\tTags.AddTag(Native_%zu);\n\tTags.AddTag(FindTag(\"%s\"));\n",
                native * NATIVE_EVERY, any_tag(w));
        w->game->code_uses += 2;
    }
    size_t due = w->data->tag_count / MISSPELT_EVERY * (number + 1) / w->game->source_count;
    for (; w->game->undeclared < due; w->game->undeclared++) {
        size_t tag = 1 + bench_random_below(&w->random, w->data->tag_count);
        write_request(w, file, w->data->names[tag], "_");
    }
    fputs("}\n", file);
}

static void write_source(writer *w, size_t number) {
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "Source/Module%zu/Actor%zu.cpp", number / FILES_IN_A_FOLDER,
             number);
    FILE *file = create(w, name);
    fprintf(file,
            "// Copyright the makers of this game. All rights reserved.\n\n"
            "#include \"Actor%zu.h\"\n#include \"Components/SkeletalMeshComponent.h\"\n"
            "#include \"GameFramework/CharacterMovementComponent.h\"\n\n",
            number);
    for (uint32_t left = 2 + bench_random_below(&w->random, 15); left > 0; left--) {
        unsigned id = bench_random_below(&w->random, 100000);
        fprintf(file,
                "/**\n * Moves towards the target, and tells the listeners once it is in reach.\n"
                " * @param DeltaSeconds The time since the last frame.\n */\n"
                "void AActor%zu::Update%u(float DeltaSeconds, const FVector& TargetLocation)\n{\n"
                "\tconst FVector Offset%u = TargetLocation - GetActorLocation();\n"
                "\t// The owner may have gone while the level was streaming out.\n"
                "\tif (!IsValid(MovementComponent) || Offset%u.SizeSquared() < 0.25f)\n\t{\n"
                "\t\tUE_LOG(LogGame, Verbose, TEXT(\"%%s has arrived\"), *GetName());\n"
                "\t\tOnTargetReached.Broadcast(this);\n\t\treturn;\n\t}\n"
                "\tMovementComponent->AddInputVector(Offset%u.GetSafeNormal() * DeltaSeconds);\n"
                "}\n\n",
                number, id, id, id, id);
    }
    if (number % TAGGED_SOURCE_EVERY == 0) {
        write_uses(w, file, number);
    }
    finish(w, file);
}

static void write_u32(FILE *file, uint32_t value) {
    for (int shift = 0; shift < 32; shift += 8) {
        fputc((int)(value >> shift & 255), file);
    }
}

/* Only the header of an asset, since its objects are never read. */
static void write_at(FILE *file, long offset, const uint32_t *values, size_t count) {
    fseek(file, offset, SEEK_SET);
    for (size_t i = 0; i < count; i++) {
        write_u32(file, values[i]);
    }
}

/* Only the header of an asset, since its objects are never read. Its one import has the first name,
 * and its map may list the next two under that. */
static void write_asset(writer *w, size_t number) {
    static const uint32_t header[] = {0x9E2A83C1,
                                      (uint32_t)-7,
                                      0,
                                      522,
                                      0,
                                      0,
                                      ASSET_HEADER_SIZE,
                                      0,
                                      0,
                                      ASSET_NAMES,
                                      ASSET_NAMES_AT,
                                      0,
                                      0,
                                      0,
                                      0,
                                      0,
                                      1,
                                      ASSET_IMPORTS_AT,
                                      0,
                                      0,
                                      0,
                                      ASSET_MAP_AT};
    static const uint32_t map[] = {1, (uint32_t)-1, 2, 1, 0, 2, 0};
    static const char *const stems[] = {"/Game/Characters/Meshes/SK_Body", "RelativeLocation",
                                        "K2Node_CallFunction", "Default__BP_Actor"};
    bool has_tags = number % TAGGED_ASSET_EVERY == 0;
    char text[PATH_SIZE];
    snprintf(text, sizeof text, "Content/Set%zu/BP_%zu.uasset", number / FILES_IN_A_FOLDER, number);
    FILE *file = create(w, text);
    write_at(file, 0, header, BENCH_COUNT_OF(header));
    for (size_t i = 0; i < ASSET_NAMES; i++) {
        snprintf(text, sizeof text, "%s%u", stems[i % BENCH_COUNT_OF(stems)],
                 (unsigned)bench_random_below(&w->random, 1000));
        const char *name = i == 0 ? "GameplayTag" : i <= 2 && has_tags ? any_tag(w) : text;
        write_u32(file, (uint32_t)strlen(name) + 1);
        fwrite(name, 1, strlen(name) + 1, file);
        write_u32(file, 0);
    }
    write_at(file, ASSET_MAP_AT, map, has_tags ? BENCH_COUNT_OF(map) : 0);
    write_at(file, ASSET_HEADER_SIZE - 4, header, 1);
    finish(w, file);
}

static void make_root(bench_game *game, size_t sources, size_t assets) {
    *game =
        (bench_game){"/tmp/gametags_bench_XXXXXX", .source_count = sources, .asset_count = assets};
    if (!mkdtemp(game->root)) {
        bench_fail("cannot make a folder", game->root);
    }
}

void bench_game_write(bench_game *game, const bench_data *data, size_t sources, size_t assets) {
    make_root(game, sources, assets);
    writer w = {game, data, {1}};
    write_tags(&w);
    for (size_t i = 0; i < sources; i++) {
        write_source(&w, i);
    }
    for (size_t i = 0; i < assets; i++) {
        write_asset(&w, i);
    }
}

void bench_game_write_siblings(bench_game *game, size_t tags) {
    make_root(game, 1, 0);
    writer w = {game, NULL, {1}};
    FILE *ini = create(&w, "Config/DefaultGameplayTags.ini");
    FILE *code = create(&w, "Source/Uses.cpp");
    fputs("[/Script/GameplayTags.GameplayTagsSettings]\n", ini);
    for (size_t tag = 0; tag < tags; tag++) {
        fprintf(ini, "+GameplayTagList=(Tag=\"Flat.Tag%zu\")\n", tag);
        if (tag % MISSPELT_SIBLING_EVERY == 0) {
            /* The slip is at the start, in the middle and at the end in turn. */
            static const char *const slips[][2] = {
                {"Falt.Tag", ""}, {"Flat.Tgg", ""}, {"Flat.Tag", "x"}};
            const char *const *slip = slips[game->undeclared++ % BENCH_COUNT_OF(slips)];
            char name[PATH_SIZE];
            snprintf(name, sizeof name, "%s%zu", slip[0], tag);
            write_request(&w, code, name, slip[1]);
        }
    }
    finish(&w, ini);
    finish(&w, code);
}

static int delete_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

void bench_game_delete(const bench_game *game) {
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread is running */
    if (nftw(game->root, delete_entry, 8, FTW_DEPTH | FTW_PHYS) != 0) {
        bench_fail("cannot delete", game->root);
    }
}
