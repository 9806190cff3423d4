import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const onPath = () =>
  execSync("command -v chromium || command -v chromium-browser || command -v google-chrome")
    .toString()
    .trim();

export default defineConfig({
  testDir: "tests",
  // Some play in real time, with the picture drawn in software.
  workers: 1,
  timeout: 150_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 480, height: 360 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath() },
  },
});
