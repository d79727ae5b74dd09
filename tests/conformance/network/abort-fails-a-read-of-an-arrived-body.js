const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
(async () => {
  for (const pick of [(response) => response, (response) => response.clone()]) {
    const controller = new AbortController();
    const response = pick(await fetch('assets/hello.txt', { signal: controller.signal }));
    await pause();
    const read = response.text();
    controller.abort();
    await read.then(console.log, (error) => console.log(error.name));
  }
})();
