// A module's body runs in a microtask of the poll phase, and can import CommonJS files and core modules.
import counter, { next } from './assets/counter.js';
import * as path from 'path';
import { createRequire } from 'node:module';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
console.log(next(), counter.next(), createRequire(import.meta.url)('./assets/counter.js') === counter, typeof require);
console.log(path.basename(fileURLToPath(import.meta.url)));
await new Promise((resolve) => setTimeout(resolve, 30));
console.log((await readFile(new URL('./assets/lines.txt', import.meta.url), 'utf8')).length);
await import('./assets/none.mjs').catch((error) => console.log(error.code));
console.log(Object.keys(await import('./assets/slow-module.mjs')));
