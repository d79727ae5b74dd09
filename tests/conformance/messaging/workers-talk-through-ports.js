const start = (source) => new Worker(URL.createObjectURL(new Blob([source])));
const doubler = start('onmessage = ({ ports: [p] }) => { p.onmessage = (e) => p.postMessage(e.data * 2); }');
const asker = start(`onmessage = ({ data: { port } }) => {
  port.onmessage = (e) => { postMessage(e.data); if (e.data < 8) port.postMessage(e.data); else nest(); };
  port.postMessage(1);
};
function nest() { new Worker('data:text/javascript,postMessage("nested " + origin)').onmessage = (e) => postMessage(e.data); }`);
const { port1, port2 } = new MessageChannel();
doubler.postMessage(null, [port1]);
asker.postMessage({ port: port2 }, { transfer: [port2] });
asker.onmessage = (e) => console.log(e.data);
