#include "screen/cuda_share.hpp"

#include <cuda_gl_interop.h>
#include <cuda_runtime.h>

#include <string>
#include <type_traits>
#include <utility>

#include "compute/errors.hpp"

namespace eddyline {
namespace {

void check(cudaError_t status, const char* deed) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // so that no later call is blamed for it
  throw ResourceError(std::string("CUDA could not ") + deed + ": " + cudaGetErrorString(status));
}

template <class Handle>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, cudaError_t (*)(Handle)>;

/// It waits for no other, so mapping never holds up the solver's work or waits for it.
Owner<cudaStream_t> own_stream(int device) {
  check(cudaSetDevice(device), "select the GPU");
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "make a stream");
  return {stream, cudaStreamDestroy};
}

Owner<cudaGraphicsResource_t> registered(unsigned texture) {
  cudaGraphicsResource_t resource = nullptr;
  check(cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D,
                                    cudaGraphicsRegisterFlagsSurfaceLoadStore),
        "share a texture with OpenGL, which may be on another device");
  return {resource, cudaGraphicsUnregisterResource};
}

class RegisteredTexture final : public CudaShare {
 public:
  RegisteredTexture(unsigned texture, int device)
      : device_(device), stream_(own_stream(device)), resource_(registered(texture)) {}

  ~RegisteredTexture() override {
    static_cast<void>(give_back());
    static_cast<void>(cudaStreamSynchronize(stream_.get()));
    static_cast<void>(cudaGetLastError());
  }

  std::uint64_t map() override {
    if (mapped_) return surface_;
    check(cudaSetDevice(device_), "select the GPU");
    cudaGraphicsResource_t resource = resource_.get();
    check(cudaGraphicsMapResources(1, &resource, stream_.get()), "map the texture");
    mapped_ = true;

    // Each mapping may give another array.
    cudaResourceDesc description{};
    description.resType = cudaResourceTypeArray;
    check(cudaGraphicsSubResourceGetMappedArray(&description.res.array.array, resource, 0, 0),
          "reach the texture's memory");
    check(cudaCreateSurfaceObject(&surface_, &description), "make a surface of the texture");
    // Only this stream is ordered after OpenGL's last use of the texture, and another will write.
    check(cudaStreamSynchronize(stream_.get()), "wait for the texture");
    return surface_;
  }

  void unmap() override { check(give_back(), "unmap the texture"); }

 private:
  cudaError_t give_back() {
    const cudaError_t selected = cudaSetDevice(device_);
    if (selected != cudaSuccess || !std::exchange(mapped_, false)) return selected;
    const cudaError_t destroyed = cudaDestroySurfaceObject(std::exchange(surface_, 0));
    cudaGraphicsResource_t resource = resource_.get();
    const cudaError_t unmapped = cudaGraphicsUnmapResources(1, &resource, stream_.get());
    return unmapped != cudaSuccess ? unmapped : destroyed;
  }

  int device_;
  Owner<cudaStream_t> stream_;
  Owner<cudaGraphicsResource_t> resource_;
  bool mapped_ = false;
  cudaSurfaceObject_t surface_ = 0;
};

}  // namespace

std::unique_ptr<CudaShare> share_with_cuda(unsigned texture, int device) {
  return std::make_unique<RegisteredTexture>(texture, device);
}

}  // namespace eddyline
