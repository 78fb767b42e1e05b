// One triangle that covers the viewport, with a coordinate that runs linearly across it.
#version 330 core

uniform vec2 at_bottom_left;
uniform vec2 at_top_right;

noperspective out vec2 place;

void main() {
  vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  place = at_bottom_left + corner * (at_top_right - at_bottom_left);
  gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
