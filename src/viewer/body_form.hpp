// The rows of the Bodies tab that give the selected body's place and shape.
#pragma once

#include "viewer/desk.hpp"

namespace eddyline {

void show_body_form(Desk& desk, const Body& body);

}  // namespace eddyline
