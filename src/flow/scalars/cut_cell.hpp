// The fluid in a cell, as the polygon around the wet parts of its faces.
#pragma once

#include <array>
#include <cmath>

#include "geometry/cut/mesh.hpp"

namespace eddyline {

struct CutCell {
  double wall_length = 0;
  Point normal;         ///< Into the fluid. It is short where walls face each other.
  Point wall_middle;    ///< From the cell's centre.
  double standoff = 0;  ///< δ: the fluid's mean distance from the wall.
  double shift = 0;     ///< δ less the signed distance of the cell's centre.

  template <class Mesh>
  EDDY_KERNEL CutCell(const Mesh& mesh, Index cell) {
    const Point size{mesh.width(Axis::x, cell), mesh.width(Axis::y, cell)};
    Polygon polygon;
    for (int n = 0; n < 4; ++n) add_face(mesh, cell, size, n, polygon);
    measure(polygon);
  }

  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL double wall_area(const Mesh& mesh, Index cell) const {
    return wall_length * mesh.depth_at(mesh.center_point(cell) + wall_middle);
  }

 private:
  struct Vertex {
    Point at;  // from the centre
    double distance;
  };

  /// Two vertices for each open face, counter-clockwise.
  struct Polygon {
    std::array<Vertex, 8> vertices;
    int count = 0;
  };

  template <class Mesh>
  EDDY_KERNEL static void add_face(const Mesh& mesh, Index cell, Point size, int n,
                                   Polygon& polygon) {
    const auto corner = [](int k) { return Index{(k + 1) / 2 % 2, k / 2 % 2}; };
    const Index from = corner(n);
    const Index to = corner(n + 1);
    const double open = mesh.aperture(n % 2 == 0 ? Axis::y : Axis::x, cell + (n < 2 ? from : to));
    if (open == 0) return;
    const double first = mesh.distance(cell + from);
    const double last = mesh.distance(cell + to);
    const double dry = 1 - lesser(open, 1.0);
    const auto add = [&](double share, double distance) {
      const Point at{from.i + share * (to.i - from.i) - 0.5,
                     from.j + share * (to.j - from.j) - 0.5};
      // A face that is more than open has its wall beyond its sealed end.
      polygon.vertices[polygon.count++] = {{at.x * size.x, at.y * size.y},
                                           open > 1 ? std::abs(distance) : greater(distance, 0.0)};
    };
    const double start = first > 0 ? 0 : dry * (last > 0 ? 1 : 0.5);
    add(start, first);
    add(start + 1 - dry, last);
  }

  EDDY_KERNEL void measure(const Polygon& polygon) {
    Vertex middle{};
    for (int n = 0; n < polygon.count; ++n) {
      middle.at = middle.at + polygon.vertices[n].at * (1.0 / polygon.count);
      middle.distance += polygon.vertices[n].distance / polygon.count;
    }
    double area = 0;
    Point centroid;
    Point wall;
    for (int n = 0; n < polygon.count; ++n) {
      const Vertex& a = polygon.vertices[n];
      const Vertex& b = polygon.vertices[(n + 1) % polygon.count];
      const double part = cross(a.at - middle.at, b.at - middle.at) / 2;
      area += part;
      centroid = centroid + (a.at + b.at + middle.at) * (part / 3);
      standoff += (a.distance + b.distance + middle.distance) * part / 3;
      if (n % 2 == 0) continue;
      wall_length += length(b.at - a.at);
      wall = wall + Point{a.at.y - b.at.y, b.at.x - a.at.x};
      wall_middle = wall_middle + (a.at + b.at) * (length(b.at - a.at) / 2);
    }
    if (wall_length > 0) wall_middle = wall_middle * (1 / wall_length);
    if (area <= 0) {
      standoff = 0;
      return;
    }
    standoff /= area;
    if (wall_length == 0) return;
    // In a slit every vertex is on a wall. Its fluid conducts as if it were a sixth of the way in.
    normal = wall * (1 / wall_length);
    standoff = greater(standoff, (1 - length(normal)) * area / (3 * wall_length));
    shift = dot(normal, centroid) / area;
  }
};

}  // namespace eddyline
