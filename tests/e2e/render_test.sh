#!/usr/bin/env bash
# `farplane render` and `farplane view`: scene files, other people's meshes, and the viewer's window.
source "$(dirname "$0")/harness.sh"
models=/usr/share/assimp/models

pixel() { convert "$1" -format "%[fx:round(255 * p{$2}.r)]" info:; }
different_pixels() { compare -metric AE -fuzz "${3:-0}%" "$1" "$2" null: 2>&1 || true; }
expect_same() { [[ $(different_pixels "$1" "$2") == 0 ]] || fail "$1 and $2 differ"; }
expect_different() { [[ $(different_pixels "$1" "$2") != 0 ]] || fail "$1 and $2 are the same"; }

# A square of side 2 that faces +z in the file, and so a camera at -z in the engine.
mkdir "my scenes"
printf 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n' >"my scenes/square.obj"
scene() {
    cat >"my scenes/$1.toml" <<TOML
ambient = 0.2
[camera]
fov = 90
$2
[sun]
toward = [0, 0, -1]
intensity = 0.4
[[lights]]
position = [0, 0, 0]
intensity = 0.4
half_distance = 100
[[objects]]
mesh = "square.obj"
position = [0, 0, 100]
${3:-scale = 20}
TOML
}
draw() { farplane render "my scenes/$1.toml" --size 320x200 --out "$1.png" "${@:2}"; }

# 0.2 + 0.4 + 0.4 / 2 is shade 12, and 20 units at a depth of 100 are 20 pixels.
scene look_at $'position = [0, 0, 0]\nlook_at = [0, 0, 100]'
draw look_at
[[ "$(pixel look_at.png 179,119) $(pixel look_at.png 180,119)" == "204 0" ]] || fail "the square is wrong"

scene angles 'position = [0, 0, 0]'
scene orbit $'look_at = [0, 0, 100]\norbit = [0, 0]\ndistance = 100'
scene parallel $'position = [0, 0, 50]\nprojection = "Parallel"\nview_height = 200'
scene mirrored 'position = [0, 0, 0]' $'scale = [-20, 20, 1]\nramp = "grey"'
for name in angles orbit parallel mirrored; do
    draw $name --depth SCANLINE --threads 2
    expect_same look_at.png $name.png
done
scene sheared 'position = [0, 0, 0]' $'scale = 20\nshear = [1, 0, 0]'
draw sheared --antialias
[[ "$(pixel sheared.png 195,81) $(pixel sheared.png 175,118)" == "204 0" ]] || fail "the shear is wrong"

draw look_at --frames 3 | grep -qE '^[0-9.]+ ms per frame' || fail "--frames printed no time"
farplane render "my scenes/look_at.toml" --size 320x200 | grep -q look_at-2.png || fail "a picture was overwritten"
farplane render "$source_root/docs/scenes/patrol.toml" --size 320x200 --out patrol.png

scene typo 'position = [0, 0, 0]' 'scael = 2'
expect_error 2 'typo.toml:15: unknown key.*scael.*scale' farplane render "my scenes/typo.toml"
expect_error 2 'nowhere.toml' farplane render nowhere.toml
expect_error 2 'zbuffer' farplane render "my scenes/look_at.toml" --depth bsp

# One animal in four formats: Wuson.off is wound inside out, and Wuson.stl has no normals.
shoot() { farplane view "$1" --size 320x200 --keys "i${3:-}" --screenshot "$2"; }
shoot $models/OBJ/WusonOBJ.obj wuson.png
for copy in OFF/Wuson.off STL/Wuson.stl PLY/Wuson.ply; do
    shoot $models/$copy copy.png
    (($(different_pixels wuson.png copy.png 8) < 20)) || fail "$copy does not look like the OBJ"
done
for keys in zz g h s l p c cc m mm mmm o a e ee eee w ww n nn; do
    shoot $models/OBJ/WusonOBJ.obj "$keys.png" "$keys"
    expect_different wuson.png "$keys.png"
done
shoot "my scenes/square.obj" sheet.png
(($(pixel sheet.png 160,100) > 100)) || fail "a sheet is not seen from its front"
expect_error 2 'point_cloud.obj: has no faces' farplane view $models/OBJ/point_cloud.obj --screenshot x.png
expect_error 2 'OutOfMemory.off: line 2' farplane view $models/invalid/OutOfMemory.off --screenshot x.png
expect_error 2 'IndexOutOfRange.gltf: a face names' farplane view $models/glTF2/IndexOutOfRange/IndexOutOfRange.gltf
expect_error 2 'its buffer "BoxTextured0.bin" is missing' farplane view $models/glTF2/MissingBin/BoxTextured.gltf
expect_error 2 "keys are" farplane view $models/OBJ/box.obj --keys 7
expect_error 1 'display' farplane view $models/OBJ/box.obj

# A ship and an arena have guides, and an arena takes every key.
for name in fighter belt; do
    shoot $name guides.png
    shoot $name bare.png x
    expect_different guides.png bare.png
done
shoot belt every_key.png zghslpcmodakeeewnbfti

# In a window, a key does what --keys does, and dragging turns the mesh.
start_display 640x480
farplane view $models/OBJ/WusonOBJ.obj --size 320x200 --keys i >view.log 2>&1 &
viewer=$!
wait_until 20 xdotool search --onlyvisible --name Wuson >window.txt
window=$(head -n 1 window.txt)
shows() { import -window "$window" shown.png && [[ $(different_pixels shown.png "$1") == 0 ]]; }
changed() { ! shows "$1"; }
wait_until 20 shows wuson.png
xdotool windowfocus --sync "$window" key g
wait_until 20 shows g.png
xdotool mousemove --window "$window" 100 100 mousedown 1 mousemove --window "$window" 150 120 mouseup 1
wait_until 20 changed g.png
xdotool key q
wait $viewer || fail "the viewer did not quit cleanly"

# A ship follows its file, through a mistake and back.
mkdir -p mod/ships
ship() { printf 'based_on = "fighter"\n%s\n' "$1" >mod/ships/dart.toml; }
for radius in 60 30; do
    ship "radius = $radius"
    shoot mod/ships/dart.toml $radius.png
done
farplane view mod/ships/dart.toml --size 320x200 --keys i >view.log 2>&1 &
viewer=$!
wait_until 20 xdotool search --onlyvisible --name dart.toml >window.txt
window=$(head -n 1 window.txt)
wait_until 20 shows 30.png
ship "radios = 60"
wait_until 20 grep -q 'dart.toml:2: unknown key "radios"' view.log
ship "radius = 60"
wait_until 20 shows 60.png
xdotool windowfocus --sync "$window" key q
wait $viewer || fail "the viewer did not quit cleanly after reloading"
