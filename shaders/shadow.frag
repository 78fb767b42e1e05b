// The backdrop beside the domain, which darkens towards it. Lengths are in widths of the shadow.
#version 330 core

uniform vec2 domain_low;
uniform vec2 domain_high;
uniform vec3 backdrop;

noperspective in vec2 place;
out vec4 color;

const float depth = 0.3;

void main() {
  float nearness = max(1.0 - distance(place, clamp(place, domain_low, domain_high)), 0.0);
  color = vec4(backdrop * (1.0 - depth * nearness * nearness * nearness), 1.0);
}
