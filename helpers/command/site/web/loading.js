// The progress bar that stands in a page until Python is ready. python.js sends the news.
const news = new BroadcastChannel(import.meta.url);
/** @type {MessageEvent | undefined} */
let latest; // Python may start, or fail, before there is a place for the bar
news.addEventListener("message", (message) => (latest = message));

/** @param {HTMLElement} place @param {Promise<unknown>} ready */
export function showLoading(place, ready) {
  place.innerHTML = `<progress aria-label="Loading Python"></progress> <span>Loading Python…</span>`;
  const [bar, words] = /** @type {[HTMLProgressElement, HTMLElement]} */ ([...place.children]);

  /** @param {unknown} error */
  function fail(error) {
    place.innerHTML = `<span role="alert"><b>Python couldn't start.</b> Check your connection, and reload
      this page. If that fails, try a newer browser. <small></small></span>`;
    place.getElementsByTagName("small")[0].textContent = String(error).slice(0, 200);
  }

  /** @param {MessageEvent} message */
  function follow({ data: { loaded, total, error } }) {
    if (error) return fail(error);
    bar.value = Math.max(bar.value, loaded / total); // another tab may be loading too
    words.textContent = bar.value < 1 ? `Downloading Python, ${Math.floor(100 * bar.value)}%` : "Starting Python…";
  }

  if (latest) follow(latest);
  news.addEventListener("message", follow);
  ready.then(() => place.replaceChildren(), fail).finally(() => news.removeEventListener("message", follow));
}
