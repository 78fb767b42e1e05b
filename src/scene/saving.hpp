// The text of an edited scene.
#pragma once

#include <string>

#include "scene/scene.hpp"

namespace eddyline {

/// `edited` is a document without events. Those of `opened` are added to it, but for any that no
/// longer fit, and the text is that of `opened` wherever the two agree. Throws InputError if it is
/// too large to be read again.
std::string saved_text(const Scene& opened, Node edited);

}  // namespace eddyline
