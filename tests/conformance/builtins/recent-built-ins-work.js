// The built-ins that are newer than the engine.
const show = (...values) => console.log(JSON.stringify(values, (_, v) => (v instanceof Set || v instanceof Map || ArrayBuffer.isView(v) ? [...v] : v)));
const failure = (block) => { try { block(); return 'none'; } catch (error) { return error.name; } };
const list = [3, 1, 2];
show(list.toSorted(), list.toReversed(), list.with(-1, 9), list.toSpliced(1, 1, 'a'), list.toSpliced(1), list, failure(() => list.with(3)));
show(list.findLast((n) => n < 3), list.findLastIndex((n) => n > 5), new Int8Array(list).toSorted(), [1, , 2].toReversed());
show(Object.groupBy(list, (n) => n % 2), Map.groupBy(list, (n) => n > 1), Object.getPrototypeOf(Object.groupBy([], String)));
const [a, b] = [new Set([1, 2, 3]), new Set([3, 2])];
show(a.union(new Set([0])), a.intersection(b), a.difference(b), a.symmetricDifference(new Set([3, 4])), b.isSubsetOf(a), a.isSupersetOf(b), a.isDisjointFrom(b));
function* naturals() { try { for (let n = 0; ; n++) yield n; } finally { console.log('closed'); } }
show(naturals().drop(1).filter((n) => n % 2).map((n, i) => n * 10 + i).take(3).toArray(), list.values().flatMap((n) => [n, n]).reduce((x, y) => x + y));
show(naturals().find((n) => n > 2), list.values().some((n) => n > 2), Iterator.from(list).every(Boolean), list.keys() instanceof Iterator, failure(() => list.values().take(-1)));
show('a\ud800'.isWellFormed(), 'a\ud800😀'.toWellFormed(), RegExp.escape('a.b-c d_\n'), Error.isError(new RangeError()), new ArrayBuffer(2).transfer(4).byteLength);
class Mine extends Error { constructor() { super('mine'); Error.captureStackTrace(this, Mine); } }
show(new Mine().stack.split('\n')[0], [].toSorted.name, [].with.length, Object.keys(Array.prototype));
const { promise, resolve } = Promise.withResolvers();
promise.then((value) => console.log('resolved', value));
Promise.try((n) => { console.log('try', n); throw new Error('thrown'); }, 1).catch((error) => console.log(error.message));
Array.fromAsync([Promise.resolve(1), 2], async (n) => n * 2).then((values) => show(values));
resolve(1);
for (let i = 1, chain = Promise.resolve(); i <= 12; i++) chain = chain.then(() => console.log('microtask', i));
