import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { project } from "./programs.js";

test("a test that does not run fails in CI, and only there", () => {
  const file = join(mkdtempSync(join(tmpdir(), "skipped-")), "one.test.cjs");
  for (const [body, statusInCi] of Object.entries({ "": 0, "t.skip()": 1, "t.todo()": 1 })) {
    writeFileSync(file, `require("node:test")("one", (t) => { ${body} });`);
    const flags = ["--test", "--test-reporter", `${project}tests/web/reporter.js`, file];
    assert.equal(spawnSync(process.execPath, flags, { env: {} }).status, 0);
    assert.equal(spawnSync(process.execPath, flags, { env: { CI: "true" } }).status, statusInCi);
  }
});
