// Poses a GLB with three.js, which reads only the first four weights of a vertex.
import { readFileSync } from 'node:fs';
import { AnimationMixer, Box3, LoopOnce, Triangle, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

globalThis.self ??= globalThis;

// The loader needs a browser for pictures, so it is given none.
export function load(file) {
    const loader = new GLTFLoader().register(() => ({ name: 'no_pictures', loadTexture: async () => null }));
    return loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, '');
}

// The box of all triangles in the world, with Z mirrored as xmesh has it, and their area.
export function measure({ scene }) {
    scene.updateMatrixWorld(true);
    const box = new Box3(), triangle = new Triangle();
    let area = 0;
    scene.traverse((mesh) => {
        if (!mesh.isMesh) return;
        const { index, attributes: { position } } = mesh.geometry;
        const points = [];
        const point = (i) => (points[i] ??= mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld));
        for (let i = 0; i < index.count; i += 3) {
            const corners = [i, i + 1, i + 2].map((corner) => point(index.getX(corner)));
            for (const corner of corners) box.expandByPoint(corner);
            area += triangle.set(...corners).getArea();
        }
    });
    return { bbox_min: [box.min.x, box.min.y, -box.max.z], bbox_max: [box.max.x, box.max.y, -box.min.z], area };
}

export function measureAt(gltf, clip, seconds) {
    const mixer = new AnimationMixer(gltf.scene);
    const action = mixer.clipAction(clip).setLoop(LoopOnce);
    action.clampWhenFinished = true;
    action.play();
    mixer.setTime(seconds);
    const measures = measure(gltf);
    mixer.stopAllAction(); // This puts the rest pose back.
    return measures;
}
