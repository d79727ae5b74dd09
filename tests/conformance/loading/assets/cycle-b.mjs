import { a } from 'lib/cycle-a.mjs';
export const b = `b sees ${a()}`;
