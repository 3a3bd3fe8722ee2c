xof 0302txt 0064
# What exporters really write. All of it loads without a warning.
Header { 1; 0; 1; }
Material Red.001{ 1;0;0;1;; 2.00E+01; .5,.5,.5;; 0;0;0;; TextureFileName{""} }
Material { 0;0;1;1;; 0; 0;0;0;; 0;0;0;;
  EffectInstance { "sea.fx"; EffectParamFloats { "Tint"; 2; 0.5,1;; } }
}
Mesh 2tile+ {
  5; 0,0,0; 0,0,2; 1,0,1; 2,0,2; 2,0,0;;
  2; 4;0;1;2;4;, 3;2;3;4;;
  MeshNormals { 2; 0;1;0; 0.6;0.8;0;; 2; 4;0,0,0,0;, 3;1,1,1;; }
  meshtexturecoords { 5; 0,1; 0,0; .5,.5; 1,0; 1,1; }
  MeshVertexColors { 1; 2;1;0;0;1;;; }
  MeshMaterialList { 1; 1; 0;; {Red.001} }
  VertexDuplicationIndices { 5; 5; 0,1,2,3,4; }
  DeclData { 1; 0;0;4;0;; 5; 1065353216,0,0,0,1073741824; }
  FVFData { 130; 5; 4294967295,0,0,0,255; }
}
Frame {
  FrameTransformMatrix { 1,0,0,0,0,1,0,0,0,0,1,0,0,3,0,1; }
  { 2tile+ }
  Mesh Empty { 0;; 0;; }
  Spawn "player one" { 1.5; -2; "}"; { Lamp } }
}
template Light {
  < 0A1B2C3D-0000-4000-8000-00000000abcd >
  ColorRGB tint; DWORD n; array FLOAT grid[2][n]; STRING note;
  [ Spawn ]
}
AnimationSet {
  Animation {
    AnimationKey { 3; 1; 0;16;1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;;; }
    AnimationOptions { 1; 0; }
    { Lamp }
  }
}
Frame Lamp { Light { 1;1;0.5;; 1; 7,8; "a;b # c"; } }
