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

template VertexElement {
 <F752461C-1E23-48F6-B9F8-8350850F336F>
 DWORD Type;
 DWORD Method;
 DWORD Usage;
 DWORD UsageIndex;
}

template DeclData {
 <BF22E553-292C-4781-9FEA-62BD554BDD93>
 DWORD nElements;
 array VertexElement Elements[nElements];
 DWORD nDWords;
 array DWORD data[nDWords];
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
  7;
0.0;0.0;0.0;,
1.0;0.0;0.0;,
0.0;3.0;0.0;,
0.0;0.0;2.0;,
0.0;0.0;0.0;,
1.0;0.0;0.0;,
0.0;3.0;0.0;;
  4;
3;0,2,1;,
3;4,5,3;,
3;4,3,6;,
3;1,2,3;;
  MeshNormals {
   7;
-0.6;-0.5;-0.6;,
1.0;0.0;0.0;,
0.0;1.0;0.0;,
0.0;0.0;1.0;,
-0.6;-0.5;-0.6;,
1.0;0.0;0.0;,
0.0;1.0;0.0;;
   4;
3;0,2,1;,
3;4,5,3;,
3;4,3,6;,
3;1,2,3;;
  }
  MeshTextureCoords {
   7;
0.0;1.0;,
1.0;1.0;,
0.0;0.0;,
0.5;0.5;,
0.0;1.0;,
1.0;1.0;,
0.0;0.0;;
  }
  DeclData {
   2;
   2;0;6;0;,
   2;0;7;0;;
   42;
1061880512,3200757445,3203374726,2982151110,3208948263,1059316512,
0,1065353216,0,0,0,1065353216,
1065353216,0,0,0,0,3212836864,
1054504000,3211233101,0,3211233101,3201987648,0,
1057286101,3210085968,1043712779,1058633046,1045765729,3209026474,
0,1065353216,0,0,0,3212836864,
0,0,1065353216,3212836864,0,0;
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
     "art/quirks.png";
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
   7;
0,
4,
1,
5,
2,
6,
3;
1.0,
1.0,
1.0,
1.0,
0.25,
0.25,
1.0;
   1.0,0.0,0.0,0.0,
   0.0,1.0,0.0,0.0,
   0.0,0.0,1.0,0.0,
   0.0,0.0,0.0,1.0;;
  }
  SkinWeights {
   "Elbow";
   2;
2,
6;
0.75,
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
