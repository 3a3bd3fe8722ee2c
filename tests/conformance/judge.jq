# Compares what loaders saw (the input) with $cases, and prints a line for each difference. A file's
# folder is its case's id.

def close($a; $b; $tolerance): $a != null and $b != null and ($a - $b | fabs) <= $tolerance;
def all_close($a; $b; $tolerance): all(range($b | length); close($a[.]; $b[.]; $tolerance));
def demand(condition; complaint): if condition then empty else complaint end;
def differs($key; $want): "\($key) is \(.[$key] | tojson), not \($want[$key] | tojson)";
def equal($key; $want): demand(.[$key] == $want[$key]; differs($key; $want));
def near($key; $want; $share):
  demand(close(.[$key]; $want[$key]; ($want[$key] | fabs) * $share); differs($key; $want));

def box($want):
  ([$want.bbox_min[], $want.bbox_max[] | fabs] | max * 1e-4) as $tolerance
  | ("bbox_min", "bbox_max") as $key
  | demand(all_close(.[$key]; $want[$key]; $tolerance); differs($key; $want));

# Irrlicht and Wine cut indices down to 16 bits, and Irrlicht leaves frames off skinned meshes.
def trusts_positions($want):
  .loader == "assimp" or .loader == "obj"
  or (($want.wide | not) and (.loader == "d3dx" or ($want.bones // 0) == 0));

# Irrlicht keeps eight bits a channel. A black Kd under a texture is turned white.
def color_key: map(. * 255 + 0.5 | floor) | tojson;
def near_keys: map(. * 255 + 0.5 | floor | [. - 1, ., . + 1]) | combinations | tojson;
def materials($want):
  (reduce (.materials[] | select(.diffuse)) as $seen
    ({}; .[$seen.diffuse | color_key] += $seen.triangles)) as $painted
  | ([.materials[] | select(.textured or (.texture // "") != "") | .triangles] | add // 0) as $textured
  | ([$want.materials[] | select(.textured) | .triangles] | add // 0) as $should
  | demand($textured >= $should; "\($textured) triangles are textured, not \($should)"),
    ( $want.materials[]
      | select(.diffuse and (.diffuse | max <= 1 and min >= 0))
      | select((.textured and .diffuse == [0, 0, 0]) | not)
      | demand($painted[.diffuse | color_key] >= .triangles
               or ([$painted[.diffuse | near_keys] // 0] | add) >= .triangles;
               "fewer than \(.triangles) triangles have the colour \(.diffuse)") );

# Where the OBJ has no normals, the generated ones are allowed to lean away at a few sharp places.
def normals($want):
  ($want.agreeing + $want.without_normals * 0.98 | floor) as $least
  | demand(.agreeing >= $least; "\(.agreeing) triangles agree with their normals, not \($least)");

# How a polygon is cut changes its area a little if it is not flat, and its mean UV.
def from_obj($want):
  materials($want),
  if trusts_positions($want) then
    box($want),
    near("area"; $want; if $want.polygons > 0 then 0.03 else 1e-4 end),
    (select(.loader != "obj") | normals($want)),
    (select($want.uv_mean and $want.polygons == 0)
     | demand(all_close(.uv_mean; $want.uv_mean; 1e-4); differs("uv_mean"; $want)))
  else empty end;

# $before is the original file as the same loader saw it.
def same_motion($want; $before):
  equal("bones", "weights"; $before),
  near("skin_sum"; $before; 1e-5),
  # assimp fills in the keys of a frame that exists, so a track gains some when its frame is added.
  if $before.frameless_tracks > 0 then demand(.keys >= $before.keys; differs("keys"; $before))
  # It reads a negative time as one near 2^32, where xmesh moves the keys.
  elif $before.key_sum >= 4294967296 then equal("keys"; $before)
  else equal("keys"; $before), near("key_sum"; $before; 1e-5) end;

# Wine does not undo the doubling of a backslash in text, and the path leads to the same file.
def looks: .materials | map(.texture |= gsub("\\\\+"; "\\")) | sort;

# Only D3DX is a guide to an original's materials. It reports all zeros where there are none.
def same_look($before):
  ( select($before.has_uvs)
    | demand(all_close(.uv_mean; $before.uv_mean; 1e-4); differs("uv_mean"; $before)) ),
  # Converting makes normals of zero length anew, so those may come to agree.
  ( select($before.has_normals)
    | demand(.agreeing >= $before.agreeing * 0.99
             and .agreeing <= $before.agreeing * 1.01 + $before.unlit;
             differs("agreeing"; $before)) ),
  ( select(.loader == "d3dx" and all($before.materials[]; [.diffuse[], .alpha] != [0, 0, 0, 0]))
    | demand(looks == ($before | looks); differs("materials"; $before)) );

# An OBJ has no skin, so it holds the rest pose.
def from_x($want; $before):
  ( select(trusts_positions($want))
    | (if .loader == "obj" then $want.pose else $want end) as $shape
    | box($shape), near("area"; $shape; 1e-4) ),
  (select($before.ok) | same_motion($want; $before), same_look($before));

def from_heightmap($want):
  demand(.facing_down == 0; "\(.facing_down) triangles face down"),
  demand(.has_normals and .has_uvs; "normals or UVs are missing");

def faults($want; $before):
  if .ok | not then .error
  else
    equal("triangles"; $want),
    if $want.kind == "obj" then from_obj($want)
    elif $want.kind == "x" then from_x($want; $before)
    else from_heightmap($want) end
  end;

def id: .file | split("/")[-2];
def name: .file | split("/")[-1];

INDEX($cases[]; .id) as $wanted
| INDEX($originals[]; id + .loader) as $before
| ( inputs
    | $wanted[id] as $want
    | "\($want.input): \(name) in \(.loader): \(limit(3; faults($want; $before[id + .loader])))" ),
  # A file is kept from the loaders only for a fault that its original had.
  ( $cases[]
    | select(.kind == "unloadable" and $before[.id + "d3dx"].ok)
    | "\(.input): D3DX loads it, but what xmesh makes of it \(.excuse)" )
