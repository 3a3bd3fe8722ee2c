xof 0303txt 0032

template XSkinMeshHeader {
 <3CF169CE-FF7C-44AB-93C0-F78F62D172E2>
 WORD nMaxSkinWeightsPerVertex;
 WORD nMaxSkinWeightsPerFace;
 WORD nBones;
}

template SkinWeights {
 <6F0D123B-BAD2-4167-A0D0-80224F25FABB>
 STRING transformNodeName;
 DWORD nWeights;
 array DWORD vertexIndices[nWeights];
 array FLOAT weights[nWeights];
 Matrix4x4 matrixOffset;
}

template AnimTicksPerSecond {
 <9E415A43-7BA6-4A73-8743-B73D47E88476>
 DWORD AnimTicksPerSecond;
}

Frame Shoulder {
 FrameTransformMatrix {
  1.0,0.0,0.0,0.0,
  0.0,1.0,0.0,0.0,
  0.0,0.0,1.0,0.0,
  0.0,0.0,5.0,1.0;;
 }
 Mesh Arm {
  4;
0.0;0.0;0.0;,
1.0;0.0;0.0;,
0.0;3.0;0.0;,
0.0;0.0;2.0;;
  4;
3;0,2,1;,
3;0,1,3;,
3;0,3,2;,
3;1,2,3;;
  MeshNormals {
   4;
-0.6;-0.5;-0.6;,
1.0;0.0;0.0;,
0.0;1.0;0.0;,
0.0;0.0;1.0;;
   4;
3;0,2,1;,
3;0,1,3;,
3;0,3,2;,
3;1,2,3;;
  }
  MeshTextureCoords {
   4;
0.0;1.0;,
1.0;1.0;,
0.0;0.0;,
0.5;0.5;;
  }
  MeshMaterialList {
   2;
   4;
0,
0,
0,
1;
   Material Paint {
    1.0;0.5;0.25;1.0;;
    8.0;
    0.5;0.5;0.5;;
    0.0;0.0;0.125;;
    TextureFilename {
     "art\quirks.png";
    }
   }
   Material Glass {
    0.5;0.5;1.0;0.5;;
    0.0;
    0.0;0.0;0.0;;
    0.0;0.0;0.0;;
   }
  }
  XSkinMeshHeader {
   2;
   2;
   2;
  }
  SkinWeights {
   "Shoulder";
   4;
0,
1,
2,
3;
1.0,
1.0,
0.25,
1.0;
   1.0,0.0,0.0,0.0,
   0.0,1.0,0.0,0.0,
   0.0,0.0,1.0,0.0,
   0.0,0.0,0.0,1.0;;
  }
  SkinWeights {
   "Elbow";
   1;
2;
0.75;
   1.0,0.0,0.0,0.0,
   0.0,1.0,0.0,0.0,
   0.0,0.0,1.0,0.0,
   0.0,-2.0,0.0,1.0;;
  }
 }
 Frame Elbow {
  FrameTransformMatrix {
   1.0,0.0,0.0,0.0,
   0.0,1.0,0.0,0.0,
   0.0,0.0,1.0,0.0,
   0.0,2.0,0.0,1.0;;
  }
 }
}

AnimTicksPerSecond {
 24;
}

AnimationSet Wave {
 Animation {
  { Elbow }
  AnimationKey {
   0;
   2;
0;4;1.0,0.0,0.0,0.0;;,
48;4;0.8,0.6,0.0,0.0;;;
  }
  AnimationKey {
   1;
   1;
0;3;1.0,1.0,1.0;;;
  }
  AnimationKey {
   2;
   1;
0;3;0.0,2.0,0.0;;;
  }
 }
}
