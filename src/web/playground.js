// Passes what the student does to the engine, and shows what comes back.
/* global byId, fragment, Player, Engine, unpack, addressOf, changeInAddress */
"use strict";

/**
 * @typedef {object} State
 * @property {string} language
 * @property {string} lesson JSON, which only the engine reads, so that its numbers stay exact.
 * @property {string} name Of the built-in lesson that is shown, for as long as it is unchanged.
 * @property {string} [table] Only while the lesson reads it.
 * @property {string} [portable]
 * @property {string} [shelved] A network whose hidden layers were emptied.
 * @property {number[][]} [plane] The frame that the plot was drawn in, where it was held still.
 *
 * @typedef {{action: string, name?: string, [key: string]: unknown}} Change
 * @typedef {{change: Change, source: Element | null, step: number, fromAddress?: boolean}} Job
 */

const LAST_STEP = Infinity;

/** @param {string} id */
function textOf(id) {
  return byId(id, HTMLTextAreaElement).value;
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function valueIn(control) {
  return control instanceof HTMLInputElement && control.type === "checkbox"
    ? String(control.checked)
    : control.value;
}

class Playground {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {State} */
    this.state = { language: "en", lesson: "", name: "" };
    /** @type {State | undefined} The last lesson that the student changed or brought. */
    this.own = undefined;
    this.frameLanguage = "";
    this.panel = "";
    this.tableName = "table.csv";
    /** @type {Player | undefined} */
    this.player = undefined;
    /** @type {Job[]} */
    this.queue = [];
    this.working = false;
    this.problem = byId("problem", HTMLElement);
    this.main = byId("main", HTMLElement);

    document.addEventListener("click", ({ target }) => this.clicked(target));
    document.addEventListener("input", ({ target }) => this.edited(target));
    // Back, or a link pasted into an open playground, changes only the fragment.
    addEventListener("hashchange", (event) => {
      event.stopImmediatePropagation();
      this.openAddress();
    });
    this.main.addEventListener("pointerdown", (event) => this.pressed(event));
  }

  async openAddress() {
    const step = Number(fragment().get("step"));
    const job = { source: null, fromAddress: true };
    if (await this.perform({ ...job, change: await changeInAddress(), step })) return;
    await this.perform({ ...job, change: { action: "open", name: "rain" }, step: 0 });
    this.complain(byId("busy", HTMLElement).dataset.badLink ?? "", null);
  }

  /**
   * @param {object} request
   * @param {Element | null} source Where a complaint belongs.
   */
  async ask(request, source) {
    const busy = document.getElementById("busy");
    const timer = setTimeout(() => busy?.removeAttribute("hidden"), 200);
    const reply = await this.engine.ask({ ...this.state, portable: undefined, ...request });
    clearTimeout(timer);
    busy?.setAttribute("hidden", "");
    this.complain(reply ? (reply.error ?? "") : (busy?.dataset.cancelled ?? ""), source);
    return reply && !reply.error ? reply : null;
  }

  /**
   * @param {string} text
   * @param {Element | null} source
   */
  complain(text, source) {
    this.problem.textContent = text;
    const near = text && source?.isConnected ? source.closest(".fields > *") : null;
    (near ?? byId("note", HTMLElement)).after(this.problem);
  }

  /**
   * Changes wait their turn. Of those from one control, only the latest is worth running.
   * @param {Change} change
   * @param {Element | null} source
   * @param {number} step
   */
  async request(change, source, step = LAST_STEP) {
    if (source && this.queue.at(-1)?.source === source) this.queue.pop();
    this.queue.push({ change, source, step });
    if (this.working) return;
    this.working = true;
    document.body.setAttribute("aria-busy", "true");
    for (let job; (job = this.queue.shift()); ) await this.perform(job);
    document.body.removeAttribute("aria-busy");
    this.working = false;
  }

  /** @param {Job} job */
  async perform({ change, source, step, fromAddress }) {
    const reply = await this.ask(change, source);
    if (!reply) return false;
    const before = this.state;
    const { language, table, shelved } = /** @type {State} */ ({ ...before, ...change });
    const { lesson, portable, plane } = reply;
    const isAnother = change.action === "open" || (change.action === "run" && "lesson" in change);
    const name = change.action === "open" ? (change.name ?? "") : lesson === before.lesson ? before.name : "";
    this.state = { language, lesson, name, portable, plane, table: portable && table };
    if (!isAnother) this.state.shelved = reply.shelved ?? shelved;
    if (!name) this.own = this.state;
    // What is about to be replaced stays one Back away.
    const leaves = isAnother || change.action === "table" || name !== before.name;
    if (leaves && !fromAddress) history.pushState(null, "", location.href);
    if (language !== this.frameLanguage) await this.buildFrame();
    this.showLessonText(source?.id === "apply" ? textOf("lesson-text") : before.lesson);
    if (lesson !== before.lesson || table !== before.table) byId("marks", HTMLElement).textContent = "";
    this.show(reply, step);
    return true;
  }

  /** The parts that change only with the language. What was typed or opened in them is kept. */
  async buildFrame() {
    const reply = await this.engine.ask({ action: "frame", language: this.state.language });
    if (!reply) return;
    const drawers = byId("drawers", HTMLElement);
    const controls = [...drawers.querySelectorAll("textarea, input, select")];
    const opened = [...drawers.querySelectorAll("details[open]")];
    byId("engine-style", HTMLElement).textContent = reply.style;
    byId("bar", HTMLElement).innerHTML = reply.bar;
    drawers.innerHTML = reply.drawers;
    byId("table-text", HTMLTextAreaElement).value = this.state.table ?? "";
    for (const control of controls) {
      const fresh = byId(control.id, HTMLElement);
      control.ariaLabel = fresh.ariaLabel;
      fresh.replaceWith(control);
    }
    for (const { id } of opened) byId(id, HTMLElement).toggleAttribute("open", true);
    document.documentElement.lang = this.frameLanguage = this.state.language;
  }

  /** @param {string} spent Text that may go. Anything else in the editor was typed, and not yet run. */
  showLessonText(spent) {
    const editor = byId("lesson-text", HTMLTextAreaElement);
    if (editor.value === spent || editor.value.trim() === "") editor.value = this.state.lesson;
  }

  /**
   * @param {Reply} reply
   * @param {number} step
   */
  show(reply, step) {
    const predicts = this.player?.predict.checked ?? false;
    this.player?.close();
    this.main.innerHTML = reply.body;
    this.player = new Player(reply.film);
    this.player.predict.checked = predicts;
    this.player.go(step);
    document.title = reply.title;
    byId("note", HTMLElement).textContent = reply.note;
    byId("lesson", HTMLSelectElement).value = this.state.name;
    byId("own", HTMLElement).hidden = !this.own;
    byId("language", HTMLSelectElement).value = this.state.language;
    byId("link", HTMLElement).hidden = true;

    const focused = document.activeElement;
    if (reply.panel !== this.panel) this.rebuildPanel(reply.panel);
    for (const [id, properties] of Object.entries(reply.values)) {
      if (id !== focused?.id) Object.assign(byId(id, HTMLElement), properties);
    }
    this.main.classList.toggle("editable", document.querySelector("[name=tool]") !== null);
    this.updateAddress();
  }

  /** @param {string} markup */
  rebuildPanel(markup) {
    const panel = byId("panel", HTMLElement);
    const drawers = [...panel.querySelectorAll("details")];
    const focused = panel.querySelector("[data-key]:focus");
    panel.innerHTML = this.panel = markup;
    for (const { id, open } of drawers) document.getElementById(id)?.toggleAttribute("open", open);
    if (!(focused instanceof HTMLElement)) return;
    document.getElementById(focused.id)?.replaceWith(focused);
    focused.focus();
  }

  async updateAddress() {
    const { state } = this;
    const address = await addressOf(state);
    if (state !== this.state) return;
    address.set("step", String(this.player?.at));
    history.replaceState(null, "", `#${address}`);
  }

  /** @param {EventTarget | null} control */
  edited(control) {
    if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) return;
    const { key } = control.dataset;
    if (key) {
      const group = [...byId("panel", HTMLElement).querySelectorAll("input, select")]
        .map((each) => /** @type {HTMLInputElement} */ (each))
        .filter((each) => each.dataset.key === key);
      if (control.value === "" && key !== "hidden") return;
      this.request({ action: "set", settings: { [key]: group.map(valueIn).join() } }, control);
    } else if (control.id === "lesson") {
      const own = { action: "run", lesson: this.own?.lesson, table: this.own?.table };
      this.request(control.value ? { action: "open", name: control.value } : own, control, 0);
    } else if (control.id === "language") {
      this.request({ action: "run", language: control.value }, control, this.player?.at);
    } else if (control instanceof HTMLInputElement && control.type === "file") {
      this.openFile(control);
    } else if (control.id === "encoding") {
      this.openFile(byId("table-file", HTMLInputElement));
    }
  }

  /** @param {HTMLInputElement} chooser */
  async openFile(chooser) {
    const file = chooser.files?.[0];
    if (!file) return;
    const isTable = chooser.id === "table-file";
    const bytes = new Uint8Array(await file.arrayBuffer());
    const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
    const encoding = marked ?? (isTable ? byId("encoding", HTMLSelectElement).value : "utf-8");
    try {
      const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
      byId(isTable ? "table-text" : "lesson-text", HTMLTextAreaElement).value = text;
    } catch {
      const start = await file.slice(0, 4).text();
      await this.ask({ action: "undecodable", file: file.name, encoding, start }, chooser);
      return;
    }
    if (isTable) this.tableName = file.name;
    byId(isTable ? "use-table" : "apply", HTMLElement).click();
  }

  /** @param {EventTarget | null} button */
  async clicked(button) {
    if (!(button instanceof HTMLButtonElement)) return;
    if (button.dataset.download) {
      const reply = await this.ask({ action: "download", kind: button.dataset.download }, button);
      if (!reply) return;
      const href = URL.createObjectURL(new Blob([reply.text]));
      Object.assign(document.createElement("a"), { href, download: reply.file }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } else if (button.id === "cancel") {
      this.queue = [];
      this.engine.cancel();
    } else if (button.id === "randomise") {
      this.request({ action: "randomise", seed: Math.floor(Math.random() * 2 ** 32) }, button);
    } else if (button.id === "apply") {
      this.request({ action: "run", lesson: textOf("lesson-text"), table: textOf("table-text") }, button);
    } else if (button.id === "use-options") {
      this.request({ action: "options", text: byId("options", HTMLInputElement).value }, button);
    } else if (button.id === "use-table") {
      const given = [...document.querySelectorAll("input")].filter((c) => "option" in c.dataset && c.value);
      const settings = Object.fromEntries(given.map((c) => [c.id, valueIn(c)]));
      const table = textOf("table-text");
      this.request({ action: "table", table, file: this.tableName, settings }, button);
    } else if (button.id === "check") {
      const reply = await this.ask({ action: "grade", text: textOf("homework-text") }, button);
      byId("marks", HTMLElement).textContent = reply?.text ?? "";
    } else if (button.id === "share") {
      await this.updateAddress();
      const link = byId("link", HTMLInputElement);
      link.value = location.href;
      link.hidden = false;
      link.select();
    }
  }

  /**
   * Each move of a drag is applied to the lesson as it was when the drag began.
   * @param {PointerEvent} press
   */
  pressed(press) {
    const picture = press.target instanceof Element ? press.target.closest(".editable .plane svg") : null;
    const toFigure = picture instanceof SVGSVGElement ? picture.getScreenCTM()?.inverse() : null;
    if (!toFigure || press.button !== 0) return;
    /** @param {PointerEvent} event */
    const place = (event) => {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toFigure);
      return [x, y];
    };
    const tool = document.querySelector("[name=tool]:checked")?.getAttribute("value");
    const gesture = { action: "gesture", tool, from: place(press) };
    const { lesson, plane } = this.state;
    const listeners = new AbortController();
    let dragging = false;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      dragging ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 4;
      if (event.type !== "pointermove") listeners.abort();
      if (event.type === "pointercancel") return;
      if (dragging) this.request({ ...gesture, lesson, plane, to: place(event) }, this.main);
      else if (event.type === "pointerup") this.request({ ...gesture, to: gesture.from }, null);
    };
    press.preventDefault();
    this.main.setPointerCapture(press.pointerId);
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      this.main.addEventListener(type, follow, { signal: listeners.signal });
    }
  }
}

async function start() {
  const code = await unpack(byId("engine-code", HTMLElement).textContent ?? "").arrayBuffer();
  const playground = new Playground(new Engine(byId("engine-script", HTMLElement).textContent ?? "", code));
  await playground.openAddress();
}

start();
