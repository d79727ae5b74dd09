// console.log lays out objects, arrays, collections and functions as util.inspect does.
const util = require('util');
class Point { constructor() { this.x = 1; this.y = [2, { z: { deep: 3 } }]; } }
class Sub extends Point {}
const loop = { name: 'loop' };
loop.self = loop;
console.log({ a: 1, 'b-c': 'it\'s', [Symbol('s')]: null, get g() { return 1; }, f() {} }, [], {});
console.log(new Point(), new Sub(), Point, Sub, loop, Object.create(null));
console.log([1, , , 4], [[1, [2, [3, [4]]]]], -0, [-0, 10n, undefined], Symbol('a'), ['x']);
console.log(Array.from({ length: 30 }, (_, i) => i * 7));
console.log(Array.from({ length: 120 }, (_, i) => `item ${i}`));
console.log('abcdefghij'.split(''), new Uint8Array(3), new ArrayBuffer(2), Buffer.from('hi é'));
console.log(new Map([['k', { v: 1 }], [2, new Set([1, 'a'])]]), new Set(), new WeakMap());
console.log(new Date(0), /a+/gi, new Number(1), new String('s'), () => {}, async function go() {}, function* gen() {});
console.log(Promise.resolve({ a: 1 }), new Promise(() => {}), (function () { return arguments; })(1, 2));
console.log({ first: 'a'.repeat(30), second: 'b'.repeat(30), third: { list: [1, 2, 3], more: 'c'.repeat(30) } });
console.log([{ id: 1, name: 'one' }, { id: 2, name: 'two' }, { id: 3, name: 'three' }, { id: 4, name: 'four' }]);
console.log({ a: { b: { c: { d: 1 } } }, e: [[[[1]]]] }, Object.assign([1], { extra: true }), new Proxy({ p: 1 }, {}));
console.log('%s is %d and %i, %f%% %j %o', 'x', '4.5', 4.5, '1.5', { a: 1 }, 'o', 'rest', { b: 2 });
console.log('%s', { a: { b: 1 } }, '100%', '%s');
console.log(util.inspect({ a: { b: { c: { d: 1 } } } }, { depth: null }), util.inspect('text'), util.format('%s:%s', 'a'));
console.log(util.inspect({ a: [1, 2] }, { compact: false }), { [util.inspect.custom]: () => 'custom' });
console.log((function* () {})(), Math, JSON.parse('{"__proto__": 1, "1": 2}'));
console.group('group');
console.log('inside\ntwo lines');
console.count();
console.count();
console.groupEnd();
console.table([{ a: 1, b: 'x' }, { a: 22, c: true }]);
console.dir({ a: { b: { c: { d: 1 } } } }, { depth: 0 });
process.stdout.write('no ');
process.stdout.write('newline\n');
