// Python's side of lab.html. It has no access to the visitor's saved files.
import { loadPyodide } from "./python.js";

/** @param {string} kind @param {any[]} parts */
function toPage(kind, ...parts) {
  const [content, metadata, , buffers] = parts.map((part) => part?.toJs?.());
  postMessage({ kind, content, metadata, buffers });
}

onmessage = async ({ data: link }) => {
  try {
    const python = await loadPyodide({});
    const receive = python.pyimport("helpers.in_browser").show_lab(link, toPage);
    onmessage = ({ data }) => {
      receive(data);
      postMessage({ kind: "idle", content: { comm_id: data.content.comm_id } });
    };
  } catch (error) {
    postMessage({ kind: "failed", content: { error: String(error) } });
  }
};
