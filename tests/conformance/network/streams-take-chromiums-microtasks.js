// The steps of readable, writable and transform streams, each numbered with the microtask turn in which it happens.
async function scene(title, play) {
  let turn = 0;
  const notes = [];
  const note = (text) => { notes.push(`${text}@${turn}`); };
  const watch = (label, promise) => promise.then(
    (result) => note(result ? `${label}=${JSON.stringify(result)}` : label), (error) => note(`${label}!${error?.name ?? error}`));
  const tick = () => { if (++turn < 60) queueMicrotask(tick); };
  queueMicrotask(tick);
  play(note, watch);
  await new Promise((resolve) => setTimeout(resolve));
  console.log(`${title}:`, notes.join(' '));
}
const counting = (note, last, strategy) => {
  let count = 0;
  return new ReadableStream({
    pull(c) { note(`pull${c.desiredSize}`); if (++count > last) c.close(); else c.enqueue(count); },
    cancel(reason) { note(`cancel(${reason})`); },
  }, strategy);
};
const sink = (note, more) => new WritableStream({
  write(chunk) { note(`write(${chunk})`); }, close() { note('close'); }, abort(reason) { note(`abort(${reason})`); }, ...more,
});
(async () => {
  await scene('fill', (note) => counting(note, 9, { highWaterMark: 3 }));
  await scene('read', (note, watch) => {
    const reader = counting(note, 2).getReader();
    for (let i = 0; i < 3; i++) watch('read', reader.read());
    watch('closed', reader.closed);
  });
  await scene('async source', (note, watch) => {
    const reader = new ReadableStream({ async start() { note('start'); }, async pull(c) { note('pull'); c.enqueue(1); } }).getReader();
    watch('read', reader.read());
  });
  await scene('cancel', (note, watch) => {
    const reader = counting(note, 9).getReader();
    watch('read', reader.read());
    watch('cancelled', reader.cancel('why'));
  });
  await scene('release', (note, watch) => {
    const reader = new ReadableStream().getReader();
    watch('read', reader.read());
    reader.releaseLock();
    watch('closed', reader.closed);
    watch('again', reader.read());
  });
  await scene('throw', (note, watch) => watch('read', new ReadableStream({ pull() { throw 'bad'; } }).getReader().read()));
  await scene('iterate', async (note) => { for await (const n of counting(note, 2)) note(n); note('after'); });
  await scene('break', async (note) => { for await (const n of counting(note, 2)) break; note('after'); });
  await scene('overlapping next', (note, watch) => {
    const iterator = counting(note, 1).values();
    for (let i = 0; i < 3; i++) watch('next', iterator.next());
    watch('return', iterator.return(7));
  });
  await scene('tee', (note, watch) => {
    const [a, b] = counting(note, 1).tee().map((branch) => branch.getReader());
    for (const [label, reader] of [['a', a], ['a', a], ['b', b]]) watch(label, reader.read());
  });
  await scene('cancel both', (note, watch) => counting(note, 9).tee().forEach((branch, i) => watch('cancelled', branch.cancel(i))));
  await scene('write', (note, watch) => {
    const writer = sink(note).getWriter();
    for (const chunk of [1, 2]) { watch('written', writer.write(chunk)); note(writer.desiredSize); }
    watch('ready', writer.ready);
    watch('ended', writer.close());
    watch('late', writer.write(3));
    watch('closed', writer.closed);
  });
  await scene('abort', (note, watch) => {
    const writer = sink(note).getWriter();
    watch('written', writer.write(1));
    watch('aborted', writer.abort('why'));
    watch('closed', writer.closed);
  });
  await scene('pipe', (note, watch) => watch('piped', counting(note, 2).pipeTo(sink(note))));
  await scene('pipe to failure', (note, watch) => watch('piped', counting(note, 9).pipeTo(sink(note, { write() { throw 'bad'; } }))));
  await scene('pipe from failure', (note, watch) => watch('piped', new ReadableStream({ pull() { throw 'bad'; } }).pipeTo(sink(note))));
  await scene('pipe aborted', (note, watch) => watch('piped', counting(note, 9).pipeTo(sink(note), { signal: AbortSignal.abort('why') })));
  await scene('transform', (note, watch) => {
    const double = new TransformStream({ transform(n, c) { note('transform'); c.enqueue(n * 2); }, flush(c) { note('flush'); c.enqueue('end'); } });
    watch('piped', counting(note, 2).pipeThrough(double).pipeTo(sink(note)));
  });
  await scene('identity', (note, watch) => {
    const { readable, writable } = new TransformStream();
    watch('written', writable.getWriter().write(1));
    watch('read', readable.getReader().read());
  });
  await scene('cancel transform', (note, watch) => {
    const { readable, writable } = new TransformStream({ cancel() { note('cancel'); } });
    watch('cancelled', readable.cancel('why'));
    watch('closed', writable.getWriter().closed);
  });
})();
