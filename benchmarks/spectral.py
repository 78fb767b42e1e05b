"""A spectral solution of flow in a periodic square of side 2π, as the truth for coarser ones.

A flow is the Fourier coefficients of its stream function, indexed by x first.
"""

import math
from typing import TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

Field: TypeAlias = NDArray[np.float64]
Modes: TypeAlias = NDArray[np.complex128]


def wavenumbers(cells: int) -> tuple[Field, Field]:
    return np.fft.fftfreq(cells, 1 / cells)[:, None], np.arange(cells // 2 + 1.0)[None, :]


def resized(modes: Modes, cells: int) -> Modes:
    kept = min(len(modes), cells) // 2
    result = np.zeros((cells, cells // 2 + 1), np.complex128)
    for rows in (slice(kept), slice(1 - kept, None)):
        result[rows, :kept] = modes[rows, :kept]
    return result


def squared_wavenumbers(cells: int) -> Field:
    kx, ky = wavenumbers(cells)
    return kx**2 + ky**2


def vorticity_of(flow: Modes, cells: int) -> Field:
    """At the corners of the cells."""
    return np.fft.irfft2(resized(flow, cells) * squared_wavenumbers(cells), norm="forward")


def flow_of_vorticity(vorticity: Field) -> Modes:
    modes = np.fft.rfft2(vorticity, norm="forward")
    return modes / np.maximum(squared_wavenumbers(len(modes)), 1)


def flow_at_centers(u: Field, v: Field) -> Modes:
    cells = len(u)
    kx, ky = wavenumbers(cells)
    of_u, of_v = (np.fft.rfft2(part.astype(np.float64), norm="forward") for part in (u, v))
    shift = np.exp(-1j * (kx + ky) * math.pi / cells)
    return 1j * (kx * of_v - ky * of_u) * shift / np.maximum(squared_wavenumbers(cells), 1)


def error_of(flow: Modes, exact: Modes) -> float:
    """The rms difference in velocity, over the rms speed."""
    cells = len(exact)

    def energy(modes: Modes) -> float:
        return float(np.sum(np.fft.irfft2(modes * np.sqrt(squared_wavenumbers(cells))) ** 2))

    return math.sqrt(energy(resized(flow, cells) - exact) / energy(exact))


def solve(start: Modes, cells: int, viscosity: float, end: float) -> tuple[Modes, float]:
    """The flow at `end` and its highest speed until then, by RK4 and the two-thirds rule."""
    kx, ky = wavenumbers(cells)
    squared = squared_wavenumbers(cells)
    inverse = np.where(squared > 0, 1 / np.maximum(squared, 1), 0)
    kept = np.maximum(abs(kx), ky) < cells / 3
    first = resized(start, cells)
    fastest = np.hypot(*(np.fft.irfft2(1j * k * first, norm="forward") for k in (kx, ky))).max()
    steps = math.ceil(end * (fastest * cells / 4 + viscosity * cells**2 / 8))
    dt = end / steps

    def values(modes: jax.Array) -> jax.Array:
        return jnp.fft.irfft2(modes, norm="forward")

    def rate(psi: jax.Array) -> tuple[jax.Array, jax.Array]:
        u, v, vorticity = values(1j * ky * psi), values(-1j * kx * psi), squared * psi
        carried = u * values(1j * kx * vorticity) + v * values(1j * ky * vorticity)
        change = -jnp.fft.rfft2(carried, norm="forward") - viscosity * squared * vorticity
        return kept * inverse * change, jnp.hypot(u, v).max()

    def step(psi: jax.Array, _: None) -> tuple[jax.Array, jax.Array]:
        a, speed = rate(psi)
        b, _b = rate(psi + dt / 2 * a)
        c, _c = rate(psi + dt / 2 * b)
        d, _d = rate(psi + dt * c)
        return psi + dt / 6 * (a + 2 * b + 2 * c + d), speed

    with jax.enable_x64(True):
        finish, speeds = jax.lax.scan(step, jnp.asarray(first), length=steps)
        return np.asarray(finish), float(speeds.max())
