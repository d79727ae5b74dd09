const get = (url, responseType = '') => new Promise((resolve) => {
  const request = Object.assign(new XMLHttpRequest(), { responseType, onload: () => resolve(request) });
  request.open('GET', url);
  request.send();
});
(async () => {
  const xml = await get('data:application/xml,<a><b>1</b></a>');
  console.log(xml.responseXML.querySelector('b').textContent, xml.responseXML === xml.responseXML, xml.response);
  console.log(`${(await get('data:text/xml,<a>')).responseXML}`, `${(await get('data:text/html,<p>')).responseXML}`);
  const html = await get('data:text/html,<title>t</title>', 'document');
  console.log(html.response.title, html.response === html.responseXML);
  try { (await get('data:,1', 'json')).responseXML; } catch (e) { console.log(e.name, e.message); }
})();
