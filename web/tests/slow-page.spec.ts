import { join, test } from "./fixtures";
import { playSlowly } from "./slow-frames";

test("a page whose frames take 100 to 200 ms is never corrected", async ({ page, host }) => {
  await join(page, (await host("kz_intro")).url);
  await playSlowly(page);
});
