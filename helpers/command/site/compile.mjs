// node compile.mjs PYODIDE TREES HERE: runs bytecode.py in the Python that the browser will have.
// @ts-expect-error Node's types aren't installed.
const [{ argv }, { pathToFileURL }] = [await import("node:process"), await import("node:url")];
const [engine, trees, here] = argv.slice(2);

const { loadPyodide } = await import(pathToFileURL(`${engine}/pyodide.mjs`).href);
const python = await loadPyodide();
python.mountNodeFS("/trees", trees);
python.mountNodeFS("/site", here);
python.runPython("import runpy; runpy.run_path('/site/bytecode.py', run_name='__main__')");
