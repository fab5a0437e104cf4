// Python's side of lab.html. It has no access to the visitor's saved files.
import { loadPyodide } from "./python.js";

/** @param {string} text @param {any} buffers */
const toPage = (text, buffers) => postMessage({ ...JSON.parse(text), buffers: buffers.toJs() });

onmessage = async ({ data: link }) => {
  try {
    const python = await loadPyodide({});
    const receive = python.pyimport("helpers.in_browser").show_lab(link, toPage);
    onmessage = ({ data: { content, buffers } }) => {
      receive(JSON.stringify({ content }), buffers);
      postMessage({ kind: "idle", content: { comm_id: content.comm_id } });
    };
  } catch (error) {
    postMessage({ kind: "failed", content: { error: String(error) } });
  }
};
