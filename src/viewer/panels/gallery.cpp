#include "viewer/panels/gallery.hpp"

#include <glad/glad.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "scene/bundled.hpp"
#include "scene/scene.hpp"
#include "viewer/widgets/widgets.hpp"

namespace eddyline {
namespace {

// In points.
constexpr float widest_page = 1560;
constexpr float least_card_width = 280;
constexpr float card_gap = 18;

/// The scenes to play with come first, in this order, and the benchmarks last.
int rank_of(std::string_view name) {
  constexpr auto first =
      std::to_array<std::string_view>({"wind-tunnel", "ink-tank", "plume", "savonius-rotor", "word",
                                       "flat-plate", "tesla-valve", "porous-bed"});
  constexpr auto last = std::to_array<std::string_view>({"backward-step",
                                                         "couette",
                                                         "cylinder",
                                                         "cylinder-jets",
                                                         "heated-cavity",
                                                         "naca-0012",
                                                         "oscillating-cylinder",
                                                         "poiseuille",
                                                         "schaefer-turek-2d1",
                                                         "schaefer-turek-2d2",
                                                         "schaefer-turek-fast",
                                                         "square-cylinder",
                                                         "taylor-green",
                                                         "tilted-channel",
                                                         "towed-cylinder",
                                                         "turek-hron",
                                                         "sphere",
                                                         "pulsing-pipe",
                                                         "heated-pipe",
                                                         "rotating-disc",
                                                         "conducting-ring",
                                                         "turbulent-channel",
                                                         "turbulent-plate"});
  const bool is_benchmark = std::ranges::count(last, name) > 0;
  return static_cast<int>(std::ranges::find(first, name) - first.begin()) + (is_benchmark ? 1 : 0);
}

void show_header(Ui& ui, float width, bool can_go_back) {
  const Theme& theme = ui.theme();
  const ImVec2 start = ImGui::GetCursorScreenPos();
  draw_icon(Icon::stir, start + ui.px(22, 27), ui.px(42), theme.accent);
  ui.write(Type::title, theme.text, start + ui.px(58, 0), "Eddyline");
  ui.write(Type::body, theme.dim_text, start + ui.px(59, 36),
           "Pick a flow to play with, or drop a scene file on this window.");

  const float buttons = ui.px(can_go_back ? 320 : 182);
  ImGui::SetCursorScreenPos(start + ImVec2{width - buttons, ui.px(13)});
  if (can_go_back) {
    if (button(ui, "Back to the flow", Look::primary, ui.px(130)))
      ui.requests.push_back(Action::gallery);
    ImGui::SameLine();
  }
  if (button(ui, "Open a file…", Look::raised, ui.px(110))) ui.requests.push_back(Action::open);
  ImGui::SameLine();
  action_button(ui, Action::theme, Icon::theme, Look::plain, true, 28);
  ImGui::SameLine();
  action_button(ui, Action::help, Icon::help, Look::plain, true, 28);
  ImGui::SetCursorScreenPos(start + ui.px(0, 76));
}

std::optional<std::string> show_recent_files(Ui& ui,
                                             const std::vector<std::filesystem::path>& files,
                                             float width) {
  std::optional<std::string> picked;
  if (files.empty()) return picked;
  const float right = ImGui::GetCursorScreenPos().x + width;
  ImGui::Dummy(ui.px(52, 28));
  ui.write(Type::heading, ui.theme().dim_text, {last_item().Min.x, last_item().GetCenter().y},
           "RECENT", {0, 0.5f});
  for (const std::filesystem::path& file : files) {
    const std::string name = ui.fitted(Type::body, file.filename().string(), ui.px(200));
    if (last_item().Max.x + ui.measure(Type::body, name).x + ui.px(40) > right) break;
    ImGui::SameLine();
    ImGui::PushID(static_cast<int>(std::filesystem::hash_value(file)));
    if (button(ui, name)) picked = file.string();
    ImGui::PopID();
    tooltip(ui, file.string());
  }
  ImGui::Dummy(ui.px(0, 4));
  return picked;
}

}  // namespace

Gallery::Gallery() {
  for (const BundledScene& bundled : bundled_scenes()) {
    const std::string name(bundled.name);
    cards_.push_back({name, std::string(bundled.title),
                      parse_scene(bundled.text, name).setup.description,
                      Thumbnail(viewer_asset(name + ".png"))});
  }
  std::ranges::stable_sort(cards_, {}, [](const Card& card) { return rank_of(card.name); });
}

bool Gallery::show_card(Ui& ui, const Card& card, float width, bool is_first) {
  const Theme& theme = ui.theme();
  const float picture_height = std::round(width / 2);
  const bool clicked = hit_area(ui, card.name, {width, picture_height + ui.px(84)});
  const ImRect box = last_item();
  const float rounding = ui.px(10);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(box.Min, box.Max, theme.panel, rounding);
  card.thumbnail.draw({box.Min, {box.Max.x, box.Min.y + picture_height}}, rounding);
  const bool hovered = ImGui::IsItemHovered();
  if (hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  list->AddRect(box.Min, box.Max, hovered ? theme.accent : theme.line, rounding, 0,
                ui.px(hovered ? 2 : 1));

  const ImVec2 text{box.Min.x + ui.px(14), box.Min.y + picture_height + ui.px(12)};
  const float room = width - ui.px(28);
  ui.write(Type::strong, theme.text, text, ui.fitted(Type::strong, card.title, room));
  list->PushClipRect(box.Min, box.Max, true);
  ui.write(Type::small, theme.dim_text, text + ui.px(0, 22), card.description, {0, 0}, room);
  list->PopClipRect();
  if (is_first)
    ui.write(Type::small, theme.accent, text + ImVec2{room, ui.px(2)}, "Start here", {1, 0});
  return clicked;
}

std::optional<std::string> Gallery::show(Ui& ui,
                                         const std::vector<std::filesystem::path>& recent_files,
                                         bool can_go_back) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min(screen.x - ui.px(88), ui.px(widest_page));
  const float gap = ui.px(card_gap);
  const int columns =
      std::clamp(static_cast<int>((width + gap) / (ui.px(least_card_width) + gap)), 1, 4);
  const float card_width = std::floor((width + gap) / columns - gap);

  std::optional<std::string> picked;
  pane(ui, "gallery", {{0, 0}, screen}, ui.theme().canvas,
       {(screen.x - width) / 2 / ui.scale(), 32}, [&] {
         show_header(ui, width, can_go_back);
         picked = show_recent_files(ui, recent_files, width);
         ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
         for (int n = 0; n < std::ssize(cards_); ++n) {
           if (n % columns != 0) ImGui::SameLine();
           if (show_card(ui, cards_[n], card_width, n == 0)) picked = cards_[n].name;
         }
         ImGui::PopStyleVar();
       });
  return picked;
}

Thumbnail::Thumbnail(std::string_view png) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_memory(&image, png.data(), png.size()) == 0) return;
  image.format = PNG_FORMAT_RGBA;
  std::vector<std::uint8_t> pixels(PNG_IMAGE_SIZE(image));
  if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0) return;

  glGenTextures(1, &texture_);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<int>(image.width),
               static_cast<int>(image.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.5f);  // sharper, for fine streaks
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Thumbnail::Thumbnail(Thumbnail&& other) noexcept : texture_(std::exchange(other.texture_, 0)) {}

Thumbnail& Thumbnail::operator=(Thumbnail&& other) noexcept {
  std::swap(texture_, other.texture_);
  return *this;
}

Thumbnail::~Thumbnail() {
  glDeleteTextures(1, &texture_);
}

void Thumbnail::draw(ImRect box, float rounding) const {
  if (texture_ == 0) return;
  ImGui::GetWindowDrawList()->AddImageRounded(ImTextureID{texture_}, box.Min, box.Max, {0, 0},
                                              {1, 1}, IM_COL32_WHITE, rounding,
                                              ImDrawFlags_RoundCornersTop);
}

}  // namespace eddyline
