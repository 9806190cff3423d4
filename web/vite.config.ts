import { defineConfig } from "vite";

// The server embeds each file by name, and tags it for caches itself.
export default defineConfig({
  base: "./",
  build: {
    modulePreload: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      output: { entryFileNames: "app.js", assetFileNames: "app[extname]", comments: { legal: true } },
    },
  },
  worker: { rolldownOptions: { output: { entryFileNames: "[name].js" } } },
});
