// What a plugin's script has beside the web's usual globals. docs/plugins.md describes them.
declare const width: number;
declare const height: number;
declare function draw(pixels: ArrayBufferView): void;
declare var oncall: ((argument: any) => unknown) | null;
