// The globals of the realm that steps.js runs in; see steps.cc.

/** SpiderMonkey's Debugger API. Its frames, environments and objects are typed `any` here. */
declare const Debugger: any;
/** The global object to watch. */
declare const page: object;
declare function write(kind: string, json: string): boolean;
declare function interfaceOf(object: object): string | undefined;
