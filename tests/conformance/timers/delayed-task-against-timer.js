const pair = (delay, timer) => new Promise((resolve) => {
  const order = [];
  const note = (what) => () => { if (order.push(what) === 2) { console.log(delay, timer, order.join()); resolve(); } };
  scheduler.postTask(note('task'), { delay });
  setTimeout(note('timer'), timer);
});
setTimeout(async () => { for (const [a, b] of [[10, 10], [10, 15], [10, 20], [50, 50], [50, 55], [5, 10], [1,1]]) await pair(a, b); }, 100);
