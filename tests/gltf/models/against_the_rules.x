xof 0303txt 0032
// What .X allows and glTF does not: shear, a mirror, joints with no common root, a bone that is
// named twice, a vertex with no weight, five weights, a zero normal, and two keys at one tick.
AnimTicksPerSecond { 10; }
Frame Sheared {
  FrameTransformMatrix { 1,0.5,0,0, 0,2,0.25,0, 0.5,0,-1,0, 4,0,1,1;; }
  Mesh Leaning {
    4; 0;0;0;, 1;0;0;, 0;1;0;, 0;0;1;;
    2; 3;0,2,1;, 3;0,1,3;;
    MeshNormals { 2; 0;0;0;, 0;-3;0;; 2; 3;0,0,0;, 3;1,1,1;; }
    MeshVertexColors { 2; 0;1;0;0;0.5;;, 1;0;2;0;1;;; }
  }
  Mesh Second { 3; 0;0;2;, 1;0;2;, 0;1;2;; 1; 3;0,2,1;; }
}
Frame A { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;; } Frame C {} Frame D {} }
Frame B { FrameTransformMatrix { 0,1,0,0, -1,0,0,0, 0,0,1,0, 0,0,2,1;; } Frame E {} }
Frame Holder {
  FrameTransformMatrix { 2,0,0,0, 0,2,0,0, 0,0,2,0, -5,0,0,1;; }
  Mesh Skin {
    4; 0;0;0;, 1;0;0;, 0;1;0;, 0;0;1;;
    2; 3;0,2,1;, 3;0,1,3;;
    SkinWeights { "A"; 2; 0,1; 0.5,2; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
    SkinWeights { "A"; 1; 2; 1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,3,0,1;; }
    SkinWeights { "B"; 1; 0; 0.3; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
    SkinWeights { "C"; 1; 0; 0.1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
    SkinWeights { "D"; 1; 0; 0.1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
    SkinWeights { "E"; 1; 0; 0.001; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
  }
}
AnimationSet Jump {
  Animation { { A } AnimationKey { 2; 4; 5;3;0,1,0;;, 10;3;0,2,0;;, 10;3;3,2,0;;, 15;3;3,5,0;;; } }
  Animation {
    { Holder }
    AnimationKey {
      4; 2;
      5;16;-2,0,0,0, 0,2,0,0, 0,0,2,0, -5,0,0,1;;,
      15;16;0,0,-1,0, 0,3,0,0, -1,0,0,0, -8,0,0,1;;;
    }
  }
}
