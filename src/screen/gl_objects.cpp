#include "screen/gl_objects.hpp"

#include <fmt/format.h>
#include <glad/glad.h>

#include <algorithm>
#include <array>

#include "compute/errors.hpp"

namespace eddyline {
namespace {

int with_room(int pixels) {
  constexpr int block = 128;
  return std::min(divide_up(pixels + pixels / 8, block) * block, Texture::longest_side());
}

using Log = std::array<char, 1024>;

/// A fault shows when the program is linked; this returns what the compiler said of it.
Log attach(GLuint program, GLenum stage, std::string_view file) {
  const std::string_view source = shader_source(file);
  const char* text = source.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
  const auto length = static_cast<GLint>(source.size());
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, &length);
  glCompileShader(shader);
  Log log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);  // it lasts as long as the program
  return log;
}

}  // namespace

Texture::Texture(Extent least) : size_{with_room(least.nx), with_room(least.ny)} {
  glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.nx, size_.ny, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               nullptr);
  GLint width = 0;
  glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
  glBindTexture(GL_TEXTURE_2D, 0);
  if (width == size_.nx && holds(least)) return;
  glDeleteTextures(1, &name_);
  throw ResourceError(
      fmt::format("OpenGL has no room for a picture of {} by {} pixels", least.nx, least.ny));
}

Texture::~Texture() {
  glDeleteTextures(1, &name_);
}

int Texture::longest_side() {
  GLint side = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  return side;
}

void Texture::upload(const Image& image) const {
  glBindTexture(GL_TEXTURE_2D, name_);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glPixelStorei(GL_UNPACK_ALIGNMENT, sizeof(Rgba));
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.size.nx, image.size.ny, GL_RGBA, GL_UNSIGNED_BYTE,
                  image.pixels.data());
  glBindTexture(GL_TEXTURE_2D, 0);
}

ShaderProgram::ShaderProgram(std::string_view vertex_file, std::string_view fragment_file)
    : name_(glCreateProgram()) {
  const Log vertex_log = attach(name_, GL_VERTEX_SHADER, vertex_file);
  const Log fragment_log = attach(name_, GL_FRAGMENT_SHADER, fragment_file);
  glLinkProgram(name_);
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return;
  Log log{};
  glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
  glDeleteProgram(name_);
  throw ResourceError(fmt::format("OpenGL cannot build {} with {}: {}{}{}", vertex_file,
                                  fragment_file, vertex_log.data(), fragment_log.data(),
                                  log.data()));
}

ShaderProgram::~ShaderProgram() {
  glDeleteProgram(name_);
}

void ShaderProgram::use() const {
  glUseProgram(name_);
}

int ShaderProgram::operator[](const char* uniform) const {
  return glGetUniformLocation(name_, uniform);
}

}  // namespace eddyline
