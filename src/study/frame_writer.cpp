#include "study/frame_writer.hpp"

#include "output/file.hpp"
#include "output/layout.hpp"
#include "output/png.hpp"

namespace eddyline {

FrameWriter::FrameWriter(const Setup& setup, EncodingQueue& queue)
    : setup_(&setup), queue_(&queue) {
  for (const FrameSequence& sequence : setup.frames) {
    renderers_.emplace_back(setup, sequence.picture);
  }
}

void FrameWriter::write(const std::filesystem::path& folder, std::size_t sequence,
                        std::int64_t number, const Snapshot& snapshot) {
  const Image image = renderers_[sequence].render(snapshot);
  const NumberedFiles files = layout::frames(setup_->frames[sequence]);
  queue_->push(image.pixels.size_bytes(),
               [image, path = folder / files.at(number)] { write_whole(path, encode_png(image)); });
}

void FrameWriter::check() {
  queue_->check();
}

void FrameWriter::flush() {
  queue_->finish();
}

void FrameWriter::finish() {
  flush();
}

}  // namespace eddyline
