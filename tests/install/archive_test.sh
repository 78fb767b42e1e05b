#!/usr/bin/env bash
# Packs a build, unpacks it elsewhere, and uses it as a stranger would.
#
#   archive_test.sh CPACK BUILD_FOLDER
set -euo pipefail

source=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
stop() {
  kill ${server:+"$server"} ${window:+"$window"} 2>/dev/null || true
  rm -rf "$scratch"
}
trap stop EXIT
fail() { echo "expected that $1" && exit 1; }

"$1" --config "$2/CPackConfig.cmake" -B "$scratch/packed" >/dev/null
prefix="$scratch/mes programmes à moi"
mkdir -p "$prefix" "$scratch/path" "$scratch/work"
tar -xf "$scratch"/packed/eddyline-*.tar.gz -C "$prefix" --strip-components=1
rm -r "$scratch/packed"
ln -s "$prefix/bin/eddyline" "$scratch/path"
cd "$scratch/work"
bare=(env -i HOME="$scratch" PATH="$scratch/path")

# Reads paths, and prints those that are neither the system's nor the archive's.
foreign() { grep -vE '^(/usr)?/lib' | grep -vF "$prefix/" || true; }

for program in "$prefix"/bin/*; do
  others=$(env -i ldd "$program" | sed -nE 's/.* => (.*) \(0x.*/\1/p; /not found/p' | foreign)
  [[ -z $others ]] || fail "$program needs nothing from elsewhere, but it needs $others"
done

# A program that looked for its libraries in the present folder would fail on this one.
: >libm.so.6
"$2/bin/eddyline" --version >/dev/null
"${bare[@]}" eddyline run vortex-street --set time.end=0.2 --quiet
grep -q '"status": "finished"' out/vortex-street/summary.json || fail "a bundled scene runs"
[[ -s out/vortex-street/frames/000000.png ]] || fail "it draws frames"
echo '<svg viewBox="0 0 20 20"><text y="15">I</text></svg>' >letter.svg
"${bare[@]}" eddyline check vortex-street --set 'bodies=[{svg: {file: letter.svg, x: [0, 1], y: 0}}]' \
  >/dev/null || fail "it reads a drawing, with its own font"
others=$(env -i ldd "$prefix/bin/eddyline-svg" | grep -E 'lib(X|xcb)' | grep -vF "$prefix/" || true)
[[ -z $others || ! -d $prefix/lib/eddyline ]] || fail "drawings need no X11, but they need $others"
! ldd "$prefix/bin/eddyline" | grep -E 'rsvg|cairo' || fail "the program starts without the renderer's libraries"
cmp "$prefix/share/eddyline/scene.schema.json" <("${bare[@]}" eddyline schema)
[[ -s $prefix/share/bash-completion/completions/eddyline ]] || fail "there is completion"

version=$("${bare[@]}" eddyline --version)
grep -qx "  version: ${version#eddyline }" "$source/packaging/recipe.yaml" ||
  fail "the conda recipe has the program's version"

[[ -e $prefix/bin/eddyline-view ]] || exit 0
icon=$(sed -n 's/^Icon=//p' "$prefix/share/applications/eddyline.desktop")
[[ -s $prefix/share/icons/hicolor/scalable/apps/$icon.svg ]] || fail "the desktop entry has its icon"
if ! command -v Xvfb >/dev/null || ! command -v xdotool >/dev/null; then
  [[ ! -v EDDYLINE_NEEDS_WINDOW_TESTS ]] || fail "there are Xvfb and xdotool"
  exit 0
fi

exec {screen}< <(exec Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset)
server=$!
read -r -t 60 -u "$screen" display
export DISPLAY=:$display
"${bare[@]}" DISPLAY="$DISPLAY" eddyline view &
window=$!
class=$(sed -n 's/^StartupWMClass=//p' "$prefix/share/applications/eddyline.desktop")
timeout 120 xdotool search --sync --onlyvisible --class "^$class\$" >/dev/null ||
  fail "the window opens"
others=$(grep -oP '/.*\.so[.0-9]*$' "/proc/$window/maps" | sort -u | foreign)
[[ -z $others ]] || fail "the window loads nothing from elsewhere, but it loads $others"
kill "$window"
status=0
wait "$window" || status=$?
((status == 143)) || fail "the window closes on a signal, but its status is $status"
