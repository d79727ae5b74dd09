'use strict';

const { withCode } = require('./errors.js');
const path = require('./path.js');

/** @param {string | URL} given */
function fileURLToPath(given) {
  const url = new URL(given);
  if (url.protocol !== 'file:')
    throw withCode(new TypeError('The URL must be of scheme file'), 'ERR_INVALID_URL_SCHEME');
  return decodeURIComponent(url.pathname);
}

/** @param {string} file */
const pathToFileURL = (file) =>
  new URL(`file://${path.resolve(file).replace(/[%?#\\\s]/g, encodeURIComponent)}`);

module.exports = {
  URL: globalThis.URL,
  URLSearchParams: globalThis.URLSearchParams,
  fileURLToPath,
  pathToFileURL,
};
