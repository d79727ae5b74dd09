// The one worker that all tabs of chat.html share.

/** @type {MessagePort[]} */
const ports = [];

addEventListener('connect', (event) => {
  const [port] = /** @type {MessageEvent} */ (event).ports;
  ports.push(port);
  port.onmessage = ({ data }) => {
    for (const each of ports) each.postMessage(`${data} to ${ports.length} tabs`);
  };
});
