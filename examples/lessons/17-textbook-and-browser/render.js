// This starts just after a frame.
requestAnimationFrame(() => {
  setTimeout(() => {
    console.log('timer 1');
    requestAnimationFrame(() => {
      console.log('frame');
    });
    setTimeout(() => console.log('timer 2'));
  });
});
