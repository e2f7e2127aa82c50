// Shows one frame of a run at a time. Every word, number and picture arrives ready-made.
/* exported byId, fragment, Player */
"use strict";

/**
 * @typedef {object} Frame
 * @property {number} epoch
 * @property {boolean} mistake
 * @property {number[][]} slots For each slot of the page, the pieces that fill it.
 * @property {number[][]} [asking] The same, with the answer held back.
 * @property {number | null} [answer]
 *
 * @typedef {object} Film
 * @property {Frame[]} frames
 * @property {string[]} pieces Markup.
 */

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`no element #${id}`);
  return element;
}

/** The part of the address after "#". */
function fragment() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  const kept = fragment();
  kept.set(key, value);
  try {
    history.replaceState(null, "", `#${kept}`);
  } catch {
    // A browser may limit how often the address changes. The next step catches up.
  }
}

class Player {
  /** @param {Film} film */
  constructor(film) {
    this.film = film;
    this.last = film.frames.length - 1;
    this.at = 0;
    this.answered = true;
    this.timer = 0;
    this.slots = [...document.querySelectorAll("[data-slot]")];
    /** What each slot holds, so that one which has not changed is left alone. */
    this.held = this.slots.map(() => "");
    this.slider = byId("slider", HTMLInputElement);
    this.predict = byId("predict", HTMLInputElement);
    this.predict.disabled = !film.frames.some((frame) => frame.asking);
    this.slider.max = String(this.last);
    this.listeners = new AbortController();
    this.listen();
  }

  /** What each button does, by its id, and the keys that do the same. */
  actions() {
    return [
      { id: "reset", keys: ["Home"], run: () => this.go(0) },
      { id: "back", keys: ["ArrowLeft"], run: () => this.go(this.at - 1) },
      { id: "next", keys: ["ArrowRight"], run: () => this.go(this.at + 1) },
      { id: "mistake", keys: ["m", "M"], run: () => this.go(this.nextMistake()) },
      { id: "epoch", keys: ["e", "E"], run: () => this.go(this.endOfEpoch()) },
      { id: "play", keys: ["p", "P"], run: () => this.togglePlay() },
      { id: "", keys: ["End"], run: () => this.go(this.last) },
    ];
  }

  listen() {
    const options = { signal: this.listeners.signal };
    for (const { id, run } of this.actions()) {
      document.getElementById(id)?.addEventListener("click", run, options);
    }
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber), options);
    this.predict.addEventListener("change", () => this.go(this.at), options);
    for (const button of byId("guesses", HTMLElement).querySelectorAll("button")) {
      button.addEventListener("click", () => this.guess(button.dataset.guess ?? ""), options);
    }
    addEventListener("hashchange", () => this.go(Number(fragment().get("step"))), options);
    addEventListener("keydown", (event) => this.press(event), options);
  }

  close() {
    this.pause();
    this.listeners.abort();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const typing = "textarea, select, .scroll, input:not(#slider, [type=checkbox])";
    // A menu is walked with ↑ and ↓, so ← and → always mean a step.
    const isStep = event.target instanceof HTMLSelectElement && /^Arrow(Left|Right)$/.test(event.key);
    if (event.target instanceof Element && event.target.matches(typing) && !isStep) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.actions().find(({ keys }) => keys.includes(event.key));
    if (!action) return;
    event.preventDefault();
    action.run();
  }

  nextMistake() {
    const found = this.film.frames.findIndex((frame, index) => index > this.at && frame.mistake);
    return found < 0 ? this.last : found;
  }

  endOfEpoch() {
    const { epoch } = this.film.frames[Math.min(this.at + 1, this.last)];
    const after = this.film.frames.findIndex((frame) => frame.epoch > epoch);
    return after < 0 ? this.last : after - 1;
  }

  /** @param {number} index */
  go(index) {
    this.pause();
    this.show(index);
  }

  /** @param {number} index */
  show(index) {
    this.at = Math.max(0, Math.min(Math.trunc(index) || 0, this.last));
    this.answered = !(this.predict.checked && this.film.frames[this.at].asking);
    byId("feedback", HTMLElement).textContent = "";
    remember("step", String(this.at));
    this.draw();
  }

  /** @param {string} label Empty where the student just asks to see. */
  guess(label) {
    const feedback = byId("feedback", HTMLElement);
    feedback.className = Number(label) === this.film.frames[this.at].answer ? "right" : "wrong";
    feedback.textContent = label === "" ? "" : (feedback.dataset[feedback.className] ?? "");
    this.answered = true;
    this.draw();
    byId("next", HTMLElement).focus({ preventScroll: true });
  }

  togglePlay() {
    if (this.timer) return this.pause();
    const advance = () => {
      this.show(this.at + 1);
      if (this.at === this.last || !this.answered) this.pause();
    };
    if (this.at === this.last) this.show(0);
    this.timer = window.setInterval(advance, this.last > 40 ? 250 : 800);
    this.labelPlayButton();
    advance();
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.labelPlayButton();
  }

  labelPlayButton() {
    const button = document.getElementById("play");
    if (button) button.textContent = button.dataset[this.timer ? "pause" : "play"] ?? "";
  }

  draw() {
    const frame = this.film.frames[this.at];
    const slots = this.answered ? frame.slots : (frame.asking ?? frame.slots);
    slots.forEach((pieces, index) => {
      if (this.held[index] === pieces.join()) return;
      this.held[index] = pieces.join();
      this.slots[index].innerHTML = pieces.map((piece) => this.film.pieces[piece]).join("");
    });
    this.slider.value = String(this.at);
    byId("position", HTMLElement).textContent = `${this.at} / ${this.last}`;
    byId("quiz", HTMLElement).hidden = !(this.predict.checked && frame.asking);
    byId("guesses", HTMLElement).hidden = this.answered;
    for (const id of ["reset", "back", "next", "mistake", "epoch"]) {
      const end = id === "reset" || id === "back" ? 0 : this.last;
      byId(id, HTMLElement).setAttribute("aria-disabled", String(this.at === end));
    }
  }
}

const storedFilm = document.getElementById("film")?.textContent;
if (storedFilm) new Player(JSON.parse(storedFilm)).go(Number(fragment().get("step")));
