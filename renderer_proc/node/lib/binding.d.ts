// What C++ gives the files of this folder; see library.cc.

export type Operation = 'open' | 'stat' | 'scandir';

/** With a `code`, only the first three are set. */
export interface FileResult {
  code?: string;
  errno: number;
  description: string;
  contents: ArrayBuffer;
  names: string[];
  mode: number;
  size: number;
  mtimeMs: number;
}

/** Makes the function that a CommonJS file is the body of. */
export function compile(text: string, path: string): (...args: unknown[]) => void;
export function inspect(value: unknown, options?: Record<string, number>): string;
export function format(...values: unknown[]): string;
export function write(isError: boolean, text: string): void;
export function cwd(): string;
export function scriptPath(): string;
export function setProcess(process: object): void;
export function nextTick(callback: Function, ...args: unknown[]): void;
export function exit(): never;
export function askSync(operation: Operation, path: string): FileResult;
export function ask(operation: Operation, path: string, done: (result: FileResult) => void): void;
