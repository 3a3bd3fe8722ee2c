"""Loads .X files with Panda3D. For each, FILE.faces gets the centre and the diffuse colour of every
triangle on a line, in the file's axes. A crash costs only the file that caused it."""
import os
import sys

from panda3d import core


def faces(path):
    node = core.Loader.get_global_ptr().load_sync(core.Filename.from_os_specific(os.path.abspath(path)))
    root = core.NodePath(node)
    for holder in root.find_all_matches("**/+GeomNode"):
        world = holder.get_mat(root)
        for geom, state in zip(holder.node().get_geoms(), holder.node().get_geom_states()):
            material = state.get_attrib(core.MaterialAttrib)
            color = material.get_material().get_diffuse() if material else (0, 0, 0)
            reader = core.GeomVertexReader(geom.get_vertex_data(), "vertex")
            points = []
            while not reader.is_at_end():
                points.append(world.xform_point(reader.get_data3()))
            for primitive in geom.decompose().get_primitives():
                corners = [points[index] for index in primitive.get_vertex_list()]
                for a, b, c in zip(*[iter(corners)] * 3):
                    x, z, y = ((a[axis] + b[axis] + c[axis]) / 3 for axis in range(3))
                    yield x, y, z, color[0], color[1], color[2]


core.load_prc_file_data("", "model-cache-dir\nload-file-type p3ptloader\ntextures-header-only 1")
for model in sys.argv[1:]:
    if os.fork() == 0:
        with open(model + ".faces", "w") as out:
            out.writelines("%.9g %.9g %.9g %g %g %g\n" % face for face in faces(model))
        sys.exit()
    os.wait()
