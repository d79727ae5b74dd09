// Names from the trace, as a student should read them.

import { functionOf } from '../model/run.js';
import { firstScript } from '../model/trace.js';
import { either, t } from './language.js';

/**
 * @import { Entry } from '../model/queues.js'
 * @import { Thread, TraceEvent } from '../model/trace.js'
 */

// The trace's name; its Chinese; its English, if that is not the same. The names of APIs stay.
/** @type {[string | RegExp, string, string?][]} */
const GLOSSARY = [
  ['then', 'then 回调', 'then callback'],
  ['catch', 'catch 回调', 'catch callback'],
  ['await', 'await 之后的代码', 'code after await'],
  ['adopt thenable', '跟随另一个 Promise', 'follow another promise'],
  ['pass result on', '传递结果', 'pass the result on'],
  ['MutationObserver', '报告 DOM 变化', 'report DOM changes'],
  ['more microtasks', '其余微任务'],
  ['microtask', '微任务'],
  ['update the rendering', '更新渲染'],
  ['animation frame', '动画帧回调', 'frame callback'],
  ['timer callback', '定时器回调'],
  ['idle callback', '空闲回调'],
  ['continue parsing', '继续解析'],
  ['body read', '读完响应体'],
  [/^(\S+) listener$/, '$1 监听器'],
  [/^loaded (.*)/, '$1 已加载'],
  [/^response for (.*)/, '$1 的响应'],
  [/^data from (.*)/, '$1 的数据'],
  [/^end of (.*)/, '$1 结束'],
  [/^(.*), clamped to (.*)/, '$1（限制为 $2）'],
  [/^(.*), throttled in a hidden page$/, '$1（后台节流）', '$1, throttled'],
  [/^message to (.*)/, '发给 $1 的消息'],
  [/^message from (.*)/, '来自 $1 的消息'],
  ['global', '全局代码', 'global code'],
  ['module', '模块'],
  ['script', '脚本'],
  ['parse', '解析'],
  ['style', '样式'],
  ['layout', '布局'],
  ['paint', '绘制'],
  ['commit', '提交'],
  ['hit test', '命中测试'],
  ['raster', '光栅化'],
  ['compose', '合成'],
  ['present', '上屏'],

  ['user interaction', '用户输入', 'input'],
  ['rendering', '渲染'],
  ['timer', '定时器'],
  ['networking', '网络'],
  ['parser', '解析器'],
  ['DOM manipulation', 'DOM 操作'],
  ['posted message', '消息', 'messages'],
  ['idle', '空闲'],
  ['task queue', '唯一队列', 'the one queue'],
  ['poll phase', 'poll 阶段'],
  ['check phase', 'check 阶段'],
  ['timers phase', 'timers 阶段'],
  ['outside the loop', '循环之外'],

  ['browser', '浏览器进程'],
  ['renderer', '渲染进程'],
  ['network', '网络进程'],
  ['gpu', 'GPU 进程', 'GPU'],
  ['plugin', '插件进程'],
  ['main', '主线程'],
  ['ui', 'UI 线程', 'UI'],
  ['storage', '存储线程'],
  ['io', 'I/O 线程', 'I/O'],
  ['display', '显示线程'],
  ['compositor', '合成器'],
  ['event-trigger', '事件触发'],
  ['http', 'HTTP', 'HTTP'],
  [/^raster-(\d+)$/, '光栅 $1', 'raster $1'],
  [/^worker-(\d+)$/, 'Worker $1', 'worker $1'],

  ['the live session was closed', '实时会话已结束'],
  [
    'the time given with --for is over',
    '达到了运行时长上限',
    'its time is up, which Settings can change',
  ],
  ['it was stopped', '它被中止了'],
  ['the script exited', '脚本已退出'],
  ['the recording ends here', '录制到此为止'],
  ['navigate', '导航'],
  ['start load', '开始加载'],
  ['response', '响应'],
  ['request frame', '请求一帧'],
  ['start vsync', '开启垂直同步'],
  ['stop vsync', '停止垂直同步'],
  ['new layer tree', '新的图层树'],
  ['upload tiles', '上传图块'],
  ['input', '输入'],
  ['user input', '用户输入'],
  ['timer due', '定时器到期'],
  ['tile ready', '图块就绪'],
  ['nothing to commit', '无需提交'],
  ['queueing', '排队'],
  ['connecting', '建立连接'],
  ['sending', '发送'],
  ['waiting', '等待'],
  ['receiving', '接收'],
  ['mouse move', '鼠标移动'],
  ['mouse down', '鼠标按下'],
  ['mouse up', '鼠标松开'],
];
const EXACT = new Map(GLOSSARY.map((entry) => [entry[0], entry]));
const PATTERNS = GLOSSARY.filter(([name]) => name instanceof RegExp);

/** @param {string} name */
export function translate(name) {
  const entry = EXACT.get(name) ?? PATTERNS.find(([pattern]) => name.match(pattern));
  return entry ? name.replace(entry[0], either([entry[2] ?? '$&', entry[1]])) : name;
}

/**
 * A task's delayed and undelayed lines are shown as one queue.
 * @param {string} queue
 */
export function nameOfQueue(queue) {
  return translate(queue.replace(', delayed', '').replace(/ #\d+$/, ''));
}

/** @param {Thread} thread */
export function nameOfThread(thread) {
  return thread.role === 'renderer'
    ? translate(thread.name)
    : t('threadOf', { process: translate(thread.role), thread: translate(thread.name) });
}

/** @param {TraceEvent} work */
export function nameOf(work) {
  const script = work.cat === 'task' ? firstScript(work) : null;
  if (script?.name !== 'script' && script?.name !== 'module') return translate(work.name);
  const file = (functionOf(script.detail)?.url ?? script.detail).split('/').at(-1);
  return work.detail === 'timer' ? translate(work.name) : t('runFile', { file });
}

/** @param {Entry} entry */
export function nameOfEntry(entry) {
  if (entry.work) return nameOf(entry.work);
  // Of a task that never ran, the trace may know only the queue.
  return translate(entry.name) || t('taskOf', { queue: nameOfQueue(entry.added.name) });
}

/**
 * Which of the page's functions the work calls, as "later · line 2".
 * @param {TraceEvent} work
 */
export function sourceOf(work) {
  const script = work.detail === 'rendering' ? null : firstScript(work);
  const source = functionOf(script?.detail ?? '');
  if (!source) return '';
  return [source.name, t('lineNumber', { line: source.line })].filter(Boolean).join(' · ');
}
