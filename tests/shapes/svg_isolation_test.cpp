// An SVG drawing can make the reader open no file and reach no server.
#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "svg_drawings.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;

/// Reads a drawing for each way of linking to `address`. Each must come out as without the link.
void link_to(const std::string& address) {
  for (const char* link : {
           "<image href='{}.svg' width='100' height='100'/>",
           "<use href='{}.svg#a'/>",
           "<rect x='50' width='9' height='9' fill='url({}.svg#a) none'/>",
           "<filter id='f'><feImage href='{}.svg'/></filter><path d='M50 0h9v9' filter='url(#f)'/>",
           "<style>@import url({}.css);</style>",
           "<style>@font-face {{font-family: a; src: url({}.css)}}</style>",
           "<include xmlns='http://www.w3.org/2001/XInclude' href='{}.svg'><fallback/></include>",
       }) {
    const std::string content = fmt::format(fmt::runtime(link), address);
    EXPECT_NEAR(solid_in(square_of_10 + content), 100, svg_rounding) << content;
  }
  for (const char* prolog :
       {"<?xml-stylesheet type='text/css' href='{}.css'?>", "<!DOCTYPE svg SYSTEM '{}.css'>"}) {
    const std::string text = fmt::format(fmt::runtime(prolog), address) + drawing(square_of_10);
    EXPECT_NEAR(net_area(outlines_in(text)), 100, svg_rounding) << text;
  }
  EXPECT_THAT(svg_refusal(fmt::format("<!DOCTYPE svg [<!ENTITY e SYSTEM '{}.svg'>]>", address) +
                          drawing(square_of_10 + "&e;")),
              at_line(1, "entity"));
}

TEST(SvgIsolation, OpensNoFileThatADrawingNames) {
  std::string folder = fs::temp_directory_path() / "eddyline-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  std::ofstream(folder + "/other.svg") << drawing("<rect id='a' width='90' height='90'/>");
  std::ofstream(folder + "/other.css") << "rect {stroke: red; stroke-width: 9}";
  const int watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  ASSERT_GE(inotify_add_watch(watcher, folder.c_str(), IN_OPEN), 0);
  const auto was_opened = [&] {
    std::array<char, 4096> events{};
    return read(watcher, events.data(), events.size()) > 0;
  };

  const fs::path before = fs::current_path();
  fs::current_path(folder);
  for (const std::string& start : {std::string(), folder + "/", "file://" + folder + "/"}) {
    link_to(start + "other");
  }
  fs::current_path(before);
  EXPECT_FALSE(was_opened());
  std::ifstream(folder + "/other.svg").get();
  EXPECT_TRUE(was_opened());
  close(watcher);
  fs::remove_all(folder);
}

TEST(SvgIsolation, CallsNoServerThatADrawingNames) {
  const int server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  sockaddr_in place{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* const address = reinterpret_cast<sockaddr*>(&place);
  socklen_t size = sizeof place;
  ASSERT_EQ(bind(server, address, size), 0);
  ASSERT_EQ(listen(server, 64), 0);
  ASSERT_EQ(getsockname(server, address, &size), 0);

  link_to(fmt::format("http://127.0.0.1:{}/other", ntohs(place.sin_port)));
  EXPECT_LT(accept(server, nullptr, nullptr), 0);
  const int client = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  ASSERT_EQ(connect(client, address, size), 0);
  const int call = accept(server, nullptr, nullptr);
  EXPECT_GE(call, 0);
  for (const int file : {call, client, server}) close(file);
}

}  // namespace
}  // namespace eddyline
