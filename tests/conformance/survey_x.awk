# Reads a text .X that has an object's head or a count on each line, as xmesh lays it out, and prints
# as JSON what in it is beyond a loader: a mesh too wide for 16-bit indices, and an object whose type
# neither the file declares nor Direct3D registers.
BEGIN {
    split("Animation AnimationKey AnimationOptions AnimationSet Boolean Boolean2d ColorRGB " \
          "ColorRGBA Coords2d FloatKeys Frame FrameTransformMatrix Header IndexedColor Material " \
          "Matrix4x4 Mesh MeshFace MeshFaceWraps MeshMaterialList MeshNormals MeshTextureCoords " \
          "MeshVertexColors TextureFilename TimedFloatKeys Vector", standard, " ")
    for (i in standard) declared[tolower(standard[i])] = 1
}

counts_vertices && $1 + 0 > 65535 { wide = 1 }
{ counts_vertices = 0 }
$1 == "template" { declared[tolower($2)] = 1; next }
$NF == "{" {
    counts_vertices = $1 == "Mesh"
    if (!(tolower($1) in declared)) undeclared = 1
}

END { printf "{\"wide\":%s,\"undeclared\":%s}\n", wide ? "true" : "false", undeclared ? "true" : "false" }
