"""Loads .X files with Panda3D. For each, FILE.faces gets the centre and the diffuse colour of every
triangle on a line, in the file's axes. A crash costs only the file that caused it."""
import os
import sys

from panda3d import core


def column(geom, name):
    reader = core.GeomVertexReader(geom.get_vertex_data(), name)
    while not reader.is_at_end():
        yield core.Vec4(reader.get_data4())  # the reader reuses its own


def colors(geom, state):
    """Panda3D turns a material's diffuse colour into one of the whole geom, or of its vertices."""
    attribute = state.get_attrib(core.ColorAttrib)
    if attribute and attribute.get_color_type() == core.ColorAttrib.T_vertex:
        return list(column(geom, "color"))
    return [attribute.get_color() if attribute else (1, 1, 1)] * geom.get_vertex_data().get_num_rows()


def faces(path):
    node = core.Loader.get_global_ptr().load_sync(core.Filename.from_os_specific(os.path.abspath(path)))
    root = core.NodePath(node)
    for holder in root.find_all_matches("**/+GeomNode"):
        world = holder.get_mat(root)
        for geom, state in zip(holder.node().get_geoms(), holder.node().get_geom_states()):
            points = [world.xform_point(point.xyz) for point in column(geom, "vertex")]
            paints = colors(geom, holder.get_net_state().compose(state))
            for primitive in geom.decompose().get_primitives():
                for a, b, c in zip(*[iter(primitive.get_vertex_list())] * 3):
                    x, z, y = (points[a] + points[b] + points[c]) / 3
                    yield x, y, z, paints[a][0], paints[a][1], paints[a][2]


core.load_prc_file_data("", "model-cache-dir\nload-file-type p3ptloader\ntextures-header-only 1")
for model in sys.argv[1:]:
    if os.fork() == 0:
        with open(model + ".faces", "w") as out:
            out.writelines("%.9g %.9g %.9g %g %g %g\n" % face for face in faces(model))
        sys.exit()
    os.wait()
