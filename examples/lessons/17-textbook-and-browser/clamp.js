function chain(number) {
  const set = performance.now();
  setTimeout(() => {
    if (performance.now() - set > 3) {
      console.log('timer', number, 'is slow');
    } else {
      chain(number + 1);
    }
  });
}

// Loading the page would delay the first timer.
requestIdleCallback(() => chain(1));
