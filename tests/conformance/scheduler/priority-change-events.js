const controller = new TaskController({ priority: 'background' });
const { signal } = controller;
const follower = TaskSignal.any([], { priority: signal });
signal.onprioritychange = (e) => {
  console.log('change', e.previousPriority, e.target.priority, follower.priority);
  try { controller.setPriority('background'); } catch (error) { console.log(error.name, error.message); }
};
follower.onprioritychange = (e) => console.log('follower', e.previousPriority);
scheduler.postTask(() => console.log('visible'));
scheduler.postTask(() => console.log('follows'), { signal: follower });
scheduler.postTask(() => console.log('fixed'), { signal, priority: 'background' });
scheduler.postTask(() => console.log('moved'), { signal });
scheduler.postTask(() => console.log('blocking'), { priority: 'user-blocking' });
controller.setPriority('user-blocking');
for (const bad of [[() => {}, { priority: 'high' }], [1], [() => {}, { delay: -1 }], [() => {}, { signal: {} }]]) {
  scheduler.postTask(...bad).catch((e) => console.log(e.name));
}
