xof 0303txt 0032
// What one loader or another refuses as it stands: an unused material with no name, an instanced
// mesh, an empty one, undeclared extensions, an empty string, a forward reference and a reference
// to nothing.
Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; }
AnimationSet {
 Animation { { late.1 } AnimationKey { 2; 1; 0;3;0,0,0;;; } }
 Animation { { absent } AnimationKey { 1; 1; 0;3;1,1,1;;; } }
}
Frame first {
 Mesh quad {
  4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;;
  1; 4;0,1,2,3;;
  MeshMaterialList { 1; 1; 0;;
   Material { 0;1;0;1;; 0; 0;0;0;; 0;0;0;;
    EffectInstance { "a.fx"; EffectParamString { "Map"; ""; } }
   }
  }
  VertexDuplicationIndices { 4; 4; 0,1,2,3; }
 }
}
Frame hollow { Mesh { 0;; 0;; } }
Frame late.1 {
 FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1;; }
 { quad }
}
