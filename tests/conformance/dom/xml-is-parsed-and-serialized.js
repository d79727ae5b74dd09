// DOMParser reads XML with its namespaces, and XMLSerializer declares those that a tree needs.
const parse = (text, type = 'text/xml') => new DOMParser().parseFromString(text, type);
const serialize = (node) => console.log(new XMLSerializer().serializeToString(node));
const feed = parse('<?style a?><Feed xmlns="urn:f" xmlns:m="urn:m"><!--c--><Item m:Id="1">a &amp; <![CDATA[<b>]]>é</Item><m:Empty/></Feed>');
const item = feed.querySelector('Item');
console.log(feed.constructor.name, feed.contentType, item.tagName, item.namespaceURI, item.getAttributeNS('urn:m', 'Id'), item.childNodes.length, item.textContent);
console.log(feed.getElementsByTagName('item').length, feed.getElementsByTagName('m:Empty').length, feed.createElement('Up').tagName);
serialize(feed);
console.log(item.outerHTML);
for (const bad of ['', '<a>', '<a></b>', '<a b=1/>', '<p:a/>', '<a>&nbsp;</a>']) console.log(parse(bad).getElementsByTagName('parsererror').length);
console.log(parse('<svg xmlns="http://www.w3.org/2000/svg"/>', 'image/svg+xml').documentElement instanceof SVGSVGElement);
const box = document.createElement('div');
box.innerHTML = '<br><p title="a\n<">&nbsp;</p><i></i><svg viewBox="0 0 1 1"><use xlink:href="#a"/></svg>';
serialize(box);
try { parse('', 'text/plain'); } catch (e) { console.log(e.name); }
box.innerHTML = '<table><svg><title><![CDATA[a]]>b</title></svg></table><!-- ]]> --><i title="]]>">]]></i><![CDATA[c]]>';
console.log(box.innerHTML);
