const c = new TaskController({ priority: 'background' });
scheduler.postTask(async () => { for (let i = 0; i < 4; i++) { console.log('bg', i); if (i === 0) setTimeout(() => { console.log('timer'); c.setPriority('user-blocking'); setTimeout(() => console.log('timer 2')); }); if (i === 2) c.abort(); await scheduler.yield(); } }, { signal: c.signal }).catch((e) => console.log(e.name));
scheduler.postTask(() => console.log('other bg'), { priority: 'background' });
