// What a notebook in the browser's storage opens as. Left alone, it would hide the site's for good.
const WIDGET = "application/vnd.jupyter.widget-view+json";
export const ORIGIN = "course_original"; // in a lesson's metadata: the fingerprint that it began with

/** A hash of what a learner can edit. Running the last cell adds an empty one. @param {any} notebook */
export function fingerprint(notebook) {
  const sources = notebook.cells.map((/** @type {any} */ cell) => [cell.source].flat().join(""));
  let hash = 0n; // crypto.subtle is missing on a classroom's plain http
  for (const letter of JSON.stringify(sources.filter(Boolean))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(letter.codePointAt(0) ?? 0)) * 0x100000001b3n);
  }
  return hash.toString(16);
}

/** The lesson as the site has it now. @param {string} path */
export async function original(path) {
  const response = await fetch(new URL(`../course/files/${path}`, import.meta.url), { cache: "no-cache" });
  const notebook = await response.json();
  notebook.metadata[ORIGIN] = fingerprint(notebook);
  mendOutputs(notebook);
  return notebook;
}

/** An untouched lesson follows the site, and an edited one stays. @param {any} saved @param {any} latest */
function followed(saved, latest) {
  const [now, newest] = [fingerprint(saved), latest.metadata[ORIGIN]];
  if (now == newest) saved.metadata[ORIGIN] = newest;
  return now != newest && now == saved.metadata[ORIGIN] ? latest : saved;
}

/** What a Jupyter server would do to them. @param {any} notebook */
function mendOutputs(notebook) {
  for (const output of notebook.cells.flatMap((/** @type {any} */ cell) => cell.outputs ?? [])) {
    if (Array.isArray(output.text)) output.text = output.text.join(""); // or JupyterLab joins them with commas
    if (!output.data?.[WIDGET]) continue;
    delete output.data[WIDGET]; // it died with its kernel, and would reopen as "model not found"
    output.data["text/plain"] = "To use this lab, run the cells above and then this one.";
  }
}

/** @param {any} contents JupyterLab's manager of files @param {string[]} lessons */
export function keepWork(contents, lessons) {
  const get = contents.get.bind(contents);
  contents.get = async (/** @type {string} */ path, /** @type {any} */ options) => {
    // This comes first, as it also renews the copy in the browser's cache.
    const latest = options?.content && lessons.includes(path) && (await original(path).catch(() => null));
    const model = await get(path, options);
    if (!model.content?.cells) return model;
    const content = latest ? followed(model.content, latest) : model.content;
    mendOutputs(content);
    return { ...model, content };
  };
}
