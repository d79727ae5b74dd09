import { b } from './cycle-b.mjs';
export function a() { return 'a'; }
console.log('cycle a', b, new URL(import.meta.url).pathname);
