// What the tests share: running xmesh, comparing poses, and counting faults.
import { spawnSync } from 'node:child_process';

// Shares of a clip's length. They are odd, so that none falls on a key at which the pose jumps.
export const MOMENTS = [0.2531, 0.6029];
const TOLERANCE = 0.01;

export function xmesh(...words) {
    return spawnSync(process.env.XMESH ?? 'build/xmesh', words, { encoding: 'utf8', maxBuffer: 1 << 28 });
}

export function convert(input, output, ...options) {
    const { status, stderr } = xmesh('convert', input, '-o', output, ...options);
    if (status !== 0) throw new Error(`convert failed: ${stderr}`);
}

export const info = (file, ...options) => JSON.parse(xmesh('info', '--json', file, ...options).stdout);
export const poseOf = (file, clip, seconds) => info(file, '--animation', `${clip + 1}`, '--time', seconds.toFixed(9)).pose;

export const tally = { poses: 0, worst: 0, faults: 0 };

export function fault(input, text) {
    console.error(`${input}: ${text}`);
    tally.faults++;
}

// The box counts against its diagonal. The square root of the area is a length as well.
export function compare(input, name, seen, wanted) {
    const size = Math.hypot(...wanted.bbox_max.map((side, i) => side - wanted.bbox_min[i]));
    const shares = ['bbox_min', 'bbox_max'].flatMap((key) => seen[key].map((side, i) => Math.abs(side - wanted[key][i]) / size));
    const share = size > 0 ? Math.max(...shares, wanted.area > 0 ? Math.abs(Math.sqrt(seen.area / wanted.area) - 1) : 0) : 0;
    if (!(share <= TOLERANCE)) fault(input, `${name} is off by ${(100 * share).toFixed(2)}%`);
    tally.poses++;
    tally.worst = Math.max(tally.worst, share);
}

export function finish(stage, models) {
    console.log(`${stage}: ${models} models, ${tally.poses} poses, at most ${(100 * tally.worst).toFixed(3)}% off, ${tally.faults} faults`);
    process.exitCode = tally.faults > 0 || models === 0 ? 1 : 0;
}
