// Talks to the engine's worker.
/* exported Engine */
"use strict";

/**
 * @typedef {object} Reply Which members it has depends on the request's action.
 * @property {string} [error]
 * @property {boolean} [fatal] The engine must be started again.
 * @property {string} style
 * @property {string} bar
 * @property {string} drawers
 * @property {string} lesson
 * @property {string} [portable] The lesson with its rows written in, where it reads a table.
 * @property {string} [shelved]
 * @property {string} title
 * @property {string} body
 * @property {Film} film
 * @property {string} panel
 * @property {Record<string, object>} values
 * @property {string} note
 * @property {number[][]} [plane]
 * @property {string} file
 * @property {string} text
 */

class Engine {
  /**
   * @param {string} script
   * @param {ArrayBuffer} code
   */
  constructor(script, code) {
    this.address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.code = code;
    /** @type {((reply: Reply | null) => void)[]} */
    this.waiting = [];
    this.worker = this.start();
  }

  start() {
    const worker = new Worker(this.address);
    worker.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      this.waiting.shift()?.(reply);
      if (reply.fatal) this.cancel();
    };
    worker.postMessage(this.code);
    return worker;
  }

  /**
   * @param {object} request
   * @returns {Promise<Reply | null>} Null if it was cancelled.
   */
  ask(request) {
    this.worker.postMessage(JSON.stringify(request));
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  cancel() {
    this.worker.terminate();
    for (const resolve of this.waiting.splice(0)) resolve(null);
    this.worker = this.start();
  }
}
