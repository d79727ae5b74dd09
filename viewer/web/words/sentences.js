// The sentences that say why a step happens. model/why.js chooses among them.

export const SENTENCES = {
  'why.script': [
    'The script starts as a task, and nothing can interrupt it until its last line.',
    '脚本作为一个任务开始执行，在最后一行结束之前不会被任何事情打断。',
  ],
  'why.parserTask': [
    'The HTML is here, so a task starts that parses it and runs the scripts that it meets.',
    'HTML 已经到达，一个任务开始解析它，并执行遇到的脚本。',
  ],
  'why.nextScript': [
    'The parser has come to a script, and waits while it runs.',
    '解析器遇到一段脚本，于是停下来等它执行。',
  ],
  'why.oldest': [
    'The stack and the microtask queue are empty, so the loop takes the oldest task: “{name}”.',
    '调用栈和微任务队列都空了，事件循环取出最早的任务：“{name}”。',
  ],
  'why.due': [
    '“{name}” is due and the thread is free, so it runs {delay} after it was set.',
    '“{name}”已到期且线程空闲，于是在设置 {delay} 之后执行。',
  ],
  'why.throttled': [
    'The page is hidden, so “{name}” had to wait until the browser next woke its timers.',
    '页面被隐藏了，所以“{name}”要等到浏览器下一次唤醒定时器才能执行。',
  ],
  'why.waited': [
    '“{name}” has been ready for {wait}, but a task starts only when those ahead of it have ended.',
    '“{name}”已经就绪 {wait}，但必须等前面的任务结束才能开始。',
  ],
  'why.inputFirst': [
    'Input has the highest priority, so “{name}” goes ahead of “{other}”, which was queued first.',
    '用户输入优先级最高，所以“{name}”排到了更早入队的“{other}”前面。',
  ],
  'why.frameFirst': [
    'The frame has become urgent, so it goes ahead of “{other}”, which was queued first.',
    '这一帧已经不能再等，所以排到了更早入队的“{other}”前面。',
  ],
  'why.priority': [
    'Order holds only within a queue, and the scheduler puts “{name}” ahead of the older “{other}”.',
    '先后顺序只在同一队列内有保证，调度器把“{name}”排到了更早的“{other}”前面。',
  ],
  'why.anyQueue': [
    'HTML lets the loop pick any queue, and this run picks “{name}” before the older “{other}”.',
    'HTML 标准允许任选一个队列，这次运行先选了“{name}”，而不是更早的“{other}”。',
  ],
  'why.frame': [
    'The display is ready for a frame and the page asked for one, so rendering takes its turn as a task.',
    '显示器可以接收新的一帧，页面也请求了更新，于是渲染作为一个任务开始执行。',
  ],
  'why.idle': [
    'No other task is waiting, so the idle callback gets the spare time.',
    '没有别的任务在等待，空闲回调得到了这段空余时间。',
  ],
  'why.phase': [
    'No tick or microtask is left, so Node moves on to its next phase with work ({phase}) and runs “{name}”.',
    'tick 和微任务都已清空，Node 进入下一个有事可做的阶段（{phase}），执行“{name}”。',
  ],
  'why.samePhase': [
    'No tick or microtask is left, so Node runs the next callback that is ready ({phase}): “{name}”.',
    'tick 和微任务都已清空，Node 执行下一个就绪的回调（{phase}）：“{name}”。',
  ],

  'why.firstMicrotask': [
    'The stack is empty, so the microtask queue gets its turn, starting with “{name}”.',
    '调用栈空了，轮到微任务队列，从“{name}”开始。',
  ],
  'why.beforeTask': [
    'The stack is empty, so microtasks run now, before the waiting task “{other}”.',
    '调用栈空了，所以先执行微任务，正在等待的任务“{other}”要排在后面。',
  ],
  'why.beforeWaitingTask': [
    'The stack is empty, so microtasks run before “{other}”, which has waited {wait}.',
    '调用栈空了，所以先执行微任务，尽管“{other}”已经等了 {wait}。',
  ],
  'why.nextMicrotask': [
    'The microtask queue is emptied before anything else may run, so “{name}” is next.',
    '微任务队列清空之前别的都不能执行，所以接下来是“{name}”。',
  ],
  'why.manyMicrotasks': [
    'The queue keeps refilling: {count} more microtasks run before any task or frame.',
    '队列不断被填满：在任何任务或渲染之前，又执行了 {count} 个微任务。',
  ],
  'why.tick': [
    'Node empties its nextTick queue before it turns to promises, so “{name}” is next.',
    'Node 先清空 nextTick 队列再处理 Promise，所以接下来是“{name}”。',
  ],
  'why.adopt': [
    'A promise was resolved with another promise, and it takes a microtask just to subscribe to that one.',
    '一个 Promise 以另一个 Promise 作为结果，光是订阅后者就要占用一个微任务。',
  ],
  'why.passOn': [
    'None of your code runs in this microtask: it only hands a result to the next promise.',
    '这个微任务不执行你的代码，只是把结果交给下一个 Promise。',
  ],
  'why.mutations': [
    'The stack is empty, so one microtask reports all the DOM changes so far to their observers.',
    '调用栈空了，一个微任务把到目前为止的所有 DOM 变化报告给观察者。',
  ],

  'why.callback': [
    'The same task goes on, and calls “{name}”.',
    '同一个任务继续执行，调用“{name}”。',
  ],
  'why.nested': [
    '“{name}” is called at once, on top of the code that caused it, so no microtask can run between.',
    '“{name}”被立即调用，压在触发它的代码之上，所以中间不会执行微任务。',
  ],
  'why.animationFrame': [
    'A frame has begun, so each callback that was requested before it runs, ahead of style and layout.',
    '新的一帧开始了，此前请求的动画帧回调依次执行，然后才计算样式和布局。',
  ],
  'why.line': [
    'Line {line} is next: running code keeps the thread until the stack is empty.',
    '接下来执行第 {line} 行：调用栈清空之前，正在执行的代码一直占着线程。',
  ],
  'why.call': [
    'Calling “{name}” pushes a new context on the stack.',
    '调用“{name}”，一个新的执行上下文入栈。',
  ],
  'why.return': ['“{name}” returns, and leaves the stack.', '“{name}”返回并出栈。'],
  'why.returnValue': [
    '“{name}” returns {value}, and leaves the stack.',
    '“{name}”返回 {value} 并出栈。',
  ],
  'why.done': [
    '“{name}” is done, which empties the stack: any microtasks come next.',
    '“{name}”执行完毕，调用栈随之清空：如果有微任务，接下来就轮到它们。',
  ],
  'why.microtaskDone': [
    '“{name}” is done, and so is this microtask.',
    '“{name}”执行完毕，这个微任务也随之结束。',
  ],
  'why.throw': [
    'An exception passes through “{name}”, and takes it off the stack.',
    '异常穿过“{name}”，使它出栈。',
  ],
  'why.suspend': [
    '“{name}” pauses here and leaves the stack, keeping its variables for later.',
    '“{name}”在这里暂停并出栈，它的变量被保留到恢复时使用。',
  ],
  'why.resume': [
    '“{name}” is back on the stack, and goes on from where it paused.',
    '“{name}”重新入栈，从暂停的地方继续。',
  ],
  'why.print': ['The console prints “{text}” at once.', '控制台立即输出“{text}”。'],
  'why.error': [
    'Nothing catches this, so it is reported and the loop goes on: {text}',
    '没有代码捕获它，于是报告错误，事件循环继续：{text}',
  ],
  'why.errorInNode': ['Nothing catches this: {text}', '没有代码捕获它：{text}'],

  'why.queue.task': [
    '“{name}” joins a task queue, to wait for this task and all microtasks.',
    '“{name}”进入任务队列，要等当前任务和所有微任务结束。',
  ],
  'why.queue.microtask': [
    '“{name}” joins the microtask queue, to run once the stack is empty.',
    '“{name}”进入微任务队列，等调用栈清空后执行。',
  ],
  'why.queue.tick': [
    '“{name}” joins the nextTick queue, which Node empties before promises.',
    '“{name}”进入 nextTick 队列，Node 会先清空它再处理 Promise。',
  ],
  'why.queue.animation': [
    'The callback is put on the list for the next frame.',
    '回调被登记到下一帧的列表里。',
  ],
  'why.queue.timer': [
    '“{name}” is set, and stays out of every queue until it is due.',
    '设置了“{name}”，到期之前它不在任何队列里。',
  ],
  'why.queue.request': [
    '“{name}” is handed to the HTTP thread, and this thread does not wait for it.',
    '“{name}”交给了 HTTP 线程，当前线程不会等它。',
  ],
  'why.cancel': ['“{name}” is cancelled, and will never run.', '“{name}”被取消，不会再执行。'],
  'why.timerArrives': [
    '“{name}” is due, so it joins the task queue.',
    '“{name}”到期了，进入任务队列。',
  ],
  'why.frameArrives': [
    'The GPU process has signalled the next frame, so a rendering task joins the queue.',
    'GPU 进程发来了下一帧的信号，渲染任务进入队列。',
  ],
  'why.arrivesWhileBusy': [
    '“{name}” joins its task queue, and must wait there, as the thread is busy.',
    '“{name}”进入任务队列，但线程正忙，它只能等待。',
  ],
  'why.arrives': [
    '“{name}” comes from another thread, and joins its task queue.',
    '“{name}”从另一个线程到来，进入它的任务队列。',
  ],

  'why.parse': [
    'GUI has the thread, and turns HTML into DOM nodes.',
    'GUI 占用线程，把 HTML 解析成 DOM 节点。',
  ],
  'why.style': [
    'GUI has the thread, and works out the style of each element that changed.',
    'GUI 占用线程，为发生变化的元素计算样式。',
  ],
  'why.layout': [
    'GUI has the thread, and gives each box its size and place.',
    'GUI 占用线程，确定每个盒子的大小和位置。',
  ],
  'why.paint': [
    'GUI has the thread, and lists what to draw; no pixel is made yet.',
    'GUI 占用线程，列出要画的内容；此时还没有生成像素。',
  ],
  'why.commit': [
    'The main thread hands its layers to the compositor, and is free again.',
    '主线程把图层交给合成器，然后就空出来了。',
  ],
  'why.gui': ['GUI has the thread, for {stage}.', 'GUI 占用线程，进行{stage}。'],
  'why.forced': [
    '{api} needs a fresh answer, so the script stands still while {stage} is done now.',
    '{api} 需要最新的结果，脚本只好停下来，等{stage}立即完成。',
  ],
  'why.present': [
    'The GPU process has put the frame together, and only now does the screen show it.',
    'GPU 进程合成好了这一帧，直到此刻屏幕才显示它。',
  ],

  'why.message': [
    'Processes share no objects, so “{name}” travels as a message from {from} to {to}.',
    '进程之间不共享对象，所以“{name}”作为消息从{from}发往{to}。',
  ],
  'why.handOver': [
    'Within one process, {from} hands “{name}” to {to}.',
    '在同一进程内，{from}把“{name}”交给{to}。',
  ],
  'why.action': [
    'The browser process is the first to hear of this, however busy the page is: {action}',
    '无论页面多忙，最先得知这个操作的都是浏览器进程：{action}',
  ],
  'why.fault': ['A fault is caused on purpose: {action}', '人为制造一次故障：{action}'],
  'why.gone': [
    'The {process} process ({pid}) is gone, and the others go on.',
    '{process}（{pid}）没有了，其他进程照常运行。',
  ],
  'why.cut': [
    'The program is long, so from here on only tasks and microtasks are recorded, not lines.',
    '程序太长，从这里开始只记录任务和微任务，不再记录每一行。',
  ],
  'why.quiet': [
    'Every queue is empty and nothing is pending, so the run is over.',
    '所有队列都空了，也没有等待中的事情，运行结束。',
  ],
  'why.cutOff': [
    'The program did not end in time and was cut off; these are its steps so far.',
    '程序没有及时结束，已被中止；这里是它此前的所有步骤。',
  ],
  'why.end': ['The run ends here: {reason}.', '运行到此结束：{reason}。'],
};
