import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: "frame.ts",
  outputDir: "../test-results",
  timeout: 600_000,
  use: { viewport: { width: 1280, height: 720 } },
});
