const round = async (name, url, read) => {
  const response = await fetch(url);
  await new Promise((resolve) => setTimeout(resolve, 50));
  const order = [];
  await Promise.all([
    new Promise((r) => setTimeout(() => r(order.push('timer before')))),
    read(response).then(() => order.push('body')),
    Promise.resolve().then(() => {}).then(() => {}).then(() => {}).then(() => {}).then(() => order.push('ticks')),
    new Promise((r) => setTimeout(() => r(order.push('timer after')))),
  ]);
  console.log(name, order.join());
};
(async () => {
  await round('text', 'assets/hello.txt', (r) => r.text());
  await round('buffer', 'assets/hello.txt', (r) => r.arrayBuffer());
  await round('reader', 'assets/hello.txt', (r) => r.body.getReader().read());
  await round('data text', 'data:,1', (r) => r.text());
  await round('data json', 'data:,1', (r) => r.json());
  await round('made', 'data:,1', () => new Response('a').text());
  await round('made json', 'data:,1', () => Response.json(1).json());
  await round('made stream', 'data:,1', () => new Response(new ReadableStream({ start(c) { c.close(); } })).text());
})();
