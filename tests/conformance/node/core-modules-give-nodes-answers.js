// path, Buffer, assert, util and events, on ordinary and awkward input.
const path = require('path');
const util = require('util');
const assert = require('assert');
const fs = require('fs');
const EventEmitter = require('events');
const show = (...values) => console.log(JSON.stringify(values));
for (const p of ['', '.', '/', '//a//b/../c/', 'a/../../b', '/a/b.tar.gz', '.hidden', 'a/..', 'dir/', '/x', 'a.']) {
  show(path.normalize(p), path.dirname(p), path.basename(p), path.extname(p), path.parse(p), path.join(p, '..', 'z'));
}
show(path.resolve('/a', 'b', '/c', '../d'), path.relative('/a/b/c', '/a/d'), path.basename('a.js', '.js'), path.format({ dir: 'd', name: 'n', ext: '.e' }));
const bytes = Buffer.from('héllo');
show(bytes.length, bytes.toString('hex'), bytes.toString('base64'), Buffer.from('aGk', 'base64').toString(), bytes.slice(1, 3).toString());
show(Buffer.concat([bytes, Buffer.alloc(2, 'a')]).toString(), Buffer.isBuffer(bytes), Buffer.byteLength('é'), Buffer.from([1]));
const outcome = (block) => { try { block(); return 'ok'; } catch (error) { return error.code; } };
show(outcome(() => assert.deepStrictEqual({ a: [1, new Set([2])] }, { a: [1, new Set([2])] })), outcome(() => assert.deepStrictEqual([1], ['1'])),
  outcome(() => assert.deepEqual([1], ['1'])), outcome(() => assert(0)), outcome(() => assert.throws(() => null.x, TypeError)),
  outcome(() => assert.strict.equal(1, '1')), outcome(() => assert.notStrictEqual(1, 1)), outcome(() => path.join(1)), outcome(() => process.nextTick(1)));
function Old() { EventEmitter.call(this); }
util.inherits(Old, EventEmitter);
const old = new Old();
old.on('newListener', (name) => console.log('new', name));
old.once('a', () => {}).on('b', () => {});
show(old.eventNames(), old.listenerCount('a'), old.removeAllListeners().eventNames(), outcome(() => old.emit('error', 'text')));
show(fs.existsSync('assets'), fs.statSync('assets').isDirectory(), fs.readdirSync('assets').includes('lines.txt'), outcome(() => fs.readFileSync('assets')));
show(typeof window, typeof addEventListener, global === globalThis, this === module.exports, path.basename(__filename));
util.callbackify(async (n) => n * 2)(4, (error, value) => console.log('callbackified', error, value));
Promise.resolve().then(() => console.log('promise'));
process.nextTick((a, b) => console.log('tick', a, b), 1, 2);
(async () => {
  const source = new EventEmitter();
  setImmediate(() => { source.emit('n', 1); source.emit('n', 2); process.nextTick(() => console.log('tick after emits')); });
  for await (const [n] of EventEmitter.on(source, 'n')) { console.log('got', n); if (n === 2) break; }
  console.log('listeners', source.listenerCount('n'));
  const waiting = EventEmitter.once(source, 'x').then(() => console.log('once resolved'));
  source.emit('x');
  for (let i = 1; i <= 4; i++) { await null; console.log('microtask', i); }
  await waiting;
})();
