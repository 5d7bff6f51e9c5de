// Bundles src/ into dist/. With --check it writes nothing, and fails if dist/ is stale.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

/** The bundle carries its libraries' licences, so that every binary does. */
function licences() {
  /** @type {{ packages: Record<string, { dev?: boolean }> }} */
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  /** @type {Map<string, string[]>} */
  const users = new Map();
  for (const [folder, { dev }] of Object.entries(packages)) {
    if (!folder || dev) continue;
    const licence = readFileSync(`${folder}/LICENSE`, "utf8").trim();
    users.set(licence, [...(users.get(licence) ?? []), folder.replace("node_modules/", "")]);
  }
  const notices = [...users].map(([licence, names]) => `${names.join(", ")}\n\n${licence}`);
  return `/*! This file includes:\n\n${notices.join("\n\n---\n\n")}\n*/`;
}

const { outputFiles } = await build({
  entryPoints: [
    { in: "src/main.ts", out: "editor" },
    { in: "styles/index.css", out: "editor" },
  ],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome120", "firefox121", "safari17"],
  footer: { js: licences() },
  write: false,
});

for (const { path, contents } of outputFiles) {
  if (!process.argv.includes("--check")) {
    mkdirSync("dist", { recursive: true });
    writeFileSync(path, contents);
  } else if (!existsSync(path) || !readFileSync(path).equals(contents)) {
    console.error(`${path} is stale: run \`npm run build\`, and commit it`);
    process.exitCode = 1;
  }
}
