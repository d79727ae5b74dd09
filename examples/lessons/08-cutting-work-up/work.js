self.onmessage = (message) => {
  const end = performance.now() + message.data;
  while (performance.now() < end);
  postMessage('done');
};
