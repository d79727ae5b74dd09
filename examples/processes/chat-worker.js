// The one worker that all tabs of chat.html share.
const ports = [];
self.onconnect = ({ source }) => {
  ports.push(source);
  source.onmessage = ({ data }) => {
    for (const port of ports) port.postMessage(`${data} to ${ports.length} tabs`);
  };
};
