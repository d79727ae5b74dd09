// TextEncoder, TextDecoder, atob and btoa, with malformed and split input.
const attempt = (label, run) => {
  try { console.log(label, JSON.stringify(run())); } catch (error) { console.log(label, error.name, error.message); }
};
const bytes = (...values) => new Uint8Array(values);
const encoder = new TextEncoder();
attempt('encode', () => [encoder.encode('aé😀\ud800').join(), encoder.encode().length, encoder.encoding]);
for (const room of [0, 2, 6, 7]) attempt(`into ${room}`, () => encoder.encodeInto('aé😀', new Uint8Array(room)));
attempt('malformed', () => escape(new TextDecoder().decode(bytes(0x61, 0xf0, 0x9f, 0x62, 0xed, 0xa0, 0x80, 0xc0, 0xe2))));
attempt('fatal', () => new TextDecoder('utf8', { fatal: true }).decode(bytes(0xff)));
for (const ignoreBOM of [false, true]) {
  const decoder = new TextDecoder(undefined, { ignoreBOM });
  const parts = [0xef, 0xbb, 0xbf, 0xf0, 0x9f, 0x98, 0x80, 0xe2].map((byte) => decoder.decode(bytes(byte), { stream: true }));
  attempt('split', () => [...parts, decoder.decode(), decoder.decode(bytes(0xef, 0xbb, 0xbf, 0x61))].map(escape));
}
for (const [label, ...input] of [
  [' Latin1 ', 0x80, 0x81, 0xe9], ['utf-16', 0xff, 0xfe, 0x61, 0, 0x62], ['UTF-16BE', 0, 0x61], ['gb2312', 0xd6, 0xd0, 0x81],
  ['sjis', 0x82, 0xa0, 0x5c], ['big5', 0xa4, 0xa4], ['euc-kr', 0xb0, 0xa1], ['koi8-r', 0xc1], ['x-user-defined', 0x61, 0x80], ['nope'],
]) {
  attempt(label, () => [new TextDecoder(label).encoding, escape(new TextDecoder(label).decode(bytes(...input)))]);
}
attempt('view', () => new TextDecoder().decode(new DataView(bytes(97, 98, 99).buffer, 1, 1)));
for (const text of ['', 'a', 'é\0', '€', null]) attempt('btoa', () => btoa(text));
for (const text of ['YQ==', 'YQ', ' Y Q\n= =', 'YR', 'YQ=', 'Y', 'YQ..', '6QA=', '-_==', 'YQ==YQ==', '€']) attempt(`atob ${escape(text)}`, () => atob(text));
attempt('uuid', () => /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/.test(crypto.randomUUID()));
const array = new Uint32Array(8);
attempt('random', () => [crypto.getRandomValues(array) === array, array.some(Boolean)]);
for (const bad of [new Float32Array(1), new Uint8Array(65537), []]) attempt('random', () => crypto.getRandomValues(bad));
