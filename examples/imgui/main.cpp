/* The Dear ImGui widgets in an SDL2 window: gametags_picker [PROJECT]
 *
 * The fields on the left edit an entity, and the inspector on the right watches it. */
#include <gametags/effect_file.h>
#include <gametags/gametags.h>
#include <gametags/imgui_project.hpp>

#include <SDL.h>
#include <imgui.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif
#if __has_include(<imgui_impl_sdlrenderer2.h>)
#include <imgui_impl_sdlrenderer2.h>
#define RENDERER(call) ImGui_ImplSDLRenderer2_##call
#else
#include <imgui_impl_sdlrenderer.h>
#define RENDERER(call) ImGui_ImplSDLRenderer_##call
#endif

#include <cstdio>
#include <memory>

namespace {

constexpr gt_entity hero = 0;

/* The arena's effects last half a second, which is too quick to watch. */
constexpr float microseconds_per_second = 1e6F / 20;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T *)>;

struct Game {
    gt_world *world;
    gt_tag tag;
    gt_container tags;
    char filter[256];
    gt_application last;
};

void apply(Game &game, gt_effect effect) {
    gt_world_apply_effect(game.world, hero, effect, GT_ENTITY_NONE, nullptr, &game.last);
}

void set_tags(Game &game) {
    gt_world_set_tags(game.world, hero, &game.tags);
    if (gt_tag_is_valid(game.tag)) {
        gt_world_add(game.world, hero, game.tag);
    }
}

void draw_editor(Game &game, gt::imgui::Picker &picker) {
    ImGui::PushItemWidth(-ImGui::GetFontSize() * 4);
    ImGui::InputTextWithHint("Filter", "A,B or a category or TypedTag{Name}", game.filter,
                             sizeof game.filter);
    bool has_changed = picker.tag("Tag", &game.tag, game.filter);
    has_changed |= picker.container("Tags", &game.tags, game.filter);
    ImGui::PopItemWidth();
    if (has_changed) {
        set_tags(game);
    }
}

void draw_entity(Game &game) {
    const gt_effect_library *library = gt_world_effect_library(game.world);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Apply");
    for (uint32_t id = 1; id <= gt_effect_library_effect_count(library); id++) {
        ImGui::SameLine();
        if (ImGui::Button(gt_effect_name(library, {id}))) {
            apply(game, {id});
        }
    }
    if (*game.last.reason) {
        ImGui::TextWrapped("%s", game.last.reason);
    }
    ImGui::Spacing();
    gt::imgui::inspector(game.world, hero);
}

void begin_half(const char *title, float index) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({index * size.x / 2, 0});
    ImGui::SetNextWindowSize({size.x / 2, size.y});
    ImGui::Begin(title, nullptr,
                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse);
}

void set_up_imgui() {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    const char *font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    if (SDL_RWops *file = SDL_RWFromFile(font, "rb")) {
        SDL_RWclose(file);
        io.Fonts->AddFontFromFileTTF(font, 16);
    }
    ImGuiStyle &style = ImGui::GetStyle();
    style.FrameRounding = style.PopupRounding = 3;
    style.FramePadding = {6, 4};
    style.WindowPadding = {12, 10};
    style.ItemSpacing = {8, 6};
    style.CellPadding = {6, 4};
    style.Colors[ImGuiCol_WindowBg] = {0.09F, 0.10F, 0.12F, 1};
    style.Colors[ImGuiCol_PopupBg] = {0.13F, 0.14F, 0.17F, 1};
}

bool read_events() {
    bool goes_on = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        goes_on &= event.type != SDL_QUIT;
    }
    return goes_on;
}

bool run_window(Game &game, gt::imgui::Picker &picker) {
    SDL_Window *window = nullptr;
    SDL_Renderer *renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(1040, 620, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        std::fprintf(stderr, "Cannot open a window: %s\n", SDL_GetError());
        return false;
    }
    SDL_SetWindowTitle(window, "gametags");
    set_up_imgui();
#if IMGUI_VERSION_NUM < 18700
    ImGui_ImplSDL2_InitForSDLRenderer(window);
#else
    ImGui_ImplSDL2_InitForSDLRenderer(window, renderer);
#endif
    RENDERER(Init)(renderer);
    while (read_events()) {
        RENDERER(NewFrame)();
        ImGui_ImplSDL2_NewFrame();
        ImGui::NewFrame();
        gt_world_advance(game.world,
                         static_cast<gt_time>(ImGui::GetIO().DeltaTime * microseconds_per_second));
        begin_half("Entity, at a twentieth of its speed", 1);
        draw_entity(game);
        ImGui::End();
        begin_half("Its tags", 0);
        draw_editor(game, picker);
        ImGui::End();
        ImGui::Render();
        SDL_RenderClear(renderer);
#if IMGUI_VERSION_NUM < 19070
        RENDERER(RenderDrawData)(ImGui::GetDrawData());
#else
        RENDERER(RenderDrawData)(ImGui::GetDrawData(), renderer);
#endif
        SDL_RenderPresent(renderer);
        SDL_Delay(4);
    }
    RENDERER(Shutdown)();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return true;
}

int fail(const gt_error &error) {
    std::fprintf(stderr, "%s\n", error.message);
    return 1;
}

} // namespace

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : ARENA_PROJECT;
    gt_error error{};
    const Owned<gt_registry> registry(gt_registry_create(nullptr, &error), gt_registry_destroy);
    if (!registry || !Owned<gt_project>(gt_project_load(registry.get(), path, nullptr, &error),
                                        gt_project_destroy)) {
        return fail(error);
    }

    /* On another project, the tags that the arena's effects name are registered as they are met. */
    auto desc = GT_DESC(gt_effect_file_desc);
    desc.resolve = gt_resolve_by_request;
    desc.user = registry.get();
    const Owned<gt_effect_library> library(gt_effect_library_create(registry.get(), &error),
                                           gt_effect_library_destroy);
    const Owned<gt_world> world(gt_world_create(registry.get(), nullptr, &error), gt_world_destroy);
    if (!library || !world ||
        gt_effect_library_load(library.get(), ARENA_PROJECT "/Data/effects.json", &desc, &error) !=
            GT_OK) {
        return fail(error);
    }
    if (gt_world_enable_effects(world.get(), library.get(), nullptr) != GT_OK) {
        return fail(*gt_world_error(world.get()));
    }

    Game game{world.get(), gt_tag_find(registry.get(), "Team.Red"), {}, {}, {}};
    gt_container_parse(registry.get(), &game.tags, "Class.Ranged.Mage, Action.Casting", nullptr);
    set_tags(game);
    for (const char *name : {"BannerAura", "Poison", "Poison"}) {
        apply(game, gt_effect_require(library.get(), name, nullptr));
    }
    gt::imgui::Picker picker(registry.get(), gt::imgui::add_to_project(registry.get(), path));
    const bool has_run = run_window(game, picker);
    gt_container_free(registry.get(), &game.tags);
    return has_run ? 0 : 1;
}
