// Makes course.js a JupyterLab extension. JupyterLite loads this file, and shares its own modules.
{
  const course = import(new URL("course.js", /** @type {any} */ (document.currentScript).src).href);
  /** @type {Record<string, Record<string, any>>} */
  let modules;
  /** @param {string} name */
  const shared = async (name) => (await Object.values(modules[name])[0].get())();

  (/** @type {any} */ (window)._JUPYTERLAB ??= {})["backprop-course"] = {
    init: (/** @type {any} */ scope) => (modules = scope),
    async get() {
      const plugin = await (await course).plugin(shared);
      return () => [plugin];
    },
  };
}
