// usage: node run.mjs WORK_FOLDER FOLDER...
// Every model with a surface must become a GLB and a .gltf in which the Khronos validator finds no
// error, and three.js must pose the GLB as xmesh poses the model.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare, convert, fault, finish, info, MOMENTS, poseOf } from './common.mjs';
import { load, measure, measureAt } from './pose.mjs';
import { validate } from './validate.mjs';

const [work, ...folders] = process.argv.slice(2);

function modelsIn(folder) {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return modelsIn(path);
        return /\.(x|obj|gltf|glb|vrm|fbx)$/i.test(path) ? [path] : [];
    }).sort();
}

async function checkPoses(input, facts, output) {
    const gltf = await load(output);
    compare(input, 'the rest pose', measure(gltf), facts.pose);
    let next = 0;
    facts.clips.forEach(({ name, seconds }, index) => {
        const clip = gltf.animations[next];
        // A set with no tracks has no length, and glTF cannot hold it.
        if (seconds === 0 && !(clip?.duration === 0)) return;
        next++;
        if (!(Math.abs(clip?.duration - seconds) <= 1e-5 * (1 + seconds)))
            return fault(input, `'${name}' lasts ${clip?.duration} s, not ${seconds}`);
        for (const share of MOMENTS)
            compare(input, `'${name}'`, measureAt(gltf, clip, share * seconds), poseOf(input, index, share * seconds));
    });
}

async function check(input, facts, folder) {
    for (const output of [join(folder, 'model.glb'), join(folder, 'model.gltf')]) {
        convert(input, output);
        for (const error of await validate(output)) fault(input, `${output}: ${error}`);
    }
    await checkPoses(input, facts, join(folder, 'model.glb'));
}

rmSync(work, { recursive: true, force: true });
mkdirSync(work, { recursive: true });

const control = join(work, 'control.gltf');
writeFileSync(control, '{"asset": {"version": "2.0"}, "scene": 1}');
if ((await validate(control)).length === 0) fault(control, 'the validator does not see the missing scene');

let count = 0;
for (const input of folders.flatMap(modelsIn)) {
    const facts = info(input);
    if (!facts.ok) console.log(`${input} is left out, as xmesh refuses it`);
    if (!(facts.area > 0)) continue;
    const folder = join(work, `${++count}`);
    mkdirSync(folder);
    await check(input, facts, folder).catch((error) => fault(input, error.message));
}
finish('gltf', count);
