# Compares what Microsoft's D3DX saw with xmesh's own figures, line by line, and prints a line for
# each difference and then a summary.

# The furthest that a side of the box or the centre of the surface is off, as a share of the size.
def deviation($seen; $want):
  ([range(3) as $i | $want.box[$i + 3] - $want.box[$i]] | max) as $size
  | [($seen.box + $seen.center), ($want.box + $want.center)]
  | transpose
  | map(if .[0] == null or .[1] == null then infinite else .[0] - .[1] | fabs end)
  | if $size > 0 then max / $size else 0 end;

def deviations($seen; $want):
  {name: "the rest pose", share: deviation($seen.rest; $want.rest)},
  ( [$seen.animations, $want.animations] | transpose[] | select(all)
    | .[1].name as $name
    | [.[0].poses, .[1].poses] | transpose
    | {name: "'\($name)'", share: (map(deviation(.[0]; .[1])) | max)} );

# A set whose keys all have one time has no length in xmesh, and lasts a second in D3DX.
def speed_faults($seen; $want):
  [$seen.animations, $want.animations] | transpose[] | select(all)
  | select(.[1].seconds > 0 and (.[0].seconds - .[1].seconds | fabs) > 1 / 4800 + .[1].seconds * 1e-6)
  | "'\(.[1].name)' lasts \(.[0].seconds) s, not \(.[1].seconds)";

def faults($seen; $want):
  if $seen.as_mesh and $seen.as_tree then
    ($want.textures - $seen.textures | .[] | "D3DX does not see the texture \(tojson)"),
    ( select($want.textured_after < $want.textured_before)
      | "a path no longer leads to its texture" ),
    ( ($seen.animations | length) as $count | select($count != ($want.animations | length))
      | "there are \($count) animations, not \($want.animations | length)" ),
    speed_faults($seen; $want),
    (deviations($seen; $want) | select(.share > 0.01) | "\(.name) is off by \(.share * 100)%")
  elif $seen.crashed then "D3DX crashes"
  else "D3DX refuses it" end;

([$seen, $expected] | transpose) as $pairs
| ($pairs[] | . as [$seen, $want] | "\($want.input): \($want.file): \(limit(3; faults($seen; $want)))"),
  ( $pairs | map(select(.[1].file != "control.x"))
    | ([.[] | select(.[0].as_tree) | deviations(.[0]; .[1]).share] | max // 0) as $worst
    | "summary: \(length) loads, \(map(.[1].textures | length) | add // 0) texture paths, "
      + "\(map(.[1].animations | length) | add // 0) animations, "
      + "at most \($worst * 1e5 | round / 1e3)% off" )
