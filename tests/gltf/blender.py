# Opens a GLB in Blender and exports it again, as docs/blender.md says to.
# usage: blender -b --factory-startup --python-exit-code 1 -P blender.py -- IN.glb OUT.glb FPS
import sys

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's glTF add-on uses this name, which numpy 1.24 removed.

source, target, rate = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.render.fps = int(rate)
bpy.ops.import_scene.gltf(filepath=source, bone_heuristic="BLENDER")
bpy.ops.export_scene.gltf(filepath=target)
