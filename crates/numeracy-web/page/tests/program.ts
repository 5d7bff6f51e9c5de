import { execFileSync } from "node:child_process";

/**
 * Builds the example server, unless NUMERACY_EDITOR names it already. The tests start the program
 * itself, because stopping `cargo run` does not stop its child on every system.
 */
export default function findProgram(): void {
  if (process.env.NUMERACY_EDITOR) return;
  const build = ["build", "-p", "numeracy-web", "--example", "editor"];
  const output = execFileSync("cargo", [...build, "--message-format=json-render-diagnostics"], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 64 << 20,
  });
  const messages = output.trim().split("\n");
  process.env.NUMERACY_EDITOR = messages
    .map((line) => JSON.parse(line).executable)
    .findLast(Boolean);
}
