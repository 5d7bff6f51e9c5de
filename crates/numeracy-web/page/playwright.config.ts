import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.js";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/program.ts",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // Nothing waits for a fixed time, so these only give a loaded machine room.
  timeout: 600_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 120_000,
    launchOptions: launchOptions(),
    viewport: { width: 1280, height: 800 },
  },
});
