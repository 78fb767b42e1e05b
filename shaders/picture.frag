// A picture of the flow, which fills only a part of its texture.
#version 330 core

uniform sampler2D picture;
uniform vec2 last_texel;  // the middle of the picture's last pixel

noperspective in vec2 place;
out vec4 color;

void main() {
  color = texture(picture, min(place, last_texel));
}
