"""A spectral solution of flow in a periodic square of side 2π, as the truth for coarser ones.

A flow is the Fourier coefficients of its stream function, indexed by x first. Fluxes through the
faces of a grid are differences of that function between their ends, so they have no divergence.
"""

import math
from typing import TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

Velocity: TypeAlias = tuple[NDArray[np.float64], NDArray[np.float64]]
Modes: TypeAlias = NDArray[np.complex128]


def wavenumbers(cells: int) -> Velocity:
    return np.fft.fftfreq(cells, 1 / cells)[:, None], np.arange(cells // 2 + 1.0)[None, :]


def resized(modes: Modes, cells: int) -> Modes:
    kept = min(len(modes), cells) // 2
    result = np.zeros((cells, cells // 2 + 1), np.complex128)
    for rows in (slice(kept), slice(1 - kept, None)):
        result[rows, :kept] = modes[rows, :kept]
    return result


def on_faces(modes: Modes, cells: int) -> Velocity:
    """The mean velocity through each cell's right face, and through its top one."""
    corners = np.fft.irfft2(resized(modes, cells), norm="forward") * cells / (2 * math.pi)
    far = np.roll(corners, (-1, -1), (0, 1))
    return far - np.roll(corners, -1, 0), np.roll(corners, -1, 1) - far


def at_centers(faces: Velocity) -> Velocity:
    u, v = faces
    return (u + np.roll(u, 1, 0)) / 2, (v + np.roll(v, 1, 1)) / 2


def stream_function_of(centers: Velocity) -> Modes:
    """Undoes the two functions above, for waves that are more than four cells long."""
    cells = len(centers[0])
    width = 2 * math.pi / cells
    x, y = (np.exp(1j * k * width) for k in wavenumbers(cells))
    to_u, to_v = (y - 1) * (x + 1) / (2 * width), (1 - x) * (y + 1) / (2 * width)
    u, v = (np.fft.rfft2(part, norm="forward") for part in centers)
    size = np.maximum(abs(to_u) ** 2 + abs(to_v) ** 2, 1e-9)
    return resized((to_u.conj() * u + to_v.conj() * v) / size, cells // 2)


def solve(start: Modes, cells: int, viscosity: float, end: float) -> tuple[Modes, float]:
    """The flow at `end` and its highest speed until then, by RK4 and the two-thirds rule."""
    kx, ky = wavenumbers(cells)
    squared = kx**2 + ky**2
    inverse = np.where(squared > 0, 1 / np.maximum(squared, 1), 0)
    kept = np.maximum(abs(kx), ky) < cells / 3
    fastest = np.hypot(*at_centers(on_faces(start, cells))).max()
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
        finish, speeds = jax.lax.scan(step, jnp.asarray(resized(start, cells)), length=steps)
        return np.asarray(finish), float(speeds.max())
