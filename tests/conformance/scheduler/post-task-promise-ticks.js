const ticks = (name) => Promise.resolve().then(() => console.log(name, 1)).then(() => console.log(name, 2)).then(() => console.log(name, 3)).then(() => console.log(name, 4));
scheduler.postTask(() => { ticks('a'); return 'plain'; }).then(console.log);
scheduler.postTask(async () => { ticks('b'); return 'async'; }).then(console.log);
scheduler.postTask(() => { ticks('c'); throw 'thrown'; }).catch(console.log);
const controller = new TaskController();
scheduler.postTask(() => { ticks('d'); controller.abort('aborted inside'); return 'lost'; }, { signal: controller.signal }).then(console.log, console.log);
const other = new TaskController();
scheduler.postTask(async () => { await 0; other.abort('aborted in a microtask'); return 'kept'; }, { signal: other.signal }).then(console.log, console.log);
