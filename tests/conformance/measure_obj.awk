# Measures an OBJ without xmesh, and prints as JSON what a loader should find in its .X: Z mirrored,
# V flipped. Standard input is the OBJ in UTF-8; FOLDER in the environment is where it lies.

function is_number(text) { return text ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/ }
function resolve(text, count) { return text + 0 < 0 ? count + text + 1 : text + 0 }

function rest_of(line) {
    sub(/^[ \t]*[^ \t]+[ \t]*/, "", line)
    sub(/[ \t\r]+$/, "", line)
    return line
}

function read_library(path,    line, word, words, name) {
    gsub(/\\/, "/", path)
    while ((getline line < path) > 0) {
        sub(/\r$/, "", line)
        words = split(line, word)
        if (word[1] == "newmtl") {
            name = rest_of(line)
            is_first = !(name in defined)
            defined[name] = 1
        } else if (is_first && word[1] == "Kd" && is_number(word[2])) {
            diffuse[name] = (word[2] + 0) "," (word[words > 3 ? 3 : 2] + 0) "," \
                            (word[words > 3 ? 4 : 2] + 0)
        } else if (is_first && word[1] == "map_Kd" && words > 1) {
            textured[name] = 1
        }
    }
    close(path)
}

# The face's area vector, summed over a fan, which is right for a concave one too.
function find_facing(corners,    i, a, b, c, ux, uy, uz, wx, wy, wz) {
    fx = fy = fz = 0
    a = at[1]
    for (i = 2; i < corners; i++) {
        b = at[i]; c = at[i + 1]
        ux = x[b] - x[a]; uy = y[b] - y[a]; uz = z[b] - z[a]
        wx = x[c] - x[a]; wy = y[c] - y[a]; wz = z[c] - z[a]
        fx += uy * wz - uz * wy; fy += uz * wx - ux * wz; fz += ux * wy - uy * wx
    }
    size = sqrt(fx * fx + fy * fy + fz * fz)
}

function doubled_area(a, b, c,    ux, uy, uz, wx, wy, wz) {
    ux = x[b] - x[a]; uy = y[b] - y[a]; uz = z[b] - z[a]
    wx = x[c] - x[a]; wy = y[c] - y[a]; wz = z[c] - z[a]
    return sqrt((uy * wz - uz * wy) ^ 2 + (uz * wx - ux * wz) ^ 2 + (ux * wy - uy * wx) ^ 2)
}

# By its better diagonal, which is right for one that is concave, bent or crossed.
function doubled_quad_area(    one, other) {
    one = doubled_area(at[1], at[2], at[3]) + doubled_area(at[1], at[3], at[4])
    other = doubled_area(at[2], at[3], at[4]) + doubled_area(at[2], at[4], at[1])
    return one < other ? one : other
}

function distance(a, b) {
    return sqrt((x[b] - x[a]) ^ 2 + (y[b] - y[a]) ^ 2 + (z[b] - z[a]) ^ 2)
}

# A corner that repeats or lies in line may be cut off as a sliver, which faces no way.
function sure_triangles(corners,    i, a, b, c, sure) {
    sure = corners - 2
    for (i = 1; corners > 3 && i <= corners; i++) {
        a = at[i]; b = at[i % corners + 1]; c = at[(i + 1) % corners + 1]
        if (distance(a, b) > 0)
            sure -= doubled_area(a, b, c) <= 1e-3 * distance(a, b) * distance(b, c)
    }
    return sure > 0 ? sure : 0
}

function widen(axis, value) {
    if (!(axis in low) || value < low[axis]) low[axis] = value
    if (!(axis in high) || value > high[axis]) high[axis] = value
}

# A face counts as agreeing only if each of its normals clearly does, so that it still will however
# the face is cut into triangles.
function add_face(corners,    i, part, n, along, agrees, has_normals, has_uvs, u_sum, v_sum) {
    for (i = 1; i <= corners; i++) {
        split($(i + 1), part, "/")
        at[i] = resolve(part[1], positions)
        uv_at[i] = resolve(part[2], uvs)
        normal_at[i] = resolve(part[3], normals)
        if (!(at[i] in x))
            return
    }
    find_facing(corners)
    agrees = size > 0
    has_normals = has_uvs = 1
    for (i = 1; i <= corners; i++) {
        widen(1, x[at[i]]); widen(2, y[at[i]]); widen(3, -z[at[i]])
        n = normal_at[i]
        has_normals = has_normals && (n in nx)
        if (has_normals) {
            along = nx[n] * fx + ny[n] * fy + nz[n] * fz
            agrees = agrees && along > 0.2 * size * sqrt(nx[n] ^ 2 + ny[n] ^ 2 + nz[n] ^ 2)
        }
        has_uvs = has_uvs && (uv_at[i] in u)
        if (has_uvs) { u_sum += u[uv_at[i]]; v_sum += 1 - v[uv_at[i]] }
    }
    triangles += corners - 2
    used[material] += corners - 2
    area += (corners == 4 ? doubled_quad_area() : size) / 2
    polygons += corners > 3
    if (has_normals && agrees)
        agreeing += sure_triangles(corners)
    if (!has_normals && size > 0)
        bare += corners - 2
    if (has_uvs) {
        mapped += corners - 2
        u_area += u_sum / corners * size / 2
        v_area += v_sum / corners * size / 2
    }
}

BEGIN { CONVFMT = OFMT = "%.9g" }

{
    sub(/\r$/, "")
    while ($1 !~ /^#/ && sub(/\\$/, " ") && (getline following) > 0) {
        sub(/\r$/, "", following)
        $0 = $0 following
    }
}
$1 ~ /^(v|vt|vn|f)$/ { sub(/[ \t]#.*/, ""); gsub(/,/, ".") }

$1 == "v" && ++positions && is_number($2) && is_number($3) && is_number($4) {
    x[positions] = $2 + 0; y[positions] = $3 + 0; z[positions] = $4 + 0
}
$1 == "vt" && ++uvs && is_number($2) { u[uvs] = $2 + 0; v[uvs] = $3 + 0 }
$1 == "vn" && ++normals && is_number($2) {
    nx[normals] = $2 + 0; ny[normals] = $3 + 0; nz[normals] = $4 + 0
}
$1 == "f" && NF > 3 { add_face(NF - 1) }
$1 == "usemtl" { material = rest_of($0) }
$1 == "mtllib" {
    read_library(ENVIRON["FOLDER"] "/" rest_of($0))
    for (field = 2; NF > 2 && field <= NF; field++)
        read_library(ENVIRON["FOLDER"] "/" $field)
}

END {
    printf "{\"triangles\":%d,\"area\":%s,\"polygons\":%d", triangles, area + 0, polygons
    printf ",\"without_normals\":%d,\"agreeing\":%d", bare, agreeing
    if (triangles > 0)
        printf ",\"bbox_min\":[%s,%s,%s],\"bbox_max\":[%s,%s,%s]", low[1], low[2], low[3],
               high[1], high[2], high[3]
    if (mapped == triangles && area > 0)
        printf ",\"uv_mean\":[%s,%s]", u_area / area, v_area / area
    printf ",\"materials\":["
    for (name in used) {
        color = (name in diffuse) ? "[" diffuse[name] "]" : "null"
        printf "%s{\"triangles\":%d,\"diffuse\":%s,\"textured\":%s}", (listed++ ? "," : ""),
               used[name], color, ((name in textured) ? "true" : "false")
    }
    print "]}"
}
