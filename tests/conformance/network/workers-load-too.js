// A worker has fetch and XMLHttpRequest, may block on them with options that a page may not, and shares blobs with its page.
const source = `onmessage = async ({ data: [blob, blobUrl, fileUrl] }) => {
  const xhr = new XMLHttpRequest();
  xhr.open('GET', fileUrl, false);
  xhr.responseType = 'json';
  xhr.timeout = 5000;
  xhr.send();
  const response = await fetch(fileUrl);
  postMessage([xhr.response.name, response.type, (await response.json()).name, await blob.text(), await (await fetch(blobUrl)).text()]);
  fetch(fileUrl).then(() => postMessage(['after close']));
  close();
};`;
const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
const blob = new Blob(['shared']);
worker.onmessage = ({ data }) => console.log(data.join(' '));
worker.postMessage([blob, URL.createObjectURL(blob), new URL('assets/item.json', location.href).href]);
