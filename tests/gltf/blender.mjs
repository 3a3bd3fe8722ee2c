// usage: node blender.mjs WORK_FOLDER MODEL...
// Each model goes to GLB, through Blender, and back to .X. A game must then find its frames and
// clips by name, at the same size and speed.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compare, convert, fault, finish, info, MOMENTS, poseOf } from './common.mjs';

const FRAME_RATE = Number(process.env.FPS ?? 30);
const [work, ...models] = process.argv.slice(2);

function passThroughBlender(source, target) {
    const script = fileURLToPath(new URL('blender.py', import.meta.url));
    const words = ['-b', '--factory-startup', '--python-exit-code', '1', '-P', script, '--', source, target, `${FRAME_RATE}`];
    // Debian's Blender takes its library from the first Python on the PATH, which must be Debian's.
    const { status, stderr, error } = spawnSync('blender', words, { encoding: 'utf8', env: { ...process.env, PATH: '/usr/bin:/bin' } });
    if (status !== 0) throw new Error(`Blender failed: ${error ?? stderr}`);
}

// A game may keep clips in files of their own. They fit only if the bones have kept their axes.
function checkOwnClips(input, before, back) {
    const joined = back.replace(/back\.x$/, 'joined.x');
    convert(back, joined, '--animations', input);
    const first = info(joined).clips.length - before.clips.length;
    before.clips.forEach(({ name, seconds }, index) => {
        const moment = MOMENTS[0] * seconds;
        compare(input, `the old '${name}'`, poseOf(joined, first + index, moment), poseOf(input, index, moment));
    });
}

function check(input) {
    const [out, edited, back] = ['out.glb', 'edited.glb', 'back.x'].map((ending) => resolve(work, `${basename(input)}-${ending}`));
    convert(input, out);
    passThroughBlender(out, edited);
    convert(edited, back);

    const before = info(input), after = info(back);
    for (const name of before.frame_names)
        if (name && !after.frame_names.includes(name)) fault(input, `the frame '${name}' is gone`);
    // Blender rests a skeleton in its bind pose, which need not be the one that the frames had.
    if (before.bones === 0) compare(input, 'the rest pose', after.pose, before.pose);
    before.clips.forEach(({ name, seconds }, index) => {
        const place = name ? after.clips.findIndex((clip) => clip.name === name) : index;
        const clip = after.clips[place];
        if (!clip) return fault(input, `the clip '${name}' is gone`);
        // Blender exports whole frames.
        if (Math.abs(clip.seconds - seconds) > 0.5 / FRAME_RATE) fault(input, `'${name}' lasts ${clip.seconds} s, not ${seconds}`);
        for (const share of MOMENTS)
            compare(input, `'${name}'`, poseOf(back, place, share * seconds), poseOf(input, index, share * seconds));
    });
    if (before.clips.length > 0) checkOwnClips(input, before, back);
}

rmSync(work, { recursive: true, force: true });
mkdirSync(work, { recursive: true });
for (const input of models) {
    try {
        check(input);
    } catch (error) {
        fault(input, error.message);
    }
}
finish('blender', models.length);
