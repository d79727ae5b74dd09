function chain(number) {
  const set = performance.now();
  setTimeout(() => {
    const isSlow = performance.now() - set > 3;
    console.log(number, isSlow ? 'slow' : 'quick');
    if (number < 8) chain(number + 1);
  }, 0);
}

// Loading the page would delay the first timer.
requestIdleCallback(() => chain(1));
