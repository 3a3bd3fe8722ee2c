#!/usr/bin/env python3
"""Loads a .X, OBJ, glTF or FBX model through libxmesh, and reads its meshes.

    python3 load.py MODEL [LIBRARY]

LIBRARY is the path of the shared library, where the system does not find it by name.
"""
import ctypes
import os
import sys
from ctypes import POINTER, Structure, c_bool, c_char_p, c_float, c_int, c_size_t, c_uint32, c_void_p

# The structs below are those of xmesh.h in this version, which is why it is in the library's name.
LIBRARY = "xmesh-1.1.dll" if os.name == "nt" else "libxmesh.so.1.1"


class Location(Structure):
    _fields_ = [("line", c_size_t), ("column", c_size_t), ("offset", c_size_t)]


class Message(Structure):
    # A struct that the library makes, and that is in no array, may stop at the last field needed.
    _fields_ = [("severity", c_int), ("file", c_char_p), ("location", Location), ("text", c_char_p)]


OnMessage = ctypes.CFUNCTYPE(None, POINTER(Message), c_void_p)


class Report(Structure):
    _fields_ = [
        ("on_message", OnMessage), ("on_progress", c_void_p), ("should_stop", c_void_p),
        ("user", c_void_p), ("errors", c_size_t), ("warnings", c_size_t), ("losses", c_size_t),
        ("allow", c_char_p),
    ]


class Vec3(Structure):
    _fields_ = [("x", c_float), ("y", c_float), ("z", c_float)]


class NormalRecipe(Structure):
    _fields_ = [("generated", c_bool), ("reversed", c_bool), ("crease", c_float)]


class Objects(Structure):
    _fields_ = [("items", c_void_p), ("count", c_size_t)]


class Mesh(Structure):
    _fields_ = [
        ("name", c_char_p), ("frame", c_uint32), ("instance", c_bool),
        ("vertex_count", c_size_t), ("positions", POINTER(Vec3)), ("normals", POINTER(Vec3)),
        ("uvs", POINTER(c_float)), ("colors", POINTER(c_float)),
        ("streams", c_void_p), ("stream_count", c_size_t), ("originals", POINTER(c_uint32)),
        ("triangle_count", c_size_t), ("indices", POINTER(c_uint32)), ("subsets", POINTER(c_uint32)),
        ("smoothing_groups", POINTER(c_uint32)), ("normal_recipe", NormalRecipe),
        ("materials", POINTER(c_uint32)), ("material_count", c_size_t),
        ("bones", c_void_p), ("bone_count", c_size_t), ("objects", Objects), ("location", Location),
    ]


class Scene(Structure):
    _fields_ = [
        ("path", c_char_p), ("format", c_int), ("frames", c_void_p), ("frame_count", c_size_t),
        ("meshes", POINTER(Mesh)), ("mesh_count", c_size_t),
    ]


def open_library(path):
    library = ctypes.CDLL(path)
    library.xm_load.argtypes = [c_char_p, c_void_p, POINTER(Report)]
    library.xm_load.restype = POINTER(Scene)
    library.xm_free.argtypes = [POINTER(Scene)]
    library.xm_free.restype = None
    return library


def decode(text):
    """Names keep the bytes that their file gave them, which need not be UTF-8."""
    return (text or b"").decode("utf-8", "backslashreplace")


@OnMessage
def print_message(message, _user):
    severity = ("note", "warning", "error")[message.contents.severity]
    print(f"{severity}: {decode(message.contents.text)}", file=sys.stderr)


def describe(mesh):
    print(f"{decode(mesh.name)}: {mesh.vertex_count} vertices, {mesh.triangle_count} triangles, "
          f"{mesh.bone_count} bones")
    if mesh.triangle_count > 0:
        corners = [mesh.positions[index] for index in mesh.indices[:3]]
        print("  first triangle:", *(f"({p.x:g}, {p.y:g}, {p.z:g})" for p in corners))


def main(arguments):
    if len(arguments) not in (1, 2):
        sys.exit(__doc__)
    library = open_library(os.path.abspath(arguments[1]) if len(arguments) == 2 else LIBRARY)
    report = Report(on_message=print_message)
    scene = library.xm_load(os.fsencode(arguments[0]), None, report)
    if not scene:
        sys.exit(1)
    try:
        for mesh in scene.contents.meshes[:scene.contents.mesh_count]:
            describe(mesh)
    finally:
        library.xm_free(scene)


if __name__ == "__main__":
    main(sys.argv[1:])
