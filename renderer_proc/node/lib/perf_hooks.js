'use strict';

const NAMES = [
  'PerformanceEntry',
  'PerformanceMark',
  'PerformanceMeasure',
  'PerformanceObserver',
  'performance',
];

module.exports = Object.fromEntries(NAMES.map((name) => [name, Reflect.get(globalThis, name)]));
