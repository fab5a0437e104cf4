// Starts Python in a worker, for JupyterLite's kernel and for lab.html, and tells the page how far it is.
const HOME = new URL("../python/", import.meta.url).href;
const news = new BroadcastChannel(new URL("loading.js", import.meta.url).href);
let hasFailed = false;

/** JupyterLite calls this in place of Pyodide's own. @param {object} options */
export async function loadPyodide(options) {
  const plainFetch = fetch;
  try {
    const manifest = await (await fetch(`${HOME}manifest.json`, { cache: "no-cache" })).json();
    // Pyodide only logs some failed downloads, and then waits for ever.
    const python = await new Promise((resolve, reject) => {
      globalThis.fetch = watched(plainFetch, manifest.bytes, reject);
      start(manifest, options).then(resolve, reject);
    });
    python.pyimport("helpers.in_browser").prepare_kernel();
    return python;
  } catch (error) {
    news.postMessage({ error: String(error) });
    hasFailed = true; // other downloads may still be counting, and this must be the last word
    throw error;
  } finally {
    globalThis.fetch = plainFetch;
  }
}

/** @param {any} manifest @param {object} options */
async function start(manifest, options) {
  const engine = `${HOME}${manifest.engine}/`;
  return (await import(`${engine}pyodide.mjs`)).loadPyodide({
    ...options,
    stderr: console.warn, // JupyterLite would mark the kernel as dead when pandas can't be fetched
    convertNullToNone: true,
    indexURL: engine,
    stdLibURL: HOME + manifest.stdlib,
    lockFileContents: manifest.lock,
    packageBaseUrl: HOME,
    packages: manifest.packages,
    env: { BACKPROP_COURSE: "1", BACKPROP_COURSE_LAB_PAGE: new URL("../lab.html", HOME).href },
  });
}

/**
 * A fetch that counts the bytes as they arrive.
 * @param {typeof fetch} plainFetch @param {number} total @param {(error: unknown) => void} fail
 * @returns {typeof fetch}
 */
function watched(plainFetch, total, fail) {
  let loaded = 0;
  /** @param {Uint8Array} chunk */
  const write = (chunk) => {
    if (!hasFailed) news.postMessage({ loaded: (loaded += chunk.length), total });
  };
  return async (address, options) => {
    try {
      const response = await plainFetch(address, options);
      if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
      response.clone().body?.pipeTo(new WritableStream({ write })).catch(fail);
      return response;
    } catch (error) {
      fail(error);
      throw error;
    }
  };
}
