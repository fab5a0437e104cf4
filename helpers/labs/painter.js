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
 * @typedef {{x: number, y: number}} Place in the Scene's pixels
 * @typedef {{kind: string, [detail: string]: unknown}} Happening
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
 * Events wait while Python works on those before, so that it is never behind.
 * @type {(model: Model, el: HTMLElement) => (event: Happening) => void}
 */
function reporter(model, el) {
  /** @type {Happening[]} */
  const waiting = [];
  let sentAt = 0;
  const send = () => {
    if (!waiting.length) return;
    // A gesture ends its report, since the next one must start from the picture that it leaves.
    const count = waiting.findIndex(({ kind }) => kind == "up") + 1 || waiting.length;
    model.send({ events: waiting.splice(0, count) });
    [el.ariaBusy, sentAt] = ["true", performance.now()];
  };
  model.on("change:answered", () => {
    el.ariaBusy = "false";
    send();
  });
  return (event) => {
    waiting.push(event);
    if (el.ariaBusy != "true" || performance.now() - sentAt > 2000) send(); // an answer may get lost
  };
}

/**
 * A finger scrolls the page, unless it starts on a grip, goes sideways or first rests.
 * @type {(frame: HTMLElement, scene: () => Scene, point: (kind: string, at?: Place) => void) => void}
 */
function followPointer(frame, scene, point) {
  let press = { x: 0, y: 0, time: 0, isTouch: false, drags: /** @type {boolean | null} */ (null) };
  const placeOf = (/** @type {PointerEvent} */ event) => {
    const { left, top, width } = frame.getBoundingClientRect(), zoom = width / scene().width;
    return { x: (event.clientX - left) / zoom, y: (event.clientY - top) / zoom };
  };
  frame.onpointerdown = (event) => {
    if (!event.isPrimary || event.button) return;
    const { x, y } = placeOf(event);
    const isOnGrip = scene().grips.some(([left, top, w, h]) => x >= left && x <= left + w && y >= top && y <= top + h);
    press = { x, y, time: event.timeStamp, isTouch: event.pointerType != "mouse", drags: isOnGrip || null };
    frame.setPointerCapture(event.pointerId);
    point("down", { x, y });
  };
  frame.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const at = placeOf(event), [across, down] = [Math.abs(at.x - press.x), Math.abs(at.y - press.y)];
    const hasRested = event.timeStamp - press.time > 300 && frame.style.cursor != "";
    if (across + down > 5) press.drags ??= across > down || hasRested;
    if (!press.isTouch || press.drags || !event.buttons) point("move", at);
  };
  frame.onpointerup = (event) => event.isPrimary && point("up", placeOf(event));
  frame.onpointerleave = (event) => event.pointerType == "touch" || point("leave"); // a tap's read-out stays
  frame.onpointercancel = frame.onblur = () => point("leave");
  frame.addEventListener("touchmove", (event) => press.drags && event.preventDefault(), { passive: false });
  frame.addEventListener("contextmenu", (event) => {
    if (event.pointerType != "touch") return;
    event.preventDefault(); // a finger that rests is about to drag
    event.stopPropagation();
  });
}

/**
 * The arrow keys move a pointer of their own, and Space presses it and lets go.
 * @type {typeof followPointer}
 */
function followKeys(frame, scene, point) {
  let [across, down, isPressed] = [0.25, 0.35, false]; // shares of the picture, which may be resized
  frame.addEventListener("blur", () => (isPressed = false));
  frame.onkeydown = (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], " ": [0, 0] }[event.key];
    if (!way) return;
    event.preventDefault();
    const { width, height } = scene(), step = event.shiftKey ? 32 : 8;
    across = Math.max(0, Math.min(1, across + (step * way[0]) / width));
    down = Math.max(0, Math.min(1, down + (step * way[1]) / height));
    frame.style.setProperty("--pointer", `${100 * down}% auto auto ${100 * across}%`);
    if (event.key == " ") isPressed = !isPressed;
    point(event.key != " " ? "move" : isPressed ? "down" : "up", { x: across * width, y: down * height });
  };
}

/**
 * ipywidgets' sliders have no spoken name, and ignore what is typed into their number.
 * @type {(lab: Element, report: (event: Happening) => void) => void}
 */
function mendSliders(lab, report) {
  /** @type {(inside: Element, selector: string) => HTMLElement} */
  const part = (inside, selector) => /** @type {any} */ (inside.closest(".widget-slider")).querySelector(selector);
  const nameHandles = () =>
    lab.querySelectorAll(".noUi-handle").forEach((handle) => {
      const [name, value] = [part(handle, "label").textContent, part(handle, ".widget-readout").textContent];
      if (handle.ariaLabel != name) handle.ariaLabel = name;
      if (handle.ariaValueText != value) handle.ariaValueText = value;
    });
  new MutationObserver(nameHandles).observe(lab, { subtree: true, childList: true, attributeFilter: ["aria-valuetext"] });
  nameHandles();

  /** @type {string | null} */
  let before = null;
  /** @type {(type: string, then: (number: HTMLElement, event: KeyboardEvent) => unknown) => void} */
  const onNumber = (type, then) =>
    lab.addEventListener(type, (/** @type {any} */ event) => {
      if (event.target.matches(".widget-readout")) then(event.target, event);
    }, true);
  onNumber("mousedown", (number, event) => {
    if (number != document.activeElement) event.preventDefault(); // it would undo the selection
    number.focus();
  });
  onNumber("focusin", (number) => getSelection()?.selectAllChildren(number));
  onNumber("beforeinput", (number) => (before ??= number.textContent));
  onNumber("keydown", (number, event) => {
    if (event.key == "Escape" && before != null) [number.textContent, before] = [before, null];
    if (event.key != "Enter" && event.key != "Escape") return;
    event.preventDefault();
    part(number, ".noUi-handle").focus();
  });
  onNumber("focusout", (number) => {
    getSelection()?.removeAllRanges(); // or else the next key would be typed here too
    if (before == null) return;
    report({ kind: "typed", label: part(number, "label").textContent, text: number.textContent });
    [number.textContent, before] = [before, null]; // Python writes the new value, if it is allowed
  });
}

