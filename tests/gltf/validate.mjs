// The Khronos validator.
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import validator from 'gltf-validator';

// Returns the first error of each kind, as text.
export async function validate(file) {
    const { issues } = await validator.validateBytes(new Uint8Array(await readFile(file)), {
        maxIssues: 0,
        writeTimestamp: false,
        externalResourceFunction: async (uri) =>
            new Uint8Array(await readFile(join(dirname(file), decodeURIComponent(uri)))),
    });
    const errors = new Map();
    for (const { severity, code, pointer, offset, message } of issues.messages)
        if (severity === 0 && !errors.has(code)) errors.set(code, `${code} at ${pointer ?? offset}: ${message}`);
    return [...errors.values()];
}
