import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Starts the browser named by CHROMIUM, or else the one on PATH. Playwright downloads none. */
export function launchOptions() {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("no chromium on PATH: install it, or set CHROMIUM");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}