/**
 * After Shift + Enter the browser holds the next cell still, so a lab grows upwards, out of view.
 * This holds the lab in view instead, until the reader does anything else.
 * @type {(el: HTMLElement) => void}
 */
function holdInViewIfJustRun(el) {
  const growth = new ResizeObserver(() => {
    const isRunAll = document.querySelectorAll("[data-just-run]").length > 1;
    const lab = el.closest(":is(.jp-Cell.jp-mod-active, .jp-Cell:has(+ .jp-Cell.jp-mod-active)) .lab");
    const box = lab?.getBoundingClientRect();
    if (isRunAll || !lab || !box || box.bottom < 0 || box.top > innerHeight) return growth.disconnect();
    lab.scrollIntoView({ block: "nearest" });
    lab.querySelector(".lab-controls")?.scrollIntoView({ block: "nearest" }); // if not all of it fits
  });
  const letGo = () => {
    growth.disconnect();
    delete el.dataset.justRun;
  };
  el.dataset.justRun = "";
  growth.observe(el);
  for (const act of ["wheel", "pointerdown", "keydown"]) addEventListener(act, letGo, { once: true, capture: true });
}

/** @type {(model: Model, el: HTMLElement, rooms: Map<Element, number[]>) => () => void} */
function render(model, el, rooms) {
  const [canvas, overlay] = [document.createElement("canvas"), document.createElement("canvas")];
  const readout = Object.assign(document.createElement("div"), { className: "lab-readout", role: "status" });
  const frame = Object.assign(document.createElement("div"), { className: "lab-frame", tabIndex: 0, role: "img" });
  frame.ariaLabel = model.get("about");
  frame.append(canvas, overlay);
  el.append(frame, readout);
  const report = reporter(model, el);
  let scene = unpack(model.get("scene")), zoom = 1, fills = false, theme = /** @type {Record<string, string>} */ ({});
  /** @type {Place | undefined} */
  let pointer;

  const showScene = () => {
    if (!el.clientWidth) return;
    zoom = Math.min(el.clientWidth / scene.width, fills ? el.clientHeight / scene.height : Infinity);
    Object.assign(frame.style, { width: `${scene.width * zoom}px`, height: `${scene.height * zoom}px` });
    paint(canvas, scene, zoom, theme);
  };
  const placeReadout = () => {
    if (!pointer || !readout.textContent) return;
    const left = frame.offsetLeft + pointer.x * zoom, top = pointer.y * zoom, { offsetWidth, offsetHeight } = readout;
    const across = Math.max(0, left + 16 + offsetWidth < el.clientWidth ? left + 16 : left - 12 - offsetWidth);
    readout.style.translate = `${across}px ${top > offsetHeight + 14 ? top - 14 - offsetHeight : top + 22}px`;
  };
  const showReading = () => {
    const { words, cursor, marks } = model.get("reading");
    readout.textContent = pointer ? words : "";
    frame.style.cursor = cursor;
    overlay.hidden = !pointer || !marks;
    if (!overlay.hidden) paint(overlay, unpack(marks), zoom, theme);
    placeReadout();
  };
  model.on("change:reading", showReading);
  model.on("change:scene", async () => {
    scene = unpack(model.get("scene"));
    await null; // the next report goes first, so that Python works while this is painted
    showScene();
    el.dispatchEvent(new Event("lab-painted", { bubbles: true }));
  });

  /** @type {(kind: string, at?: Place) => void} */
  const point = (kind, at) => {
    const staysOver = pointer && at;
    pointer = at;
    report({ kind, x: 0, y: 0, ...at });
    if (staysOver) placeReadout();
    else showReading();
  };
  followPointer(frame, () => scene, point);
  followKeys(frame, () => scene, point);
  holdInViewIfJustRun(el);

  /** The views of one lab share a Scene. It is made for the narrowest, so that type never shrinks. */
  const reportRoom = () => {
    const [narrowest] = [...rooms.values()].sort(([a], [b]) => a - b);
    if (narrowest) report({ kind: "room", width: narrowest[0], height: narrowest[1] });
  };
  const fitPage = () => {
    if (!el.clientWidth) return;
    const { color, flexGrow } = getComputedStyle(el), [red, green] = color.match(/[\d.]+/g) ?? [];
    theme = Number(red) + Number(green) > 255 ? model.get("in_the_dark") : {};
    fills = flexGrow != "0"; // then the page decides its height, as on a projector
    showScene();
    const [before, room] = [rooms.get(el), [el.clientWidth, fills ? el.clientHeight : 0]];
    rooms.set(el, room);
    if (String(room) != String(before)) reportRoom();
    const lab = el.closest(".lab");
    if (lab && !before) mendSliders(lab, report);
  };
  const soon = () => requestAnimationFrame(fitPage); // JupyterLab hides the page to change its theme
  const [sizes, themes] = [new ResizeObserver(soon), new MutationObserver(soon)];
  sizes.observe(el);
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  addEventListener("resize", soon); // also when the screen's density changes
  return () => {
    sizes.disconnect();
    themes.disconnect();
    removeEventListener("resize", soon);
    rooms.delete(el);
    reportRoom();
  };
}

export default () => {
  const rooms = new Map();
  return { render: (/** @type {{model: Model, el: HTMLElement}} */ { model, el }) => render(model, el, rooms) };
};
