'use strict';

setTimeout(function show() {
  const isWindow = this === window;
  console.log(isWindow ? 'the window' : this);
});
