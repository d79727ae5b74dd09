'use strict';

module.exports = { PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver, performance };
