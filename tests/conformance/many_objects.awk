# Writes FOLDER/many.obj and its MTL: 2,000 tetrahedra, each with an awkward name, a material of its
# own and a long texture name. Together they pass each of Wine's limits several times over.
BEGIN {
    obj = ENVIRON["FOLDER"] "/many.obj"
    mtl = ENVIRON["FOLDER"] "/many.mtl"
    print "mtllib many.mtl" > obj
    for (i = 0; i < 2000; i++) {
        x = i % 50 * 2
        z = int(i / 50) * 2
        printf "newmtl paint.%04d\nKd %.2f %.3f 0.5\n", i, x / 100, z / 80 > mtl
        printf "map_Kd a_texture_whose_name_takes_up_a_good_many_bytes_of_the_file_%d.png\n", x > mtl
        printf "o %d: a part whose name is too long to be kept as it is\n", i > obj
        printf "usemtl paint.%04d\n", i > obj
        printf "v %d 0 %d\nv %d 0 %d\nv %d 1 %d\nv %d 0 %d\n", x, z, x + 1, z, x, z, x, z + 1 > obj
        print "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1" > obj
    }
}
