'use strict';

const { withCode, wrongType } = require('./errors.js');

const BYTES_SHOWN = 50;

/** @param {string} text */
const fromLatin1 = (text) => Uint8Array.from({ length: text.length }, (_, i) => text.charCodeAt(i));
/** @param {Uint8Array} bytes */
const toLatin1 = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
/** @param {string} text */
const fromBase64 = (text) => {
  const digits = text
    .replaceAll('-', '+')
    .replaceAll('_', '/')
    .replace(/[^A-Za-z0-9+/]/g, '');
  return fromLatin1(atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits));
};

/** @type {Record<string, [(text: string) => Uint8Array, (bytes: Uint8Array) => string]>} */
const CODECS = {
  utf8: [
    (text) => new TextEncoder().encode(text),
    (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes),
  ],
  utf16le: [
    (text) =>
      new Uint8Array(
        Uint16Array.from({ length: text.length }, (_, i) => text.charCodeAt(i)).buffer,
      ),
    (bytes) => new TextDecoder('utf-16le', { ignoreBOM: true }).decode(bytes),
  ],
  latin1: [fromLatin1, toLatin1],
  binary: [fromLatin1, toLatin1],
  ascii: [fromLatin1, (bytes) => toLatin1(bytes.map((byte) => byte & 0x7f))],
  hex: [
    (text) =>
      Uint8Array.from(text.match(/[0-9a-f]{2}/giy) ?? [], (pair) => Number.parseInt(pair, 16)),
    (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''),
  ],
  base64: [fromBase64, (bytes) => btoa(toLatin1(bytes))],
  base64url: [
    fromBase64,
    (bytes) => btoa(toLatin1(bytes)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
  ],
};

/** @param {string} [encoding] */
function codecOf(encoding = 'utf8') {
  const name = encoding.toLowerCase().replace('-', '');
  if (!Object.hasOwn(CODECS, name))
    throw withCode(new TypeError(`Unknown encoding: ${encoding}`), 'ERR_UNKNOWN_ENCODING');
  const [encode, decode] = CODECS[name];
  return { encode, decode };
}

class Buffer extends Uint8Array {
  /**
   * @param {any} source
   * @param {any[]} rest A string's encoding, or the part of an ArrayBuffer.
   */
  static from(source, ...rest) {
    if (typeof source === 'string') return new Buffer(codecOf(rest[0]).encode(source));
    if (source instanceof ArrayBuffer) return new Buffer(source, rest[0], rest[1]);
    if (typeof source !== 'object' || source === null) {
      throw wrongType('first', 'a string, a Buffer, an ArrayBuffer or an array', source);
    }
    return new Buffer(source.type === 'Buffer' ? source.data : source);
  }

  /**
   * @param {number} size
   * @param {number | string} [fill]
   */
  static alloc(size, fill = 0) {
    const pattern = Buffer.from(typeof fill === 'number' ? [fill] : fill);
    const buffer = new Buffer(size);
    return fill ? buffer.map((_, i) => pattern[i % pattern.length]) : buffer;
  }

  /** @param {number} size */
  static allocUnsafe(size) {
    return new Buffer(size);
  }

  /** @param {Uint8Array[]} parts */
  static concat(parts, length = parts.reduce((sum, part) => sum + part.length, 0)) {
    const whole = new Buffer(length);
    let offset = 0;
    for (const part of parts) {
      const piece = part.subarray(0, length - offset);
      whole.set(piece, offset);
      offset += piece.length;
    }
    return whole;
  }

  /** @param {unknown} value */
  static isBuffer(value) {
    return value instanceof Buffer;
  }

  /**
   * @param {string | ArrayBufferView} value
   * @param {string} [encoding]
   */
  static byteLength(value, encoding) {
    return (typeof value === 'string' ? codecOf(encoding).encode(value) : value).byteLength;
  }

  /**
   * @param {string} [encoding]
   * @param {number} [start]
   * @param {number} [end]
   */
  toString(encoding, start, end) {
    return codecOf(encoding).decode(this.subarray(start, end));
  }

  /** @param {string} text */
  write(text, offset = 0) {
    const bytes = Buffer.from(text).subarray(0, this.length - offset);
    this.set(bytes, offset);
    return bytes.length;
  }

  /** @param {Uint8Array} other */
  equals(other) {
    return this.length === other.length && this.every((byte, i) => byte === other[i]);
  }

  /**
   * A view, where a Uint8Array's is a copy.
   * @param {number} [start]
   * @param {number} [end]
   */
  slice(start, end) {
    return this.subarray(start, end);
  }

  toJSON() {
    return { type: 'Buffer', data: [...this] };
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const hex = this.toString('hex', 0, BYTES_SHOWN).replace(/..(?!$)/g, '$& ');
    const hidden = this.length - BYTES_SHOWN;
    return `<Buffer ${hex}${hidden > 0 ? ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}` : ''}>`;
  }
}

module.exports = { Blob: globalThis.Blob, Buffer, atob: globalThis.atob, btoa: globalThis.btoa };
