const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log('message', data);
  if (data >= 3) return;
  if (data === 1) setTimeout(() => console.log('timer before', data));
  port2.postMessage(data + 1);
  setTimeout(() => console.log('timer after', data));
};
setTimeout(() => port2.postMessage(1), 50);
