// Paints a lab's Scene, and reports the pointer and typed numbers. All else is done in Python.

/**
 * @typedef {[number, number, number, number]} Box left, top, width and height
 * @typedef {[number, number]} Span an array's first byte, and how many entries it has
 * @typedef {{clip?: Box, fill?: string, edge?: string, width: number, points: Span}} Shape
 * @typedef {Shape & {kind: "line", dashes: number[], opacity: number}} Line
 * @typedef {Shape & {kind: "marks", outline: Span, radius: number}} Marks
 * @typedef {{kind: "image", clip?: Box, box: Box, pixels: Span, columns: number,
 *   colours: string[], smooth: boolean}} Pixels
 * @typedef {{kind: "text", clip?: Box, at: [number, number], words: string, room: number,
 *   fill: string, size: number, align: CanvasTextAlign, bold: boolean, upright: boolean}} Words
 * @typedef {{width: number, height: number, grips: Box[], bytes: ArrayBuffer,
 *   things: (Line | Marks | Pixels | Words)[]}} Scene
 * @typedef {{get(name: string): any, send(message: object): void,
 *   on(event: string, then: () => void): void}} Model
 */

/** @type {(packed: {json: string, bytes: DataView<ArrayBuffer>}) => Scene} */
const unpack = ({ json, bytes }) => ({
  ...JSON.parse(json),
  bytes: bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.byteLength),
});

/** @type {(points: Float32Array) => Path2D} */
function pathThrough(points) {
  const path = new Path2D();
  for (let i = 0; i < points.length; i += 2) {
    const penIsUp = i == 0 || isNaN(points[i - 2] + points[i - 1]);
    path[penIsUp ? "moveTo" : "lineTo"](points[i], points[i + 1]);
  }
  return path;
}

/** @type {(image: Pixels, bytes: ArrayBuffer, colour: (light: string) => string) => OffscreenCanvas} */
function bitmap({ pixels, columns, colours }, bytes, colour) {
  const pairs = new Uint8Array(bytes, ...pixels);
  const palette = colours.map((light) => parseInt(colour(light).slice(1), 16));
  const image = new ImageData(columns, pairs.length / 2 / columns);
  const rgba = new DataView(image.data.buffer);
  for (let i = 0; i < pairs.length; i += 2) rgba.setUint32(2 * i, palette[pairs[i]] * 256 + pairs[i + 1]);
  const sheet = new OffscreenCanvas(image.width, image.height);
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  return sheet;
}

/** @type {(canvas: HTMLCanvasElement, scene: Scene, zoom: number, theme: Record<string, string>) => void} */
function paint(canvas, scene, zoom, theme) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const colour = (light = "") => (light ? (theme[light] ?? light) : "transparent");
  const [width, height] = [scene.width, scene.height].map((side) => Math.round(side * zoom * devicePixelRatio));
  if (canvas.width != width || canvas.height != height) Object.assign(canvas, { width, height });
  pen.setTransform(width / scene.width, 0, 0, height / scene.height, 0, 0);
  pen.clearRect(0, 0, scene.width, scene.height);
  pen.lineJoin = "round";
  for (const thing of scene.things) {
    pen.save();
    if (thing.clip) {
      pen.beginPath();
      pen.rect(...thing.clip);
      pen.clip();
    }
    if (thing.kind == "image") {
      pen.imageSmoothingEnabled = thing.smooth;
      pen.drawImage(bitmap(thing, scene.bytes, colour), ...thing.box);
    } else if (thing.kind == "text") {
      pen.font = `${thing.bold ? "bold " : ""}${thing.size}px Arial, Helvetica, sans-serif`;
      Object.assign(pen, { fillStyle: colour(thing.fill), textAlign: thing.align });
      pen.translate(...thing.at);
      if (thing.upright) pen.rotate(-Math.PI / 2);
      pen.fillText(thing.words, 0, 0, thing.room);
    } else {
      const points = new Float32Array(scene.bytes, ...thing.points);
      Object.assign(pen, { fillStyle: colour(thing.fill), strokeStyle: colour(thing.edge), lineWidth: thing.width });
      const ink = (/** @type {Path2D} */ path) => {
        if (thing.fill) pen.fill(path);
        if (thing.edge) pen.stroke(path);
      };
      if (thing.kind == "line") {
        pen.globalAlpha = thing.opacity;
        pen.setLineDash(thing.dashes);
        ink(pathThrough(points));
      } else {
        const shape = pathThrough(new Float32Array(scene.bytes, ...thing.outline));
        if (!thing.outline[1]) shape.arc(0, 0, thing.radius, 0, 2 * Math.PI);
        shape.closePath();
        for (let i = 0; i < points.length; i += 2) {
          pen.translate(points[i] - (points[i - 2] ?? 0), points[i + 1] - (points[i - 1] ?? 0));
          ink(shape);
        }
      }
    }
    pen.restore();
  }
}

