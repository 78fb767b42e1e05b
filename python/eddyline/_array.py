"""Arrays that other libraries can take with no copy."""

from typing import Any

import numpy as np
from _eddyline import core
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike, NDArray

# DLPack's numbers for devices, and CUDA's for its default stream.
CPU, CUDA = 1, 2
DEFAULT_STREAM = 1


def on_host(values: Any, dtype: DTypeLike) -> NDArray[Any]:
    """A NumPy array of any library's array, once all that is queued for that is done."""
    if hasattr(values, "detach"):
        values = values.detach()
    if not isinstance(values, Array) and hasattr(values, "__dlpack_device__"):
        if values.__dlpack_device__()[0] == CUDA:
            values = core.download(values.__dlpack__(stream=DEFAULT_STREAM))
    return np.asarray(values, dtype)


class Array(NDArrayOperatorsMixin):
    """Values on the device that a flow runs on.

    `torch.from_dlpack`, `cupy.from_dlpack` and `jax.dlpack.from_dlpack` take it where it lies.
    `numpy.asarray` does so on the CPU, and copies it down from a GPU. So do indexing and
    arithmetic, which give NumPy arrays. It keeps its memory for as long as it is in use.
    """

    __slots__ = ("_buffer", "_gpu", "_known")

    def __init__(self, values: core.Buffer | NDArray[Any], gpu: int | None = None) -> None:
        # What the host has worked out goes to a GPU only when it is asked for there.
        self._buffer: core.Buffer | None = None
        self._known: NDArray[Any] | None = None
        if isinstance(values, core.Buffer):
            self._buffer, self._gpu = values, values.gpu
        else:
            self._known, self._gpu = values, gpu

    @property
    def shape(self) -> tuple[int, ...]:
        """For a field, rows from the bottom up, and then columns."""
        return self._known.shape if self._known is not None else tuple(self._placed().shape)

    @property
    def ndim(self) -> int:
        """The number of its axes."""
        return len(self.shape)

    @property
    def dtype(self) -> np.dtype[Any]:
        """float32 or float64."""
        if self._known is not None:
            return self._known.dtype
        return np.dtype(f"f{self._placed().itemsize}")

    @property
    def device(self) -> str:
        """'cpu', or 'cuda:0' and so on."""
        return "cpu" if self._gpu is None else f"cuda:{self._gpu}"

    def padded(self) -> "Array":
        """The same memory with the padding of its rows, for JAX, which takes no gaps."""
        return self if self._buffer is None else Array(self._buffer.padded())

    def _placed(self) -> core.Buffer:
        if self._buffer is None:
            assert self._known is not None and self._gpu is not None
            self._buffer = core.upload(np.ascontiguousarray(self._known), self._gpu)
            self._known = None
        return self._buffer

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if self._known is not None:
            values = self._known
        elif self._gpu is None:
            values = self._placed().on_host()
        elif copy is False:
            raise ValueError("NumPy can take an array from a GPU only as a copy")
        else:
            core.wait_for_gpu(self._gpu)
            values, copy = core.download(self._placed().shared()), None
        return np.array(values, dtype) if copy else np.asarray(values, dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        targets = options.pop("out", ())
        values = (np.asarray(one) if isinstance(one, Array) else one for one in inputs)
        result = getattr(ufunc, method)(*values, **options)
        if not targets:
            return result
        (target,) = targets
        target[...] = result
        return target

    def __dlpack_device__(self) -> tuple[int, int]:
        return (CPU, 0) if self._gpu is None else (CUDA, self._gpu)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        # A flow has finished its work by the end of each call, so any stream may go ahead.
        versions: dict[str, Any] = {} if max_version is None else {"max_version": max_version}
        if dl_device is not None and tuple(dl_device) not in {(CPU, 0), self.__dlpack_device__()}:
            raise BufferError(f"the array is on {self.device}")
        if self._gpu is None or dl_device == (CPU, 0):
            return self.__array__(copy=copy).__dlpack__(**versions)
        source = Array(np.array(self), self._gpu) if copy else self
        return source._placed().shared().__dlpack__(**versions)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Any:
        return iter(np.asarray(self))

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[index]

    def __setitem__(self, index: Any, given: Any) -> None:
        values = np.asarray(self)
        values[index] = on_host(given, self.dtype)
        if self._gpu is not None and self._known is None:
            self._placed().write(np.ascontiguousarray(values))

    def __repr__(self) -> str:
        values = np.array2string(np.asarray(self), separator=", ", prefix="Array(")
        return f"Array({values}, device={self.device!r})"
