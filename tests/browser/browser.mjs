// Starts the Chromium that is on this computer, and runs the real program.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";
import { chromium } from "playwright-core";

const program =
  process.env.PERCEPTRACE ?? fileURLToPath(new URL("../../build/perceptrace", import.meta.url));

/** @returns {string} */
function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Error("no chromium on PATH: install it, or set CHROMIUM to its path");
  return found;
}

/** @returns {Promise<import("playwright-core").Browser>} */
export function launch() {
  return chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-background-networking"],
  });
}

/**
 * @param {...string} words The program's arguments.
 * @returns {string} What it printed.
 */
export function perceptrace(...words) {
  return execFileSync(program, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}