/**
 * ipywidgets' sliders have no spoken name, and ignore what is typed into their number.
 * @type {(lab: HTMLElement, report: (event: object) => void, signal: AbortSignal) => void}
 */
function mendSliders(lab, report, signal) {
  const part = (/** @type {Element} */ inside, /** @type {string} */ name) =>
    inside.closest(".widget-slider")?.querySelector(name)?.textContent ?? "";
  const name = () =>
    lab.querySelectorAll(".noUi-handle").forEach((handle) => {
      handle.setAttribute("aria-label", part(handle, "label"));
      handle.setAttribute("aria-valuetext", part(handle, ".widget-readout"));
    });
  const watcher = new MutationObserver(name);
  lab.querySelectorAll(".lab-controls").forEach((grid) => watcher.observe(grid, { childList: true, subtree: true }));
  signal.addEventListener("abort", () => watcher.disconnect());
  name();

  /** @type {string | null} */
  let before = null;
  /** @type {(type: string, then: (number: HTMLElement, event: KeyboardEvent) => unknown) => void} */
  const onNumber = (type, then) =>
    lab.addEventListener(type, (/** @type {any} */ event) => {
      if (event.target.matches(".widget-readout")) then(event.target, event);
    }, { signal, capture: true });
  onNumber("focusin", (number) => requestAnimationFrame(() => getSelection()?.selectAllChildren(number)));
  onNumber("beforeinput", (number) => (before ??= number.textContent));
  onNumber("keydown", (number, event) => {
    if (event.key == "Escape" && before != null) [number.textContent, before] = [before, null];
    if (event.key != "Enter" && event.key != "Escape") return;
    event.preventDefault();
    /** @type {HTMLElement} */ (number.parentElement?.querySelector(".noUi-handle")).focus();
  });
  onNumber("focusout", (number) => {
    if (before == null) return;
    report({ kind: "typed", label: part(number, "label"), text: number.textContent });
    [number.textContent, before] = [before, null]; // Python writes the new value, if it is allowed
  });
}

/** Shift + Enter scrolls on to the next cell, which would leave the sliders out of view. */
function showIfJustRun(/** @type {HTMLElement} */ lab) {
  const cell = lab.closest(".jp-Cell");
  if (cell?.matches(".jp-mod-active") || cell?.nextElementSibling?.matches(".jp-mod-active")) {
    for (const delay of [0, 120, 350]) setTimeout(() => lab.scrollIntoView({ block: "nearest" }), delay);
  }
}

