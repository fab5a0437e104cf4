// The progress bar that stands in a page until Python is ready.
export const CHANNEL = import.meta.url;

/** @param {HTMLElement} place @param {Promise<unknown>} ready */
export function showLoading(place, ready) {
  place.innerHTML = `<progress aria-label="Loading Python"></progress> <span role="status">Loading Python…</span>`;
  const [bar, words] = /** @type {[HTMLProgressElement, HTMLElement]} */ ([...place.children]);
  const news = new BroadcastChannel(CHANNEL);

  /** @param {unknown} error */
  function fail(error) {
    news.close();
    place.innerHTML = `<span role="alert"><b>Python couldn't start.</b> Check your connection, and reload
      this page. If that fails, try a newer browser. <small></small></span>`;
    place.getElementsByTagName("small")[0].textContent = String(error).slice(0, 200);
  }

  news.onmessage = ({ data: { loaded, total, error } }) => {
    if (error) return fail(error);
    const isDownloading = loaded < total;
    bar.value = Math.max(bar.value, loaded / total); // another tab may be loading too
    words.textContent = isDownloading ? `Downloading Python, ${Math.floor(100 * bar.value)}%` : "Starting Python…";
    words.ariaBusy = String(isDownloading);
  };
  ready.then(() => {
    news.close();
    place.replaceChildren();
  }, fail);
}