/** @type {(view: {model: Model, el: HTMLElement}) => () => void} */
function render({ model, el }) {
  const stop = new AbortController(), { signal } = stop;
  const [canvas, overlay] = [document.createElement("canvas"), document.createElement("canvas")];
  const readout = Object.assign(document.createElement("div"), { className: "lab-readout", role: "status" });
  const frame = Object.assign(document.createElement("div"), { className: "lab-frame", tabIndex: 0, role: "img" });
  frame.ariaLabel = model.get("about");
  frame.append(canvas, overlay);
  el.append(frame, readout);

  let scene = unpack(model.get("scene")), zoom = 1, theme = {}, [x, y] = [0, 0], isOver = false;
  const show = () => {
    if (!el.clientWidth) return;
    const tallest = model.get("fills") ? el.clientHeight : Infinity;
    zoom = Math.min(el.clientWidth / scene.width, tallest / scene.height);
    Object.assign(frame.style, { width: `${scene.width * zoom}px`, height: `${scene.height * zoom}px` });
    paint(canvas, scene, zoom, theme);
  };
  const placeReadout = () => {
    const left = frame.offsetLeft + x * zoom, top = y * zoom, { offsetWidth, offsetHeight } = readout;
    const across = Math.max(0, left + 16 + offsetWidth < el.clientWidth ? left + 16 : left - 12 - offsetWidth);
    readout.style.translate = `${across}px ${top > offsetHeight + 14 ? top - 14 - offsetHeight : top + 22}px`;
  };
  const showReading = () => {
    const { words, cursor, marks } = model.get("reading");
    readout.textContent = isOver ? words : "";
    frame.style.cursor = cursor;
    overlay.hidden = !isOver || !marks;
    if (!overlay.hidden) paint(overlay, unpack(marks), zoom, theme);
    if (readout.textContent) placeReadout();
  };
  model.on("change:scene", () => {
    scene = unpack(model.get("scene"));
    show();
    el.dispatchEvent(new Event("lab-painted", { bubbles: true }));
  });
  model.on("change:reading", showReading);

  // Events wait while Python works on those before, so that it is never behind.
  /** @type {object[]} */
  const waiting = [];
  let sentAt = -Infinity;
  const send = () => {
    if (!waiting.length || performance.now() - sentAt < 2000) return;
    sentAt = performance.now();
    model.send({ events: waiting.splice(0) });
  };
  const report = (/** @type {object} */ event) => {
    waiting.push(event);
    send();
  };
  model.on("change:answered", () => {
    sentAt = -Infinity;
    send();
  });
  const pointer = (/** @type {string} */ kind) => {
    isOver = kind != "leave";
    if (isOver) placeReadout();
    else showReading();
    report({ kind, x, y });
  };

  /** A finger scrolls the page, unless it starts on a grip, goes sideways or first rests. */
  let touch = { x: 0, y: 0, at: 0, drags: /** @type {boolean | null} */ (null) };
  /** @type {(type: string, then: (event: PointerEvent) => unknown) => void} */
  const onPointer = (type, then) =>
    frame.addEventListener(type, (/** @type {any} */ event) => {
      if (!event.isPrimary) return;
      const { left, top } = frame.getBoundingClientRect();
      [x, y] = [(event.clientX - left) / zoom, (event.clientY - top) / zoom];
      then(event);
    });
  onPointer("pointerdown", (event) => {
    if (event.button) return;
    const onGrip = scene.grips.some(([left, top, w, h]) => x >= left && x <= left + w && y >= top && y <= top + h);
    touch = { x, y, at: event.timeStamp, drags: onGrip || null };
    frame.setPointerCapture(event.pointerId);
    pointer("down");
  });
  onPointer("pointermove", (event) => {
    const [across, down] = [Math.abs(x - touch.x), Math.abs(y - touch.y)];
    const hasRested = event.timeStamp - touch.at > 300 && frame.style.cursor;
    if (across + down > 5) touch.drags ??= across > down || Boolean(hasRested);
    if (event.pointerType == "mouse" || touch.drags || !event.buttons) pointer("move");
  });
  onPointer("pointerup", (event) => pointer(event.pointerType != "mouse" && touch.drags === false ? "leave" : "up"));
  onPointer("pointercancel", () => pointer("leave"));
  onPointer("pointerleave", (event) => event.pointerType == "touch" || pointer("leave"));
  frame.addEventListener("touchmove", (event) => touch.drags && event.preventDefault(), { passive: false });
  frame.addEventListener("blur", () => pointer("leave"));

  // The arrow keys move a pointer of their own, and Space presses it and lets go.
  let isPressed = false;
  frame.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], " ": [0, 0] }[event.key];
    if (!way) return;
    event.preventDefault();
    if (!isOver) [x, y, isPressed] = [scene.width / 4, scene.height / 3, false];
    const step = event.shiftKey ? 32 : 8;
    [x, y] = [x + step * way[0], y + step * way[1]].map((at, k) => Math.max(0, Math.min(at, k ? scene.height : scene.width)));
    frame.style.setProperty("--pointer", `${x * zoom}px ${y * zoom}px`);
    pointer(event.key != " " ? "move" : (isPressed = !isPressed) ? "down" : "up");
  });

  let room = "";
  const follow = () => {
    const [red, green] = getComputedStyle(el).color.match(/[\d.]+/g) ?? [];
    theme = Number(red) + Number(green) > 255 ? model.get("in_the_dark") : {};
    show();
    const [width, height] = [el.clientWidth, model.get("fills") ? el.clientHeight : 0];
    if (!width || room == `${width} ${height}`) return;
    const lab = /** @type {HTMLElement | null} */ (el.closest(".lab"));
    if (lab && !room) {
      mendSliders(lab, report, signal);
      showIfJustRun(lab);
    }
    room = `${width} ${height}`;
    report({ kind: "room", width, height });
  };
  const soon = () => requestAnimationFrame(follow); // JupyterLab hides the page to change its theme
  const [sizes, themes] = [new ResizeObserver(soon), new MutationObserver(soon)];
  sizes.observe(el);
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  addEventListener("resize", follow, { signal }); // also when the screen's density changes
  return () => {
    stop.abort();
    sizes.disconnect();
    themes.disconnect();
  };
}

export default { render };
